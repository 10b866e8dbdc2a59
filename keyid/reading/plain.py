"""The fast path: one list of chords, alone or among words that cannot change its reading.

It gives what the rules would, or nothing.
"""

from functools import lru_cache
from typing import Literal

from keyid.reading import lexicon
from keyid.reading.capo import CAPO_WORDS
from keyid.reading.found import Chart, Found
from keyid.reading.symbols import LONGEST_SYMBOL
from keyid.reading.words import split_chunk
from keyid.reading.written import continues_name
from keyid.theory import Chord

_SEPARATORS = ("-", "|", "/", "→", "->", "–")
_FEWEST_CHORDS = 3
_TELLING_WORDS = (
    lexicon.TUNING | lexicon.STRING | lexicon.NOTE | lexicon.NAMED | lexicon.GERMAN | CAPO_WORDS
) | {"chord"}


def read_plain(text: str) -> Chart | None:
    found: list[Found] = []
    at = 0
    closed = False
    for chunk in text.split(" "):
        role = _role(chunk) if len(chunk) <= LONGEST_SYMBOL else None
        if role is None:
            return None
        if role == "word":
            closed = bool(found)
        elif role != "separator":
            if closed:
                return None
            chord, length, closed = role
            found.append(Found((at, at + length), chord))
        at += len(chunk) + 1
    return Chart(tuple(found)) if len(found) >= _FEWEST_CHORDS else None


@lru_cache(maxsize=16384)
def _role(chunk: str) -> tuple[Chord, int, bool] | Literal["word", "separator"] | None:
    """A chord, its length and whether it ends a sentence; or what else a chunk plainly is."""
    if not chunk or chunk in _SEPARATORS:
        return "separator"
    words = split_chunk(chunk)
    if len(words) != 1:
        return None
    offset, word = words[0]
    lead, trail = chunk[:offset], chunk[offset + len(word.text) :]
    if lead not in ("", "¿") or trail not in ("", "?", ".", ",", ":"):
        return None
    if word.chord:
        is_sure = word.notation == "letters" and word.text[0].isupper() and not lead
        is_sure = is_sure and word.folded not in lexicon.UNLIKELY_CHORDS and trail in ("", "?", ".")
        return (word.chord, len(word.text), bool(trail)) if is_sure else None
    is_calm = word.shape == "word" and word.folded not in _TELLING_WORDS and not word.text.isupper()
    return "word" if is_calm and not continues_name(word.folded) else None
