"""Reads the symbols whose meaning depends on how the writer spells the other chords."""

import re
from collections.abc import Iterator, Sequence

from keyid.reading.notes import NOTE_NAMES
from keyid.reading.symbols import parse_notated

_DO = r"^Do(?=7?(?:/[A-G][b#]?)?$)"


def standardise(symbols: Sequence[str], language: str | None = None) -> list[str]:
    """One writer's symbols, respelled so that each can be parsed alone: `H B a` is `H Bb am`."""
    meant = {symbol: symbol for symbol in symbols}
    for typed, meaning in _respellings(symbols, language):
        meant = {symbol: re.sub(typed, meaning, text) for symbol, text in meant.items()}
    return [meant[symbol] for symbol in symbols]


def _respellings(symbols: Sequence[str], language: str | None) -> Iterator[tuple[str, str]]:
    """For each convention that the symbols follow, a pattern for what is typed and its meaning."""
    parsed = {text: symbol for text in symbols if (symbol := parse_notated(text))}
    chords = [symbol.chord for symbol in parsed.values()]
    notations = {symbol.notation for symbol in parsed.values()}
    typed = " ".join(parsed)

    # Where major chords go bare and none has a small `m`, `AM` is minor: `C G AM F`.
    if any(text.lower() in NOTE_NAMES for text in parsed) and "m" not in typed:
        yield r"^(.[#b]?)M$", r"\1m"

    # In Brazil and in Italy, `7+` is a major seventh.
    if notations == {"solfege"} or language == "portuguese or italian":
        yield r"7\+(?!\d)", "7M"

    # `Do7` is C7 in solfège, and D diminished among letters.
    others = {symbol.notation for text, symbol in parsed.items() if not re.match(_DO, text)}
    if others == {"letters"} or (len(symbols) == 1 and typed != "Do" and language == "english"):
        yield _DO, "D°"

    # Among Harte's labels, `E/7` has its seventh in the bass.
    if ":" in typed:
        yield r"^([A-G][b#]*)/(?=[b#]?\d+$)", r"\1:maj/"

    # Among capitals, a small letter is minor, `C a F G`, unless minors are marked, `Am f C G`.
    has_capitals = any(not text[:1].islower() for text in symbols[1:])
    marks_minors = any(chord.has_minor_third for chord in chords)
    if has_capitals and (language == "german" or not marks_minors):
        yield r"^([a-h](?:[b#♭♯]|[ei]?s)?)(?=7?(?:/|$))", r"\1m"

    # Where H is B, B is B flat. Germans use both systems, so without an H the other roots decide.
    has_h = any(re.search(r"(?i)^h|/h", text) for text in parsed)
    if (has_h or language == "german" or "german" in others) and "bb" not in typed.lower():
        fifths = [it.chord.root.fifths for text, it in parsed.items() if text[0] not in "Bb"]
        if has_h or sum(fifths) < len(fifths):
            yield r"(?i)^b(?![#♭♯]|es|.?(?:dur|moll|flat))", "Bb"
            yield r"/B$", "/Bb"
