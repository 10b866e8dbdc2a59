"""From a path or a shipped suite's name to its questions."""

import os
import textwrap
from collections.abc import Iterable
from importlib.resources import files
from pathlib import Path

from keyid.bench.files import jsonl, table, text
from keyid.bench.files.fields import Entry
from keyid.bench.question import Question, QuestionFile, Unused
from keyid.errors import KeyidError
from keyid.limits import MOST_QUESTIONS
from keyid.textfile import read_text

SUITES = ("textbook", "examples", "phrasings", "harmony", "symbols")
JSON_LINES = (".jsonl", ".ndjson")

_TABLES = {".csv": ",", ".tsv": "\t", ".tab": "\t"}
_MOST_FAULTS_SHOWN = 500


def relative_name(path: Path) -> str:
    """A name that gives nothing of this machine away: relative, or the file's name alone."""
    if not path.is_absolute():
        return path.as_posix()
    inside = path.is_relative_to(Path.cwd())
    return path.relative_to(Path.cwd()).as_posix() if inside else path.name


def header_of(content: str, path: Path) -> table.Header | None:
    """A table's header; None for a file in the text format."""
    suffix = path.suffix.lower()
    header = table.find_header(content, _TABLES.get(suffix, "\t"))
    if suffix not in _TABLES:
        # A spreadsheet's "Unicode text" is a table in a .txt file.
        return header if header and len(header.known) > 1 else None
    if not header:
        raise KeyidError(f'{path}:1: no header row names a "question" column')
    return header


def _parse_all(entries: Iterable[Entry], path: Path) -> list[Question]:
    counted, size = [], 0
    for entry in entries:
        counted.append(entry)
        size += entry.size
        if size > MOST_QUESTIONS:
            raise KeyidError(
                f"{path}:{entry.line}: a file may hold at most {MOST_QUESTIONS:,} questions"
            )
    questions: list[Question] = []
    faults = []
    for entry in counted:
        try:
            questions += entry.parse()
        except KeyidError as error:
            faults.append(f"{path}:{entry.line}: {error}")
    if len(faults) > 1:
        more = len(faults) - _MOST_FAULTS_SHOWN
        faults[_MOST_FAULTS_SHOWN:] = [f"… and {more:,} more"] * (more > 0)
        faults.insert(0, f"{path} has {more + _MOST_FAULTS_SHOWN:,} bad lines")
    if faults:
        raise KeyidError("\n".join(faults))
    return questions


def _listed(label: str, names: Iterable[str]) -> tuple[Unused, ...]:
    listed = ", ".join(name for name in names if name.strip())
    return (Unused(label, textwrap.shorten(listed, 200, placeholder="…")),) if listed else ()


def parse(content: str, path: Path) -> tuple[list[Question], tuple[Unused, ...]]:
    """The questions, and what was left unused. The suffix gives the format."""
    if path.suffix.lower() == ".json":
        raise KeyidError(f"{path}: a question file is .txt, .csv, .tsv or .jsonl, not .json")
    if path.suffix.lower() in JSON_LINES:
        unused: dict[str, None] = {}
        questions = _parse_all(jsonl.entries(content, unused), path)
        return questions, _listed("Fields not used", unused)
    if header := header_of(content, path):
        extra = [it for it, field in zip(header.headings, header.fields, strict=True) if not field]
        notes = _listed("Not used, above the header", header.titles) + _listed(
            "Columns not used", extra
        )
        return _parse_all(table.entries(content, header), path), notes
    return _parse_all(text.entries(content), path), ()


def load(name: str) -> QuestionFile:
    """A file of that name wins over a shipped suite."""
    path = Path(name)
    if os.path.isfile(path) or name not in SUITES:  # noqa: PTH113 (never raises)
        if name.isalpha() and not os.path.lexists(path):
            raise KeyidError(f"{name}: there is no such file; the suites are {', '.join(SUITES)}")
        content = read_text(path)
    else:
        content = (files("questions") / f"{name}.txt").read_text(encoding="utf-8")
    questions, notes = parse(content, path)
    if not questions:
        raise KeyidError(f"{path}: there are no questions in it")
    return QuestionFile(relative_name(path), path.stem, questions, notes)
