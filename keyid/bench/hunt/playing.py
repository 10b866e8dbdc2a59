"""From a recipe to its chords."""

from functools import cache, lru_cache
from itertools import chain
from typing import NamedTuple

from keyid.bench.hunt import music
from keyid.bench.hunt.recipes import Recipe
from keyid.reading import parse_symbol
from keyid.reading.templates import fill
from keyid.theory import KEYS, MODES, Chord, Key, Note

# For each degree, its sizes in semitones and on the line of fifths. The first is the usual one.
_INTERVALS = {
    "second": {2: 2}, "third": {4: 4, 3: -3}, "fourth": {5: -1}, "fifth": {7: 1, 6: -6, 8: 8},
    "sixth": {9: 3}, "seventh": {10: -2, 11: 5},
}  # fmt: skip
_PEDALS = {"tonic": 0, "dominant": 1}
_TO_THE_TWIN = 12
_KEYS = {(key.mode, key.signature): key for key in KEYS}


class Played(NamedTuple):
    """`suffix` is as it is typed."""

    numeral: str
    chord: Chord
    suffix: str


def key_of(recipe: Recipe) -> Key:
    return _KEYS[recipe.mode, recipe.signature]


@cache
def chord_at(numeral: str, key: Key) -> Chord:
    return fill(f"{{{numeral}}}", key)[1][0]


def _family(numeral: str, triad: Chord) -> music.Family:
    if numeral.partition("/")[0] == "V":
        return "dominant"
    return "major" if not triad.has_minor_third else "diminished" if "°" in numeral else "minor"


@cache
def _with_suffix(numeral: str, key: Key, suffix: str, meant: str) -> Played:
    kind = parse_symbol(f"C{meant}")
    assert kind
    return Played(numeral, kind.on(chord_at(numeral, key).root), suffix)


def _played(numeral: str, recipe: Recipe) -> Played:
    chord = chord_at(numeral, key := key_of(recipe))
    if chord.seventh:
        return Played(numeral, chord, chord.suffix)
    family = _family(numeral, chord)
    suffix = getattr(recipe, family)
    return _with_suffix(numeral, key, suffix, music.KINDS[family][suffix])


def _bass(played: Played, recipe: Recipe) -> Note | None:
    root, tones = played.chord.root, played.chord.tones
    if recipe.bass in _PEDALS:
        pedal = key_of(recipe).tonic.shifted(_PEDALS[recipe.bass])
        return pedal if pedal.pitch != root.pitch else None
    if not recipe.bass:
        return None
    sizes = _INTERVALS[recipe.bass]
    notes = [root.shifted(fifths) for fifths in sizes.values()]
    own = (note for note, size in zip(notes, sizes, strict=True) if size in tones)
    # As in `C C/B Am Am/G`, a note that the chord lacks comes from the scale.
    return next(chain(own, filter(key_of(recipe).scale.__contains__, notes), notes))


def _adorned(played: Played, recipe: Recipe) -> list[Played]:
    suffixes = recipe.ornament.split("|")[played.chord.has_minor_third].split()
    *others, last = (
        played if it == "*" else _with_suffix(played.numeral, key_of(recipe), it, it)
        for it in suffixes
    )
    return [*others, last._replace(chord=last.chord.on(last.chord.root, _bass(last, recipe)))]


def _respelled(chords: list[Played]) -> list[Played]:
    """With `A#` for `Bb`, in the last chord that has a sharp or flat."""
    for at, played in reversed(list(enumerate(chords))):
        if abs(sharps := played.chord.root.sharps) == 1 and not played.chord.bass:
            twin = played._replace(chord=played.chord.shifted(-_TO_THE_TWIN * sharps))
            return [*chords[:at], twin, *chords[at + 1 :]]
    return chords


def numerals_of(recipe: Recipe) -> list[str]:
    """The progression once through, with what the recipe adds to it."""
    pickup, body, detour, ending = (
        (it or "|").split("|")[MODES.index(recipe.mode)].split()
        for it in (recipe.pickup, recipe.progression, recipe.detour, recipe.ending)
    )
    middle = max(1, (len(body) - 1) // 2)
    parts = [body[:middle], detour, body[middle:]] if detour else [body]
    numerals: list[str] = []
    # A part that starts where the last one ended does not repeat that chord.
    for part in (pickup, *parts, ending):
        numerals += part[part[:1] == numerals[-1:] :]
    return numerals


@lru_cache(maxsize=64)
def play(recipe: Recipe) -> list[Played]:
    plain = [_played(numeral, recipe) for numeral in numerals_of(recipe)]
    places = music.PLACES[recipe.place](len(plain))
    chords: list[Played] = []
    for place, played in enumerate(plain):
        chords += _adorned(played, recipe) if place in places else [played]
    vamp = [_played(numeral, recipe) for numeral in music.VAMP_CHORDS[recipe.mode]]
    chords = _respelled(chords) if recipe.is_respelled else chords
    return vamp * (recipe.vamp // 2) + chords * recipe.rounds
