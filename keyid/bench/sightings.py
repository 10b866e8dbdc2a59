"""Where in the question an engine read, misread, dropped or invented a chord."""

from bisect import bisect_right
from typing import Literal, NamedTuple

from keyid.engines import Answer
from keyid.reading import Found, Span, parse_symbol, read

Verdict = Literal["read", "misread", "dropped", "invented", "ignored"]


class Sighting(NamedTuple):
    span: Span
    verdict: Verdict
    note: str = ""


def _judge(found: Found, symbols: list[str], is_repeat: bool) -> Sighting:
    chords = [parse_symbol(symbol) for symbol in symbols]
    if [chord and chord.identity for chord in chords] == [found.chord.identity]:
        return Sighting(found.span, "read")
    if symbols:
        return Sighting(found.span, "misread", f"read as {' '.join(symbols)}")
    if is_repeat:
        return Sighting(found.span, "ignored", "dropped as a repeat")
    return Sighting(found.span, "dropped", "dropped")


def sightings(answer: Answer) -> list[Sighting]:
    """The engine's readings against our own reader's, in order and never overlapping.

    Empty for an engine that does not say where it read its chords.
    """
    if answer.failed or len(answer.readings) != len(answer.chords):
        return []
    found = read(answer.question).found
    ends = [span[1] for span, _ in found]
    symbols: list[list[str]] = [[] for _ in found]
    seen = [Sighting(item.span, "ignored", f"left out: {item.why}") for item in answer.ignored]
    for symbol, reading in zip(answer.chords, answer.readings, strict=True):
        start, end = reading.span
        place = bisect_right(ends, start)
        if place < len(found) and found[place].span[0] < end:
            symbols[place].append(symbol)
        else:
            seen.append(Sighting(reading.span, "invented", "taken for a chord"))
    heard = set()
    for chord, texts in zip(found, symbols, strict=True):
        seen.append(_judge(chord, texts, chord.chord.identity in heard))
        if texts:
            heard.add(chord.chord.identity)
    apart: list[Sighting] = []
    for sighting in sorted(seen):
        if not apart or apart[-1].span[1] <= sighting.span[0]:
            apart.append(sighting)
    return apart
