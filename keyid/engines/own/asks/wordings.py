"""The patterns of wordings.txt, which describes their notation, and the names that they match."""

import pkgutil
import re
from functools import cache
from typing import NamedTuple

from keyid.reading import KeyName, parse_key
from keyid.theory import Key
from keyid.theory.key import usual

Match = re.Match[str]

_FEW_WORDS = r"\b[^.?!\n]{0,100}?(?<![\w#])"


class Wording(NamedTuple):
    """A line of the file. Most have no `value`."""

    value: str
    pattern: str


@cache
def table() -> dict[str, list[Wording]]:
    text = (pkgutil.get_data(__package__, "wordings.txt") or b"").decode()
    wordings: dict[str, list[Wording]] = {}
    for line in re.sub(r"\r?\n +", "", text).splitlines():
        if heading := re.fullmatch(r"\[([a-z ]+)\]", line):
            lines = wordings[heading[1]] = []
        elif line and not line.startswith("#"):
            value, _, pattern = line.rpartition(" = ")
            lines.append(Wording(value, pattern))
    return wordings


@cache
def compiled(pattern: str) -> re.Pattern[str]:
    whole = _expanded(pattern).replace(" ... ", _FEW_WORDS).replace(" ", r"\s+")
    return re.compile(rf"(?<![\w#])(?<!\w')(?:{whole})(?![\w#])", re.IGNORECASE | re.ASCII)


def _expanded(pattern: str) -> str:
    def any_line(name: Match) -> str:
        return f"(?:{'|'.join(_expanded(it.pattern) for it in table()[name[1]])})"

    return re.sub(r"(?<!\?P)<([a-z ]+)>", any_line, pattern)


def search(name: str, text: str) -> Match | None:
    """The match of the first of a name's patterns that is found in a text."""
    found = search_with_value(name, text)
    return found[1] if found else None


def search_with_value(name: str, text: str) -> tuple[str, Match] | None:
    for value, pattern in table()[name]:
        if match := compiled(pattern).search(text):
            return value, match
    return None


def _value_of(name: str, word: str) -> str | None:
    return next((it.value for it in table()[name] if compiled(it.pattern).fullmatch(word)), None)


def number_in(match: Match) -> int:
    """The number that a pattern's <number> matched, or 1 if it matched none."""
    word = match.groupdict().get("number") or "1"
    return int(_value_of("number word", word) or word)


def name_in(match: Match) -> KeyName:
    """The key, or the tonic alone, that a pattern's <key> or <scale> matched."""
    name = parse_key(match["key"].lower())
    assert name, "the patterns match only what the reader takes for a key's name"
    return name


def key_in(match: Match) -> Key:
    """The key that a pattern's <key> or <scale> matched. A tonic alone is major."""
    tonic, mode = name_in(match)
    return usual(Key(tonic, mode or "major"))


def scale_in(match: Match) -> str:
    """The name of the scale that a pattern's <scale> matched."""
    return _value_of("scale name", match["scale"] or "") or key_in(match).mode
