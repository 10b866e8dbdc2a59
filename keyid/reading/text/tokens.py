"""Turns a text into tokens that know their neighbours."""

import re
from collections.abc import Iterator
from functools import lru_cache
from itertools import pairwise
from typing import Literal, NamedTuple

from keyid.reading.text import lexicon, reasons
from keyid.reading.text.plain import MOST_BRIEF_WORDS
from keyid.reading.text.tidy import BREAK
from keyid.reading.text.words import Word, split_chunk
from keyid.theory import Chord

Gap = Literal[
    "space",  # Nothing but spaces, quotes and emphasis.
    "bar",  # What stands between chords only: a dash, a bar, a slash, an arrow.
    "pause",  # A comma, a colon or a parenthesis.
    "stop",  # The end of a sentence or a line.
]
_WIDEST_GAP = 200
# A list ends here, and the punctuation after it is the sentence's: `| C G |)? A short answer`.
_LAST_BAR = r"^.*[|>](?!.*\|)(?=[^\s.]*[.,]\S*\s|.*[?!])"
_BAR = re.compile(r"[-–—|/>→][^.…☀-🫶]{0,80}$")  # Dots and emoji may also end a sentence.
_MODES = tuple(gap + mode for gap in " -" for mode in lexicon.MODE)
_ENDINGS = ("ing", "ed", "ly", "ndo", "mente")  # Of verbs and adverbs.


class Token:
    """A word in its place. `word.chord` is what it could be, and `chord` what it still counts as.

    A token that is left out has no `chord`, and a `label` that says what it is instead.
    """

    def __init__(self, word: Word, start: int) -> None:
        self.start, self.row = start, 0
        self.read_as(word)
        self.label: str | None = None
        self.is_charted = False  # On a line that holds nothing but chords.
        self.is_barred = False  # A dash, a bar or an arrow ties it to another chord.
        self.lead = self.trail = ""  # The punctuation and spaces on either side.
        self.gap: Gap = "stop"  # What kind of gap the `lead` is.
        self.previous = self  # The token before, wherever it stands.
        self.before = self.after = self  # The neighbours within the sentence.
        self.left = self.right = self  # The same, unless punctuation stands between.

    def __bool__(self) -> bool:
        return self is not EDGE

    def read_as(self, word: Word) -> None:
        self.word, self.folded = word, word.folded
        self.chord: Chord | None = word.chord
        self.end = self.start + len(word.text)
        self.is_lower = word.text[:1].islower()
        self.is_homonym = word.shape in ("homonym", "unlikely")
        self.is_small_word = self.is_homonym and self.is_lower
        self.is_code = word.shape == "code" or word.folded in ("a", "e")  # As things are labelled.
        # `A minor` and `C-Dur`, as keys are written; not `Am` or `B flat`.
        self.is_written_key = word.is_key and not word.is_note and word.folded.endswith(_MODES)
        self.is_padding = word.shape in ("mark", "broken")  # No chord, and no break between two.

    def leave_out(self, why: str) -> None:
        """Marks it as not played. The first reason given stands."""
        self.label, self.chord = self.label or why, None

    @property
    def is_garbled(self) -> bool:
        """Whether it is an unreadable symbol that stands where a chord would."""
        is_among_chords = self.previous.chord or self.after.chord or self.is_charted
        is_broken = self.word.shape == "broken" and bool(is_among_chords)
        return is_broken or self.label == reasons.UNREADABLE

    def preceding(self, most: int) -> list["Token"]:
        """The tokens before it in its sentence, nearest first."""
        return [self.before, *self.before.preceding(most - 1)] if most and self.before else []

    def following(self, most: int) -> list["Token"]:
        return [self.after, *self.after.following(most - 1)] if most and self.after else []

    @property
    def may_be_noun(self) -> bool:
        """Whether this could be a noun, or an adjective before one."""
        is_word = self.word.shape == "word" and self.folded[:1].isalpha()
        return is_word and not (self.folded in lexicon.GRAMMAR or self.folded.endswith(_ENDINGS))


# What lies beyond either end of a sentence.
EDGE = Token(Word("", "", "word"), 0)
# What a rule says: tokens that are not played, and one of the `reasons`.
Labels = Iterator[tuple[list[Token], str]]


def tokenize(text: str) -> list[Token]:
    chunks = re.finditer(r"[^ \t\n]+", text)
    tokens = [Token(word, it.start() + at) for it in chunks for at, word in split_chunk(it[0])]
    return linked(tokens, text)


def linked(tokens: list[Token], text: str) -> list[Token]:
    """The tokens, each told of its neighbours."""
    start, end = Token(EDGE.word, 0), Token(EDGE.word, len(text))
    for first, second in pairwise([start, *tokens, end]):
        first.trail = second.lead = between = text[first.end : second.start]
        second.row = first.row + between.count("\n")
        if first.row == second.row and first is not start and second is not end:
            second.gap = "space" if between == " " else _gap(between[:_WIDEST_GAP].lstrip())
        else:
            first.trail, second.lead = between.partition("\n")[0], between.rpartition("\n")[2]
        if second.gap == "bar" and first.chord and second.chord:
            first.is_barred = second.is_barred = between == first.lead or bool(_BAR.search(between))
        second.previous = EDGE if first is start else first
        first.after, second.before = (EDGE, EDGE) if second.gap == "stop" else (second, first)
        first.right, second.left = (second, first) if second.gap == "space" else (EDGE, EDGE)
    return tokens


@lru_cache(maxsize=1024)
def _gap(between: str) -> Gap:
    between = re.sub(_LAST_BAR, "", between)
    marks = set(between) - set(" \t\"'*_`")
    if "|" in marks or not marks:
        return "bar" if marks else "space"
    is_full_stop = between.count(".") == 1 and between != "." and marks.isdisjoint("/,")
    if is_full_stop or marks & set("?!¿¡"):
        return "stop"
    return "pause" if marks & set(f",;:()[]{{}}=&{BREAK}") and ">" not in marks else "bar"


class Context(NamedTuple):
    words: frozenset[str]  # All but the candidates for chords, folded.
    language: str | None
    is_shouted: bool  # Typed in capitals.
    is_caseless: bool  # Shouted, or with a capital to nearly every word.
    is_brief: bool  # A question rather than a post: what it names, it names for a reason.
    is_sheet: bool = False  # Chords over lyrics.

    @classmethod
    def of(cls, tokens: list[Token]) -> "Context":
        plain = [token.word for token in tokens if token.word.shape == "word"]
        words = frozenset([word.folded for word in plain])
        votes, language = max((len(words & its), name) for name, its in lexicon.LANGUAGES.items())
        typed = [word.text for word in plain if len(word.text) > 1 and word.text[0].isalpha()]
        capitals = len([text for text in typed if text[0].isupper()])
        is_shouted = capitals > 0 and "".join(typed).isupper()
        is_title = capitals >= max(3, 0.8 * len(typed))
        is_brief = len(plain) <= MOST_BRIEF_WORDS
        return cls(words, language if votes else None, is_shouted, is_shouted or is_title, is_brief)
