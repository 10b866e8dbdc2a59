"""A file of weights, and what it gives each key for a pattern."""

from collections.abc import Mapping
from functools import cache, partial
from operator import itemgetter

from keyid.engines.own import lanes, packed
from keyid.engines.own.evidence import Feature, Pattern, Setting, features
from keyid.engines.own.packed import Packed
from keyid.memo import Memo

ANY_SETTING = "any"
# Weights are hundredths of a natural logarithm.
WEIGHT_UNIT = 100
# The file's columns are the anchor's degrees in major, then in minor. These are their keys' lanes,
# for an anchor on C.
COLUMN_LANES = tuple(2 * (-degree % 12) + mode for mode in (0, 1) for degree in range(12))
_in_lanes = itemgetter(*map(COLUMN_LANES.index, range(lanes.COUNT)))

# The weights of each pattern, if it starts on C.
Lookup = Mapping[Pattern, Packed]


class Weights:
    """Rows are parsed when first needed, so loading a file takes a millisecond."""

    def __init__(self, text: str) -> None:
        rows = (line.split("\t", 2) for line in text.splitlines() if not line.startswith("#"))
        self._rows = {(setting, feature): numbers for setting, feature, numbers in rows}
        self.tables = Memo(self._new_table)

    def _new_table(self, setting: Setting) -> Lookup:
        weights = cache(partial(self._weigh, (ANY_SETTING, *setting)))
        return Memo(lambda pattern: sum(map(weights, features(pattern))))

    def _weigh(self, settings: tuple[str, ...], feature: Feature) -> Packed:
        name, offset = feature
        total = 0
        for setting in settings:
            if numbers := self._rows.get((setting, name)):
                total += _pack_row(numbers)
        return packed.transpose(total, offset) if offset else total


@cache
def _pack_row(numbers: str) -> Packed:
    return packed.pack(map(int, _in_lanes(numbers.split())))
