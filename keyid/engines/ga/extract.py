"""Stage 1: find the chord symbols in a question."""

import re
import unicodedata
from functools import cache, lru_cache

from keyid.engines.ga.rules import Rules
from keyid.reading.found import Span

_ROOT = "[A-G][b#]?"
_QUALITIES = "maj|Maj|min|m|dim|aug|sus|add"
_EXTENSIONS = r"\d*(?:b5|#5|b9|#9|#11|b13)?"

TRIADS = rf"{_ROOT}(?:m|dim|aug|maj)?"
SEVENTHS = rf"{_ROOT}(?:{_QUALITIES})?{_EXTENSIONS}"
LEAD_SHEET = rf"{_ROOT}(?:{_QUALITIES}|[°øΔ+]|M(?=\d))?{_EXTENSIONS}(?:/{_ROOT})?"

WORD_BOUNDARY = r"\b"
NO_WORD_FOLLOWS = r"(?!\w)"


@cache
def _pattern(symbol_form: str, ending: str) -> re.Pattern[str]:
    return re.compile(WORD_BOUNDARY + symbol_form + ending)


@lru_cache(maxsize=4096)
def _as_dotnet_sees(character: str) -> str:
    """A stand-in that is a word character to Python just when the original is one to .NET."""
    category = unicodedata.category(character)
    if character > "\uffff" or category in ("Nl", "No"):
        return " "
    return "_" if category in ("Mn", "Pc") else character


def extract(question: str, rules: Rules) -> list[tuple[str, Span]]:
    scanned = question
    if not question.isascii():
        if rules.reads_music_signs:
            question = question.replace("♭", "b").replace("♯", "#")
        scanned = "".join(map(_as_dotnet_sees, question))
    matches = _pattern(rules.symbol_form, rules.ending).finditer(scanned)
    symbols = [(match[0], match.span()) for match in matches]
    if rules.keeps_repeats:
        return symbols
    first: dict[str, tuple[str, Span]] = {}
    for symbol in symbols:
        first.setdefault(symbol[0].upper(), symbol)
    return list(first.values())
