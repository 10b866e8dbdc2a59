"""The gates of a CI job. One passes only if it really compared the engine with something."""

from collections.abc import Iterator, Sequence
from typing import Literal, NamedTuple

from keyid.bench.baselines import Comparison
from keyid.bench.measures.diffs import SETBACKS
from keyid.bench.run import Run

GateKind = Literal[
    "worse", "given up", "dead baseline", "loosened", "unpaired", "no engine", "floor"
]


class Gate(NamedTuple):
    """`number` of `total` questions are what its `kind` looks for.

    `places` are those that were loosened, that pair up, or that a floor is measured on.
    """

    kind: GateKind
    passed: bool
    engine: str = ""
    number: int = 0
    total: int = 0
    places: Sequence[int] = ()


def _is_dead(run: Run, engine: str) -> bool:
    """An engine that refuses every question is as dead as one that crashes."""
    results = run.results[engine]
    has_music = any(question.keys or question.chords for question in run.questions)
    is_alive = any((it.top or it.chords) if has_music else it.is_answer for it in results)
    return engine in run.given_up or not is_alive


def _has_gaps(run: Run, comparison: Comparison, engine: str) -> bool:
    """Whether the baseline's engine was never asked most of the questions that pair up."""
    now, then = run.results[engine], comparison.baseline.results[engine]
    pairs = comparison.pairs.items()
    gaps = sum(then[old].mark == "-" and now[new].mark != "-" for new, old in pairs)
    return 2 * gaps > len(pairs)


def _objections(run: Run, comparisons: Sequence[Comparison]) -> Iterator[Gate]:
    """Reasons why no worse mark would prove nothing."""
    paired = {place for comparison in comparisons for place in comparison.pairs}
    sides = [(list(paired), len(run.questions))]
    sides += [(list(it.pairs), len(it.baseline.questions)) for it in comparisons]
    if short := [(len(it), total, it) for it, total in sides if 2 * len(it) < total]:
        yield Gate("unpaired", False, "", *short[0])
    for comparison in comparisons:
        if not comparison.diffs:
            yield Gate("no engine", False)
        for engine, places in comparison.loosened.items():
            if _is_dead(comparison.baseline, engine) or _has_gaps(run, comparison, engine):
                yield Gate("dead baseline", False, engine)
            elif places:
                yield Gate("loosened", False, engine, len(places), places=places)


def _floor(run: Run, percent: float) -> Iterator[Gate]:
    """The last engine's `=` among the questions that expect something of it."""
    engine, results = [*run.results.items()][-1]
    marks = {place: it.mark for place, it in enumerate(results) if run.questions[place].is_marked}
    if marks:
        # A hunt asks each engine its own questions, but a replay's gaps count against it.
        unjudged = "·" if run.engines[engine].is_replay else "·-"
        places = [place for place, mark in marks.items() if mark not in unjudged]
        right, total = [*marks.values()].count("="), len(places)
        is_met = total > 0 and 100 * right / total >= percent
        yield Gate("floor", is_met, engine, right, total, places)


def gates_for(
    run: Run, comparisons: Sequence[Comparison] | None, floor: float | None = None
) -> list[Gate]:
    """`comparisons` is None when no baseline was asked for, and empty when this file has none."""
    if comparisons is None and floor is None:
        return []
    gates = [Gate("given up", False, name) for name in run.engines if _is_dead(run, name)]
    if comparisons:
        gates += _objections(run, comparisons)
        diffs = [diff for comparison in comparisons for diff in comparison.diffs]
        is_worse = any(diff.number(*SETBACKS) for diff in diffs)
        if is_worse or not gates:
            gates.append(Gate("worse", not is_worse))
    return gates if floor is None else [*gates, *_floor(run, floor)]
