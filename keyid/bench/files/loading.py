"""From a path or a shipped suite's name to its questions."""

import os
import re
import textwrap
from collections.abc import Callable, Iterable
from importlib.resources import files
from pathlib import Path

from keyid.bench.files import jsonl, markdown, songs, table, text
from keyid.bench.files.fields import Unparsed, content_lines
from keyid.bench.files.kinds import is_song, refuse_engine_file, refuse_foreign
from keyid.bench.parsers.suite import CHORDS, chord_suite
from keyid.bench.question import Question, QuestionFile, Unused
from keyid.errors import KeyidError
from keyid.limits import MOST_QUESTIONS
from keyid.reading.formats.opening import song_text, title_of
from keyid.textfile import read_bytes

SUITES = ("textbook", "examples", "phrasings", "harmony", "symbols")
# These load by name too, but are no part of `all`.
SHIPPED = (*SUITES, "lesson")
TABLES = {".csv": ",", ".tsv": "\t"}

_MOST_FAULTS_SHOWN = 500


def relative_name(path: Path) -> str:
    """A name that gives nothing of this machine away: relative, or the file's name alone."""
    if not path.is_absolute():
        return path.as_posix()
    inside = path.is_relative_to(Path.cwd())
    return path.relative_to(Path.cwd()).as_posix() if inside else path.name


def is_json_lines(content: str, path: Path) -> bool:
    _, first = next(content_lines(content), (0, ""))
    return path.suffix.lower() in (".jsonl", ".ndjson") or jsonl.is_record(first)


def header_of(content: str, path: Path) -> table.Header | None:
    """A table's header; None for the text format and for Markdown."""
    suffix = path.suffix.lower()
    header = table.find_header(content, TABLES.get(suffix, "\t"))
    if suffix not in TABLES:
        # A spreadsheet's "Unicode text" is a table in a .txt file.
        if not header or len(header.known) < 2:
            return None
        line = header.delimiter.join(header.headings).strip()
        return None if line.startswith(("#", "==", "@")) or "::" in line else header
    if not header and not markdown.has_table(content):
        raise KeyidError(f'{path}:1: no header row names a "question" column')
    return header


def _check_size(entries: Iterable[Unparsed], path: Path) -> None:
    size = 0
    for entry in entries:
        size += entry.size
        if size > MOST_QUESTIONS:
            raise KeyidError(
                f"{path}:{entry.line}: a file may hold at most {MOST_QUESTIONS:,} questions"
            )


def _parse_all(entries: Callable[[], Iterable[Unparsed]], path: Path) -> list[Question]:
    _check_size(entries(), path)
    questions: list[Question] = []
    faults = []
    for entry in entries():
        try:
            questions += entry.parse()
        except KeyidError as error:
            faults.append(f"{path}:{entry.line}: {error}")
    if len(faults) > 1:
        first = (
            f"; here are the first {_MOST_FAULTS_SHOWN}" if len(faults) > _MOST_FAULTS_SHOWN else ""
        )
        faults = [f"{path} has {len(faults):,} bad lines{first}", *faults[:_MOST_FAULTS_SHOWN]]
    if faults:
        raise KeyidError("\n".join(faults))
    return questions


def _listed(label: str, names: Iterable[str]) -> tuple[Unused, ...]:
    listed = ", ".join(name for name in names if name.strip())
    return (Unused(label, textwrap.shorten(listed, 200, placeholder="…")),) if listed else ()


def parse(content: str, path: Path) -> tuple[list[Question], tuple[Unused, ...]]:
    """The questions, and what was left unused."""
    refuse_foreign(content, path)
    if is_json_lines(content, path):
        unused: dict[str, None] = {}
        questions = _parse_all(lambda: jsonl.entries(content, unused), path)
        return questions, _listed("Fields not used", unused)
    if header := header_of(content, path):
        notes = _listed("Not used, above the header", header.titles) + _listed(
            "Columns not used", header.unknown
        )
        return _parse_all(lambda: table.entries(content, header), path), notes
    if markdown.has_table(content):
        document = markdown.read(content)
        extra = dict.fromkeys(it for header, _ in document.tables for it in header.unknown)
        notes = _listed("Not used, outside the tables", (line for _, line in document.prose))
        return _parse_all(document.entries, path), notes + _listed("Columns not used", extra)
    return _parse_all(lambda: text.entries(content), path), ()


def load(name: str) -> QuestionFile:
    """Questions or songs. A file of that name wins over a shipped suite."""
    path = Path(name)
    if name == CHORDS and not os.path.lexists(path):
        return chord_suite()
    if name in SHIPPED and not os.path.isfile(path):  # noqa: PTH113 (never raises)
        return _questions((files("questions") / f"{name}.txt").read_text(encoding="utf-8"), path)
    if name and os.path.isdir(path):  # noqa: PTH112 (never raises)
        return _songbook(songs.in_folder(path), path, path.resolve().name or "songs")
    if name.isalpha() and not os.path.lexists(path):
        raise KeyidError(f"{name}: there is no such file; the suites are {', '.join(SHIPPED)}")
    content = song_text(read_bytes(path), str(path))
    refuse_engine_file(content, path)
    if not is_song(content, path):
        return _questions(content, path)
    return _songbook(songs.in_file(content, path.name), path, title_of(path.name))


def _questions(content: str, path: Path) -> QuestionFile:
    questions, notes = parse(content, path)
    if not questions:
        raise KeyidError(f"{path}: there are no questions in it")
    is_model_labelled = bool(re.match(r"(?:#.*\n){0,20}#.*model-labelled", content))
    return QuestionFile(relative_name(path), path.stem, questions, notes, is_model_labelled)


def _songbook(entries: Iterable[Question | Unused], path: Path, stem: str) -> QuestionFile:
    found = list(entries)
    questions = [it for it in found if isinstance(it, Question)]
    unused = tuple([it for it in found if isinstance(it, Unused)])
    if not questions:
        causes = [f"{label}: {text}" for label, text in unused[:_MOST_FAULTS_SHOWN]]
        raise KeyidError("\n".join([f"{path}: there is no song with chords in it", *causes]))
    return QuestionFile(relative_name(path), stem, questions, unused)
