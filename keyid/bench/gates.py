"""The gates of a CI job. One passes only on answers that this engine gave, and that were compared.

So an engine must be alive, most of its answers must have been set against answers in the baseline,
and it must be judged on all that it was judged on then. Only then does "no mark is worse" count.
"""

from collections.abc import Iterator, Sequence
from typing import Literal, NamedTuple

from keyid.bench.baselines import Comparison
from keyid.bench.measures.diffs import SETBACKS
from keyid.bench.run import Run

GateKind = Literal[
    "worse", "given up", "dead baseline", "loosened", "too few", "no engine", "floor"
]


class Gate(NamedTuple):
    """One test of a run, which found `number` of `total` questions to be of its `kind`.

    `places` are those that were loosened, that were compared, or that a floor is measured on.
    """

    kind: GateKind
    passed: bool
    engine: str = ""
    number: int = 0
    total: int = 0
    places: Sequence[int] = ()


def _asked(run: Run, engine: str) -> set[int]:
    return {place for place, result in enumerate(run.results[engine]) if result.mark != "-"}


def _skips_all(run: Run, engine: str) -> bool:
    return bool(run.engines[engine].skip) and not _asked(run, engine)


def _is_dead(run: Run, engine: str) -> bool:
    """Whether it was given up, or failed or refused all that it was asked."""
    if engine in run.given_up:
        return True
    asked = [(run.questions[place], run.results[engine][place]) for place in _asked(run, engine)]
    if any(question.keys or question.chords or question.symbol for question, _ in asked):
        return not any(result.top or result.chords or result.parsed for _, result in asked)
    return not any(result.is_answer for _, result in asked) and not _skips_all(run, engine)


def compared_places(run: Run, comparison: Comparison, engine: str) -> set[int]:
    """Where the engine was asked in this run, and has an answer in the baseline."""
    if engine not in comparison.baseline.engines:
        return set()
    now, then = run.results[engine], comparison.baseline.results[engine]
    pairs = comparison.pairs.items()
    return {new for new, old in pairs if now[new].mark != "-" and then[old].is_answer}


def _coverage(run: Run, comparisons: Sequence[Comparison], engine: str) -> Iterator[Gate]:
    """Half of each baseline's answers must be compared, and half of this run's."""
    asked, compared = _asked(run, engine), set()
    shares = []
    for comparison in comparisons:
        places, baseline = compared_places(run, comparison, engine), comparison.baseline
        compared |= places
        shares.append((places, len(_asked(baseline, engine))))
        if places and baseline.engines[engine].skip:
            # To skip less than before is no fault.
            answered = _asked(baseline, engine)
            asked -= {new for new, old in comparison.pairs.items() if old not in answered}
    for places, total in [(compared, len(asked)), *shares]:
        if 2 * len(places) < total:
            yield Gate("too few", False, engine, len(places), total, sorted(places))
            return


def _objections(run: Run, comparisons: Sequence[Comparison]) -> Iterator[Gate]:
    """Reasons why it would prove nothing that no mark is worse."""
    if not all(comparison.diffs for comparison in comparisons):
        yield Gate("no engine", False)
    live = [name for name, traits in run.engines.items() if traits.is_live]
    were_live = {
        n for it in comparisons for n, traits in it.baseline.engines.items() if traits.is_live
    }
    if live and were_live and were_live.isdisjoint(live):
        # The engine under test was renamed, and only built-in ones are left to compare.
        yield Gate("no engine", False, live[-1])
    for engine in run.engines:
        shared = [it for it in comparisons if engine in it.baseline.engines]
        if any(_is_dead(it.baseline, engine) for it in shared):
            yield Gate("dead baseline", False, engine)
        elif loosened := sorted({place for it in shared for place in it.loosened[engine]}):
            yield Gate("loosened", False, engine, len(loosened), places=loosened)
        elif shared:
            yield from _coverage(run, shared, engine)


def _floor(run: Run, percent: float) -> Iterator[Gate]:
    """The last engine's `=` among the questions that expect something of it."""
    engine = list(run.engines)[-1]
    marks = {
        place: result.as_gated().mark
        for place, result in enumerate(run.results[engine])
        if run.questions[place].is_marked
    }
    if marks and not _skips_all(run, engine):
        # An engine may skip questions, but a replay's gaps count against it.
        traits = run.engines[engine]
        unjudged = "·" if traits.is_replay and not traits.skip else "·-"
        places = [place for place, mark in marks.items() if mark not in unjudged]
        right, total = list(marks.values()).count("="), len(places)
        is_met = total > 0 and 100 * right / total >= percent
        yield Gate("floor", is_met, engine, right, total, places)


def gates_for(
    run: Run, comparisons: Sequence[Comparison] | None, floor: float | None = None
) -> list[Gate]:
    """`comparisons` is None when no baseline was asked for, and empty when this file has none.

    A run that broke an engine fails even if no gate was asked for.
    """
    if comparisons is None and floor is None:
        return [Gate("given up", False, name) for name in run.broken_engines]
    gates = [Gate("given up", False, name) for name in run.engines if _is_dead(run, name)]
    if comparisons:
        gates += _objections(run, comparisons)
        diffs = [diff for comparison in comparisons for diff in comparison.diffs]
        if any(diff.number(*SETBACKS) for diff in diffs):
            gates.append(Gate("worse", False))
        elif not gates and any(_asked(run, diff.after) for diff in diffs):
            gates.append(Gate("worse", True))
    if floor is not None:
        gates += _floor(run, floor)
    return gates
