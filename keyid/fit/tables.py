"""Trials as the Markdown tables of docs/model.md."""

from collections import defaultdict
from collections.abc import Callable, Iterable, Mapping, Sequence
from statistics import fmean

from keyid.bench.measures.accuracy import MISSES, Miss
from keyid.fit.examples import CHANGES, FURTHER
from keyid.fit.paths import Agreement, agreement
from keyid.fit.trials import Guess, calibration_error

# A share of one corpus's trials; None if it has nothing to measure.
Measure = Callable[[Sequence[Guess]], float | None]


def share(test: Callable[[Guess], object]) -> Callable[[Sequence[Guess]], float]:
    return lambda trials: fmean(bool(test(trial)) for trial in trials)


def _wrong_by(kind: Miss) -> Measure:
    return share(lambda trial: trial.miss == kind)


right = share(lambda trial: not trial.miss)

_DETAILS: dict[str, Measure] = {
    "First key right": right,
    "Right key in `top`": share(lambda trial: trial.is_in_top),
    "One key in `top`": share(lambda trial: trial.answer and len(trial.answer.top) == 1),
    "Expected calibration error": lambda trials: calibration_error(
        [(trial.confidence, not trial.miss) for trial in trials]
    ),
    **{f"Wrong: {kind}": _wrong_by(kind) for kind in MISSES},
    "A change of key reported": share(lambda trial: trial.answer and trial.answer.sections),
}


def _ratio(counts: Callable[[Agreement], tuple[int, int]]) -> Measure:
    """Of two counts, each summed over a corpus's pieces."""

    def measure(trials: Sequence[Guess]) -> float | None:
        pairs = [counts(agreement(it.answer, it.example.keys)) for it in trials if it.answer]
        part, whole = map(sum, zip(*pairs, strict=True))
        return part / whole if whole else None

    return measure


_CHANGES: dict[str, Measure] = {
    "Chords in the right key": _ratio(lambda it: (it.right, it.chords)),
    "The same, with one key a piece": _ratio(lambda it: (it.right_in_one_key, it.chords)),
    "Changes found": _ratio(lambda it: (it.matched, it.labelled)),
    "Reported changes that are real": _ratio(lambda it: (it.matched, it.reported)),
    "One-key pieces given a change": _ratio(lambda it: (it.false_alarms, it.one_key_pieces)),
}


def changes_table(trials: Sequence[Guess], title: str) -> str:
    return _table(CHANGES, {name: (measure, trials) for name, measure in _CHANGES.items()}, title)


def accuracy_table(engines: Mapping[str, Sequence[Guess]], unit: str) -> str:
    """A row for each engine, a column for each corpus."""
    return _table(unit, {name: (right, trials) for name, trials in engines.items()})


def details_table(trials: Sequence[Guess], unit: str) -> str:
    return _table(unit, {name: (measure, trials) for name, measure in _DETAILS.items()})


def _table(unit: str, rows: Mapping[str, tuple[Measure, Sequence[Guess]]], title: str = "") -> str:
    corpora = _by_corpus(next(iter(rows.values()))[1], unit)
    lines = [
        [title or unit.capitalize(), "Mean", *(_heading(each) for each in corpora.values())],
        ["---", *["---:"] * (len(corpora) + 1)],
    ]
    for name, (measure, trials) in rows.items():
        shares = [(measure(it), _is_beyond(it[0])) for it in _by_corpus(trials, unit).values()]
        counted = [value for value, is_beyond in shares if value is not None and not is_beyond]
        values = fmean(counted) if counted else None, *(value for value, _ in shares)
        lines.append([name, *("–" if it is None else f"{100 * it:.1f}" for it in values)])
    return "\n".join(f"| {' | '.join(cells)} |" for cells in lines)


def _is_beyond(trial: Guess) -> bool:
    """Whether it is left out of the mean, to keep that comparable between releases."""
    return trial.example.corpus in FURTHER and trial.example.unit != CHANGES


def _heading(trials: Sequence[Guess]) -> str:
    return f"{trials[0].example.corpus}{'†' if _is_beyond(trials[0]) else ''} ({len(trials)})"


def _by_corpus(trials: Iterable[Guess], unit: str) -> dict[str, list[Guess]]:
    corpora = defaultdict(list)
    for trial in trials:
        if trial.example.unit == unit:
            corpora[trial.example.corpus].append(trial)
    return dict(sorted(corpora.items(), key=lambda item: (_is_beyond(item[1][0]), item[0])))
