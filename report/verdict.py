"""The gates in words, and the one verdict on them all."""

from collections.abc import Sequence

from keyid.bench.gates import Gate, compared_places
from keyid.bench.measures.diffs import ChangeKind
from report.counts import PageLink, Subset, count
from report.document import Part, Phrase, code, counted, joined, marked
from report.model import Report
from report.phrases import changed

_RENEW = " To accept that, save a new baseline."


def _setbacks(report: Report, kind: ChangeKind, noun: str) -> str:
    """How many changes of a kind there are against the baselines, in words; empty for none."""
    subsets = [it for diff in report.baseline_diffs if (it := changed(diff, kind)).places]
    number = len({(it.engine, place) for it in subsets for place in it.places})
    subset = subsets[0] if len(subsets) == 1 else Subset(section="baseline")
    return PageLink(counted(number, noun), subset) if number else ""


def _not_compared(report: Report) -> list[Phrase]:
    """The engines that a pass must not seem to vouch for."""
    return [
        [code(engine)]
        for engine in report.engines
        if not any(compared_places(report.run, it, engine) for it in report.comparisons or ())
    ]


def _limits(report: Report) -> Phrase:
    """What a pass leaves open."""
    phrase: list[Part] = []
    if reread := {place for it in report.comparisons or () for place in it.reread}:
        number = count(Subset("Its chords now read otherwise", reread), "{} question{s}")
        phrase += ["; for ", number, " whose chords have changed, the old ones were asked again"]
    if engines := _not_compared(report):
        phrase += ["; nothing was compared for ", *joined(engines)]
    return phrase


def reason(report: Report, gate: Gate) -> Phrase:
    engine = code(gate.engine)
    match gate.kind:
        case "worse":
            worse = _setbacks(report, "worse", "mark")
            phrase = [worse or "no mark", " got worse than in the baseline"]
            if lost := _setbacks(report, "key lost", "misread question"):
                phrase += [", and " if worse else ", but ", lost, " lost a right key"]
            return [*phrase, *(_limits(report) if gate.passed else ()), "."]
        case "given up":
            return [engine, " was given up, or answered no question."]
        case "dead baseline":
            return [
                "in the baseline, ",
                engine,
                " was given up or answered too few questions. Save a new one.",
            ]
        case "loosened":
            subset = Subset("Judged on less than before", gate.places, gate.engine, "Changes")
            number = count(subset, "{} question{s}")
            return [engine, " is judged on less than in the baseline in ", number, ".", _RENEW]
        case "too few":
            compared = count(Subset("Compared with the baseline", gate.places, gate.engine))
            few: Phrase = ["only ", compared, f" of {counted(gate.total, 'answer')} of ", engine]
            return [*few, " could be compared with the baseline.", _RENEW]
        case "no engine" if gate.engine:
            return ["the baseline has no engine named ", engine, ".", _RENEW]
        case "no engine":
            return ["the baseline has none of these engines."]
    if not gate.total:
        return [engine, " is judged on nothing here, so it cannot meet the floor."]
    right = (
        PageLink(f"{gate.number:,}", Subset(engine=gate.engine, mark="=")) if gate.number else "0"
    )
    total = count(
        Subset("Counted for the floor", gate.places, gate.engine), "{} marked question{s}"
    )
    # Rounded down, so that a share that falls short never reads as the floor.
    share = f" ({10_000 * gate.number // gate.total / 100:g}%); the floor is {report.floor:g}%."
    return [engine, " has ", marked("="), " on ", right, " of ", total, share]


def gate_lines(report: Report) -> list[tuple[bool, Phrase]]:
    """Each gate's outcome and reason. If any failed, only those that did."""
    return [(it.passed, reason(report, it)) for it in report.gates if it.passed == report.passed]


def verdict(reports: Sequence[Report]) -> tuple[bool, Phrase] | None:
    """Whether every gate passed, and why; None if none was asked for."""
    gated = [report for report in reports if report.gates]
    if not gated:
        return None
    failed = [report for report in gated if not report.passed]
    if len(reports) == 1:
        reasons = [why for _, why in gate_lines(gated[0])]
        return not failed, joined(reasons, " Also, ", " Also, ")
    if failed:
        names = joined([[code(report.run.file.stem)] for report in failed])
        return False, [f"{len(failed):,} of {counted(len(reports), 'suite')} failed: ", *names, "."]
    phrase: list[Part] = [f"{len(gated):,} of {counted(len(reports), 'suite')} passed"]
    if rest := [[code(it.run.file.stem)] for it in reports if not it.gates]:
        phrase += ["; nothing was compared for ", *joined(rest)]
    if partly := [[code(it.run.file.stem)] for it in gated if it.comparisons and _not_compared(it)]:
        phrase += ["; not all was compared in ", *joined(partly)]
    return True, [*phrase, "."]
