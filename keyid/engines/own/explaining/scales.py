"""The mode that a passage suggests on its tonic, and the scales to play over its chords."""

from collections.abc import Iterator, Sequence
from functools import lru_cache

from keyid.engines.answer import ChordScale, Scale
from keyid.theory import Note
from keyid.theory import degrees as deg
from keyid.theory.harmony import Function, Harmony, Sonority
from keyid.theory.key import usual
from keyid.theory.note import SHARP
from keyid.theory.roles import Passage
from keyid.theory.scales import scale_notes, scale_pitches

# One note of a pair must be in this many times as many chords as the other to set the mode.
_PREVAILS = 3
_MOSTLY = 0.8
# The notes of a secondary or passing chord say nothing of the mode.
_SETTLED = frozenset({"diatonic", "borrowed", "neapolitan", "blues"})
# The two degrees on which each scale differs from its neighbouring modes, and how they differ.
_OTHER_FORMS = {
    "major": {deg.FOURTH: SHARP, deg.SEVENTH: -SHARP},
    "minor": {deg.SECOND: -SHARP, deg.FLAT_6: SHARP},
}

# The scales to try for a chord: on the tonic of the key that it serves, and then on its root.
_OF_A_KEY = {
    "major": ("major",),
    "minor": ("minor", "harmonic minor", "melodic minor", "dorian"),
}
_ON_A_ROOT: dict[Sonority, tuple[str, ...]] = {
    "major": ("lydian", "major", "mixolydian"),
    "settled": ("lydian", "major"),
    "dominant": (
        "mixolydian", "lydian dominant", "mixolydian b13", "half-whole diminished",
        "phrygian dominant", "whole tone", "altered",
    ),
    "minor": ("dorian", "melodic minor", "minor", "harmonic minor"),
    "half-diminished": ("locrian",),
    "diminished": ("whole-half diminished",),
    "augmented": ("whole tone", "lydian augmented"),
    "suspended": ("mixolydian", "phrygian"),
    "power": (),
}  # fmt: skip


def mode_of(passage: Passage) -> Scale:
    """The scale that a passage suggests on its tonic, without the notes that it leaves open.

    A key that nobody writes gets its twin's scale, which has no double sharps.
    """
    name = _mode_name(passage)
    pitches = scale_pitches(deg.TONIC, name)
    heard: set[int] = set()
    for _, chord, function in passage.uses:
        if function.role in _SETTLED or chord.notes <= pitches:
            heard |= chord.notes
    open_degrees = [degree for degree in _OTHER_FORMS.get(name, ()) if degree not in heard]
    return spelled_scale(usual(passage.key).tonic, name, *open_degrees)


def _mode_name(passage: Passage) -> str:
    key = passage.key
    if key.mode == "major" and passage.is_diatonic:
        return "major"
    counts = [0] * 12
    settled = []
    for (_, chord, function), times in passage.uses.items():
        if function.role in _SETTLED:
            settled.append(chord)
            # The fifth of a power chord only thickens its root.
            for note in (chord.root,) if chord.kind == "power" else chord.notes:
                counts[note] += times
    if counts[deg.SHARP_4] and _is_a_blues_riff(passage.harmonies):
        return "blues"
    if key.mode == "minor":
        return _minor_mode(counts)
    is_blues = counts[deg.FLAT_7] + counts[deg.FLAT_3] and _is_blues(counts, passage.harmonies)
    return "blues" if is_blues else _major_mode(counts, settled)


def _prevails(counts: Sequence[int], degree: int, over: int) -> bool:
    return counts[degree] > _PREVAILS * counts[over]


def _major_mode(counts: Sequence[int], chords: Sequence[Harmony]) -> str:
    is_flamenco = not (counts[deg.SHARP_4] or counts[deg.SIXTH] or counts[deg.SEVENTH])
    if _prevails(counts, deg.FLAT_2, deg.SECOND) and is_flamenco:
        return "spanish phrygian" if counts[deg.FLAT_3] else "phrygian dominant"
    if _prevails(counts, deg.FLAT_7, deg.SEVENTH) and counts[deg.FLAT_7] > 2 * max(
        counts[deg.FLAT_3], counts[deg.FLAT_6]
    ):
        return "mixolydian"
    # With a V chord to go to, the raised fourth is only its leading tone.
    if _prevails(counts, deg.SHARP_4, deg.FOURTH) and not counts[deg.FLAT_3]:
        return "major" if any(chord.root == deg.FIFTH for chord in chords) else "lydian"
    return "major"


def _is_blues(counts: Sequence[int], chords: Sequence[Harmony]) -> bool:
    """Whether I and IV are dominant sevenths, or I alone is one against a flat third."""
    on_one = [chord.kind == "dominant" for chord in chords if chord.root == deg.TONIC]
    if not any(on_one) or any(it.root == deg.TONIC and deg.SEVENTH in it.core for it in chords):
        return False
    on_four = [chord.kind == "dominant" for chord in chords if chord.root == deg.FOURTH]
    if not any(on_four) or 2 * sum(on_four) < len(on_four):
        return all(on_one) and counts[deg.FLAT_3] > 0
    # Among many other chords, a rare I7 and IV7 are only touches of colour.
    primary = sum(chord.root in (deg.TONIC, deg.FOURTH, deg.FIFTH) for chord in chords)
    return 2 * sum(on_one) > len(on_one) or primary >= _MOSTLY * len(chords)


