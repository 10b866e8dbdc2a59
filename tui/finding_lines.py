"""What the Findings view lists for one engine and one file."""

from collections.abc import Iterator
from typing import NamedTuple

from keyid.bench.diagnosis.doubts import Doubt
from keyid.bench.diagnosis.findings import Diagnosis, Finding
from keyid.bench.question import Question, QuestionFile
from keyid.display.explained import percent
from keyid.display.styled import Line, Piece, Style, one_line
from report.checks import CROSS, audit_details, audits_section
from report.document import Chapter, Literally, Phrase, Table, words
from report.findings import Writeup
from report.text_grid import in_columns
from tui.loaded_file import Study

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


def _finding(writeup: Writeup) -> Item:
    finding = writeup.finding
    example, cause = finding.example, finding.cause
    facts = [
        ("Ask", _text(example.question.text, "read")),
        ("Expected", [*_text(f"{example.expected}. "), *_styled(writeup.why)]),
        ("Actual", _text(example.actual, "x")),
        ("Why", [Piece(cause.explanation)]),
        *([("Command", _text(writeup.command))] if writeup.command else []),
        *([("Remedy", _styled(writeup.remedy))] if cause.remedy else []),
        ("Affects", _styled(writeup.reach)),
        *(("", _styled(it)) for it in writeup.affected[:_MOST_LISTED]),
        *(("" if place else "Audits", _styled(it)) for place, it in enumerate(writeup.evidence)),
    ]
    count = f"{len(finding.places):,}" if finding.places else "audit"
    row = [Piece(f"{count:>5}  ", "faint" if cause.is_convention else "x"), *_styled(writeup.title)]
    return Item(row, cause.title, facts, question=example.question, finding=finding)


def _doubt(song: Question, doubt: Doubt) -> Item:
    key = doubt.key + f", sounding {doubt.sounds_in}" * bool(doubt.sounds_in)
    chance = percent(doubt.chance) if doubt.chance else ""
    facts = [
        ("Tag", _text(song.expected_keys)),
        ("Chords", [Piece("point to "), *_text(f"{key} {chance}", "strong")]),
        ("", _text(song.text, "read")),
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
        count = f" ({len(texts):,})" * (len(texts) > 1)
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
