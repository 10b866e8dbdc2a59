"""Where in the question an engine read, misread, dropped or invented a chord."""

from bisect import bisect_right
from typing import Literal, NamedTuple

from keyid.bench.diagnosis.mistakes import misreading
from keyid.bench.question import chart_of
from keyid.engines import Answer
from keyid.reading import Found, Span

Fate = Literal["read", "misread", "dropped", "invented", "ignored"]


class ChordOutcome(NamedTuple):
    span: Span
    fate: Fate
    note: str = ""


def _judge(found: Found, symbols: list[str], is_repeat: bool) -> ChordOutcome:
    if len(symbols) == 1 and not misreading(str(found.chord), symbols[0]):
        return ChordOutcome(found.span, "read")
    if symbols:
        return ChordOutcome(found.span, "misread", f"read as {' '.join(symbols)}")
    if is_repeat:
        return ChordOutcome(found.span, "ignored", "dropped as a repeat")
    return ChordOutcome(found.span, "dropped", "dropped")


def chord_outcomes(answer: Answer) -> list[ChordOutcome]:
    """The engine's readings against our own reader's, in order and never overlapping.

    Empty for an engine that does not say where it read its chords, and for any but our own where
    our reader is unsure.
    """
    is_silent = answer.failed or not (answer.lists_chords and answer.was_asked)
    if is_silent or len(answer.readings) != len(answer.chords):
        return []
    chart = chart_of(answer.question)
    if chart.is_doubted and answer.reading_probability is None:
        return []
    found = chart.found
    ends = [span[1] for span, _ in found]
    symbols: list[list[str]] = [[] for _ in found]
    seen = [ChordOutcome(item.span, "ignored", f"left out: {item.why}") for item in answer.ignored]
    for symbol, reading in zip(answer.chords, answer.readings, strict=True):
        start, end = reading.span
        place = bisect_right(ends, start)
        if place < len(found) and found[place].span[0] < end:
            symbols[place].append(symbol)
        else:
            seen.append(ChordOutcome(reading.span, "invented", "taken for a chord"))
    heard = set()
    for chord, texts in zip(found, symbols, strict=True):
        seen.append(_judge(chord, texts, chord.chord.identity in heard))
        if texts:
            heard.add(chord.chord.identity)
    apart: list[ChordOutcome] = []
    for outcome in sorted(seen):
        if not apart or apart[-1].span[1] <= outcome.span[0]:
            apart.append(outcome)
    return apart
