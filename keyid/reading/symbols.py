"""Chord symbols.

symbol := note ":"? suffix ("/" (note | degree))?
"""

import re
from functools import lru_cache

from keyid.reading.signs import plain_signs
from keyid.reading.suffixes import parse_suffix
from keyid.theory import Chord, Key, Note
from keyid.theory.note import SHARP, count_sharps

_LONGEST_SYMBOL = 40
_NOTE = r"[A-G](?:bb|##|[b#x])?"
_SYMBOL = re.compile(rf"(?P<root>{_NOTE})(?P<suffix>.*?)(?:/(?P<bass>{_NOTE}))?")
_HARTE = re.compile(rf"(?P<root>{_NOTE}):(?P<suffix>.+?)(?:/(?P<signs>[b#]*)(?P<degree>\d\d?))?")


def _note(name: str) -> Note:
    return Note.named(name.replace("x", "##"))


def _harte_bass(root: Note, match: re.Match[str]) -> Note | None:
    if not match["degree"]:
        return None
    step = Key(root, "major").scale[(int(match["degree"]) - 1) % 7]
    return step.shifted(SHARP * count_sharps(match["signs"]))


@lru_cache(maxsize=16384)
def parse_symbol(symbol: str) -> Chord | None:
    """The chord that a whole symbol names, or None if it names none."""
    if len(symbol) > _LONGEST_SYMBOL:
        return None
    text = plain_signs(symbol)
    match = _HARTE.fullmatch(text) or _SYMBOL.fullmatch(text)
    if not match or not (chord := parse_suffix(match["suffix"])):
        return None
    root = _note(match["root"])
    if match.re is _HARTE:
        return chord._replace(root=root, bass=_harte_bass(root, match))
    return chord._replace(root=root, bass=_note(match["bass"]) if match["bass"] else None)
