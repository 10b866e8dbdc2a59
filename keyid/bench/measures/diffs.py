"""What changed between two engines, or between a saved run and this one."""

from collections import Counter
from collections.abc import Iterable, Sequence
from itertools import pairwise
from typing import Literal, NamedTuple, get_args

from keyid.bench.marks import Mark, is_worse, key_mark
from keyid.bench.parsers.expected import described
from keyid.bench.question import Question
from keyid.bench.run import Result, Run

# "key lost": the first key went from right to wrong, though a misreading kept the mark as it was.
ChangeKind = Literal["worse", "key lost", "mended", "changed"]
SETBACKS: tuple[ChangeKind, ...] = ("worse", "key lost")
CHANGE_KINDS: tuple[ChangeKind, ...] = get_args(ChangeKind)
PARTS = ("chords", "top list", "partial list", "relative keys", "notes")


class Difference(NamedTuple):
    """One part in which two answers differ, and what each has there."""

    part: str
    before: str
    after: str


class Change(NamedTuple):
    """One question whose answer changed. `place` is its index in this run."""

    kind: ChangeKind
    place: int
    before: Result
    after: Result

    @property
    def differences(self) -> list[Difference]:
        return differences(self.before, self.after)


class Diff(NamedTuple):
    """The changes, setbacks first. `moves` counts the marks of all that both were asked."""

    before: str
    after: str
    changes: list[Change]
    moves: Counter[tuple[Mark, Mark]]

    def places(self, *kinds: ChangeKind) -> list[int]:
        return [change.place for change in self.changes if change.kind in kinds]

    def number(self, *kinds: ChangeKind) -> int:
        return len(self.places(*kinds))

    def parts(self, *kinds: ChangeKind) -> dict[str, list[int]]:
        """For each part of an answer, the places where it differs among changes of these kinds."""
        places: dict[str, list[int]] = {part: [] for part in PARTS}
        for change in self.changes:
            if change.kind in kinds:
                for difference in change.differences:
                    places[difference.part].append(change.place)
        return {part: found for part, found in places.items() if found}


def _relative_keys(result: Result) -> dict[str, str]:
    pairs = zip(result.top + result.partial, result.relatives, strict=False)
    return {key: relative for key, relative in pairs if relative}


def differences(before: Result, after: Result) -> list[Difference]:
    """The `PARTS` in which two answers differ. A relative counts only where both give one."""
    old, new = _relative_keys(before), _relative_keys(after)
    keys = [key for key in new if key in old and old[key] != new[key]]
    sides = [
        (" ".join(before.chords), " ".join(after.chords)),
        (", ".join(before.top), ", ".join(after.top)),
        (", ".join(before.partial), ", ".join(after.partial)),
        (
            ", ".join(f"{old[key]} for {key}" for key in keys),
            ", ".join(f"{new[key]} for {key}" for key in keys),
        ),
        (described(None, before.parsed), described(None, after.parsed)),
    ]
    return [
        Difference(part, was or "none", now or "none")
        for part, (was, now) in zip(PARTS, sides, strict=True)
        if was != now
    ]


def change_between(question: Question, before: Result, after: Result) -> ChangeKind | None:
    """How an answer changed, or None if its mark and all its parts are as they were."""
    if before == after or (before.mark == after.mark and not differences(before, after)):
        return None
    # A parser that refuses a chord misleads nobody, but one that gives wrong notes does.
    now_misleads = question.symbol and (before.mark, after.mark) == ("x", "r")
    if is_worse(before.mark, after.mark) or now_misleads:
        return "worse"
    if after.mark == "=" and before.mark not in ("=", "·"):
        return "mended"
    was_misread = before.mark == "r" and after.mark != "·"
    if was_misread and key_mark(question, before.top) == "=" != key_mark(question, after.top):
        return "key lost"
    return "changed"


def disagree(results: Iterable[Result]) -> bool:
    """Whether engines differ in their mark or their first key."""
    return len({(result.mark, result.top[:1]) for result in results if result.mark != "-"}) > 1


def diff(
    before: str,
    after: str,
    questions: Sequence[Question],
    pairs: Iterable[tuple[int, Result, Result]],
) -> Diff:
    changes = []
    moves: Counter[tuple[Mark, Mark]] = Counter()
    for place, old, new in pairs:
        if "-" in (old.mark, new.mark):
            continue
        moves[old.mark, new.mark] += 1
        if kind := change_between(questions[place], old, new):
            changes.append(Change(kind, place, old, new))
    changes.sort(key=lambda it: (CHANGE_KINDS.index(it.kind), it.before.mark == it.after.mark))
    return Diff(before, after, changes, moves)


def _on_the_key(question: Question, result: Result) -> Result:
    if result.mark != "r" or question.symbol:
        return result
    return result._replace(mark=key_mark(question, result.top) if question.keys else "·")


def on_common_terms(
    question: Question, before: Result, after: Result, both_read: bool
) -> tuple[Result, Result]:
    """The two results, marked on the key alone unless both engines' reading is judged."""
    if both_read and before.lists_chords and after.lists_chords:
        return before, after
    return _on_the_key(question, before), _on_the_key(question, after)


def between(run: Run, old: str, new: str) -> Diff:
    """Two engines of one run, as far as both have been asked."""
    both_read = run.engines[old].reads_chords and run.engines[new].reads_chords
    rows = enumerate(zip(run.questions, run.results[old], run.results[new], strict=False))
    pairs = ((place, *on_common_terms(*row, both_read)) for place, row in rows)
    return diff(old, new, run.questions, pairs)


def successive(run: Run) -> list[Diff]:
    """Each engine against the one before it. A parser is compared only with another."""
    parsers = {name for name, traits in run.engines.items() if traits.gives == "chords"}
    return [
        between(run, old, new)
        for old, new in pairwise(run.engines)
        if (old in parsers) == (new in parsers)
    ]
