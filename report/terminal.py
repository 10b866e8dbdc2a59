"""What `keyid-report` prints: one report in full, or a line for each of several; then a verdict."""

from collections.abc import Iterator, Sequence
from statistics import median

from keyid.bench.marks import MEANINGS
from keyid.bench.measures.diffs import SETBACKS
from keyid.bench.runner import Runner
from keyid.display.styled import Line, Piece, first_lines, one_line
from report import sections
from report.document import Chapter, Paragraph, Phrase, Table, counted, words
from report.model import Report
from report.notes import notes
from report.summary import gate_word
from report.text_grid import grid_lines, in_columns
from report.verdict import gate_lines, verdict

_MOST_ROWS = 30
_MOST_CHANGES = 10


def _text(phrase: Phrase) -> str:
    return "".join(it if isinstance(it, str) else one_line(it.text, 200) for it in phrase)


def _and_more(number: int) -> Line:
    return [Piece(f"  … and {number:,} more", "faint")]


def _some(lines: list[Line], most: int) -> list[Line]:
    return first_lines(lines, most, _and_more(len(lines) - most))


def _totals(report: Report) -> Iterator[Line]:
    totals = report.totals
    marks = sections.marks_in(*totals.values())
    width, digits = max(map(len, totals)), len(str(len(report.run.questions)))
    for (engine, counts), accuracy in zip(totals.items(), report.accuracies, strict=False):
        line = [Piece(engine.ljust(width), "strong")]
        for mark in marks:
            line += [Piece("  "), Piece(mark, mark), Piece(f" {counts.get(mark, 0):<{digits}}")]
        line.append(Piece(f"  on {words(report.judged_on(engine))}", "faint"))
        if accuracy.keys.total:
            line.append(Piece(f"; key right by pitch {accuracy.keys.percent:.1f}%", "faint"))
        yield line
    yield []
    yield from ([Piece(mark, mark), Piece(f" {MEANINGS[mark]}", "faint")] for mark in marks)


def _chapter_lines(chapter: Chapter) -> Iterator[Line]:
    yield [Piece(_text(chapter.title), "strong")]
    for block in chapter.blocks:
        if isinstance(block, Paragraph):
            yield [Piece(_text(block.phrase), "faint")]
        elif isinstance(block, Table):
            heading, *rows = in_columns([block.headings, *block.rows[:_MOST_ROWS]])
            yield [Piece(f"  {heading}", "faint")]
            yield from ([Piece(f"  {row}")] for row in rows)
            if more := len(block.rows[_MOST_ROWS:]):
                yield _and_more(more)


def _against_baselines(report: Report) -> Iterator[Line]:
    for diff in report.baseline_diffs:
        yield [Piece(words(sections.diff_title(diff)))]
        for kinds in (SETBACKS, ("mended",)):
            lines = [
                [Piece(f"  {kind:<8}  {before.mark} → {after.mark}  {_label(report, place)}")]
                for kind, place, before, after in diff.changes
                if kind in kinds
            ]
            yield from _some(lines, _MOST_CHANGES)
    for gate in (it for it in report.gates if it.kind == "loosened"):
        lines = [[Piece(f"  judged on less  {_label(report, place)}")] for place in gate.places]
        yield from _some(lines, _MOST_CHANGES)


def _label(report: Report, place: int) -> str:
    return one_line(words([sections.question_at(report.run, place)]), 70)


def _in_full(report: Report) -> Iterator[Line]:
    run = report.run
    yield [Piece(one_line(run.file.name, 200), "strong"), Piece(f": {report.size}")]
    for grid in report.grids:
        yield from [[], *grid_lines(run, grid, _MOST_ROWS)]
        if (omitted := len(grid.rows) - _MOST_ROWS) > 0:
            yield [Piece(f"… and {omitted:,} more rows", "faint")]
    chapters = [sections.doubts_section(run, report.subject, report.doubts)] * run.file.is_songbook
    chapters += sections.model_sections(run)
    found = [
        [[Piece(f"{engine}: {counted(len(writeups), 'finding')}", "strong")]]
        + [[Piece(f"  {_text(it.title)}")] for it in writeups]
        for engine in report.known
        for writeups in [report.writeups(engine)]
    ]
    paragraphs = [
        list(_totals(report)),
        *(list(_chapter_lines(it)) for it in chapters),
        *found,
        [[Piece(words(sections.diff_title(diff)))] for diff in report.diffs],
        _some([[Piece(_text(note), "faint")] for note in notes(report)], _MOST_ROWS),
        list(_against_baselines(report)),
    ]
    for paragraph in filter(None, paragraphs):
        yield from [[], *paragraph]


def _in_a_line(report: Report, width: int) -> Line:
    line = [Piece(one_line(report.run.file.stem, 40).ljust(width), "strong")]
    for engine, counts in report.totals.items():
        judged = sum(counts.values()) - counts.get("·", 0) - counts.get("-", 0)
        line.append(Piece(f"  {engine} {counts['=']:,}/{judged:,}"))
    if report.comparisons is not None or report.floor is not None:
        mended = sum(diff.number("mended") for diff in report.baseline_diffs)
        failures = [_text(why) for passed, why in gate_lines(report) if not passed]
        line.append(Piece(f"  {gate_word(report)}", "=" if report.passed else "x"))
        line.append(
            Piece(f": {failures[0]}" if failures else f", {mended:,} mended" * bool(mended))
        )
    return line


def report_lines(reports: Sequence[Report]) -> list[Line]:
    if len(reports) == 1:
        return list(_in_full(reports[0]))
    width = max(len(one_line(report.run.file.stem, 40)) for report in reports)
    return [_in_a_line(report, width) for report in reports]


def verdict_lines(reports: Sequence[Report]) -> Iterator[Line]:
    if outcome := verdict(reports):
        passed, why = outcome
        yield [
            Piece("Gate passed: ", "=") if passed else Piece("Gate failed: ", "x"),
            Piece(_text(why)),
        ]


def _duration(seconds: float) -> str:
    return f"{seconds:,.1f} s" if seconds >= 1 else f"{1000 * seconds:.3g} ms"


def cost_lines(runners: Sequence[Runner]) -> Iterator[Line]:
    """These change from run to run, so no report holds them."""
    for runner in runners:
        if seconds := runner.seconds:
            replies = (it.reply for answers in runner.heard.values() for it in answers if it.reply)
            tokens = sum(reply.tokens or 0 for reply in replies)
            cost = f"median {_duration(median(seconds))}, longest {_duration(max(seconds))}"
            cost += f", {counted(tokens, 'token')}" * bool(tokens)
            yield [
                Piece(f"{runner.name} answered {counted(len(seconds), 'call')}: {cost}", "faint")
            ]
