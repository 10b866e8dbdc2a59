"""What `keyid-report` prints: one report in full, or a line for each of several; then a verdict."""

from collections.abc import Iterable, Iterator, Sequence
from statistics import median

from keyid.bench.runner import Runner
from keyid.display.styled import Line, Piece, first_lines, one_line
from report.contents import sections_of
from report.document import (
    Block,
    Bullets,
    Chapter,
    MarkGrid,
    Paragraph,
    Phrase,
    Table,
    Totals,
    counted,
)
from report.model import Report
from report.renderers.summary import gate_word
from report.renderers.text_grid import grid_lines, in_columns
from report.sections.songs import tally_title
from report.verdict import gate_lines, verdict

_MOST_ROWS = 30


def report_lines(reports: Sequence[Report]) -> list[Line]:
    if len(reports) == 1:
        return list(_in_full(reports[0]))
    width = max(len(one_line(report.run.file.stem, 40)) for report in reports)
    return [_in_a_line(report, width) for report in reports]


def _in_full(report: Report) -> Iterator[Line]:
    yield [Piece(one_line(report.run.file.name, 200), "strong"), Piece(f": {report.size}")]
    # It is the last lines that stay in sight, so the grids, which are long, go before the totals.
    for section in sorted(sections_of(report, "terminal"), key=lambda it: it.id != "grids"):
        for block in section.blocks:
            if lines := list(_lines(block)):
                yield from [[], *lines]


def _lines(block: Block) -> Iterable[Line]:
    match block:
        case Paragraph():
            return [] if block.is_aside else [[Piece(_text(block.phrase), "faint")]]
        case Bullets():
            lines = [[Piece(_text(item))] for item in block.items]
            return first_lines(lines, _MOST_ROWS, _and_more(len(lines) - _MOST_ROWS))
        case Table():
            return _table(block)
        case Totals():
            return _totals(block)
        case MarkGrid():
            return grid_lines(block, _MOST_ROWS)
        case Chapter(folded=True):
            return [[Piece(_text(block.title))]]
        case Chapter():
            body = [[Piece("  "), *line] for inner in block.blocks for line in _lines(inner)]
            return [[Piece(_text(block.title), "strong")], *body]
    raise TypeError(f"the terminal cannot show {type(block).__name__}")


def _text(phrase: Phrase) -> str:
    return "".join(it if isinstance(it, str) else one_line(it.text, 200) for it in phrase)


def _and_more(number: int) -> Line:
    return [Piece(f"… and {number:,} more", "faint")]


def _table(table: Table) -> Iterator[Line]:
    heading, *rows = in_columns([table.headings, *table.rows[:_MOST_ROWS]])
    yield [Piece(heading, "faint")]
    yield from ([Piece(row)] for row in rows)
    if more := table.omitted + len(table.rows) - len(rows):
        yield _and_more(more)


def _totals(totals: Totals) -> Iterator[Line]:
    width = max(len(it.engine) for it in totals.rows)
    digits = len(str(sum(totals.rows[0].counts.values())))
    for engine, _, counts, judged_on, score in totals.rows:
        line = [Piece(engine.ljust(width), "strong")]
        for mark in totals.legend:
            line += [Piece("  "), Piece(mark, mark), Piece(f" {counts.get(mark, 0):<{digits}}")]
        basis = f"  on {_text(judged_on)}"
        yield [*line, Piece(f"{basis}; {score}" if score else basis, "faint")]
    yield []
    for mark, meaning in totals.legend.items():
        yield [Piece(mark, mark), Piece(f" {meaning}", "faint")]


def _in_a_line(report: Report, width: int) -> Line:
    line = [Piece(one_line(report.run.file.stem, 40).ljust(width), "strong")]
    if report.topic == "songs":
        return [*line, Piece(f"  {_text(tally_title(report))}")]
    for engine, counts in report.totals.items():
        judged = sum(counts.values()) - counts.get("·", 0) - counts.get("-", 0)
        line.append(Piece(f"  {engine} {counts['=']:,}/{judged:,}"))
    if report.gates or report.comparisons is not None:
        mended = sum(diff.number("mended") for diff in report.baseline_diffs)
        failures = [_text(why) for passed, why in gate_lines(report) if not passed]
        line.append(Piece(f"  {gate_word(report)}", "=" if report.passed else "x"))
        if failures:
            line.append(Piece(f": {failures[0]}"))
        elif mended:
            line.append(Piece(f", {mended:,} mended"))
    return line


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
    """Each live engine's latency and tokens. They vary, so no file holds them."""
    for runner in runners:
        if seconds := runner.seconds:
            replies = (it.reply for answers in runner.heard.values() for it in answers if it.reply)
            tokens = sum(reply.tokens or 0 for reply in replies)
            cost = f"median {_duration(median(seconds))}, longest {_duration(max(seconds))}"
            if tokens:
                cost += f", {counted(tokens, 'token')}"
            yield [
                Piece(f"{runner.name} answered {counted(len(seconds), 'call')}: {cost}", "faint")
            ]
