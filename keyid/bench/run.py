"""The answers of some engines to the questions of one file, as plain data."""

from collections import Counter
from collections.abc import Iterable
from dataclasses import dataclass, field
from sys import intern
from typing import NamedTuple

from keyid.bench.marks import MARKS, USUAL_MARKS, Mark, mark
from keyid.bench.measures.contradictions import Contradiction, contradictions
from keyid.bench.question import Question, QuestionFile, all_by_pitch
from keyid.engines import Answer, Traits
from keyid.engines.answer import Parsed, Reply
from keyid.wording import some_of


class Result(NamedTuple):
    """As much of an answer as a large run can afford to keep.

    `variants` are the different answers that one question got when it was asked several times,
    and `failed_calls` is how many of those calls failed. `relatives` has the relative key that the
    engine gave for each of `top` and `partial` in turn. It is empty if the engine gave none, or if
    an older saved run did not keep them.
    """

    mark: Mark
    chords: tuple[str, ...] = ()
    top: tuple[str, ...] = ()
    partial: tuple[str, ...] = ()
    error: str | None = None
    lists_chords: bool = True
    reply: Reply | None = None
    variants: tuple[str, ...] = ()
    contradictions: tuple[Contradiction, ...] = ()
    relatives: tuple[str | None, ...] = ()
    parsed: Parsed | None = None
    failed_calls: int = 0

    @property
    def is_answer(self) -> bool:
        """Whether the engine was asked, and did not fail."""
        return self.mark not in ("!", "-")

    @property
    def top_in_brief(self) -> str:
        return some_of(self.top, 2) or "no key"

    @property
    def caveat(self) -> str | None:
        """A sentence on how `top` and `partial` contradict each other, which no mark shows."""
        # To offer a key beside its enharmonic twin contradicts nothing.
        details = [it.detail for it in self.contradictions if it.kind != "twin-rivals"]
        return f"Its lists contradict each other: {'; '.join(details)}." if details else None

    def as_gated(self) -> "Result":
        """The result as a gate sees it: failed if any of its repeated calls failed."""
        if not self.failed_calls or not self.is_answer:
            return self
        return self._replace(mark="!", error=f"{self.failed_calls} of the repeated calls failed.")

    def as_answer(self, question: str, engine: str) -> Answer:
        return Answer(
            question,
            engine,
            self.chords,
            top=self.top,
            partial=self.partial,
            error=self.error,
            failed=self.mark == "!",
            reply=self.reply,
            lists_chords=self.lists_chords,
            parsed=self.parsed,
        )


NOT_ASKED = Result("-")


def _relatives(answer: Answer) -> tuple[str | None, ...]:
    given = {ranked.key: ranked.relative for ranked in answer.ranking}
    relatives = tuple(map(given.get, answer.top + answer.partial))
    return relatives if any(relatives) else ()


def result_of(question: Question, answer: Answer, traits: Traits) -> Result:
    # A large run holds each list of chords, and each symbol, only once.
    expected = question.chords or ()
    chords = expected if expected == answer.chords else tuple(map(intern, answer.chords))
    return Result(
        mark(question, answer, traits),
        chords,
        answer.top,
        answer.partial,
        answer.error,
        answer.lists_chords,
        answer.reply,
        contradictions=contradictions(answer),
        relatives=_relatives(answer),
        parsed=answer.parsed,
    )


def totals(marks: Iterable[Mark] | Counter[Mark]) -> dict[Mark, int]:
    """The four usual marks, and the others where they occur."""
    counts = Counter(marks)
    return {mark: counts[mark] for mark in MARKS if mark in USUAL_MARKS or counts[mark]}


@dataclass(frozen=True)
class Run:
    """A file that was put to some engines. Each has a result for each of `file.questions`."""

    file: QuestionFile
    engines: dict[str, Traits]
    results: dict[str, list[Result]] = field(repr=False)
    given_up: tuple[str, ...] = ()

    @property
    def questions(self) -> list[Question]:
        return self.file.questions

    @property
    def by_pitch(self) -> bool:
        return all_by_pitch(self.questions)

    @property
    def broken_engines(self) -> list[str]:
        """The engines that the run stopped asking, or that failed whenever they were asked."""
        return [
            name
            for name, results in self.results.items()
            if not self.engines[name].is_replay
            and (name in self.given_up or {it.mark for it in results} - {"-"} == {"!"})
        ]

    def text_at(self, place: int) -> str:
        return self.questions[place].text

    def totals(self, engine: str) -> dict[Mark, int]:
        return totals(result.mark for result in self.results[engine])
