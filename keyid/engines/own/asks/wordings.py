"""Finds the wordings of wordings.txt, which describes their notation, in a text."""

import pkgutil
import re
from functools import cache
from typing import NamedTuple

from keyid.reading import KeyName, parse_key
from keyid.theory import Key
from keyid.theory.degrees import THIRD
from keyid.theory.key import usual
from keyid.theory.scales import scale_pitches

_FEW_WORDS = r"\b[^.?!\n]{0,100}?(?<![\w#])"


class Phrase(NamedTuple):
    """A wording that was found, with the `value` of its line if that has one."""

    match: re.Match[str]
    value: str = ""

    def part(self, group: str) -> str:
        """The text of a named group, in lower case; empty if there is none."""
        return (self.match.groupdict().get(group) or "").lower()

    @property
    def number(self) -> int:
        """Its <number>, or 1 if it has none."""
        word = self.part("number") or "1"
        return int(_value_of("number word", word) or word)

    @property
    def name(self) -> KeyName:
        """The key, or the tonic alone, of its <key> or <scale>."""
        name = parse_key(self.part("key"))
        assert name, "the patterns match only what the reader takes for a key's name"
        return name

    @property
    def scale(self) -> str:
        """The name of its scale. A tonic alone is major."""
        return _value_of("scale name", self.part("scale")) or self.name.mode or "major"

    @property
    def key(self) -> Key:
        """The major or minor key on its tonic, by its scale's third."""
        is_major = THIRD in scale_pitches(0, self.scale)
        return usual(Key(self.name.tonic, "major" if is_major else "minor"))


def find(name: str, text: str) -> Phrase | None:
    """The first of a name's wordings that is in a text."""
    for value, pattern in table()[name]:
        if match := compiled(pattern).search(text):
            return Phrase(match, value)
    return None


def find_all(name: str, text: str) -> list[Phrase]:
    return [Phrase(match) for match in compiled(f"<{name}>").finditer(text)]


def _value_of(name: str, word: str) -> str | None:
    return next((value for value, it in table()[name] if compiled(it).fullmatch(word)), None)


@cache
def table() -> dict[str, list[tuple[str, str]]]:
    """The value and the pattern of each line under each name."""
    text = (pkgutil.get_data(__package__, "wordings.txt") or b"").decode()
    wordings: dict[str, list[tuple[str, str]]] = {}
    for line in re.sub(r"\r?\n +", "", text).splitlines():
        if heading := re.fullmatch(r"\[([a-z ]+)\]", line):
            lines = wordings[heading[1]] = []
        elif line and not line.startswith("#"):
            value, _, pattern = line.rpartition(" = ")
            lines.append((value, pattern))
    return wordings


@cache
def compiled(pattern: str) -> re.Pattern[str]:
    whole = _expanded(pattern).replace(" ... ", _FEW_WORDS).replace(" ", r"\s+")
    whole = re.sub(r"~([a-z]+)", lambda word: _with_a_slip(word[1]), whole)
    return re.compile(rf"(?<![\w#])(?<!\w')(?:{whole})(?![\w#])", re.IGNORECASE | re.ASCII)


def _expanded(pattern: str) -> str:
    def any_line(name: re.Match[str]) -> str:
        return f"(?:{'|'.join(_expanded(it) for _, it in table()[name[1]])})"

    return re.sub(r"(?<!\?P)<([a-z ]+)>", any_line, pattern)


def _with_a_slip(word: str) -> str:
    """A pattern for a word in which a letter may be missing, wrong or extra, or two swapped."""
    forms = []
    for at in range(1, len(word) - 1):
        before, letter, following, rest = word[:at], word[at], word[at + 1], word[at + 2 :]
        forms.append(f"{before}(?:[a-z]?{letter}?{following}|{following}{letter}){rest}")
    return f"(?:{'|'.join(forms)})"
