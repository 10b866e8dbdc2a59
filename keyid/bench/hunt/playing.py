"""From a recipe to its chords, and to the key that they leave in no doubt."""

from functools import cache, lru_cache
from itertools import chain, pairwise
from typing import NamedTuple

from keyid.bench.hunt import music
from keyid.bench.hunt.recipes import ADDITIONS, PLAIN, Recipe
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
# At the start, these are the likeliest to pass for the tonic.
_RIVALS = ("V", "v", "III", "VII")
_SUBDOMINANTS = {"IV", "ii", "iv", "ii°"}
_TONICS = ("I", "i")
_KEYS = {(key.mode, key.signature): key for key in KEYS}


class Played(NamedTuple):
    """`suffix` is as it is typed."""

    numeral: str
    chord: Chord
    suffix: str


def key_of(recipe: Recipe) -> Key:
    return _KEYS[recipe.mode, recipe.signature]


@cache
def _chord_at(numeral: str, key: Key) -> Chord:
    return fill(f"{{{numeral}}}", key)[1][0]


def _family(numeral: str, triad: Chord) -> music.Family:
    if numeral.partition("/")[0] == "V":
        return "dominant"
    return "major" if not triad.has_minor_third else "diminished" if "°" in numeral else "minor"


@cache
def _with_suffix(numeral: str, key: Key, suffix: str, meant: str) -> Played:
    kind = parse_symbol(f"C{meant}")
    assert kind
    return Played(numeral, kind.on(_chord_at(numeral, key).root), suffix)


def _played(numeral: str, recipe: Recipe) -> Played:
    chord = _chord_at(numeral, key := key_of(recipe))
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
    numerals: list[str] = []
    for part in [pickup, body[:middle], detour, body[middle:], ending] * bool(detour) or [
        pickup,
        body,
        ending,
    ]:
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


def _pitches(chord: Chord) -> set[int]:
    bass = chord.bass or chord.root
    return {bass.pitch, *((chord.root.pitch + tone) % 12 for tone in chord.tones)}


@cache
def _blurs(played: Played, key: Key) -> bool:
    """Whether its triad is altered, it has a note outside the key, or it passes for another.

    `Am7/C` has the notes of `C6`, and `C6` those of `Am7`.
    """
    chord, triad = played.chord, _chord_at(played.numeral, key)
    if chord.suffix.lstrip("mb")[:1] == "6" or (chord.bass and len(_pitches(chord)) > 3):
        return True
    outside = _pitches(chord) - _pitches(triad) - {note.pitch for note in key.scale}
    return bool(outside) or not triad.tones <= chord.tones


def _is_mild(played: Played, key: Key) -> bool:
    """Whether it blurs only as a sixth, or as a suspended dominant."""
    chord = played.chord
    is_suspended = played.numeral == "V" and chord.suffix in ("sus4", "7sus4")
    is_mild = not chord.bass and (is_suspended or chord.suffix in ("6", "6/9"))
    return is_mild or not _blurs(played, key)


def is_firm(recipe: Recipe) -> bool:
    """Whether the progression leaves its key beyond doubt, if it is played plainly."""
    if recipe.progression in music.PROGRESSIONS and recipe == recipe.without(*ADDITIONS):
        return recipe.progression not in music.OPEN_PROGRESSIONS
    numerals, diatonic = numerals_of(recipe), music.DIATONIC[recipe.mode]
    tonic, first, last = diatonic[0], numerals[0], numerals[-1]
    if ("V", tonic) not in pairwise(numerals) or _SUBDOMINANTS.isdisjoint(numerals):
        return False
    if recipe.progression in music.OPEN_PROGRESSIONS or numerals.count("III") > 1:
        return False
    # These lead to IV, which must not outweigh the tonic.
    if ("V/V" in numerals or numerals.count("IV") > 1) and {"bVII", "V/IV"} & {*numerals}:
        return False
    if first == tonic:
        # The major III of a minor key is the tonic of its relative.
        return last in (tonic, "V") or ({*numerals} <= {*diatonic} and "III" not in numerals)
    if first in _RIVALS and (tonic not in numerals[1:3] or numerals[-2] != "V"):
        return False
    return last == tonic and {*numerals} <= {*diatonic} and "III" not in numerals[1:]


def certain_key(recipe: Recipe, chords: list[Played]) -> Key | None:
    """None wherever a musician might hear another key."""
    # With a capo, some would name the key of the shapes and some the key that sounds.
    has_capo = "capo" in (recipe.opening + recipe.closing).lower()
    if has_capo or not is_firm(recipe):
        return None
    key, numerals = key_of(recipe), {it.numeral for it in chords}
    first, last, is_adorned = chords[0], chords[-1], recipe.ornament != PLAIN.ornament
    # Among sharps and flats, a respelled chord leaves the key's own spelling open.
    if recipe.is_respelled and key.tonic.sharps:
        return None
    is_added_to = recipe != recipe.without(*ADDITIONS)
    is_coloured = any(it.chord.suffix not in ("", "m", "dim", "7") for it in chords)
    # After a start away from home, the key rests on an even pace and firm chords.
    is_uneven = is_adorned or recipe.bass or recipe.rounds > 1
    is_adrift = is_coloured and ("V" not in numerals or first.numeral in _RIVALS or is_added_to)
    if first.numeral not in _TONICS and (is_uneven or is_adrift):
        return None
    if first.chord.bass and recipe.place in music.MANY_PLACES:
        return None
    # A chord that is dwelt on may pass for the tonic, unless all are plain triads.
    if (recipe.vamp or is_adorned) and is_coloured and {*recipe.unusual} & {*music.KINDS}:
        return None
    if not any(_blurs(it, key) for it in set(chords)):
        return key
    # Blurred chords need a tonic at the start, a cadence, and no hint of another key.
    ends_firmly = last.numeral in _TONICS and not _blurs(last, key)
    if first.numeral not in _TONICS or len(numerals) < 3 or numerals & {"III", "bVII"}:
        return None
    if is_added_to and not numerals <= {*music.DIATONIC[recipe.mode]}:
        return None
    if ends_firmly and not _blurs(first, key) and not first.chord.bass and "V" in numerals:
        return key
    is_cadence = "V" in (last.numeral, chords[-2].numeral) and last.numeral in (*_TONICS, "V")
    return key if is_cadence and all(_is_mild(it, key) for it in set(chords)) else None
