"""How often each engine reads the chords and names the key, beside a naive baseline."""

from collections.abc import Iterator

from keyid.bench.measures.accuracy import MISSES, Accuracy, Share, first_chord_baseline
from report.counts import Subset, count
from report.document import Block, Chapter, Paragraph, Phrase, Table, code
from report.model import Report

_ONLY_READING = "No keys are judged here, so only the reading of chords is scored."


def accuracy(report: Report) -> Iterator[Block]:
    if any(it.keys.total for it in report.accuracies):
        yield Chapter(["Accuracy"], _of_keys_and_reading(report))
    elif any(it.reading.total for it in report.accuracies):
        table = Table([["Engine"], ["Chords read"]], list(map(_reading, report.accuracies)))
        yield Chapter(["Accuracy"], [Paragraph([_ONLY_READING], is_aside=True), table])


def _of_keys_and_reading(report: Report) -> list[Block]:
    questions = report.run.questions
    with_a_key = Subset("A key is expected", [at for at, it in enumerate(questions) if it.keys])
    intro = [
        "The first key is compared by pitch, on ",
        count(with_a_key, "{} question{s}"),
        ", so an enharmonic twin is right here whatever its mark. "
        "The last four columns class the errors.",
    ]
    headings = ["Engine", "Chords read", "Key right", "95% interval", *map(str.capitalize, MISSES)]
    rows = [[*_reading(it), *_keys(it.keys), *_misses(it)] for it in report.accuracies]
    naive = first_chord_baseline(questions)
    naive_misses = [
        [count(Subset(f"The first chord is the wrong key: {miss}", places))]
        for miss, places in naive.misses.items()
    ]
    rows.append([[f"Baseline: {naive.name}"], [], *_keys(naive.keys), *naive_misses])
    return [Paragraph(intro, is_aside=True), Table([[it] for it in headings], rows)]


def _percent(share: Share) -> str:
    return f"{share.percent:.1f}%" if share.total else "not measured"


def _reading(engine: Accuracy) -> list[Phrase]:
    return [[code(engine.name)], [_percent(engine.reading)]]


def _keys(share: Share) -> list[Phrase]:
    interval = "{:.1f}–{:.1f}%".format(*share.interval) if share.total else ""
    return [[_percent(share)], [interval]]


def _misses(engine: Accuracy) -> list[Phrase]:
    return [
        [count(Subset(f"Wrong by pitch: {miss}", places, engine.name, "First keys"))]
        for miss, places in engine.misses.items()
    ]
