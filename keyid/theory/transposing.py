"""Chords moved from one key to another, and their Nashville numbers."""

from keyid.theory.chord import Chord, Quality
from keyid.theory.key import Key, Mode, usual
from keyid.theory.note import SHARP, Note, accidentals

# How far from its tonic, in fifths, a root may be spelled. Sharps lead upwards, so C major has a
# use for G#m and A#dim, but its D# major can only be Eb.
_FLATTEST = -6
_SHARPEST: dict[Quality, int] = {"minor": 8, "diminished": 10}
_SHARPEST_OTHER = 6
# The same for a bass and its root: the augmented fifth of Caug/G#.
_SHARPEST_BASS = 8

# By their semitones.
INTERVALS = (
    "a unison", "a semitone", "a whole tone", "a minor third", "a major third", "a fourth",
    "a tritone", "a fifth", "a minor sixth", "a major sixth", "a minor seventh", "a major seventh",
)  # fmt: skip


def shortest_way(source: Key, target: Key) -> str:
    """How one tonic is reached from another: `up a whole tone`, or `down a minor third`."""
    rise = (target.tonic.pitch - source.tonic.pitch) % 12
    return f"up {INTERVALS[rise]}" if rise <= 6 else f"down {INTERVALS[12 - rise]}"


def moved_key(source: Key, tonic: Note, mode: Mode | None) -> Key:
    """The key that a song is moved to. A minor song stays minor, and takes C major as A minor."""
    key = Key(tonic, mode or source.mode)
    return usual(key if key.mode == source.mode else key.relative)


def transposed(chord: Chord, source: Key, target: Key) -> Chord:
    """The chord that stands on the target key's tonic as this one does on the source key's.

    It is spelled for the target key, bass and all, and never with a double sharp or flat.
    """
    moved = _spelled_in(source, chord).shifted(target.tonic.fifths - source.tonic.fifths)
    if abs(moved.root.sharps) > 1:
        moved = moved.shifted(_plain(moved.root).fifths - moved.root.fifths)
    return moved.on(moved.root, moved.bass and _plain(moved.bass))


def nashville(chord: Chord, key: Key) -> str:
    """The chord's Nashville number: `6m`, `1/3`, `b7`, or `5(7)` where two figures would meet.

    The tonic is 1 in either mode, and degrees are those of its major scale: C is `b3` in A minor.
    """
    chord = _spelled_in(key, chord)
    suffix = f"({chord.suffix})" if chord.suffix[:1].isdigit() else chord.suffix
    bass = f"/{_number(chord.bass, key)}" if chord.bass else ""
    return _number(chord.root, key) + suffix + bass


def _spelled_in(key: Key, chord: Chord) -> Chord:
    """The chord as the key would spell it: in F major, A#/D is Bb/D."""
    root = _spelled_from(key.tonic, chord.root, _SHARPEST.get(chord.quality, _SHARPEST_OTHER))
    if root.pitch in (scale := {note.pitch: note for note in key.scale}):
        root = scale[root.pitch]
    return chord.on(root, chord.bass and _spelled_from(root, chord.bass, _SHARPEST_BASS))


def _spelled_from(origin: Note, note: Note, sharpest: int) -> Note:
    """The note, or its enharmonic twin if nobody would write its interval above the origin."""
    interval = note.fifths - origin.fifths
    if _FLATTEST <= interval <= sharpest:
        return note
    return origin.shifted((interval + 5) % 12 - 5)


def _plain(note: Note) -> Note:
    """The note without a double sharp or flat: A for Bbb."""
    while abs(note.sharps) > 1:
        note = note.shifted(-12 if note.sharps > 0 else 12)
    return note


def _number(note: Note, key: Key) -> str:
    degree = _plain(Note(note.fifths - key.tonic.fifths))
    return accidentals(degree.sharps) + str(degree.fifths * 4 % SHARP + 1)
