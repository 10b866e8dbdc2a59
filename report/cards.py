"""A question on the page, with every engine's answer to it."""

from math import cos, pi, sin
from typing import NamedTuple

from keyid.bench.causes import describe
from keyid.bench.faults import STAGES, fault
from keyid.bench.findings import Diagnosis
from keyid.bench.marks import Mark
from keyid.bench.question import Question
from keyid.bench.run import Run
from keyid.bench.sightings import sightings
from keyid.display.circle import Spot
from keyid.display.explained import highlighted, reading_notes
from keyid.display.styled import Line
from keyid.engines import Answer, Engine

_RADII = {"major": (66, 98), "minor": (36, 66)}


class Reply(NamedTuple):
    """`causes` are what the page's filter knows this answer by: its stage, and its patches."""

    answer: Answer
    mark: Mark
    sentence: Line
    notes: list[str]
    causes: list[str]


class Card(NamedTuple):
    place: int
    question: Question
    replies: list[Reply]


def _reply(run: Run, engine: Engine, diagnosis: Diagnosis, place: int) -> Reply:
    question, result = run.questions[place], run.results[engine.name][place]
    answer = run.answer(engine, place)
    seen = sightings(answer)
    notes, causes = reading_notes(question.text, seen), []
    if answer.chords and not seen:
        notes.append(f"reads {' '.join(answer.chords)}, and does not say where")
    if found := fault(question, result):
        causes.append(STAGES[found.stage])
        if result.mark != "r" or not notes or not seen:
            notes.append(found.detail)
    elif answer.error:
        notes.append(answer.error)
    if (cause := diagnosis.causes.get(place)) is not None:
        causes.append(f"mended by {describe(cause)}" if cause else "no patch mends it")
        notes.append(causes[-1])
    return Reply(answer, result.mark, highlighted(question.text, seen), notes, causes)


def card(run: Run, diagnoses: list[Diagnosis], place: int) -> Card:
    engines = zip(run.engines, diagnoses, strict=True)
    return Card(place, run.questions[place], [_reply(run, *engine, place) for engine in engines])


def _point(radius: float, hour: float) -> tuple[float, float]:
    # Adding zero turns -0.0, which differs between machines, into 0.0.
    return round(radius * sin(hour * pi / 6), 1) + 0, round(-radius * cos(hour * pi / 6), 1) + 0


def wedge(spot: Spot) -> str:
    """A key's part of the circle of fifths, as an SVG path."""
    inner, outer = _RADII[spot.key.mode]
    start, end = spot.hour - 0.5, spot.hour + 0.5
    corners = _point(outer, start), _point(outer, end), _point(inner, end), _point(inner, start)
    a, b, c, d = (f"{x:g} {y:g}" for x, y in corners)
    return f"M{a}A{outer} {outer} 0 0 1 {b}L{c}A{inner} {inner} 0 0 0 {d}Z"


def label_point(spot: Spot) -> tuple[float, float]:
    return _point(sum(_RADII[spot.key.mode]) / 2, spot.hour)
