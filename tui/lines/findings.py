"""What the Findings view lists for one engine and one file."""

from collections.abc import Iterator, Sequence
from typing import NamedTuple

from keyid.bench.diagnosis.findings import Finding
from keyid.bench.question import Question
from keyid.bench.tags import Doubt
from keyid.display.card import labelled
from keyid.display.explained import percent
from keyid.display.styled import Line, Piece, Style, one_line, padded, width_of
from report.document import Block, Bullets, Chapter, Paragraph, Phrase, Table, Verbatim, code, words
from report.model import Report
from report.renderers.text_grid import in_columns
from report.sections.audits import audit_details, audits_section
from report.writeups import Writeup

_MOST_LISTED = 200
_LONGEST = 400


class Item(NamedTuple):
    """A row of the list, with the title and the blocks of its details."""

    row: Line
    title: str
    blocks: Sequence[Block]
    question: Question | None = None
    finding: Finding | None = None


def _styled(phrase: Phrase) -> Line:
    return [
        Piece(part) if isinstance(part, str) else Piece(one_line(part.text, _LONGEST), "read")
        for part in phrase
    ]


def _table_lines(table: Table, width: int) -> Iterator[Line]:
    """In columns if they fit, and otherwise with each cell on a line of its own."""
    heading, *rows = in_columns([table.headings, *table.rows])
    if max(map(width_of, [heading, *rows])) <= width or len(table.headings) < 3:
        yield [Piece(heading, "faint")]
        yield from ([Piece(row)] for row in rows)
        return
    for row in table.rows:
        for name, cell in zip(table.headings, row, strict=True):
            label = one_line(words(name), 8)
            yield from labelled(label, [one_line(words(cell), _LONGEST)], width)


def block_lines(blocks: Sequence[Block], width: int) -> Iterator[Line]:
    """The blocks of a report, as the TUI lays them out."""
    for place, block in enumerate(blocks):
        match block:
            case Chapter():
                if place:
                    yield []
                yield [Piece(words(block.title), "strong")]
                yield from block_lines(block.blocks, width)
            case Paragraph():
                yield _styled(block.phrase)
            case Bullets():
                yield from map(_styled, block.items)
            case Verbatim():
                yield from (_styled([code(f"  {line}")]) for line in block.text.split("\n"))
            case Table():
                yield from _table_lines(block, width)


def remark(title: str, *blocks: Block) -> Item:
    """An item that is neither a bug nor a doubt."""
    return Item([Piece(f"{'':7}{title}", "faint")], title, blocks)


def _finding(writeup: Writeup) -> Item:
    finding, places = writeup.finding, writeup.subset.places
    count = "audit" if finding.example.audit else ""
    if places:
        count = f"{len(places):,}"
    style: Style = "faint" if finding.cause.is_convention else "x"
    row = [Piece(f"{count:>5}  ", style), *_styled(writeup.title)]
    return Item(row, writeup.subset.label, writeup.blocks, finding.example.question, finding)


def _doubt(song: Question, doubt: Doubt) -> Item:
    chance = percent(doubt.chance) if doubt.chance else ""
    key = f"{doubt.key}, sounding {doubt.sounds_in}" if doubt.sounds_in else doubt.key
    said = f"tagged {one_line(song.expected_keys, 24)}, chords say {key}"
    row = [Piece(f"{chance:>5}  ", "x"), Piece(padded(song.title, 32)), Piece(f" {said}", "faint")]
    facts: list[Phrase] = [[code(song.id), f" is {said}."], [doubt.why], [code(song.text)]]
    return Item(row, one_line(song.title, 60), [Bullets(facts)], song)


def items_of(report: Report) -> Iterator[Item]:
    """The bugs of a report's one engine or the tags that it doubts, its audits, and any notes."""
    engine = report.subject
    yield from map(_finding, report.writeups(engine))
    if report.run.engines[engine].is_own:
        yield from (_doubt(report.run.questions[it.place], it) for it in report.doubts)
    diagnoses = [report.diagnosis(engine)]
    if section := audits_section(diagnoses):
        yield remark("Audits", *section.blocks, *audit_details(diagnoses))
    for label, texts in report.run.file.unused_by_label.items():
        count = f" ({len(texts):,})" if len(texts) > 1 else ""
        yield remark(f"Note: {label}{count}", Bullets([[code(it)] for it in texts[:_MOST_LISTED]]))
