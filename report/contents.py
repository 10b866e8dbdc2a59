"""The table of a report's sections. To add one, write its function and give it a line here."""

from collections.abc import Callable, Iterable
from typing import Literal, NamedTuple, get_args

from report.document import Block, Section
from report.model import Report, Topic
from report.sections import (
    accuracy,
    cards,
    changes,
    findings,
    grids,
    parsers,
    patches,
    replies,
    songs,
)
from report.sections.standing import gates, notes, totals

Medium = Literal["page", "markdown", "terminal"]

_EVERYWHERE: tuple[Medium, ...] = get_args(Medium)
_FILES: tuple[Medium, ...] = ("page", "markdown")
_ANY: tuple[Topic, ...] = get_args(Topic)
_WITH_KEYS: tuple[Topic, ...] = ("keys", "songs")


class Entry(NamedTuple):
    """A section, and which reports have it. One that yields no blocks is left out."""

    id: str
    label: str
    blocks: Callable[[Report], Iterable[Block]]
    media: tuple[Medium, ...]
    topics: tuple[Topic, ...]


CONTENTS = (
    Entry("gates", "", gates, _FILES, _ANY),
    Entry("marks", "Marks", totals, _EVERYWHERE, _ANY),
    Entry("matrix", "Matrix", parsers.parser_matrix, _EVERYWHERE, ("symbols",)),
    Entry("notes", "", notes, _EVERYWHERE, _ANY),
    Entry("baseline", "Baseline", changes.against_baseline, _EVERYWHERE, _ANY),
    Entry("doubts", "Doubted tags", songs.doubted_tags, _EVERYWHERE, ("songs",)),
    Entry("replies", "Replies", replies.replies, _EVERYWHERE, _WITH_KEYS),
    Entry("findings", "Findings", findings.findings, _FILES, _ANY),
    Entry("hunted", "", findings.hunted, ("terminal",), _ANY),
    Entry("grids", "Grids", grids.grids, _EVERYWHERE, ("keys",)),
    Entry("diffs", "Diffs", changes.between_engines, _EVERYWHERE, _ANY),
    Entry("accuracy", "Accuracy", accuracy.accuracy, _FILES, _WITH_KEYS),
    Entry("patches", "Patches", patches.patches, ("page",), _WITH_KEYS),
    Entry("audits", "Audits", findings.audits, ("page",), _WITH_KEYS),
    Entry("table", "Table", grids.outside_grids, _FILES, ("keys",)),
    Entry("cells", "", parsers.behind_the_matrix, ("page",), ("symbols",)),
    Entry("questions", "Questions", cards.questions, ("page",), _ANY),
)


def sections_of(report: Report, medium: Medium) -> list[Section]:
    """All that a renderer lays out. Whatever searches or asks an engine does so here."""
    entries = [it for it in CONTENTS if medium in it.media and report.topic in it.topics]
    for entry in entries:
        if entry.id not in report.blocks:
            report.blocks[entry.id] = list(entry.blocks(report))
    return [
        Section(it.id, it.label, report.blocks[it.id]) for it in entries if report.blocks[it.id]
    ]
