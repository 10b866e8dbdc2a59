"""The tables of a Markdown page."""

import re
from collections.abc import Iterator
from functools import cache
from itertools import pairwise, starmap
from typing import TYPE_CHECKING, NamedTuple

from keyid.bench.files.fields import FENCE, Unparsed, bad_line
from keyid.bench.files.table import Header, Row, row_entries
from keyid.limits import LONGEST_QUESTION

if TYPE_CHECKING:
    from markdown_it import MarkdownIt

_RULE = re.compile(r"(?=.*\|)(?=.*-)[-|:+\s]+")
_MARKUP = re.compile(r"[*_`\\&<]|\]\(")
_BREAK = re.compile(r"<br ?/?>", re.IGNORECASE)


class MarkdownTable(NamedTuple):
    header: Header
    rows: list[tuple[int, str]]


class Document(NamedTuple):
    """A page's tables, and its other lines with their numbers."""

    tables: list[MarkdownTable]
    prose: list[tuple[int, str]]

    def entries(self) -> Iterator[Unparsed]:
        for header, rows in self.tables:
            if "question" in header.fields:
                width = len(header.headings)
                yield from row_entries(header, ((at, _row(row, width)) for at, row in rows))
        if not any("question" in header.fields for header, _ in self.tables):
            yield bad_line(
                self.tables[0].header.line, 'this Markdown table has no "question" column'
            )
        for number, line in self.prose:
            if "::" in line or line.startswith(("@major", "@minor", "@json", "|")):
                yield bad_line(number, "this file has a Markdown table, and this line is not in it")


@cache
def _parser() -> "MarkdownIt":
    from markdown_it import MarkdownIt

    return MarkdownIt("commonmark", {"html": False})


def _shown(cell: str) -> str:
    """A cell's text without its markup."""
    if len(cell) > LONGEST_QUESTION or not _MARKUP.search(cell):
        return cell
    [inline] = _parser().parseInline(cell)
    return _BREAK.sub("\n", "".join(token.content for token in inline.children or ()))


def _cells(line: str) -> list[str]:
    # The library's own tables drop a row's extra cells without a word.
    cells = re.split(r"(?<!\\)\|", re.sub(r"^\||(?<!\\)\|$", "", line))
    return [_shown(cell.strip().replace("\\|", "|")) for cell in cells]


def _row(line: str, width: int) -> Row:
    cells = _cells(line)
    if any(cells[width:]):
        return f"this row has {len(cells)} cells and the header has {width}; write a bar as \\|"
    return cells


def _header(number: int, line: str, following: str) -> Header | None:
    """The header on this line, if a rule is under it or it names the question and more."""
    if "|" not in line or "::" in line:
        return None
    is_ruled = _RULE.fullmatch(following)
    if not is_ruled and ("question" not in line.lower() or line.startswith(("#", "==", "@"))):
        return None
    header = Header(number, "|", _cells(line), [])
    is_named = "question" in header.fields and len(header.known) > 1
    return header if is_ruled or is_named else None


def _lines(text: str) -> Iterator[tuple[int, str, str]]:
    """Each line with its number and the line below."""
    for number, pair in enumerate(pairwise(map(str.strip, [*text.split("\n"), ""])), 1):
        yield number, *pair


def has_table(text: str) -> bool:
    return "|" in text and any(starmap(_header, _lines(text)))


def read(text: str) -> Document:
    document = Document([], [])
    table, is_adjacent = None, False
    for number, line, following in _lines(text):
        header = _header(number, line, following)
        # A rule between two rows does not make the first a header.
        if header and ("question" in header.fields or not is_adjacent):
            document.tables.append(table := MarkdownTable(header, []))
        elif table and "|" in line and (is_adjacent or line.startswith("|")):
            if not _RULE.fullmatch(line):
                table.rows.append((number - table.header.line, line))
        elif line and not FENCE.fullmatch(line) and not _RULE.fullmatch(line):
            table = None
            document.prose.append((number, line))
        is_adjacent = bool(table and line)
    return document
