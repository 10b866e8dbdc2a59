"""A question's chords, with everything about them that does not depend on the key."""

from collections.abc import Iterable
from functools import lru_cache

from msgspec import Struct

from keyid.engines.own import lanes
from keyid.engines.own.sound import Sound, sound_of
from keyid.engines.own.spelling import Spelling, home_signature, spell_keys
from keyid.memo import Memo
from keyid.theory import Chord, Note
from keyid.theory.key import plainest
from keyid.theory.numerals import is_diatonic

_KEYS = [plainest(*lanes.key_in(lane)) for lane in range(lanes.COUNT)]


class Progression(Struct, frozen=True):
    """Parallel columns, one entry for each chord.

    `roots` are in fifths. `homes` has a 1 in the lane of each key in which the chord is diatonic,
    and `notes` in the lane of the major key on each of its notes.
    """

    chords: tuple[Chord, ...]
    symbols: tuple[str, ...]
    root_names: tuple[str, ...]
    qualities: tuple[str, ...]
    sevenths: tuple[str | None, ...]
    basses: tuple[str | None, ...]
    sounds: tuple[Sound, ...]
    roots: tuple[int, ...]
    signatures: tuple[int, ...]
    homes: tuple[int, ...]
    notes: tuple[int, ...]

    @classmethod
    def of(cls, chords: Iterable[Chord]) -> "Progression":
        """Needs at least one chord."""
        return cls(*zip(*map(_ROWS.__getitem__, chords), strict=True))

    def part(self, start: int, stop: int) -> "Progression":
        return Progression.of(self.chords[start:stop])

    def spelling(self) -> Spelling:
        return spell_keys(self.roots, self.signatures)


def _row(chord: Chord) -> tuple[object, ...]:
    root, sound = chord.root, sound_of(chord)
    reading = str(root), chord.quality, chord.seventh, chord.bass and str(chord.bass)
    homes = lanes.transpose(_homes(chord.on(Note(0))), sound.root)
    notes = sum([lanes.one_in(2 * note) for note in sound.notes])
    return chord, str(chord), *reading, sound, root.fifths, home_signature(chord), homes, notes


_ROWS = Memo(_row)


@lru_cache(maxsize=1024)
def _homes(chord: Chord) -> int:
    return lanes.pack([is_diatonic(chord, key) for key in _KEYS])
