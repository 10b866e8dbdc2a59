"""Splits a stretch of text between spaces into words and symbols, and says what each may be."""

import re
from functools import lru_cache
from typing import Literal, NamedTuple

from keyid.reading.keys import parse_key
from keyid.reading.notes import SOLFEGE, Notation
from keyid.reading.signs import DASHES, REPEAT_MARK, plain_signs, unaccented
from keyid.reading.symbols import LONGEST_SYMBOL, parse_notated
from keyid.reading.text import lexicon
from keyid.theory import Chord

Shape = Literal[
    "word",  # No chord.
    "mark",  # A repeat mark or a fingering: `x2`, `320003`.
    "broken",  # Starts as a symbol but is none: `Cmaj77`.
    "unlikely",  # A word, and once in a while a chord: `Go`, `Ah`, `FM`.
    "homonym",  # A chord and a word: `A`, `Am`, `la`.
    "code",  # A chord, but often the name of something else: `B`, `G7`, `C#`, `A/B`.
    "symbol",  # Nothing but a chord or a key: `F#m`, `Dm7`.
]

_LETTER = "0-9A-Za-zªºÀ-ÖØ-öø-˿Ͱ-ԯᴬ-ᵡ²³¹⁰-⁹₀-₉ₐ-ₜ０-９Ａ-Ｚａ-ｚ#＃♭♯♮𝄪𝄫°^∆△▵▲∅⌀○◦∘ᐞ𝆩⁺⁻⁽⁾×"
# A sign that has no place in a symbol does not end one, or `B@7` would be read as `B`.
_STRAY = r"\ufffd|(?<=[A-H#b])[%&$@?](?=\d|m\d?\b)|(?<=[A-H#b])%|(?<=[ÂÃÎâ])[^\x00-\x7f]+"
_WORD = re.compile(rf"(?:{_STRAY}|[{_LETTER}])+(?:'[^\W\d_]+)*")
_JOINERS = f"_(),:*+/⁄∕{DASHES}"
_PART = re.compile(rf"{_WORD.pattern}|[{re.escape(_JOINERS)}]")
_BEFORE_DEGREE = "/⁄∕(),*:"
_MOST_PARTS = 12
_OVER_BASS = re.compile(r"\([^()]{1,20}\)/[A-H][b#♭♯]{0,2}+(?![\w/])")
_MARK = re.compile(rf"{REPEAT_MARK}|[\dx]{{4,6}}|[x×]")
# After a dash, the next chord of a series: `G-C` and `G-(C)`, but not `A-(x4)`.
_GOES_ON = re.compile(rf"[{_LETTER}]|\((?!{REPEAT_MARK}\))")
_CODE = re.compile(r"[A-H]\d*|[A-F][+-]|[CF]#|[A-G]/[A-G]")
_BROKEN = (
    rf"(?:[A-H]|{'|'.join(SOLFEGE.values())})[b#]*(?:[a-z]{{0,4}}\d|#|[°øΔ])"
    r"|[A-H][b#]*(?:maj|dim|sus|m?add)\w?$"
    r"|[a-hI-Z][b#]?(?:m|maj|min|dim|sus|add|#)\d|b\d|[A-G]{2}#|[A-H].*\)/[A-H]"
    # A stray sign, or a flat, a sharp or a circle in the wrong encoding.
    r"|[A-H][b#]?m?(?:[%&$@?\ufffd]|[ÂÃÎâ](?![a-z]))"
)


class Word(NamedTuple):
    text: str
    folded: str  # In lower case and without accents, as the lexicon has it.
    shape: Shape
    chord: Chord | None = None
    notation: Notation | None = None
    is_note: bool = False  # `Bb` may name a note or a string.
    is_key: bool = False  # `Bb` and `Bbm` may name a key.


def word(text: str) -> Word:
    """What a word may be, out of context."""
    return _short_word(text) if len(text) <= LONGEST_SYMBOL else Word(text, "…", "word")


