"""A question's chords, with everything about them that does not depend on the key."""

from collections.abc import Iterable, Sequence
from functools import lru_cache

from msgspec import Struct

from keyid.engines.answer import Reading
from keyid.engines.own.scoring import lanes, packed
from keyid.engines.own.scoring.packed import Packed
from keyid.engines.own.scoring.sound import Sound, sound_of
from keyid.engines.own.scoring.spelling import Spelling, home_signature, spell_keys
from keyid.memo import Memo
from keyid.reading import Span
from keyid.theory import Chord, Note
from keyid.theory.key import plainest
from keyid.theory.numerals import is_diatonic

LONGEST_LOOP = 8
_KEYS = [plainest(*lanes.key_in(lane)) for lane in range(lanes.COUNT)]


class _Facts(Struct, frozen=True, gc=False):
    """What is worked out once for a chord. `homes` has a 1 for each key in which it is diatonic."""

    symbol: str
    root: str
    quality: str
    seventh: str | None
    bass: str | None
    sound: Sound
    signature: int
    homes: Packed


class Progression:
    """One or more chords. `symbols` and `sounds` have an entry for each."""

    def __init__(self, chords: Iterable[Chord]) -> None:
        self.chords = tuple(chords)
        self._facts = [_facts_of[chord] for chord in self.chords]
        self.symbols = [it.symbol for it in self._facts]
        self.sounds = [it.sound for it in self._facts]

    def part(self, start: int, stop: int) -> "Progression":
        return Progression(self.chords[start:stop])

    @property
    def repeats_itself(self) -> bool:
        """Whether it is the same few chords, written out twice or more."""
        sounds = self.sounds
        periods = range(2, min(len(sounds) // 2, LONGEST_LOOP) + 1)
        return any(
            sounds[period:] == sounds[:-period] for period in periods if len(sounds) % period == 0
        )

    def spelling(self) -> Spelling:
        roots = {chord.root.fifths for chord in self.chords}
        return spell_keys(roots, [each.signature for each in self._facts])

    def readings(self, spans: Sequence[Span]) -> tuple[Reading, ...]:
        return tuple(
            [
                Reading(spans[at], it.root, it.quality, it.seventh, it.bass)
                for at, it in enumerate(self._facts)
            ]
        )

    def most_held_elsewhere(self, lane: int) -> int:
        """Of the chords foreign to a key, the most that one other key holds."""
        foreign = [it.homes for it in self._facts if not packed.unpack(it.homes)[lane]]
        return max(packed.unpack(sum(foreign)))

    def matches(self) -> tuple[tuple[int, ...], int]:
        """How many of the distinct chords are diatonic in each lane, and how many there are."""
        homes = {it.symbol: it.homes for it in self._facts}
        return packed.unpack(sum(homes.values())), len(homes)


@Memo
def _facts_of(chord: Chord) -> _Facts:
    sound = sound_of(chord)
    return _Facts(
        symbol=str(chord),
        root=str(chord.root),
        quality=chord.quality,
        seventh=chord.seventh,
        bass=str(chord.bass) if chord.bass else None,
        sound=sound,
        signature=home_signature(chord),
        homes=packed.transpose(_homes(chord.on(Note(0))), sound.root),
    )


@lru_cache(maxsize=1024)
def _homes(chord: Chord) -> Packed:
    return packed.pack([is_diatonic(chord, key) for key in _KEYS])
