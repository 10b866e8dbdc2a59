"""The fitted weights, and the one sum that scores the keys with them."""

import pkgutil
from collections.abc import Iterable, Sequence
from functools import cache, cached_property
from itertools import groupby
from zlib import crc32

from keyid.engines.own.scoring import lanes, packed
from keyid.engines.own.scoring.packed import Packed
from keyid.engines.own.scoring.sound import sound_of
from keyid.engines.own.scoring.terms import FULL, Pattern, Setting, Term, features
from keyid.memo import Memo
from keyid.theory import Chord

WEIGHTS_FILE = "weights.tsv"
CHANGES_FILE = "changes.tsv"
FINGERPRINTS_FILE = "fingerprints.txt"

ANY_SETTING = "any"
# Weights are hundredths of a natural logarithm, and a score is weights times strengths.
WEIGHT_UNIT = 100
SCORE_UNIT = WEIGHT_UNIT * FULL
# A file's columns are the degrees of a feature's note in major, then in minor. These are the lanes
# of the keys in which C has those degrees.
COLUMN_LANES = tuple(2 * (-degree % 12) + mode for mode in (0, 1) for degree in range(12))
_COLUMN_OF_LANE = [COLUMN_LANES.index(lane) for lane in range(lanes.COUNT)]
_MOST_TERMS_KEPT = 1 << 16


class Weights:
    """A file of weights. Rows are parsed when first needed, so loading takes a millisecond."""

    def __init__(self, text: str) -> None:
        rows = (line.split("\t", 2) for line in text.splitlines() if not line.startswith("#"))
        self._rows = {(setting, feature): numbers for setting, feature, numbers in rows}
        self._of_term = Memo(self._weigh_term, _MOST_TERMS_KEPT)
        self._of_pattern = Memo(self._weigh_pattern)
        self._of_feature = Memo(self._weigh_feature)

    def total(self, terms: Iterable[tuple[Term, int]]) -> Packed:
        """What some terms, each with its strength, give each key."""
        return sum([self._of_term[term] * strength for term, strength in terms])

    def _weigh_term(self, term: Term) -> Packed:
        pattern, pitch, setting = term
        return packed.transpose(self._of_pattern[pattern, setting], pitch)

    def _weigh_pattern(self, pattern_in_setting: tuple[Pattern, Setting]) -> Packed:
        """The weights of a pattern that starts on C."""
        pattern, setting = pattern_in_setting
        return sum(
            packed.transpose(self._of_feature[name, setting], offset)
            for name, offset in features(pattern)
        )

    def _weigh_feature(self, feature_in_setting: tuple[str, Setting]) -> Packed:
        """A feature's general row, plus its row for each part of the setting."""
        name, setting = feature_in_setting
        rows = [self._rows.get((part, name)) for part in (ANY_SETTING, *setting)]
        return sum(_pack_row(row) for row in rows if row)


@cache
def _pack_row(row: str) -> Packed:
    numbers = row.split()
    return packed.pack(int(numbers[column]) for column in _COLUMN_OF_LANE)


class Model:
    """The weights for keys and for changes of key, from the texts of their files."""

    def __init__(self, keys: str, changes: str = "") -> None:
        self.keys = Weights(keys)
        self._changes = changes

    @cached_property
    def changes(self) -> Weights:
        return Weights(self._changes)


@cache
def shipped_model() -> Model:
    return Model(_read_data(WEIGHTS_FILE), _read_data(CHANGES_FILE))


def fingerprint(chords: Sequence[Chord]) -> str:
    """Eight hex digits that transposing, respelling or repeating a chord does not change."""
    sounds = list(map(sound_of, chords))
    steps = (f"{(sound.root - sounds[0].root) % 12} {sound.shape}" for sound in sounds)
    text = ",".join(step for step, _ in groupby(steps))
    return f"{crc32(text.encode()):08x}"


def was_fitted_on(chords: Sequence[Chord]) -> bool:
    """Whether these chords, in any key, were among the examples that the weights were fitted on."""
    return fingerprint(chords) in _fingerprints()


@cache
def _fingerprints() -> frozenset[str]:
    lines = _read_data(FINGERPRINTS_FILE).splitlines()
    return frozenset(word for line in lines if not line.startswith("#") for word in line.split())


def _read_data(name: str) -> str:
    # importlib.resources would double the start-up time.
    return (pkgutil.get_data("keyid.engines.own", name) or b"").decode()
