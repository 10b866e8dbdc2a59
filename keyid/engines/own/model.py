"""The log-linear model: a key's score is the sum of its weights for the clues."""

import pkgutil
from functools import cache, cached_property

from keyid.engines.own.evidence import EDGE, FULL, NOTE, Evidence, move_pattern
from keyid.engines.own.packed import Packed
from keyid.engines.own.sound import Sound
from keyid.engines.own.weights import WEIGHT_UNIT, Weights

WEIGHTS_FILE = "weights.tsv"
CHANGES_FILE = "changes.tsv"
SCORE_UNIT = WEIGHT_UNIT * FULL


# What the clues of each of the `TOPICS` give each key.
Tally = tuple[Packed, Packed, Packed, Packed]
TOPICS = "chords", "moves", "opening", "ending"


class Model:
    """From the texts of its two files. Without weights for `changes`, it finds none."""

    def __init__(self, weights: str, changes: str = "") -> None:
        self._keys = Weights(weights)
        self._changes = changes

    @cached_property
    def changes(self) -> Weights:
        return Weights(self._changes)

    def tally(self, evidence: Evidence) -> Tally:
        """The sum of `evidence.all_clues()`, without making them."""
        table, anywhere = self._keys.table(evidence.setting), self._keys.table(())
        chords = sum(map(table[NOTE].__getitem__, evidence.notes)) * FULL
        moves = opening = ending = 0
        for sound, strength in evidence.chords.items():
            chords += table["chord", sound.shape][sound.root] * strength
        for (start, end), strength in evidence.moves.items():
            moves += anywhere[move_pattern(start, end)][start.root] * strength
        for pattern, pitch in evidence.opening:
            opening += table[pattern][pitch]
        for pattern, pitch in evidence.ending:
            ending += table[pattern][pitch]
        return chords, moves, opening * EDGE, ending * EDGE

    def weigh_move(self, start: Sound, end: Sound) -> Packed:
        return self._keys.table(())[move_pattern(start, end)][start.root]


def read_data(name: str) -> str:
    """A data file of this package. importlib.resources would double the start-up time."""
    return (pkgutil.get_data(__package__, name) or b"").decode()


@cache
def shipped_model() -> Model:
    return Model(read_data(WEIGHTS_FILE), read_data(CHANGES_FILE))
