"""A chord as it stands in a key, and what it can be doing there.

All of it is transposed to the key on C, so that what is worked out once serves all twelve tonics.
A pitch class is then a degree of the key: 7 is the dominant.
"""

from collections.abc import Iterable, Mapping
from functools import lru_cache
from typing import Literal

from msgspec import Struct

from keyid.memo import Memo
from keyid.theory.chord import Chord
from keyid.theory.degrees import FIFTH, FLAT_7, FOURTH, SECOND, SEVENTH, SIXTH, TONIC
from keyid.theory.key import MODES, Key, Mode
from keyid.theory.note import Note
from keyid.theory.numerals import core_tones, is_diatonic, numeral
from keyid.theory.scales import first_holding

Role = Literal[
    "diatonic", "secondary dominant", "secondary leading tone", "related ii", "tritone substitute",
    "backdoor dominant", "tonicised", "borrowed", "neapolitan", "augmented sixth", "passing",
    "blues", "chromatic mediant", "other",
]  # fmt: skip
# Special cases of a role, which a teacher would put in other words.
Nuance = Literal[
    "altered", "deceptive", "unresolved", "over its bass", "picardy", "german", "inner line",
    "bass line", "common tone", "blue fifth", "extended", "neighbour", "visiting",
]  # fmt: skip
# `major` is a triad that could be a dominant, and `settled` has a sixth or a major seventh.
Sonority = Literal[
    "major", "settled", "dominant", "minor", "half-diminished", "diminished", "augmented",
    "suspended", "power",
]  # fmt: skip


class Function(Struct, frozen=True, cache_hash=True, gc=False):
    """What a chord does where it stands.

    `partner` is the chord that it leads to, or that tonicises it. `target` is the key that it
    points to, and `source` the scale on the tonic from which it is borrowed.
    """

    role: Role
    numeral: str
    nuance: Nuance | None = None
    partner: "Harmony | None" = None
    target: Key | None = None
    source: str | None = None


class Harmony:
    """`heard` is the chord as written, except that F/G is G9sus4. `root` and `kind` follow it."""

    def __init__(self, chord: Chord, mode: Mode) -> None:
        self.chord = chord
        self.key = key = _ON_C[mode]
        written = chord.root.pitch
        self.bass = chord.bass.pitch if chord.bass else written
        self.is_over_its_bass = _is_over_its_bass(chord, (self.bass - written) % 12)
        self.heard = _suspended(chord) if self.is_over_its_bass else chord
        self.root = self.heard.root.pitch
        self.kind = _kind(self.heard)
        self.notes = _pitches(written, chord.tones | {(self.bass - written) % 12})
        self.core = _pitches(written, frozenset(_core(chord)))
        self.has_foreign_bass = self.bass not in self.core
        self.is_major = self.kind in ("major", "settled")
        self.is_six_four = (self.root, self.bass) == (TONIC, FIFTH) and self.kind != "dominant"
        self.numeral = numeral(chord, key)
        # In minor, the leading tone would only pass for the flat fifth of ivø7.
        is_misspelt = (self.root, self.kind) == (FOURTH, "half-diminished")
        self.is_diatonic_above = (
            _is_home(self.core, mode) and is_diatonic(chord, key) and not is_misspelt
        )
        self.is_diatonic = self.is_diatonic_above and _is_home(frozenset({self.bass}), mode)
        # A diatonic chord's ninth or sixth may still be foreign, and a pure chord has none such.
        self.is_pure = self.is_diatonic and _is_home(self.notes, mode)
        self.is_raised_dominant = (
            mode == "minor" and SEVENTH in self.core and self.root in (FIFTH, SEVENTH)
        )
        self.could_be_five = self.kind in ("major", "dominant")
        self.is_five = self.could_be_five and self.root == FIFTH
        # The key of which this chord could be the tonic, and whether that is the key that it is in.
        self.own_key = None
        if self.is_major or self.kind == "minor":
            self.own_key = Key(chord.root, "major" if self.is_major else "minor")
        self.is_tonic = self.root == TONIC and bool(self.own_key and self.own_key.mode == mode)
        # Its function where its neighbours have nothing to add.
        self.plain = Function("diatonic" if self.is_diatonic else "other", self.numeral)
        if self.is_over_its_bass and self.root == FIFTH:
            self.plain = Function("diatonic", numeral(self.heard, key), "over its bass")
        # Whether the chord is diatonic whatever its neighbours are.
        may_serve = self.kind == "suspended" or (self.root, self.kind) in _SERVING
        self.is_always_plain = self.is_diatonic and not may_serve
        # The root of the V with which this chord would make a ii–V.
        self.its_five = (self.root + FOURTH) % 12 if _could_be_ii(chord, self.kind) else None

    def rise_to(self, other: "Harmony | None") -> int | None:
        """In semitones, from root to root."""
        return (other.root - self.root) % 12 if other else None


