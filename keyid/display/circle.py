"""The circle of fifths, shaded by probability."""

from typing import NamedTuple

from keyid.display.explained import percent
from keyid.display.styled import Line, Piece, Style, plain
from keyid.engines.answer import Answer, key_named
from keyid.theory import KEYS, Key, Mode

WIDTH = 41
_RADIUS = 5
# Where the first six hours stand, as (row, column) from the centre. The others are opposite.
_PLACES = [(-5, 0), (-4, 9), (-2, 15), (0, 17), (2, 15), (4, 9)]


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
    if not ranked:
        return []
    ring = [ranked.get(spot.key.sound, spot) for spot in RING]
    # The likelier key of each pair spells both; an unlikely pair keeps its usual spelling.
    likelier = {spot.hour: spot for spot in sorted(ring, key=lambda spot: spot.probability)}
    return [
        spot._replace(key=_in_mode(likelier[spot.hour].key, spot.key.mode))
        if likelier[spot.hour].probability >= 0.01
        else usual
        for spot, usual in zip(ring, RING, strict=True)
    ]


def _in_mode(key: Key, mode: Mode) -> Key:
    return key if key.mode == mode else key.relative


def _shade(probability: float) -> Style:
    if probability >= 0.5:
        return "shade3"
    if probability >= 0.15:
        return "shade2"
    return "shade1" if probability >= 0.03 else "faint"


def circle(answer: Answer) -> list[Line]:
    """Each major key beside its relative minor, and the likeliest keys in the middle."""
    ring = spots(answer)
    if not ring:
        return []
    labels: dict[tuple[int, int], Line] = {}
    for spot in ring:
        row, column = _PLACES[spot.hour % 6]
        label = labels.setdefault((row, column) if spot.hour < 6 else (-row, -column), [])
        label += [Piece(" " if label else ""), Piece(spot.label, _shade(spot.probability))]
    likeliest = sorted(ring, key=lambda spot: -spot.probability)[:3]
    for row, spot in enumerate(likeliest, -1):
        if spot.probability >= 0.03:
            labels[row, 0] = [Piece(f"{spot.label:<4}{percent(spot.probability):>4}")]
    lines: list[Line] = [[] for _ in range(2 * _RADIUS + 1)]
    for (row, column), label in sorted(labels.items()):
        line = lines[row + _RADIUS]
        start = WIDTH // 2 + column - len(plain(label)) // 2
        line += [Piece(" " * (start - len(plain(line)))), *label]
    return lines
