"""Engines put to the questions of one file."""

from collections import Counter
from collections.abc import Callable, Iterable, Sequence
from dataclasses import dataclass, field
from sys import intern
from typing import NamedTuple

from msgspec.structs import replace

from keyid.bench.contradictions import Contradiction, contradictions
from keyid.bench.marks import MARKS, USUAL_MARKS, Mark, mark
from keyid.bench.question import Question, QuestionFile
from keyid.engines import Answer, Engine, is_live
from keyid.wording import some_of

_BATCH = 500


class Result(NamedTuple):
    """As much of an answer as a large run can afford to keep."""

    mark: Mark
    chords: tuple[str, ...]
    top: tuple[str, ...]
    partial: tuple[str, ...] = ()
    error: str | None = None
    contradictions: tuple[Contradiction, ...] = ()
    # Only a live engine's: it might not say the same twice.
    answer: Answer | None = None

    @property
    def top_in_brief(self) -> str:
        return some_of(self.top, 2) or "no key"


def _trimmed(answer: Answer) -> Answer:
    """Of the ranking, only the listed keys and the best of the others."""
    listed = {*answer.top, *answer.partial}
    listed.add(next((it.key for it in answer.ranking if it.key not in listed), ""))
    return replace(answer, ranking=tuple(it for it in answer.ranking if it.key in listed))


def evaluate(engine: Engine, question: Question) -> Result:
    """The question must have been through `with_chords`."""
    return result_of(engine, question, engine.identify(question.text))


def result_of(engine: Engine, question: Question, answer: Answer) -> Result:
    return Result(
        mark(question, answer),
        question.chords if question.chords == answer.chords else tuple(map(intern, answer.chords)),
        answer.top,
        answer.partial,
        answer.error,
        contradictions(answer),
        _trimmed(answer) if is_live(engine) else None,
    )


def totals(marks: Iterable[Mark] | Counter[Mark]) -> dict[Mark, int]:
    """The four usual marks, and the other two where they occur."""
    counts = Counter(marks)
    return {mark: counts[mark] for mark in MARKS if mark in USUAL_MARKS or counts[mark]}


@dataclass(frozen=True)
class Run:
    """`results` holds, under each engine's name, one result for each of `file.questions`."""

    file: QuestionFile
    engines: Sequence[Engine]
    results: dict[str, list[Result]] = field(repr=False)

    @property
    def questions(self) -> list[Question]:
        return self.file.questions

    def text_at(self, index: int) -> str:
        return self.questions[index].text

    def totals(self, engine: str) -> dict[Mark, int]:
        return totals(result.mark for result in self.results[engine])

    def answer(self, engine: Engine, index: int) -> Answer:
        """The answer behind a result, with its readings and explanations."""
        kept = self.results[engine.name][index].answer
        return kept or engine.identify(self.text_at(index))


def run_file(
    file: QuestionFile,
    engines: Sequence[Engine],
    on_progress: Callable[[int], None] = lambda questions: None,
) -> Run:
    """An engine is quicker when it has the processor's caches to itself for a batch."""
    size = 1 if any(map(is_live, engines)) else _BATCH
    questions: list[Question] = []
    results: dict[str, list[Result]] = {engine.name: [] for engine in engines}
    for start in range(0, len(file.questions), size):
        batch = [question.with_chords() for question in file.questions[start : start + size]]
        questions += batch
        for engine in engines:
            results[engine.name] += [evaluate(engine, question) for question in batch]
        on_progress(len(batch))
    return Run(file._replace(questions=questions), engines, results)
