"""Blocks as Markdown for GitHub. Users' text goes only into code spans and fences."""

import html
import re
from collections.abc import Iterable, Mapping, Sequence

from keyid.bench.marks import MEANINGS, Mark
from keyid.display.styled import one_line, plain, printable
from report.document import (
    LONGEST_IN_A_CELL,
    Block,
    Bullets,
    Chapter,
    MarkGrid,
    Paragraph,
    Part,
    Phrase,
    Table,
    Totals,
    Verbatim,
    Verdict,
    code,
    joined,
    marked,
)
from report.renderers.text_grid import grid_lines

_FEWEST_BULLETS = 4


def _backticks(text: str, fewest: int) -> str:
    return "`" * max([fewest, *(len(run) + 1 for run in re.findall("`+", text))])


def code_span(text: str, longest: int = LONGEST_IN_A_CELL) -> str:
    """The only inline form that GitHub never turns into a link, a mention or markup."""
    line = one_line(text, longest).strip()
    ticks, pad = _backticks(line, 1), " " if "`" in line else ""
    return f"{ticks}{pad}{line}{pad}{ticks}" if line else ""


def fenced(text: str, language: str = "text") -> str:
    fence = _backticks(text, 3)
    return f"{fence}{language}\n{text}\n{fence}"


def _part(part: Part) -> str:
    if isinstance(part, str):
        return part
    return f"[{part.text}]({part.url})" if part.url else code_span(part.text)


def inline(phrase: Phrase) -> str:
    return "".join(map(_part, phrase)).strip()


def bullets(items: Sequence[Phrase], most: int | None = None) -> str:
    lines = [f"- {inline(item)}" for item in items[:most]]
    more = len(items) - len(lines)
    return "\n".join([*lines, f"- and {more:,} more"] if more else lines)


def table(table: Table, most_rows: int | None = None) -> str:
    """Only a table that names its `whole` is cut short."""

    def line(cells: Iterable[str]) -> str:
        return "| " + " | ".join(cell.replace("|", r"\|") for cell in cells) + " |"

    rows = table.rows[:most_rows] if table.whole else table.rows
    lines = [line(map(inline, row)) for row in (table.headings, *rows)]
    lines.insert(1, line("---" for _ in table.headings))
    parts = ["\n".join(lines)] if rows else []
    if omitted := table.omitted + len(table.rows) - len(rows):
        parts.append(f"*Left to the HTML and JSON reports: {omitted:,} of the {table.whole}.*")
    return "\n\n".join(parts)


def legend(marks: Iterable[Mark], meanings: Mapping[Mark, str] = MEANINGS) -> str:
    return "; ".join(inline([marked(mark), " ", meanings[mark]]) for mark in marks) + "."


def gate_paragraph(passed: bool, why: Phrase) -> str:
    return f"**Gate {'passed' if passed else 'failed'}:** {inline(why)}"


def blocks(
    blocks: Iterable[Block], most_rows: int | None = None, most_urgent: int = 0, depth: int = 3
) -> str:
    """Lists and tables are cut to `most_rows`, but keep up to `most_urgent` of their urgent rows.

    `depth` is that of a chapter's heading.
    """
    texts = (_block(block, most_rows, most_urgent, depth) for block in blocks)
    return "\n\n".join(filter(None, texts))


def _block(block: Block, most_rows: int | None, most_urgent: int, depth: int) -> str:
    match block:
        case Paragraph():
            return inline(block.phrase)
        case Bullets():
            return bullets(block.items, _at_least(_FEWEST_BULLETS, most_rows))
        case Verbatim():
            return fenced(printable(block.text), block.language)
        case Table():
            return table(block, _at_least(min(block.urgent, most_urgent), most_rows))
        case Verdict():
            return gate_paragraph(*block)
        case Totals():
            return _totals(block)
        case MarkGrid():
            return _grid(block, most_rows)
        case Chapter(folded=True):
            return _fold(block, most_rows, most_urgent)
        case Chapter():
            body = blocks(block.blocks, most_rows, most_urgent, depth + 1)
            return f"{'#' * depth} {inline(block.title)}\n\n{body}".rstrip()
    raise TypeError(f"Markdown cannot show {type(block).__name__}")


def _at_least(fewest: int, most: int | None) -> int | None:
    return None if most is None else max(fewest, most)


def _totals(totals: Totals) -> str:
    marks = totals.legend
    headings: list[Phrase] = [["Engine"], *([marked(mark)] for mark in marks), ["Judged on"]]
    rows: list[list[Phrase]] = [
        [[code(it.engine)], *([f"{it.counts.get(mark, 0):,}"] for mark in marks), it.judged_on]
        for it in totals.rows
    ]
    return f"{table(Table(headings, rows))}\n\n{legend(marks, totals.legend)}"


def _grid(grid: MarkGrid, most_bands: int | None) -> str:
    return fenced("\n".join(map(plain, grid_lines(grid, most_bands)))) if most_bands != 0 else ""


def _fold(chapter: Chapter, most_rows: int | None, most_urgent: int) -> str:
    """With no room for rows it keeps only what is urgent, and findings in it keep only titles."""
    title = chapter.title
    if chapter.tags:
        title = [*title, " (", *joined(chapter.tags, "; ", "; "), ")"]
    inner = chapter.blocks
    if most_rows == 0:
        inner = [it for it in inner if isinstance(it, Table) and it.urgent]
    if findings := [it.title for it in inner if isinstance(it, Chapter) and it.issue]:
        body = "\n".join(map(inline, findings))
    else:
        body = blocks(inner, most_rows, most_urgent, depth=4)
    if not body:
        return inline(title)
    # Markdown means nothing inside a summary, but `<code>` stops links there too.
    summary = "".join(
        html.escape(part, quote=False)
        if isinstance(part, str)
        else f"<code>{html.escape(one_line(part.text, LONGEST_IN_A_CELL))}</code>"
        for part in title
    )
    return f"<details>\n<summary>{summary}</summary>\n\n{body}\n\n</details>"
