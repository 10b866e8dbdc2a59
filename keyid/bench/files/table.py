"""CSV and TSV, as spreadsheets save them."""

import csv
import io
import re
from collections.abc import Iterable, Iterator
from functools import partial
from typing import Any, NamedTuple

from keyid.bench.files.fields import Unparsed, bad_line, field_named, question_from
from keyid.bench.question import Question
from keyid.errors import KeyidError
from keyid.limits import TOO_LONG

_LONGEST_HEADER = 10_000
_LINES_ABOVE_HEADER = 50
_FENCE = "```"

# A row's cells or, for a row that cannot be read, the reason.
Row = list[str] | str


class Header(NamedTuple):
    """A table's row of `headings`. `titles` are the lines above it."""

    line: int
    delimiter: str
    headings: list[str]
    titles: list[str]

    @property
    def fields(self) -> list[str | None]:
        return [field_named(heading) for heading in self.headings]

    @property
    def known(self) -> list[str]:
        return [field for field in self.fields if field]

    @property
    def unknown(self) -> list[str]:
        return [heading for heading in self.headings if not field_named(heading)]


def find_header(text: str, usual_delimiter: str) -> Header | None:
    """The first row that names a question column and another; failing that, the question alone."""
    lines = text.split("\n", _LINES_ABOVE_HEADER)[:_LINES_ABOVE_HEADER]
    declared = re.fullmatch(r'"?sep=(.)"?[,;\s]*', lines[0], re.IGNORECASE)
    delimiters = declared[1] if declared else usual_delimiter + "\t;,"
    headers: list[Header] = []
    titles: list[str] = []
    for number, line in enumerate(lines, 1):
        for delimiter in delimiters.replace('"', ""):
            cells = next(csv.reader([line[:_LONGEST_HEADER]], **_dialect(delimiter)), [])
            header = Header(number, delimiter, cells, [*titles])
            if "question" in header.fields:
                headers.append(header)
        if (title := line.strip(' \t,;"')) and not (declared and number == 1):
            titles.append(title)
    with_another = [header for header in headers if len(header.known) > 1]
    return min(with_another or headers, key=lambda it: (it.line, -len(it.known)), default=None)


def _dialect(delimiter: str) -> dict[str, Any]:
    return {"delimiter": delimiter, "skipinitialspace": delimiter != " "}


def _quoted_rows(body: str, delimiter: str) -> Iterator[tuple[int, Row]]:
    """Each row with the line that it starts on, counted from 1."""
    reader = csv.reader(io.StringIO(body), strict=True, **_dialect(delimiter))
    while True:
        line = reader.line_num + 1
        try:
            yield line, next(reader)
        except StopIteration:
            return
        except csv.Error as error:
            too_long = "limit" in str(error) and reader.line_num == line
            yield line, TOO_LONG if too_long else 'a quote is never closed, or not doubled as ""'


def _rows(body: str, delimiter: str) -> Iterator[tuple[int, Row]]:
    if delimiter == "\t" and any(_has_stray_quote(it) for _, it in _quoted_rows(body, "\t")):
        # Many tools write tab-separated files in which a quote is just a character.
        return ((line, row.split("\t")) for line, row in enumerate(body.split("\n"), 1))
    return _quoted_rows(body, delimiter)


def _has_stray_quote(cells: Row) -> bool:
    """Whether a quote broke the row, or swallowed the next one."""
    return isinstance(cells, str) or any("\n" in cell and "\t" in cell for cell in cells)


def _questions(cells: Row, fields: list[str | None]) -> Iterator[Question]:
    if isinstance(cells, str):
        raise KeyidError(cells)
    if any(cell.strip() for cell in cells[len(fields) :]):
        raise KeyidError(
            f"this row has {len(cells)} cells and the header has {len(fields)}; "
            "put quotes around a cell that holds the separator"
        )
    named = {field: cell for field, cell in zip(fields, cells, strict=False) if field}
    question = named.pop("question", "")
    if not question.strip():
        raise KeyidError("this row has no question")
    yield question_from(question if "\n" in question else question.strip(), **named)


def row_entries(header: Header, rows: Iterable[tuple[int, Row]]) -> Iterator[Unparsed]:
    """An entry for each row of any kind of table. The rows' lines count from the header."""
    fields = header.fields
    if repeated := [field for field in header.known if fields.count(field) > 1]:
        yield bad_line(header.line, f'two columns are named "{repeated[0]}"')
        return
    for line, cells in rows:
        if "".join(cells).strip():
            yield Unparsed(header.line + line, partial(_questions, cells, fields))


def entries(text: str, header: Header) -> Iterator[Unparsed]:
    body = "".join(text.split("\n", header.line)[header.line :])
    if any(title.startswith(_FENCE) for title in header.titles):
        # Copied whole from a Markdown code block.
        body = body.rstrip().removesuffix(f"\n{_FENCE}")
    return row_entries(header, _rows(body, header.delimiter))
