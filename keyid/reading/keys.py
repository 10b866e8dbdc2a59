"""Key names, as people type them and as engines write them.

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
    meanings,
    words,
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

# A mode counts as major or minor by the third above its tonic. ABC cuts the names to three letters.
CHURCH_MODES: dict[str, Mode] = meanings(
    {
        "major": """ionian ion jonico jonio ionien lydian lyd lidio lydien
            mixolydian mix mixo mixolidio mixolydien""",
        "minor": """dorian dor dorico dorien phrygian phr frigio phrygien
            aeolian aeo eolian eolico eolio eolien locrian loc locrio locrien""",
    }
)
# These tell one scale from another on the same tonic and third, so they leave the key as it is.
SCALE_KINDS = words(
    """natural naturel naturelle harmonic armonica armonico harmonique melodic melodica melodico
    melodique pentatonic pentatonica pentatonique blues"""
)
_LABELS = words("key of scale mode")
_MUSIC21_FLATS = re.compile(r"^([A-Ga-g])(-{1,2})(?=$|[\s:_])")


class KeyName(NamedTuple):
    """A key, or a tonic alone when `mode` is None."""

    tonic: Note
    mode: Mode | None

    @classmethod
    def of(cls, key: Key) -> "KeyName":
        return cls(key.tonic, key.mode)

    @property
    def key(self) -> Key:
        """The key that it names. A tonic alone counts as major."""
        return Key(self.tonic, self.mode or "major")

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


def parse_engine_key(text: str) -> Key | None:
    """The key that an engine means by a name, or None if it names none.

    Besides what people type, engines write modes, scales and music21's names, in which `B-` is
    B flat and a tonic alone is minor in lower case.
    """
    if len(text) > _LONGEST_NAME:
        return None
    text = " ".join(unaccented(plain_signs(text)).split())
    text = _MUSIC21_FLATS.sub(lambda note: note[1] + "b" * len(note[2]), text)
    text = re.sub(r"[A-Za-z]{2,}", _as_major_or_minor, re.sub(r"[()]", " ", text)).strip(" :_")
    if not (name := parse_key(text)):
        return None
    return Key(name.tonic, name.mode or ("minor" if _is_lower_case_letter(text) else "major"))


def _as_major_or_minor(found: re.Match[str]) -> str:
    """`dorian` is `minor`, `Gmix` is `G major`, and `harmonic` adds nothing."""
    word = found[0].lower()
    if word in SCALE_KINDS or word in _LABELS:
        return ""
    for start in range(3):
        if mode := CHURCH_MODES.get(word[start:]):
            return f"{found[0][:start]} {mode}"
    return found[0]


def _is_lower_case_letter(tonic: str) -> bool:
    """Solfège is written in lower case whatever the mode."""
    return tonic.islower() and all(it != "solfege" for _, it, _ in leading_notes(tonic))
