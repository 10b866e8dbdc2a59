"""Key names, as people type them.

key := note sign-word? mode?
"""

import re
from functools import lru_cache
from typing import NamedTuple

from keyid.reading.notes import (
    B_FLAT,
    DOUBLE_WORDS,
    GERMAN_MODE_WORDS,
    MODE_WORDS,
    SIGN_WORDS,
    leading_notes,
)
from keyid.reading.signs import plain_signs, unaccented
from keyid.theory import Key, Mode, Note
from keyid.theory.note import SHARP, count_sharps

_LONGEST_NAME = 60
_SIGNS = {**SIGN_WORDS, "#": "#", "b": "b"}
_MODES: dict[str, Mode | None] = {**MODE_WORDS, "": None, "m": "minor", "mi": "minor"}
_AFTER_NOTE = (
    rf"[ -]?(?:(?P<double>(?:{'|'.join(sorted(DOUBLE_WORDS))})[ -]?)?(?P<sign>{'|'.join(_SIGNS)}))?"
    r"[ :_-]*(?P<mode>[a-z]*)\.?"
)


class KeyName(NamedTuple):
    """A key, or a tonic alone when `mode` is None."""

    tonic: Note
    mode: Mode | None

    @classmethod
    def of(cls, key: Key) -> "KeyName":
        return cls(key.tonic, key.mode)

    def __str__(self) -> str:
        return f"{self.tonic} {self.mode}" if self.mode else str(self.tonic)


@lru_cache(maxsize=4096)
def parse_key(text: str) -> KeyName | None:
    """The key that a whole text names, or None if it names none."""
    text = " ".join(text.split())
    if len(text) > _LONGEST_NAME:
        return None
    text = unaccented(plain_signs(text)).strip()
    for tonic, _, rest in leading_notes(text.lower()):
        parts = re.fullmatch(_AFTER_NOTE, rest)
        if not parts or parts["mode"] not in _MODES or rest.endswith("-"):
            continue
        mode = _MODES[parts["mode"]]
        if parts["mode"] == "m" and text.endswith("M"):
            # `EbM` and `C M` are major, but `AM` may be `Am` in capitals.
            if text.isupper() and not rest.startswith(" "):
                return None
            mode = "major"
        if parts["mode"] in GERMAN_MODE_WORDS and text.lower() == "b" + rest and not parts["sign"]:
            tonic = B_FLAT
        sharps = count_sharps(_SIGNS.get(parts["sign"], "")) * (2 if parts["double"] else 1)
        return KeyName(tonic.shifted(SHARP * sharps), mode)
    return None
