"""The gates of a CI job: no mark worse than a baseline's, and a floor for the share of `=`."""

from collections import deque
from collections.abc import Callable, Hashable, Sequence
from typing import NamedTuple

from keyid.bench.accuracy import Share
from keyid.bench.diffs import Diff, diff
from keyid.bench.question import Question
from keyid.bench.run import Run
from keyid.bench.saved import SavedQuestion, label_of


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


def compare(run: Run, saved: Sequence[SavedQuestion]) -> Comparison:
    pairs = pair(run.questions, saved)
    diffs = []
    for name, results in run.results.items():
        both = [
            (i, old.results[name], results[i]) for i, old in pairs.items() if name in old.results
        ]
        if both:
            diffs.append(diff("baseline", name, both))
    return Comparison(diffs, len(run.questions) - len(pairs), len(saved) - len(pairs))


def share_right(run: Run) -> Share:
    """The last engine's `=` among the questions that expect something."""
    answered = zip(run.questions, run.results[run.engines[-1].name], strict=True)
    marks = [result.mark for question, result in answered if question.is_marked]
    return Share(marks.count("="), len(marks))
