"""A songbook's doubted key tags."""

from collections.abc import Iterator

from keyid.display.explained import percent
from report.counts import Subset, count
from report.document import Block, Chapter, Paragraph, Phrase, Table, code, joined
from report.model import Report
from report.phrases import question_at


def doubted_tags(report: Report) -> Iterator[Block]:
    run, engine, doubts = report.run, report.subject, report.doubts
    tagged = Subset("A key is expected", [at for at, it in enumerate(run.questions) if it.keys])
    doubted = Subset("The key tag is doubted", [it.place for it in doubts], engine, "Key tags")
    tags = count(tagged, "{} key tag{s}")
    title: Phrase = [code(engine), " doubts ", count(doubted), " of ", tags]
    rows: list[list[Phrase]] = [
        [
            [question_at(run, it.place)],
            [code(run.questions[it.place].expected_keys)],
            joined([[code(key)] for key in (it.key, it.sounds_in) if key], last=", sounding "),
            [percent(it.chance) if it.chance else ""],
            [code(run.questions[it.place].id)],
        ]
        for it in doubts
    ]
    intro = "The surest come first. With a capo, a tag may name the shapes or the key that sounds."
    headings = [["Song"], ["Tag"], ["The chords say"], ["Chance"], ["File"]]
    table = Table(headings, rows, count(doubted, "{} doubted tag{s}"), wide=True)
    yield Chapter(title, [Paragraph([intro]), table] if rows else [])
