"""Several reports at a glance: `summary.md`, which suits a CI step's summary."""

from collections.abc import Iterator, Sequence

from keyid.bench.measures.diffs import SETBACKS, ChangeKind
from report.document import Phrase, Table, code, counted, marked
from report.model import Report
from report.phrases import change_line, marks_in
from report.renderers.markdown import bullets, gate_paragraph, inline, legend, table
from report.verdict import gate_lines, verdict

_MOST_MENDED = 10
# For all the suites together. A step's summary holds a megabyte.
_MOST_SETBACKS = 1_500


def gate_word(report: Report) -> str:
    if not report.gates:
        return "not compared"
    return "passed" if report.passed else "FAILED"


def suites_table(reports: Sequence[Report]) -> Table:
    """A row for each suite and engine."""
    marks = marks_in(*(counts for report in reports for counts in report.totals.values()))
    is_gated = any(report.gates for report in reports)
    headings: list[Phrase] = [["Suite"], ["Gate"]] if is_gated else [["Suite"]]
    headings += [["Engine"], *([marked(mark)] for mark in marks), ["Judged on"]]
    rows: list[list[Phrase]] = []
    for report in reports:
        suite: list[Phrase] = [[code(report.run.file.stem)]]
        if is_gated:
            suite.append([gate_word(report)])
        for engine, counts in report.totals.items():
            numbers = [[f"{counts.get(mark, 0):,}"] for mark in marks]
            rows.append([*suite, [code(engine)], *numbers, report.judged_on(engine)])
    return Table(headings, rows)


def _changes(report: Report, *kinds: ChangeKind) -> list[Phrase]:
    return [
        change_line(report.run, diff, it)
        for diff in report.baseline_diffs
        for it in diff.changes
        if it.kind in kinds
    ]


def _news(report: Report, most_setbacks: int) -> Iterator[str]:
    """The failed gates, what got worse and, if all of that fits, what was mended."""
    if failures := [["Failed: ", *why] for passed, why in gate_lines(report) if not passed]:
        yield bullets(failures)
    if setbacks := _changes(report, *SETBACKS):
        yield bullets(setbacks, most_setbacks)
    if len(setbacks) <= most_setbacks and (mended := _changes(report, "mended")):
        yield bullets(mended, _MOST_MENDED)


def render_summary(reports: Sequence[Report]) -> str:
    parts = [f"## keyid report on {counted(len(reports), 'suite')}"]
    if outcome := verdict(reports):
        parts.append(gate_paragraph(*outcome))
    totals = (counts for report in reports for counts in report.totals.values())
    parts += [table(suites_table(reports)), legend(marks_in(*totals))]
    for report in (it for it in reports if it.topic == "symbols"):
        suite = inline([code(report.run.file.stem)])
        parts.append(f"In {suite}: {legend(report.marks, report.meanings)}")
    share = _MOST_SETBACKS // max(1, sum(not report.passed for report in reports))
    for report in reports:
        if news := "\n".join(_news(report, share)):
            parts += [inline(["### ", code(report.run.file.stem)]), news]
    return "\n\n".join(parts) + "\n"
