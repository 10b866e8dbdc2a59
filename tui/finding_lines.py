"""What the Findings view lists for one engine and one file."""

from collections.abc import Iterator, Sequence
from typing import NamedTuple

from keyid.bench.diagnosis.findings import Diagnosis, Finding
from keyid.bench.question import Question, QuestionFile
from keyid.bench.tags import Doubt
from keyid.display.explained import percent
from keyid.display.styled import Line, Piece, Style, one_line
from report.document import (
    Block,
    Bullets,
    Chapter,
    Literally,
    Paragraph,
    Phrase,
    Table,
    Verbatim,
    words,
)
from report.renderers.text_grid import in_columns
from report.sections.audits import CROSS, audit_details, audits_section
from report.writeups import Writeup
from tui.state.loaded_file import Study

_MOST_LISTED = 200
_LONGEST = 400

# A label, and the text beside it.
Fact = tuple[str, Line]


class Item(NamedTuple):
    """A row of the list, with its details: `facts` are wrapped, and `lines` are not."""

    row: Line
    title: str
    facts: list[Fact]
    lines: list[Line] = []  # noqa: RUF012 (never changed)
    question: Question | None = None
    finding: Finding | None = None


def _styled(phrase: Phrase) -> Line:
    return [
        Piece(one_line(part.text, _LONGEST), "read") if isinstance(part, Literally) else Piece(part)
        for part in phrase
    ]


def _text(text: str, style: Style = "plain") -> Line:
    return [Piece(one_line(text, _LONGEST), style)]


def _facts(blocks: Sequence[Block]) -> Iterator[Fact]:
    """A finding's blocks as text to be wrapped, with a table's row on three lines."""
    for block in blocks:
        match block:
            case Chapter():
                yield from (("", []), ("", [Piece(words(block.title), "strong")]))
                yield from _facts(block.blocks)
            case Paragraph():
                yield "", _styled(block.phrase)
            case Bullets():
                yield from (("", _styled(item)) for item in block.items)
            case Verbatim():
                yield from (("", _text(f"  {line}", "read")) for line in block.text.split("\n"))
            case Table():
                for row in block.rows:
                    yield from zip(map(words, block.headings), map(_styled, row), strict=True)


def _finding(writeup: Writeup) -> Item:
    finding, places = writeup.finding, writeup.subset.places
    count = f"{len(places):,}" if places else "audit" if finding.example.audit else ""
    style: Style = "faint" if finding.cause.is_convention else "x"
    row = [Piece(f"{count:>5}  ", style), *_styled(writeup.title)]
    facts = list(_facts(writeup.blocks))
    if facts[0] == ("", []):
        del facts[0]
    question = finding.example.question
    return Item(row, writeup.subset.label, facts, question=question, finding=finding)


def _doubt(song: Question, doubt: Doubt) -> Item:
    key = f"{doubt.key}, sounding {doubt.sounds_in}" if doubt.sounds_in else doubt.key
    chance = percent(doubt.chance) if doubt.chance else ""
    facts = [
        ("Tag", _text(song.expected_keys)),
        ("Chords", [Piece("point to "), *_text(f"{key} {chance}", "strong")]),
        (" ", _text(song.text, "read")),
        ("File", _text(song.id)),
    ]
    title = one_line(song.title, 32).ljust(33)
    said = f"tagged {one_line(song.expected_keys, 24)}, chords say {doubt.sounds_in or doubt.key}"
    row = [Piece(f"{chance:>5}  ", "~"), Piece(title), Piece(said, "faint")]
    return Item(row, one_line(song.title, 60), facts, question=song)


def _chapter_lines(chapter: Chapter) -> Iterator[Line]:
    yield [Piece(words(chapter.title), "strong")]
    for table in (block for block in chapter.blocks if isinstance(block, Table)):
        for text in in_columns(table.rows):
            yield [Piece(text, "plain" if CROSS in text else "faint")]
    yield []


def _aside(title: str, facts: list[Fact], lines: list[Line]) -> Item:
    return Item([Piece(f"{'':7}{title}", "faint")], title, facts, lines)


def _audits(diagnosis: Diagnosis) -> Iterator[Item]:
    if section := audits_section([diagnosis]):
        chapters = [section, *audit_details([diagnosis])]
        lines = [line for chapter in chapters for line in _chapter_lines(chapter)]
        yield _aside("Audits: the checks that need no expected key", [], lines[1:])


def _unused(file: QuestionFile) -> Iterator[Item]:
    for label, texts in file.unused_by_label.items():
        count = f" ({len(texts):,})" if len(texts) > 1 else ""
        yield _aside(f"Note: {label}{count}", [], list(map(_text, texts[:_MOST_LISTED])))


def items_of(study: Study) -> list[Item]:
    report = study.report
    doubts = report.doubts if report.run.engines[report.subject].is_own else []
    return [
        *map(_finding, study.writeups),
        *(_doubt(report.run.questions[it.place], it) for it in doubts),
        *_audits(report.diagnosis(report.subject)),
        *_unused(report.run.file),
    ]
