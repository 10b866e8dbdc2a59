"""The circle of fifths, shaded by probability."""

from typing import NamedTuple

from keyid.display.styled import Line, Piece, Style
from keyid.engines.answer import Answer, key_named
from keyid.theory import KEYS, Key, Mode

WIDTH = 41
_HEIGHT = 13
# The centres of the twelve labels, clockwise from the top, as (column, row).
_PLACES: dict[Mode, list[tuple[int, int]]] = {
    "major": [(0, -6), (9, -5), (15, -3), (18, 0), (15, 3), (9, 5)],
    "minor": [(0, -4), (6, -3), (9, -2), (11, 0), (9, 2), (6, 3)],
}


class Spot(NamedTuple):
    """A key on the circle. Hour 0 is C major and A minor."""

    hour: int
    key: Key
    probability: float

    @property
    def label(self) -> str:
        return f"{self.key.tonic}{'m' if self.key.mode == 'minor' else ''}"


RING = [Spot(key.signature % 12, key, 0) for key in KEYS if -5 <= key.signature <= 6]


def spots(answer: Answer) -> list[Spot]:
    """All 24 keys, spelled as the answer spells them; none if it gives no probabilities."""
    ranked: dict[tuple[int, Mode], Spot] = {}
    for candidate in answer.ranking:
        key = key_named(candidate.key)
        if key and candidate.probability is not None:
            ranked.setdefault(key.sound, Spot(key.signature % 12, key, candidate.probability))
    return [ranked.get(spot.key.sound, spot) for spot in RING] if ranked else []


def _shade(probability: float) -> Style:
    if probability >= 0.5:
        return "shade3"
    return "shade2" if probability >= 0.15 else "shade1" if probability >= 0.03 else "faint"


def circle(answer: Answer) -> list[Line]:
    """Major keys outside, their relatives inside, and the likeliest in the middle."""
    ring = spots(answer)
    labels: list[tuple[int, int, Piece]] = []
    for spot in ring:
        column, row = _PLACES[spot.key.mode][spot.hour % 6]
        side = -1 if spot.hour >= 6 else 1
        labels.append((side * row, side * column, Piece(spot.label, _shade(spot.probability))))
    likeliest = sorted(ring, key=lambda spot: -spot.probability)[:3]
    for row, spot in enumerate(likeliest, -1):
        if spot.probability >= 0.03:
            labels.append((row, 0, Piece(f"{spot.label:<4}{spot.probability:>4.0%}")))
    lines: list[Line] = [[] for _ in range(_HEIGHT if ring else 0)]
    for row, column, piece in sorted(labels):
        line = lines[row + _HEIGHT // 2]
        start = WIDTH // 2 + column - len(piece.text) // 2
        line += [Piece(" " * (start - sum(len(text) for text, _ in line))), piece]
    return lines
