"""The log-linear model: a key's score is the sum of its weights for the clues."""

import pkgutil
from collections.abc import Mapping
from functools import cache, partial

from msgspec import Struct

from keyid.engines.own import lanes
from keyid.engines.own.evidence import (
    FULL,
    NOTE,
    Evidence,
    Feature,
    Pattern,
    Setting,
    Topic,
    depends_on_setting,
    features,
)
from keyid.memo import Memo

WEIGHTS_FILE = "weights.tsv"
ANY_SETTING = "any"
# Weights are hundredths of a natural logarithm.
WEIGHT_UNIT = 100
SCORE_UNIT = WEIGHT_UNIT * FULL
# The file's columns are the anchor's degrees in major, then in minor. These are their keys' lanes,
# for an anchor on C.
COLUMN_LANES = tuple(2 * (-degree % 12) + mode for mode in (0, 1) for degree in range(12))
_LANE_COLUMNS = tuple(map(COLUMN_LANES.index, range(lanes.COUNT)))


class Tally(Struct, frozen=True):
    """Each clue's packed votes and their totals, by topic, and the score in each lane."""

    votes: dict[Topic, list[int]]
    totals: list[int]
    scores: tuple[int, ...]


class Model:
    """Rows of weights are parsed when first needed, so loading one takes a millisecond."""

    def __init__(self, weights: str) -> None:
        rows = (line.split("\t", 2) for line in weights.splitlines() if not line.startswith("#"))
        self._rows = {(setting, feature): numbers for setting, feature, numbers in rows}
        self._general = Memo(partial(_weigh, self._weights_in(ANY_SETTING)))
        self.table = cache(self._new_table)

    def tally(self, evidence: Evidence) -> Tally:
        table = self.table(evidence.setting)
        votes: dict[Topic, list[int]] = {}
        for topic, clues in evidence.clues.items():
            cast = votes[topic] = []
            for pattern, pitch, strength in clues:
                cast.append(table[pattern][pitch] * strength)
        votes["chords"].append(sum(map(table[NOTE].__getitem__, evidence.notes)) * FULL)
        totals = list(map(sum, votes.values()))
        return Tally(votes, totals, lanes.unpack(sum(totals)))

    def _new_table(self, setting: Setting) -> Mapping[Pattern, list[int]]:
        """Each pattern's packed weights in a setting, by the pitch class on which it starts."""
        weights = self._weights_in(ANY_SETTING, *setting)

        def weigh(pattern: Pattern) -> list[int]:
            if depends_on_setting(pattern):
                return _weigh(weights, pattern)
            return self._general[pattern]

        return Memo(weigh)

    def _weights_in(self, *settings: str) -> Mapping[Feature, int]:
        """Each feature's packed weights, for a pattern that starts on C."""

        def add_up(feature: Feature) -> int:
            name, offset = feature
            rows = [self._rows.get((setting, name)) for setting in settings]
            return lanes.transpose(sum(map(_pack_row, filter(None, rows))), offset)

        return Memo(add_up)


def _weigh(weights: Mapping[Feature, int], pattern: Pattern) -> list[int]:
    return lanes.transpositions(sum(map(weights.__getitem__, features(pattern))))


@cache
def _pack_row(numbers: str) -> int:
    weights = list(map(int, numbers.split()))
    # Only differences between keys matter, so the row can be lifted clear of zero.
    least = min(weights)
    return lanes.pack([weights[column] - least for column in _LANE_COLUMNS])


def read_data(name: str) -> str:
    """A data file of this package. importlib.resources would double the start-up time."""
    return (pkgutil.get_data(__package__, name) or b"").decode()


@cache
def shipped_model() -> Model:
    return Model(read_data(WEIGHTS_FILE))
