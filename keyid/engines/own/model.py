"""The log-linear model: a key's score is the sum of its weights for the clues."""

import pkgutil
from collections.abc import Callable
from functools import cache, lru_cache, partial
from typing import Any, NamedTuple

from keyid.engines.own import lanes
from keyid.engines.own.evidence import FULL, Clue, Evidence, Setting, Topic, features

WEIGHTS_FILE = "weights.tsv"
ANY_SETTING = "any"
# Weights are hundredths of a natural logarithm.
WEIGHT_UNIT = 100
SCORE_UNIT = WEIGHT_UNIT * FULL
# The file's columns are the anchor's degrees in major, then in minor. These are their keys' lanes,
# for an anchor on C.
COLUMN_LANES = tuple(2 * (-degree % 12) + mode for mode in (0, 1) for degree in range(12))
_LANE_COLUMNS = tuple(map(COLUMN_LANES.index, range(lanes.COUNT)))


class Tally(NamedTuple):
    """Each clue's packed votes, by topic, and the score that they add up to in each lane."""

    clues: dict[Topic, list[Clue]]
    votes: dict[Topic, list[int]]
    scores: tuple[int, ...]


class Model:
    """Rows of weights are parsed when first needed, so loading one takes a millisecond."""

    def __init__(self, weights: str) -> None:
        rows = (line.split("\t", 2) for line in weights.splitlines() if not line.startswith("#"))
        self._rows = {(setting, feature): numbers for setting, feature, numbers in rows}
        self.weigher = cache(self._new_weigher)

    def tally(self, evidence: Evidence) -> Tally:
        weigh = self.weigher(evidence.setting)
        votes = {
            topic: [weigh(kind, about) * strength for kind, about, strength in clues]
            for topic, clues in evidence.clues.items()
        }
        return Tally(evidence.clues, votes, lanes.unpack(sum(map(sum, votes.values()))))

    def _new_weigher(self, setting: Setting) -> Callable[[str, Any], int]:
        """A function from a clue's kind and subject to its packed weights."""
        row = lru_cache(maxsize=4096)(partial(self._row, setting))

        @lru_cache(maxsize=8192)
        def weigh(kind: str, about: Any) -> int:
            return sum([lanes.transpose(row(name), at) for name, at in features(kind, about)])

        return weigh

    def _row(self, setting: Setting, feature: str) -> int:
        """A feature's packed weights when anchored on C: the general ones plus the setting's."""
        found = [self._rows.get((name, feature)) for name in (ANY_SETTING, *setting)]
        return sum([_pack_row(numbers) for numbers in found if numbers])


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
