"""Turns a text into lines of tokens that know their neighbours."""

import re
from collections.abc import Iterator
from functools import lru_cache
from itertools import pairwise
from typing import Literal

from keyid.reading.markup import BREAK
from keyid.reading.words import Word, split_chunk
from keyid.theory import Chord

Gap = Literal[
    "space",  # Nothing but spaces, quotes and emphasis.
    "bar",  # What stands between chords only: a dash, a bar, a slash, an arrow.
    "pause",  # A comma, a colon or a parenthesis.
    "stop",  # The end of a sentence or a line.
]


class Token:
    """A word in its place. `chord` is its reading for as long as no rule has dropped it."""

    def __init__(self, word: Word, start: int) -> None:
        self.word = word
        self.folded = word.folded
        self.chord: Chord | None = word.chord
        self.start, self.end = start, start + len(word.text)
        self.why: str | None = None
        # The punctuation and spaces on either side, and what kind of gap the first is.
        self.lead = self.trail = ""
        self.gap: Gap = "stop"
        # The neighbours within the sentence.
        self.before: Token = EDGE if word.text else self
        self.after = self.before

    def __bool__(self) -> bool:
        return self is not EDGE

    def read_as(self, word: Word) -> None:
        self.word, self.folded, self.chord = word, word.folded, word.chord
        self.end = self.start + len(word.text)

    def drop(self, why: str | None) -> None:
        """This is no chord. The reason is shown, if there is one."""
        self.chord, self.why = None, why

    @property
    def left(self) -> "Token":
        """The word before, unless punctuation parts the two."""
        return self.before if self.gap == "space" else EDGE

    @property
    def right(self) -> "Token":
        """The word after, unless punctuation parts the two."""
        return self.after if self.after.gap == "space" else EDGE

    @property
    def is_lower(self) -> bool:
        return self.word.text[:1].islower()


# What lies beyond either end of a sentence.
EDGE = Token(Word("", "", "word"), 0)
Line = list[Token]


def tokenize(text: str) -> Iterator[Line]:
    """The tokens of each line that has any."""
    start = 0
    for line in text.split("\n"):
        tokens = [
            Token(word, start + chunk.start() + offset)
            for chunk in re.finditer(r"\S+", line)
            for offset, word in split_chunk(chunk[0])
        ]
        if tokens:
            tokens[0].lead = text[start : tokens[0].start]
            tokens[-1].trail = text[tokens[-1].end : start + len(line)]
            for first, second in pairwise(tokens):
                join(first, second, text[first.end : second.start])
            yield tokens
        start += len(line) + 1


def join(first: Token, second: Token, between: str) -> None:
    """Make two tokens neighbours."""
    first.trail = second.lead = between
    second.gap = "space" if between == " " else _gap(between[:20] + between[20:].strip()[-20:])
    if second.gap != "stop":
        first.after, second.before = second, first


@lru_cache(maxsize=1024)
def _gap(between: str) -> Gap:
    marks = set(between) - set(" \t\"'*_`")
    if not marks:
        return "space"
    if "|" in marks:
        return "bar"
    is_full_stop = between.count(".") == 1 and between != "."
    if is_full_stop or marks & set("?!¿¡"):
        return "stop"
    return "pause" if marks & set(f",;:()[]{{}}=&{BREAK}") and ">" not in marks else "bar"
