"""A question, and what is expected of its answer."""

from collections.abc import Iterable, Sequence
from functools import lru_cache
from sys import intern
from typing import NamedTuple

from keyid.bench.parsers.expected import Expected
from keyid.errors import KeyidError
from keyid.reading import Chart, KeyName, read
from keyid.reading.found import Song
from keyid.theory import Note

# In characters. Beyond it, the bench spares the searches that ask a question many times.
LONG_QUESTION = 2000

# Every tonic from Cb to A#.
_SPELLINGS = range(-7, 11)


class Question(NamedTuple):
    """A question's text, with the keys and chords that are expected of its answer.

    `chords` is None when none were given, and empty when the question must have none.
    `supplied` means that the file gave a key but no chords, so they are our own reader's, and
    `is_doubted` that our reader is unsure of them. A song has a `title`; its text is its chords,
    and it sounds `capo` semitones above them. `song` is all that was read from its file, which a
    saved run leaves out. For a chord parser, the text is one symbol, which names the `symbol`.
    """

    text: str
    keys: tuple[KeyName, ...] = ()
    chords: tuple[str, ...] | None = None
    group: str = ""
    id: str = ""
    supplied: bool = False
    title: str = ""
    capo: int = 0
    by_pitch: bool = False
    song: Song | None = None
    symbol: Expected | None = None
    is_doubted: bool = False

    @property
    def accepted(self) -> tuple[KeyName, ...]:
        """The keys that are right. With a capo, a tag may name the key that sounds."""
        if not self.capo:
            return self.keys
        shapes = (
            KeyName(Note(fifths), mode)
            for tonic, mode in self.keys
            for fifths in _SPELLINGS
            if Note(fifths).pitch == (tonic.pitch - self.capo) % 12
        )
        return (*self.keys, *shapes)

    @property
    def is_marked(self) -> bool:
        return bool(self.keys or self.symbol) or self.chords is not None

    @property
    def expected_keys(self) -> str:
        return " | ".join(map(str, self.keys))

    @property
    def expected_chords(self) -> str:
        return "" if self.chords is None else " ".join(self.chords) or "none"

    def with_chords(self) -> "Question":
        """The question with our own reader's chords, if it expects a key but gives no chords."""
        if self.chords is not None or not self.keys:
            return self
        is_doubted = chart_of(self.text).is_doubted
        return self._replace(chords=own_reading(self.text), supplied=True, is_doubted=is_doubted)


# A diagnosis looks at one question many times over, and tries many short ones in between.
_short_chart, _long_chart = lru_cache(maxsize=4)(read), lru_cache(maxsize=4)(read)


def chart_of(text: str) -> Chart:
    return (_long_chart if len(text) > LONG_QUESTION else _short_chart)(text)


@lru_cache(maxsize=4)
def own_reading(text: str) -> tuple[str, ...]:
    return tuple([intern(str(chord)) for chord in chart_of(text).chords])


def all_by_pitch(questions: Sequence[Question]) -> bool:
    return bool(questions) and all(question.by_pitch for question in questions)


def plain_question(symbols: Iterable[str]) -> str:
    return f"What key is {' '.join(symbols)} in?"


class Unused(NamedTuple):
    """Something in a file that is no question, such as a title or an extra column."""

    label: str
    text: str


class QuestionFile(NamedTuple):
    """A suite of questions. `name` is what a command calls it, and `stem` names its reports."""

    name: str
    stem: str
    questions: list[Question]
    unused: tuple[Unused, ...] = ()
    is_model_labelled: bool = False

    @property
    def is_songbook(self) -> bool:
        return any(question.title for question in self.questions[:1])

    @property
    def is_for_parsers(self) -> bool:
        return any(question.symbol for question in self.questions[:1])

    @property
    def unit(self) -> str:
        if self.is_for_parsers:
            return "symbol"
        return "song" if self.is_songbook else "question"

    @property
    def unused_by_label(self) -> dict[str, list[str]]:
        """What was left unused, the rarest kind first, so that it is not lost among the rest."""
        texts: dict[str, list[str]] = {}
        for label, text in self.unused:
            texts.setdefault(label, []).append(text)
        return dict(sorted(texts.items(), key=lambda it: len(it[1])))

    def by_pitch(self) -> "QuestionFile":
        """The same file, in which an enharmonic twin counts as what was expected."""
        return self._replace(questions=[it._replace(by_pitch=True) for it in self.questions])


def check_stems(files: Iterable[QuestionFile]) -> None:
    """Refuses two files with the same stem, since reports and baselines go by it."""
    stems: dict[str, QuestionFile] = {}
    for file in files:
        # Many file systems ignore case.
        if (rival := stems.setdefault(file.stem.casefold(), file)) is not file:
            raise KeyidError(f"{rival.name} and {file.name} would write the same reports")
