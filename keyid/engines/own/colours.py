"""Says what the chords from outside a key are doing there."""

from collections.abc import Sequence
from functools import lru_cache

from keyid.engines.answer import Scale
from keyid.engines.own.progression import Progression
from keyid.engines.own.reasons import listed
from keyid.theory import Chord, Key, Note
from keyid.theory.numerals import Numeral, Role, core_tones

# What to say of one chord, and of several.
Phrase = tuple[str, str]

_PHRASES: dict[Role, Phrase] = {
    "secondary dominant": ("is a secondary dominant", "are secondary dominants"),
    "secondary leading tone": ("is a leading-tone chord", "are leading-tone chords"),
    "tritone substitute": ("is a tritone substitute", "are tritone substitutes"),
    "neapolitan": ("is the Neapolitan chord", "are Neapolitan chords"),
    "chromatic": ("lies outside the key", "lie outside the key"),
}
_BLUES = "is a blues seventh", "are blues sevenths"
_PICARDY = "is a Picardy third, a major ending in a minor key", ""


def colours(
    progression: Progression, numerals: Sequence[Numeral], key: Key, scale: Scale
) -> list[str]:
    """One sentence for each role that the chords from outside the key play."""
    groups: dict[Phrase, dict[str, None]] = {}
    # A minor key counts its major V as diatonic, but the scale to play may lack that chord's third.
    lacks_leading_tone = scale.name in ("minor", "dorian", "phrygian")
    leading_tone = (key.tonic.pitch - 1) % 12 if lacks_leading_tone else None
    for index, (text, role) in enumerate(numerals):
        if role != "diatonic" or leading_tone in progression.sounds[index].notes:
            is_last = index == len(numerals) - 1
            if phrase := _phrase(progression.chords[index], role, is_last, key, scale):
                groups.setdefault(phrase, {})[f"{progression.symbols[index]} ({text})"] = None
    return [f"{listed(list(chords))} {says[len(chords) > 1]}." for says, chords in groups.items()]


@lru_cache(maxsize=4096)
def _phrase(chord: Chord, role: Role, is_last: bool, key: Key, scale: Scale) -> Phrase | None:
    if role == "diatonic":
        return None if _fits(chord, scale) else _borrowed_from(f"{key.tonic} harmonic minor")
    if role not in ("borrowed", "neapolitan", "chromatic"):
        return _PHRASES[role]
    degree = (chord.root.pitch - key.tonic.pitch) % 12
    is_major = chord.quality == "major"
    if scale.name == "blues" and degree in (0, 5) and is_major and chord.seventh == "minor":
        return _BLUES
    if is_last and degree == 0 and key.mode == "minor" and is_major and chord.seventh != "minor":
        return _PICARDY
    if _fits(chord, scale):
        return _borrowed_from(scale.scale)
    if role == "borrowed":
        return _borrowed_from(f"{key.tonic} {'minor' if key.mode == 'major' else 'major'}")
    return _PHRASES[role]


def _fits(chord: Chord, scale: Scale) -> bool:
    root = chord.root.pitch
    return _pitches(scale).issuperset([(root + tone) % 12 for tone in core_tones(chord).values()])


@lru_cache(maxsize=1024)
def _pitches(scale: Scale) -> frozenset[int]:
    return frozenset(Note.named(name).pitch for name in scale.notes)


def _borrowed_from(source: str) -> Phrase:
    return f"is borrowed from {source}", f"are borrowed from {source}"
