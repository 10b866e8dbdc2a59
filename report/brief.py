"""The main Markdown report, which fits in a GitHub issue."""

from bisect import bisect_right
from collections.abc import Iterator

from keyid.bench.diagnosis.findings import Diagnosis
from keyid.display.styled import plain
from report import markdown, sections
from report.document import Chapter, Phrase, Table, code, counted, marked
from report.findings import Writeup
from report.markdown import code_span, fenced, folded, inline
from report.model import Report
from report.notes import about_engines, notes
from report.selection import outside_grids
from report.text_grid import grid_lines
from report.verdict import gate_lines

GITHUB_LIMIT = 65_536

_ROW_LIMITS = (50, 30, 15, 8, 4, 2, 0)
# No row is shorter than 30 bytes.
_MOST_SETBACKS = GITHUB_LIMIT // 30
_MOST_NOTES = 30
_CUT_SHORT = "*The rest does not fit in an issue, and is left to the HTML report.*"


def _totals(report: Report) -> Iterator[str]:
    yield f"## keyid report on {code_span(report.run.file.stem)}: {report.size}"
    if about := about_engines(report.run):
        yield inline(about)
    yield from (markdown.gate_paragraph(*line) for line in gate_lines(report))
    marks = sections.marks_in(*report.totals.values())
    rows: list[list[Phrase]] = [
        [[code(engine)], *([f"{counts.get(it, 0):,}"] for it in marks), report.judged_on(engine)]
        for engine, counts in report.totals.items()
    ]
    yield markdown.table(Table([["Engine"], *([marked(it)] for it in marks), ["Judged on"]], rows))
    yield markdown.legend(marks)
    all_notes = notes(report)
    yield from (f"> {inline(note)}" for note in all_notes[:_MOST_NOTES])
    if more := len(all_notes[_MOST_NOTES:]):
        yield f"> The HTML report has {counted(more, 'more note')}."


def _in_brief(writeup: Writeup, diagnosis: Diagnosis) -> Phrase:
    cause, example, places, _, _ = writeup.finding
    reach = f"It affects {counted(len(places), 'answer')}" if places else "An audit found it"
    if places and diagnosis.is_sample:
        reach += f" in a sample of {len(diagnosis.causes):,} wrong ones"
    convention = "; it is a matter of convention" * cause.is_convention
    patches: Phrase = [" Patch: ", code("+".join(cause.patches)), "."] if cause.patches else []
    asked: Phrase = ["Ask ", code(example.question.text), ": expected ", code(example.expected)]
    return [
        "**",
        *writeup.title,
        f".** {reach}{convention}. ",
        *asked,
        ", got ",
        code(example.actual),
        ".",
        *patches,
    ]


def _findings(report: Report, engine: str) -> Iterator[str]:
    """The subject's in brief, and the others' by title."""
    writeups = report.writeups(engine)
    title: Phrase = [code(engine), f": {counted(len(writeups), 'finding')}"]
    if engine == report.subject and (writeups or not report.run.file.is_songbook):
        yield f"### {inline(title)}"
        briefs = (inline(_in_brief(it, report.diagnosis(engine))) for it in writeups)
        items = (f"{number}. {brief}" for number, brief in enumerate(briefs, 1))
        yield "\n".join(items) or "It gave no wrong answer, and nothing else was found."
    elif writeups:
        yield folded(title, markdown.bullets([it.title for it in writeups]))


def _diffs(report: Report, most_mended: int, most_setbacks: int) -> Iterator[list[str]]:
    """Those against the baseline, and those between the engines."""
    for title, diffs in [
        ("Against the baseline", report.baseline_diffs),
        ("Each engine against the one before", report.diffs),
    ]:
        chapters = (
            sections.diff_section(report.run, it, most_mended, most_setbacks) for it in diffs
        )
        heading = f"### {title}\n\n{inline(sections.WHAT_WORSE_MEANS)}"
        yield [heading, *map(markdown.chapter, chapters)] if diffs else []


def _grids(report: Report, most_rows: int) -> Iterator[str]:
    for grid in report.grids if most_rows else ():
        body = fenced("\n".join(map(plain, grid_lines(report.run, grid, most_rows))))
        if (omitted := len(grid.rows) - most_rows) > 0:
            body += f"\n\n*{omitted:,} more rows are left to the HTML and JSON reports.*"
        yield folded([f"Grid of the {grid.mode} keys"], body)


def _details(report: Report) -> Iterator[Chapter]:
    if accuracy := sections.accuracy_section(report.run, report.accuracies):
        yield accuracy._replace(folded=True)
    if others := report.outside_grids:
        places = outside_grids(report, _ROW_LIMITS[0])
        questions = sections.questions_table(report.run, places, others)
        yield Chapter(["Questions in no grid, failures first"], [questions], folded=True)


def _footer(report: Report) -> str:
    live = ", giving each live engine its file or target" if report.has_live_engine else ""
    command = code_span(report.command, 2000)
    return f"Each question's answers are in the HTML report. Regenerate with {command}{live}.\n"


def _overflows(parts: list[str]) -> bool:
    """In bytes, which is never less than GitHub counts."""
    return len("\n\n".join(parts).encode(errors="replace")) > GITHUB_LIMIT


def _essentials(report: Report, totals: list[str], footer: str) -> list[str]:
    """The totals, the subject's findings, and as many of the setbacks as an issue holds."""
    findings, ending = list(_findings(report, report.subject)), [_CUT_SHORT, footer]

    def parts(most_setbacks: int) -> list[str]:
        baseline, between = _diffs(report, 0, most_setbacks)
        return [*totals, *baseline, *findings, *between]

    most = bisect_right(
        range(1, _MOST_SETBACKS), False, key=lambda most: _overflows(parts(most) + ending)
    )
    kept = parts(most)
    while kept and _overflows(kept + ending):
        kept.pop()
    return kept + ending


def render_markdown(report: Report) -> str:
    """Lists are shortened until it fits, but what got worse only when little else is left."""
    run, footer = report.run, _footer(report)
    engines = sorted(report.engines, key=lambda engine: engine != report.subject)
    totals, details = list(_totals(report)), list(_details(report))
    findings = [part for engine in engines for part in _findings(report, engine)]
    leading = [sections.doubts_section(run, report.subject, report.doubts)] * run.file.is_songbook
    leading += sections.model_sections(run)
    for most_rows in _ROW_LIMITS:
        baseline, between = _diffs(report, most_rows, _MOST_SETBACKS)
        parts = [
            *totals,
            *baseline,
            *(markdown.chapter(it, 4 * most_rows) for it in leading),
            *findings,
            *_grids(report, most_rows),
            *between,
            *(markdown.chapter(it, most_rows) for it in details),
            footer,
        ]
        if not _overflows(parts):
            return "\n\n".join(parts)
    return "\n\n".join(_essentials(report, totals, footer))
