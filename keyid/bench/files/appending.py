"""Adds a question to a file, leaving every byte that is there as it is."""

import csv
import io
import json
import os
import re
from pathlib import Path

from keyid.bench.files import markdown, text
from keyid.bench.files.fields import FIELDS
from keyid.bench.files.kinds import is_song
from keyid.bench.files.loading import TABLES, header_of, is_json_lines, parse
from keyid.bench.files.table import Header
from keyid.bench.measures.grids import grids
from keyid.bench.question import Question
from keyid.errors import KeyidError
from keyid.textfile import decode, encoding_of, read_bytes, write_all


def _fields(question: Question) -> dict[str, str]:
    values = question.text, question.expected_keys, question.expected_chords, question.group
    return {field: value for field, value in zip(FIELDS, values, strict=False) if value}


def _row(question: Question, header: Header, path: Path) -> str:
    fields = _fields(question)
    for field in fields:
        if field not in header.fields:
            raise KeyidError(
                f'{path}:{header.line}: there is no "{field}" column; leave that field empty'
            )
    cells = [fields.get(field or "", "") for field in header.fields]
    row = io.StringIO()
    # After a space, a spreadsheet will not take a cell for a formula.
    csv.writer(row, delimiter=header.delimiter, lineterminator="\n").writerow(
        f" {cell}" if cell.startswith(("=", "+", "-", "@")) else cell for cell in cells
    )
    return row.getvalue()


def _addition(question: Question, content: str, last: Question | None, path: Path) -> str:
    if is_json_lines(content, path):
        return json.dumps(_fields(question)) + "\n"
    if header := header_of(content, path):
        return _row(question, header, path)
    if markdown.has_table(content):
        raise KeyidError(f"{path}: a Markdown table is read but not added to; use another file")
    line = text.line_for(question) + "\n"
    headings = re.findall(r"(?m)^[^\S\n]*==(.*)", content)
    if last and last.group == question.group and headings[-1:] == [f" {question.group}"]:
        return line
    gap = "\n" if content else ""
    return f"{gap}== {question.group}\n{line}"


def _grid_rows(questions: list[Question]) -> set[tuple[str, str]]:
    return {(grid.mode, row.group) for grid in grids(questions) for row in grid.rows}


def append_question(path: Path, question: Question) -> None:
    """Adds the question, creating the file if need be, but only if it then reads back rightly."""
    if path.suffix.lower() not in (".txt", ".jsonl", *TABLES):
        raise KeyidError(f"{path}: a question file is .txt, .csv, .tsv or .jsonl")
    data = read_bytes(path) if os.path.lexists(path) else b""
    if not data and (delimiter := TABLES.get(path.suffix.lower())):
        data = f"{delimiter.join(FIELDS[:-1])}\n".encode()
    content, encoding = decode(data, str(path)), encoding_of(data)
    if is_song(content, path):
        raise KeyidError(f"{path}: this is a song, not a question file; use another file")
    before, _ = parse(content, path)
    addition = _addition(question, content, before[-1] if before else None, path)
    if content and not content.endswith("\n"):
        addition = "\n" + addition
    newline = re.search("\r\n|\r|\n", data.decode(encoding))
    try:
        data += addition.replace("\n", newline[0] if newline else "\n").encode(encoding)
    except UnicodeEncodeError as error:
        raise KeyidError(
            f"{path}: its encoding, {encoding.upper()}, cannot hold "
            f"{error.object[error.start]!r}; save the file as UTF-8 first"
        ) from None
    after, _ = parse(decode(data, str(path)), path)
    if after[:-1] != before or _fields(after[-1]) != _fields(question):
        raise KeyidError(f"{path}: this format would alter the question; use a .txt file")
    if _grid_rows(before) - _grid_rows(after):
        raise KeyidError(f"{path}: that group is a row of a grid, which this would break")
    write_all({path: data})