_ON_C = {mode: Key(Note(0), mode) for mode in MODES}
_SERVING = (SEVENTH, "half-diminished"), (FLAT_7, "dominant")
_HOME_SCALES = {"major": ("major",), "minor": ("minor", "harmonic minor")}


_harmony_on_c = lru_cache(maxsize=8192)(Harmony)


def _harmonies(key: Key) -> Mapping[Chord, Harmony]:
    return Memo(lambda chord: _harmony_on_c(chord.shifted(-key.tonic.fifths), key.mode), 1024)


harmony_in = Memo(_harmonies, 128)


def harmonies_in(key: Key, chords: Iterable[Chord]) -> list[Harmony]:
    harmony = harmony_in[key]
    return [harmony[chord] for chord in chords]


@lru_cache(maxsize=4096)
def _pitches(root: int, tones: frozenset[int]) -> frozenset[int]:
    return frozenset([(root + tone) % 12 for tone in tones])


@lru_cache(maxsize=4096)
def _is_home(notes: frozenset[int], mode: Mode) -> bool:
    return first_holding(notes, TONIC, _HOME_SCALES[mode]) is not None


def _core(chord: Chord) -> list[int]:
    """The root, fifth and seventh, with the third or the note that is suspended in its place."""
    tones = list(core_tones(chord).values())
    if chord.quality == "suspended":
        tones.append(FOURTH if FOURTH in chord.tones else SECOND)
    return tones


def _is_over_its_bass(chord: Chord, bass: int) -> bool:
    """As F/G and Dm7/G are."""
    if chord.quality == "major":
        return bass == SECOND and chord.seventh != "minor"
    return bass == FOURTH and (chord.quality, chord.seventh) == ("minor", "minor")


def _suspended(chord: Chord) -> Chord:
    """On the bass of a chord that is over its bass."""
    assert chord.bass
    if chord.seventh == "major":
        return Chord(chord.bass, "13sus4", "suspended", "minor", frozenset({0, 2, 5, 7, 9, 10}))
    return Chord(chord.bass, "9sus4", "suspended", "minor", frozenset({0, 2, 5, 7, 10}))


def _kind(chord: Chord) -> Sonority:
    match chord.quality, chord.seventh:
        case (("major" | "augmented"), "minor"):
            return "dominant"
        case "major", seventh:
            return "settled" if seventh or SIXTH in chord.tones else "major"
        case "diminished", "minor":
            return "half-diminished"
    return chord.quality


def _could_be_ii(chord: Chord, kind: Sonority) -> bool:
    if kind == "minor":
        return chord.seventh == "minor" or not (chord.seventh or SIXTH in chord.tones)
    return kind == "half-diminished" or (kind == "diminished" and not chord.seventh)


class Surroundings(Struct, frozen=True, gc=False):
    """The chords around one, which are None beyond either end.

    `before` and `after` are the nearest different chords. The others skip chords on the same root
    as their neighbour: `earlier`, `previous`, this one, `goal`, `beyond`. `in_blues` means that the
    piece's tonic chord is a dominant seventh as a rule.
    """

    earlier: Harmony | None
    previous: Harmony | None
    before: Harmony | None
    after: Harmony | None
    goal: Harmony | None
    beyond: Harmony | None
    goal_function: Function | None
    in_blues: bool
