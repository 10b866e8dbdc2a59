"""One answer, as the `keyid` command prints it."""

import textwrap
from collections.abc import Iterable
from itertools import zip_longest

from keyid.bench.sightings import sightings
from keyid.display import circle
from keyid.display.explained import chords_over_numerals, facts, listed, reading_notes
from keyid.display.styled import Line, Piece, Style, plain
from keyid.engines import Answer, Engine
from keyid.engines.ga import GaEngine

_LABEL = 10
_NARROWEST_BESIDE_CIRCLE = 58
_WIDEST = 96


def _labelled(label: str, rows: Iterable[Piece]) -> list[Line]:
    return [
        [Piece(("" if place else label).ljust(_LABEL), "faint"), row]
        for place, row in enumerate(rows)
    ]


def _wrapped(label: str, texts: Iterable[str], width: int, style: Style = "plain") -> list[Line]:
    rows = [row for text in texts for row in textwrap.wrap(text, width, subsequent_indent="  ")]
    # No-break spaces have kept each key's name on one line.
    return _labelled(label, (Piece(row.replace("\xa0", " "), style) for row in rows))


def _keys(answer: Answer, keys: Iterable[str]) -> list[str]:
    names = (f"{key} ({measure})" if measure else key for key, measure in listed(answer, keys))
    return [", ".join(name.replace(" ", "\xa0") for name in names)]


def _rows(engine: Engine, answer: Answer, width: int) -> list[Line]:
    lines = _wrapped("Key", _keys(answer, answer.top[:1]) if answer.top else ["None"], width, "key")
    lines += _wrapped("Or", _keys(answer, answer.top[1:]), width, "strong")
    if answer.numerals:
        for chords, numerals in chords_over_numerals(answer, width):
            lines += _labelled("Chords", [Piece(chords, "read")])
            lines += _labelled("Numerals", [Piece(numerals)])
    else:
        lines += _wrapped("Chords", [" ".join(answer.chords)], width, "read")
    lines += _wrapped("Reading", reading_notes(answer.question, sightings(answer)), width)
    for label, fact in facts(answer):
        lines += _wrapped(label, [fact], width)
    decided = engine.why_first(answer) if isinstance(engine, GaEngine) else None
    lines += _wrapped("Why", filter(None, [answer.error, decided, *answer.reasons]), width)
    return lines + _wrapped("Next", _keys(answer, answer.partial), width)


def card(engine: Engine, answer: Answer, width: int) -> list[Line]:
    """With the circle of fifths beside it, where there is room."""
    ring = circle.circle(answer)
    beside = min(width - circle.WIDTH - 1, _WIDEST)
    if not ring or beside < _NARROWEST_BESIDE_CIRCLE:
        return _rows(engine, answer, max(min(width, _WIDEST) - _LABEL, 20))
    rows = _rows(engine, answer, beside - _LABEL)
    edge = max(len(plain(row)) for row in rows) + 1
    return [
        [*(row or []), Piece(" " * (edge - len(plain(row or [])))), *(arc or [])]
        for row, arc in zip_longest(rows, ring)
    ]
