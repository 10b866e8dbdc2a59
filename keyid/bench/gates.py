"""The gates of a CI job: no mark worse than a baseline's, and a floor for the share of `=`."""

from collections import deque
from collections.abc import Callable, Hashable, Sequence
from typing import NamedTuple

from keyid.bench.accuracy import Share
from keyid.bench.diffs import Diff, diff
from keyid.bench.question import Question, QuestionFile
from keyid.bench.run import Run
from keyid.bench.saved import SavedQuestion, label_of
from keyid.engines import Engine
from keyid.errors import KeyidError


class Comparison(NamedTuple):
    """This run against a baseline: a diff for each engine that both have."""

    diffs: list[Diff]
    new_questions: int
    missing_questions: int

    @property
    def worse(self) -> int:
        return sum(it.number("worse") for it in self.diffs)


def pair(questions: Sequence[Question], saved: Sequence[SavedQuestion]) -> dict[int, SavedQuestion]:
    """Pairs by text wherever they stand. Among equal texts, the most alike go together."""
    pairs: dict[int, int] = {}
    likenesses: list[Callable[[tuple[str, ...]], Hashable]] = [
        lambda label: label,
        lambda label: label[:2],
        lambda label: None,
    ]
    for likeness in likenesses:
        taken = set(pairs.values())
        free: dict[Hashable, deque[int]] = {}
        for place, old in enumerate(saved):
            if place not in taken:
                free.setdefault((old.text, likeness(old.label)), deque()).append(place)
        for index, new in enumerate(questions):
            if index not in pairs and (alike := free.get((new.text, likeness(label_of(new))))):
                pairs[index] = alike.popleft()
    return {index: saved[pairs[index]] for index in sorted(pairs)}


def check_baseline(
    saved: Sequence[SavedQuestion],
    files: Sequence[QuestionFile],
    engines: Sequence[Engine],
    source: str,
) -> None:
    """A gate that compares nothing must not pass."""
    names = dict.fromkeys(name for question in saved for name in question.results)
    if names.keys().isdisjoint(engine.name for engine in engines):
        known = ", ".join(names) or "none"
        raise KeyidError(f"{source}: the baseline shares no engine with this run; it has {known}")
    texts = {question.text for question in saved}
    if texts.isdisjoint(question.text for file in files for question in file.questions):
        raise KeyidError(f"{source}: the baseline shares no question with this run")


def compare(run: Run, saved: Sequence[SavedQuestion]) -> Comparison | None:
    """None for a file that the baseline knows nothing of."""
    pairs = pair(run.questions, saved)
    diffs = []
    for name, results in run.results.items():
        both = [
            (i, old.results[name], results[i]) for i, old in pairs.items() if name in old.results
        ]
        if both:
            diffs.append(diff("baseline", name, both))
    unpaired = len(run.questions) - len(pairs), len(saved) - len(pairs)
    return Comparison(diffs, *unpaired) if diffs else None


class Floor(NamedTuple):
    """`share` is the last engine's `=` among the questions that expect something."""

    share: Share
    percent: float

    @property
    def is_met(self) -> bool:
        return self.share.percent >= self.percent


def floor_of(run: Run, percent: float) -> Floor | None:
    answered = zip(run.questions, run.results[run.engines[-1].name], strict=True)
    marks = [result.mark for question, result in answered if question.is_marked]
    return Floor(Share(marks.count("="), len(marks)), percent) if marks else None
