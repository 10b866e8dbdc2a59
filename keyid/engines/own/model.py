"""The log-linear model: a key's score is the sum of its weights for the clues."""

import pkgutil
from functools import cache, cached_property

from keyid.engines.own.evidence import EDGE, FULL, NOTE, Evidence, Setting, move_pattern, pitches_in
from keyid.engines.own.packed import SEMITONE, Packed, transpose, wrapped
from keyid.engines.own.sound import Sound
from keyid.engines.own.weights import WEIGHT_UNIT, Weights
from keyid.memo import Memo

WEIGHTS_FILE = "weights.tsv"
CHANGES_FILE = "changes.tsv"
SCORE_UNIT = WEIGHT_UNIT * FULL

# What the chords, the moves, the opening and the ending give each key.
Tally = tuple[Packed, Packed, Packed, Packed]


class Model:
    """From the texts of its two files. Without weights for `changes`, it finds none."""

    def __init__(self, weights: str, changes: str = "") -> None:
        self._tables = Weights(weights).tables
        self._notes = Memo(self._weigh_notes)
        self._changes = changes

    @cached_property
    def changes(self) -> Weights:
        return Weights(self._changes)

    def tally(self, evidence: Evidence) -> Tally:
        """The sum of `evidence.all_clues()`, without making them."""
        table, anywhere = self._tables[evidence.setting], self._tables[()]
        chords = self._notes[evidence.setting, evidence.notes]
        moves = opening = ending = 0
        for sound, strength in evidence.chords.items():
            chords += table["chord", sound.shape] * strength << SEMITONE * sound.root
        for (start, end), strength in evidence.moves.items():
            moves += anywhere[move_pattern(start, end)] * strength << SEMITONE * start.root
        for pattern, pitch in evidence.opening:
            opening += table[pattern] << SEMITONE * pitch
        for pattern, pitch in evidence.ending:
            ending += table[pattern] << SEMITONE * pitch
        return wrapped(chords), wrapped(moves), wrapped(opening) * EDGE, wrapped(ending) * EDGE

    def _weigh_notes(self, heard: tuple[Setting, int]) -> Packed:
        setting, notes = heard
        weights = self._tables[setting][NOTE]
        return wrapped(sum([weights << SEMITONE * pitch for pitch in pitches_in(notes)])) * FULL

    def weigh_move(self, start: Sound, end: Sound) -> Packed:
        return transpose(self._tables[()][move_pattern(start, end)], start.root)


def read_data(name: str) -> str:
    """A data file of this package. importlib.resources would double the start-up time."""
    return (pkgutil.get_data(__package__, name) or b"").decode()


@cache
def shipped_model() -> Model:
    return Model(read_data(WEIGHTS_FILE), read_data(CHANGES_FILE))
