"""Markdown as GitHub renders it. Users' text goes only into code spans and fences."""

import html
import re
from collections.abc import Iterable, Sequence

from keyid.bench.marks import MEANINGS, Mark
from keyid.display.styled import one_line, printable
from report.document import (
    LONGEST_IN_A_CELL,
    Block,
    Bullets,
    Chapter,
    Paragraph,
    Part,
    Phrase,
    Table,
    Verbatim,
    marked,
)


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
    def line(cells: list[str]) -> str:
        return "| " + " | ".join(cell.replace("|", r"\|") for cell in cells) + " |"

    rows = table.rows[:most_rows] if table.whole else table.rows
    lines = [line(list(map(inline, row))) for row in (table.headings, *rows)]
    lines.insert(1, line(["---"] * len(table.headings)))
    parts = ["\n".join(lines)] if rows else []
    if omitted := table.omitted + len(table.rows) - len(rows):
        parts.append(f"*Left to the HTML and JSON reports: {omitted:,} of the {table.whole}.*")
    return "\n\n".join(parts)


def folded(title: Phrase, body: str) -> str:
    """Markdown means nothing inside a summary, but `<code>` stops links there too."""
    summary = "".join(
        part if isinstance(part, str) else f"<code>{html.escape(printable(part.text))}</code>"
        for part in title
    )
    return f"<details>\n<summary>{summary}</summary>\n\n{body}\n\n</details>"


def blocks(blocks: Iterable[Block], most_rows: int | None = None) -> str:
    return "\n\n".join(filter(None, (_block(block, most_rows) for block in blocks)))


def _block(block: Block, most_rows: int | None) -> str:
    match block:
        case Paragraph():
            return inline(block.phrase)
        case Bullets():
            return bullets(block.items, most_rows)
        case Verbatim():
            return fenced(printable(block.text), block.language)
        case Table():
            return table(block, most_rows)
        case Chapter():
            return chapter(block, most_rows)


def chapter(chapter: Chapter, most_rows: int | None = None) -> str:
    body = blocks(chapter.blocks, most_rows)
    if not chapter.folded:
        return f"### {inline(chapter.title)}\n\n{body}".rstrip()
    return folded(chapter.title, body) if body else f"{inline(chapter.title)}."


def legend(marks: Iterable[Mark]) -> str:
    return "; ".join(inline([marked(mark), " ", MEANINGS[mark]]) for mark in marks) + "."


def gate_paragraph(passed: bool, why: Phrase) -> str:
    return f"**Gate {'passed' if passed else 'failed'}:** {inline(why)}"