def _is_a_blues_riff(chords: Sequence[Harmony]) -> bool:
    blues = scale_pitches(deg.TONIC, "blues")
    return all(chord.kind == "power" and chord.root in blues for chord in chords)


def _minor_mode(counts: Sequence[int]) -> str:
    if _prevails(counts, deg.FLAT_2, deg.SECOND) and counts[deg.FLAT_2] > counts[deg.SEVENTH]:
        return "phrygian"
    raised_sixth = _prevails(counts, deg.SIXTH, deg.FLAT_6)
    if _prevails(counts, deg.SEVENTH, deg.FLAT_7):
        return "melodic minor" if raised_sixth else "harmonic minor"
    shuns_leading_tone = not counts[deg.SEVENTH] or counts[deg.FLAT_7] > counts[deg.SEVENTH]
    return "dorian" if raised_sixth and shuns_leading_tone else "minor"


@lru_cache(maxsize=1024)
def spelled_scale(tonic: Note, name: str, *open_degrees: int) -> Scale:
    """A scale with its title and notes. `open_degrees` are among its `_OTHER_FORMS`."""
    notes, undecided = [], []
    for note in scale_notes(tonic, name):
        if (degree := (note.pitch - tonic.pitch) % 12) in open_degrees:
            undecided.append((str(note), str(note.shifted(_OTHER_FORMS[name][degree]))))
        else:
            notes.append(str(note))
    title = "natural minor" if name == "minor" and not undecided else name
    return Scale(name, f"{tonic} {title}", tuple(notes), tuple(undecided))


def chord_scales(passage: Passage, mode: Scale, name: str) -> tuple[ChordScale, ...]:
    """The key's own scale, then one for each chord that leaves it, in that chord's first role."""
    own = scale_pitches(deg.TONIC, mode.name)
    held: dict[str, None] = {}
    leaving: dict[str, tuple[Note, str] | None] = {}
    for symbol, chord, function in passage.uses:
        if chord.notes <= own:
            held[symbol] = None
        elif symbol not in leaving:
            leaving[symbol] = _scale_over(chord, function, mode.name)
    at_home = ChordScale(mode.scale, mode.notes, tuple(held), name, mode.undecided)
    if not leaving:
        return (at_home,)
    others: dict[Scale, list[str]] = {}
    for symbol, on_c in leaving.items():
        if on_c:
            others.setdefault(_readable(*on_c, passage.key.tonic.fifths), []).append(symbol)
    return at_home, *[ChordScale(it.scale, it.notes, tuple(over)) for it, over in others.items()]


@lru_cache(maxsize=8192)
def _scale_over(chord: Harmony, function: Function, mode: str) -> tuple[Note, str] | None:
    for tonic, name in _candidates(chord, function, mode):
        if chord.notes <= scale_pitches(tonic.pitch, name):
            return tonic, name
    return None


def _candidates(chord: Harmony, function: Function, mode: str) -> Iterator[tuple[Note, str]]:
    """Tonics in the key on C, with the names of scales; the most fitting first."""
    root = chord.heard.root
    if (
        mode == "blues"
        and chord.kind != "power"
        and chord.root in (deg.TONIC, deg.FOURTH, deg.FIFTH)
    ):
        yield root, "mixolydian"
    if function.source:
        yield chord.key.tonic, function.source
    elif function.role in ("tritone substitute", "backdoor dominant", "augmented sixth"):
        yield root, "lydian dominant"
    elif function.role == "related ii" and function.target and chord.kind == "minor":
        yield (
            (function.target.tonic, "major")
            if function.target.mode == "major"
            else (root, "dorian")
        )
    elif function.target and _is_in_a_chain(function):
        yield root, "mixolydian"
    elif served := function.target or (chord.key if function.role == "diatonic" else None):
        yield from [(served.tonic, name) for name in _OF_A_KEY[served.mode]]
    yield from [(root, name) for name in _ON_A_ROOT[chord.kind]]


def _is_in_a_chain(function: Function) -> bool:
    """Whether it is the dominant of a dominant, which is in a major key whatever its root."""
    goal = None if function.nuance else function.partner
    if function.role != "secondary dominant" or not (goal and function.target):
        return False
    return goal.kind == "dominant" or (goal.kind == "major" and function.target.mode == "minor")


@lru_cache(maxsize=4096)
def _readable(on_c: Note, name: str, fifths: int) -> Scale:
    """A scale, transposed; on its tonic's twin if that saves several double sharps or flats."""

    def doubles(note: Note) -> int:
        return sum(abs(it.sharps) > 1 for it in scale_notes(note, name))

    tonic = on_c.shifted(fifths)
    if doubles(tonic) >= 2:
        tonic = min([tonic, tonic.shifted(-12), tonic.shifted(12)], key=doubles)
    return spelled_scale(tonic, name)
