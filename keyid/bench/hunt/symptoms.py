"""What is wrong with an answer, and at which of the question's chords."""

import re
from collections import Counter
from collections.abc import Iterator, Sequence
from difflib import SequenceMatcher
from typing import Literal, NamedTuple, cast, get_args

from keyid.bench.diagnosis.mistakes import Mistake, mistakes
from keyid.bench.marks import identity, key_mark, same_chords
from keyid.bench.question import Question
from keyid.bench.run import Result

Symptom = Literal[
    "dropped", "accidental", "suffix", "bass", "respelled", "invented", "order",
    "key", "twin", "failed",
]  # fmt: skip
SYMPTOMS: tuple[Symptom, ...] = get_args(Symptom)
OF_ONE_CHORD: tuple[Symptom, ...] = ("dropped", "accidental", "suffix", "bass", "respelled")
MISREADINGS: tuple[Symptom, ...] = ("dropped", "accidental", "suffix", "bass", "invented", "order")
OF_THE_KEY: tuple[Symptom, ...] = ("key", "twin")
CONVENTIONS: tuple[Symptom, ...] = ("respelled", "twin")
# The chords were read well enough, so these hide no misreading.
HARMLESS: tuple[Symptom, ...] = ("key", *CONVENTIONS)

_WRONG_KEYS = ("relative", "other", "no key")
# An engine may well write these out.
_REPEAT_MARKS = re.compile(r"[x×]\d|\dx|%|:\||/ ?/|\. \.|repeat|bars")


class Lapse(NamedTuple):
    """`places` are the chords that it concerns, as the bits of a number."""

    mistake: Mistake
    places: int

    @property
    def symptom(self) -> Symptom:
        stage = self.mistake.stage
        return "key" if stage in _WRONG_KEYS else cast(Symptom, stage)


def places_of(chords: Sequence[str], symbol: str, among: Sequence[int] = ()) -> int:
    return sum(1 << at for at in among or range(len(chords)) if chords[at] == symbol)


def _misread(question: Question, got: tuple[str, ...], start: int, end: int) -> Iterator[Lapse]:
    """For a stretch of the question's chords."""
    chords = question.chords or ()
    if same_chords(chords[start:end], got, question.by_pitch):
        return
    found = mistakes(question._replace(chords=chords[start:end]), Result("r", got))
    # Of equal chords in a row, there is no telling which was lost.
    while 0 < start < end and chords[start - 1] == chords[start]:
        start -= 1
    while start < end < len(chords) and chords[end] == chords[end - 1]:
        end += 1
    for it in found:
        is_placed = it.stage in OF_ONE_CHORD
        yield Lapse(it, places_of(chords, it.expected, range(start, end)) if is_placed else -1)


def _stretches(question: Question, got: tuple[str, ...]) -> list[tuple[int, int, int, int]]:
    """The start and end of each that differs, in the question's chords and in those read."""
    chords = question.chords or ()
    if [it[:1] for it in chords] == [it[:1] for it in got]:
        return [(at, at + 1, at, at + 1) for at, it in enumerate(chords) if it != got[at]]
    wanted, read = ([identity(it, question.by_pitch) for it in each] for each in (chords, got))
    is_reordered = Counter(wanted) == Counter(read)
    is_written_out = len(read) > len(wanted) and _REPEAT_MARKS.search(question.text)
    if is_reordered or is_written_out:
        return [(0, len(chords), 0, len(got))]
    edits = SequenceMatcher(None, wanted, read, autojunk=False).get_opcodes()
    return [it[1:] for it in edits if it[0] != "equal"]


def _first_places(chords: Sequence[str]) -> int:
    return sum({1 << chords.index(it) for it in chords})


def _in_reading(question: Question, got: tuple[str, ...], keeps_repeats: bool) -> Iterator[Lapse]:
    """An engine that lists repeats shows a lost chord even if the progression has it elsewhere.

    Any other tells only what became of each chord where it first stands.
    """
    chords = question.chords or ()
    if keeps_repeats:
        for start, end, first, last in _stretches(question, got):
            yield from _misread(question, got[first:last], start, end)
    else:
        for it in _misread(question, got, 0, len(chords)):
            yield it._replace(places=it.places & _first_places(chords)) if it.places > 0 else it


def read_rightly(chords: Sequence[str], lapses: Sequence[Lapse], keeps_repeats: bool) -> int:
    """The places at which the engine is known to have read the chord."""
    misread = {it.mistake.expected for it in lapses if it.symptom in OF_ONE_CHORD}
    if any(it.symptom in ("order", "invented") for it in lapses):
        misread |= {it for it in chords if chords.count(it) > 1}
    places = sum(1 << at for at, it in enumerate(chords) if it not in misread)
    return places if keeps_repeats else places & _first_places(chords)


def lapses_of(question: Question, result: Result, keeps_repeats: bool) -> list[Lapse]:
    """Only those of the gravest sort, since a misread chord also changes the key."""
    if not result.is_answer:
        return [Lapse(it, -1) for it in mistakes(question, result)]
    found = [*_in_reading(question, result.chords, keeps_repeats)] if question.chords else []
    if question.keys and all(it.symptom in CONVENTIONS for it in found):
        by_key = result._replace(mark=key_mark(question, result.top))
        found += [Lapse(it, -1) for it in mistakes(question, by_key)]
    return [it for it in found if it.symptom not in CONVENTIONS] or found