@lru_cache(maxsize=16384)
def _short_word(text: str) -> Word:
    plain = plain_signs(text)
    folded = unaccented(plain).lower()
    if _MARK.fullmatch(folded):
        return Word(text, folded, "mark")
    symbol = parse_notated(text)
    if not symbol:
        if folded[:2] in ("l'", "d'") and folded not in lexicon.GRAMMAR:  # `l'accord`
            folded = folded[2:]
        return Word(text, folded, "broken" if re.match(_BROKEN, plain) else "word")
    shape: Shape = "symbol"
    if folded in lexicon.UNLIKELY_CHORDS or (plain[1:] == "M" and plain.isupper()):
        shape = "unlikely"
    elif folded in lexicon.HOMONYMS or folded.startswith("a "):  # "A minor detail".
        shape = "homonym"
    elif _CODE.fullmatch(plain.capitalize()) or _CODE.fullmatch(plain):
        shape = "code"
    key = None if symbol.chord.seventh or symbol.chord.bass else parse_key(text)
    return Word(text, folded, shape, *symbol, bool(key and not key.mode), bool(key))


def split_chunk(chunk: str) -> tuple[tuple[int, Word], ...]:
    """The words of a text without spaces, each with its offset."""
    return _split_short(chunk) if len(chunk) <= LONGEST_SYMBOL else _split(chunk)


def _split(chunk: str) -> tuple[tuple[int, Word], ...]:
    found, at = [], 0
    while match := _WORD.search(chunk, at):
        at = match.start()
        for text in _unglued(chunk[at : _symbol_end(chunk, at, match.end())]):
            found.append((at, word(text)))
            at += len(text)
    return tuple(found)


_split_short = lru_cache(maxsize=16384)(_split)


def _symbol_end(chunk: str, start: int, end: int) -> int:
    """Where the longest symbol from `start` ends; `end`, where its first word does, if none."""
    if not chunk.startswith(tuple(_JOINERS), end) or word(chunk[start:end]).shape == "word":
        return end
    if over_bass := _OVER_BASS.match(chunk, end):  # One symbol, even if an unknown one.
        return over_bass.end()
    ends = [end]
    while len(ends) < _MOST_PARTS and (part := _PART.match(chunk, ends[-1])):
        if word(part[0]).chord and chunk[ends[-1] - 1] not in _BEFORE_DEGREE:
            break
        ends.append(part.end())
    return next((stop for stop in reversed(ends) if _is_symbol(chunk, start, stop)), end)


def _is_symbol(chunk: str, start: int, end: int) -> bool:
    """Whether a stretch is a symbol whose dashes, slashes and pluses are its own."""
    if not (chord := word(chunk[start:end]).chord):
        return False
    before, last, after = chunk[max(start - 2, 0) : start], chunk[end - 1], chunk[end : end + 2]
    if last in f"+{DASHES}":
        is_arrow = after[:1] == ">" and last != "+"
        goes_on = _GOES_ON.match(chunk, end) or last in (after[:1], chunk[end - 2])
        ends_series = before[-1:] == last and before[0] != last
        return not (is_arrow or goes_on or ends_series or last == "—")
    in_series = re.fullmatch(r"[^/|]/", before) or re.fullmatch(r"/[^\W\d]", after)
    return not (chord.bass and in_series)


def _unglued(text: str) -> list[str]:
    """`Gx2` is a chord and a repeat mark, and `CGAmF` is four chords."""
    if text[-2:-1] in ("x", "×") and text[-1] in "2348" and word(text[:-2]).chord:
        return [text[:-2], text[-2:]]
    if word(text).chord or len(text) > LONGEST_SYMBOL or (text.isalpha() and text.isupper()):
        return [text]
    chords = re.split(r"(?<=.)(?=[A-G])", text)
    are_chords = len(chords) > 2 and all(word(chord).notation == "letters" for chord in chords)
    return chords if are_chords else [text]
