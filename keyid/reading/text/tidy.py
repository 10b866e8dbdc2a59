"""Undoes what editors and keyboards do to a text, and remembers where each character was."""

import re
import unicodedata
from collections.abc import Sequence
from typing import NamedTuple

from keyid.reading.found import Span

_SAME_WIDTH = str.maketrans("‘’ʼ´“”„«»，、。？！：；（）［］｜", '\'\'\'\'""""",,.?!:;()[]|')
_INVISIBLE = "\u00ad\u200b-\u200f\u202a-\u202e\u2060-\u2069\ufe0e\ufe0f\ufeff"
_WITHOUT_WIDTH = rf"[{_INVISIBLE}\u0300-\u036f]+"


class Tidy(NamedTuple):
    text: str
    origins: Sequence[int]

    def typed(self, start: int, end: int) -> Span:
        """Where a stretch of the tidy text stands in the text as it was typed."""
        return self.origins[start], self.origins[end]


def tidy(text: str) -> Tidy:
    """Line ends are LF, punctuation is ASCII, accents are composed and nothing is invisible."""
    text = text.replace("\r\n", " \n").replace("\r", "\n")
    if text.isascii():
        return Tidy(text, range(len(text) + 1))
    text = re.sub(r"[\x85\u2028\u2029]", "\n", text.translate(_SAME_WIDTH))
    text = re.sub(r"[^\S\n\t]", " ", text)
    characters: list[str] = []
    origins: list[int] = []
    at = 0
    for marks in re.finditer(_WITHOUT_WIDTH, text):
        characters += text[at : marks.start()]
        origins += range(at, marks.start())
        at = marks.end()
        if characters:
            characters[-1] = unicodedata.normalize("NFC", characters[-1] + marks[0][0])[0]
        if "\u200b" in marks[0] and _starts_a_chord(characters, text[at : at + 1]):
            characters.append(" ")
            origins.append(marks.start())
    return Tidy("".join(characters) + text[at:], [*origins, *range(at, len(text) + 1)])


def _starts_a_chord(before: list[str], letter: str) -> bool:
    """A zero-width space may be all that parts two chords."""
    return bool(before) and "A" <= letter <= "G" and (before[-1].isalnum() or before[-1] == "#")
