"""The fast path: one list of chords, alone or among words that cannot change its reading.

It gives what the rules would, or nothing.
"""

import re
from functools import lru_cache
from itertools import pairwise
from typing import Literal, NamedTuple

from keyid.memo import Memo
from keyid.reading.found import Chart, Span
from keyid.reading.signs import DASHES
from keyid.reading.symbols import LONGEST_SYMBOL
from keyid.reading.text import lexicon
from keyid.reading.text.words import Word, split_chunk, word
from keyid.reading.written import continues_name
from keyid.theory import Chord

_FEWEST_CHORDS = 3
_MOST_CAPITALS = 2  # More, and the text may be a title, where `A` is no surer than `a`.
_BARS = ("-", "|", "/", "→", "->", "–")
# No chord is glued to this, nor a repeat mark.
_ONE_WORD = re.compile(r"[A-G][a-w\d#]*(?:\([a-w\d#]+\))?(?:/[A-G][b#]?)?", re.ASCII)
_OPENERS = ("", "is", "are", "está", "does", "play", "for", "with")
_SMALL_WORDS = ("la", "mi", "si", "do")
_TELLING_WORDS = frozenset().union(
    *(lexicon.TUNING, lexicon.STRING, lexicon.NOTE, lexicon.CAPO, lexicon.LANGUAGES["german"]),
    *(lexicon.NAMED, lexicon.THING, lexicon.SCALE, lexicon.INSTRUMENT, lexicon.MODULATE),
    lexicon.SOFTWARE,
    ("chord", "acorde", "accord", "tune", "standard", "nc"),
)


class _Chunk(NamedTuple):
    """The text between two spaces."""

    kind: Literal["letters", "solfege", "bar", "word", "capitalised", "small word"]
    chords: tuple[tuple[int, int, Chord], ...] = ()
    trail: str = ""


def read_plain(text: str) -> Chart | None:
    chunks = text.split(" ")
    return _read_bare(chunks) or _read_among_words(chunks)


def _read_bare(chunks: list[str]) -> Chart | None:
    """Nothing but symbols and spaces, as in most long questions."""
    chords, spans, at = [], [], 0
    for chunk in chunks:
        if (length := len(chunk)) > LONGEST_SYMBOL or (chord := _BARE_CHORDS[chunk]) is None:
            return None
        chords.append(chord)
        spans.append((at, at + length))
        at += length + 1
    return Chart(tuple(chords), tuple(spans)) if len(chords) >= _FEWEST_CHORDS else None


def _bare_chord(chunk: str) -> Chord | None:
    if not _ONE_WORD.fullmatch(chunk):
        return None
    symbol = word(chunk)
    return symbol.chord if symbol.notation == "letters" and _is_sure(symbol) else None


_BARE_CHORDS = Memo(_bare_chord)


def _read_among_words(chunks: list[str]) -> Chart | None:
    found: list[Chord] = []
    spans: list[Span] = []
    at = bars = commas = capitals = 0
    notation = previous = opener = ""
    is_closed = False
    for chunk in chunks:
        if len(chunk) > LONGEST_SYMBOL or not (role := _role(chunk)):
            return None
        kind, chords, trail = role
        if previous == "small word" and kind != "word":
            return None
        if chords:
            if is_closed or kind != (notation := notation or kind):
                return None
            for start, end, chord in chords:
                found.append(chord)
                spans.append((at + start, at + end))
            bars += len(chords) - 1
            commas += trail == ","
            is_closed = trail in ("?", ".")
        elif kind == "bar":
            bars += 1
        else:
            capitals += kind == "capitalised"
            is_closed = bool(found)
            opener = opener if found else chunk
        previous = kind
        at += len(chunk) + 1
    gaps = len(found) - 1
    if len(found) < _FEWEST_CHORDS or capitals > _MOST_CAPITALS or previous == "small word":
        return None
    is_even = (bars, commas) in ((0, 0), (gaps, 0), (0, gaps))
    is_opened_plainly = not commas or opener in _OPENERS  # Not "in the key of G, C, D…"
    return Chart(tuple(found), tuple(spans)) if is_even and is_opened_plainly else None


@lru_cache(maxsize=16384)
def _role(chunk: str) -> _Chunk | None:
    """What a chunk is, if that is beyond doubt."""
    if chunk in _BARS:
        return _Chunk("bar")
    if chunk == "?":
        return _Chunk("word")
    if chunk in _SMALL_WORDS:
        return _Chunk("small word")
    words = split_chunk(chunk)
    if not words:
        return None
    spans = [(offset, offset + len(word.text)) for offset, word in words]
    lead, trail = chunk[: spans[0][0]], chunk[spans[-1][1] :]
    first = words[0][1]
    if len(words) == 1 and _is_calm(first):
        is_plain = lead in ("", "¿") and trail in ("", "?", ".", ",", ":")
        return _Chunk("word" if first.text.islower() else "capitalised") if is_plain else None
    are_barred = all(chunk[end:start] in _BARS for (_, end), (start, _) in pairwise(spans))
    chords = tuple(
        (*span, word.chord)
        for span, (_, word) in zip(spans, words, strict=True)
        if word.chord and word.notation == first.notation and _is_sure(word)
    )
    if lead or trail not in ("", "?", ".", ",") or not are_barred or len(chords) < len(words):
        return None
    return _Chunk("solfege" if first.notation == "solfege" else "letters", chords, trail)


def _is_sure(word: Word) -> bool:
    """No habit of the writer's could change this chord."""
    is_capitalised = word.text[0].isupper() and word.notation != "german"
    if word.notation == "solfege":
        is_capitalised &= word.text[1].islower()
    is_doubtful = word.shape == "unlikely" or word.text[-1] in f"M{DASHES}" or "7+" in word.folded
    return is_capitalised and not is_doubtful


def _is_calm(word: Word) -> bool:
    if word.shape != "word" or (word.text.isupper() and word.text != "I"):
        return False
    return word.folded not in _TELLING_WORDS and not continues_name(word.folded)
