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
_ENGINES: tuple[Topic, ...] = ("keys", "symbols")


class Entry(NamedTuple):
    """A section, and which reports have it. One that yields no blocks is left out."""

    id: str
    label: str
    blocks: Callable[[Report], Iterable[Block]]
    media: tuple[Medium, ...]
    topics: tuple[Topic, ...]


CONTENTS = (
    Entry("gates", "", gates, _FILES, _ENGINES),
    Entry("marks", "Marks", totals, _EVERYWHERE, _ENGINES),
    Entry("matrix", "Matrix", parsers.parser_matrix, _EVERYWHERE, ("symbols",)),
    Entry("tags", "", songs.tally, _EVERYWHERE, ("songs",)),
    Entry("doubts", "", songs.doubted_tags, ("markdown", "terminal"), ("songs",)),
    Entry("notes", "", notes, _EVERYWHERE, _ANY),
    Entry("baseline", "Baseline", changes.against_baseline, _EVERYWHERE, _ENGINES),
    Entry("replies", "Replies", replies.replies, _EVERYWHERE, ("keys",)),
    Entry("findings", "Findings", findings.findings, _FILES, _ENGINES),
    Entry("hunted", "", findings.hunted, ("terminal",), _ENGINES),
    Entry("grids", "Grids", grids.grids, _EVERYWHERE, ("keys",)),
    Entry("diffs", "Diffs", changes.between_engines, _EVERYWHERE, _ENGINES),
    Entry("accuracy", "Accuracy", accuracy.accuracy, _FILES, ("keys",)),
    Entry("patches", "Patches", patches.patches, ("page",), ("keys",)),
    Entry("audits", "Audits", findings.audits, ("page",), ("keys",)),
    Entry("table", "Table", grids.outside_grids, _FILES, ("keys",)),
    Entry("cells", "", parsers.behind_the_matrix, ("page",), ("symbols",)),
    Entry("questions", "Questions", cards.questions, ("page",), ("keys",)),
    Entry("questions", "Symbols", cards.questions, ("page",), ("symbols",)),
    Entry("questions", "Songs", songs.song_list, ("page",), ("songs",)),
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
