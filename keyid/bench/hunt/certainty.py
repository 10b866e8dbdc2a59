"""Whether a recipe's chords leave its key in no doubt. Where they do not, no key is expected."""

from functools import cache
from itertools import pairwise

from keyid.bench.hunt.music import DIATONIC, KINDS, MANY_PLACES, OPEN_PROGRESSIONS, PROGRESSIONS
from keyid.bench.hunt.playing import Played, chord_at, key_of, numerals_of
from keyid.bench.hunt.recipes import ADDITIONS, PLAIN, Recipe
from keyid.theory import Chord, Key

_TONICS = ("I", "i")
_SUBDOMINANTS = {"IV", "ii", "iv", "ii°"}
# At the start, these are the likeliest to pass for the tonic.
_RIVALS = ("V", "v", "III", "VII")
_LONGEST_COMPOSED = 14


def _pitches(chord: Chord) -> set[int]:
    bass = chord.bass or chord.root
    return {bass.pitch, *((chord.root.pitch + tone) % 12 for tone in chord.tones)}


@cache
def _blurs(played: Played, key: Key) -> bool:
    """Whether its triad is altered, it has a note outside the key, or it passes for another.

    `Am7/C` has the notes of `C6`, and `C6` those of `Am7`.
    """
    chord, triad = played.chord, chord_at(played.numeral, key)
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


def _is_added_to(recipe: Recipe) -> bool:
    return recipe != recipe.without(*ADDITIONS)


def is_firm(recipe: Recipe) -> bool:
    """Whether the progression leaves its key beyond doubt, if it is played plainly."""
    if recipe.progression in OPEN_PROGRESSIONS:
        return False
    if recipe.progression in PROGRESSIONS and not _is_added_to(recipe):
        return True
    numerals, diatonic = numerals_of(recipe), DIATONIC[recipe.mode]
    tonic, first, last = diatonic[0], numerals[0], numerals[-1]
    has_cadence = ("V", tonic) in pairwise(numerals) and not _SUBDOMINANTS.isdisjoint(numerals)
    # III is the tonic of the relative major, and these two lead to IV.
    to_fourth = {"bVII", "V/IV"} & {*numerals} and ("V/V" in numerals or numerals.count("IV") > 1)
    if not has_cadence or to_fourth or numerals.count("III") > 1 or numerals[_LONGEST_COMPOSED:]:
        return False
    stays_home = {*numerals} <= {*diatonic} and "III" not in numerals[1:]
    if first == tonic:
        return last in (tonic, "V") or stays_home
    is_settled = first not in _RIVALS or (tonic in numerals[1:3] and numerals[-2] == "V")
    return last == tonic and stays_home and is_settled


def _is_even(recipe: Recipe, chords: list[Played]) -> bool:
    """Whether no chord is played in a way that could make it pass for the tonic."""
    first, numerals = chords[0], {it.numeral for it in chords}
    is_adorned = recipe.ornament != PLAIN.ornament
    is_coloured = any(it.chord.suffix not in ("", "m", "dim", "7") for it in chords)
    # After a start away from home, the key rests on an even pace and firm chords.
    is_adrift = "V" not in numerals or first.numeral in _RIVALS or _is_added_to(recipe)
    is_loose = is_adorned or recipe.bass or recipe.rounds > 1 or (is_coloured and is_adrift)
    doubts = (
        first.numeral not in _TONICS and is_loose,
        first.chord.bass and recipe.place in MANY_PLACES,
        any(it.numeral == "V" and it.chord.has_minor_third for it in chords),
        is_adorned and ("III" in numerals or "V" not in numerals),
        (recipe.vamp or is_adorned) and is_coloured and KINDS.keys() & recipe.unusual,
    )
    return not any(doubts)


def _is_anchored(recipe: Recipe, chords: list[Played], key: Key) -> bool:
    """Blurred chords need a tonic at the start, a cadence, and no hint of another key."""
    first, last, numerals = chords[0], chords[-1], {it.numeral for it in chords}
    wanders = _is_added_to(recipe) and not numerals <= {*DIATONIC[recipe.mode]}
    if first.numeral not in _TONICS or len(numerals) < 3 or numerals & {"III", "bVII"} or wanders:
        return False
    is_framed = last.numeral in _TONICS and not (_blurs(first, key) or _blurs(last, key))
    if is_framed and not first.chord.bass and "V" in numerals:
        return True
    is_cadence = "V" in (last.numeral, chords[-2].numeral) and last.numeral in (*_TONICS, "V")
    return is_cadence and all(_is_mild(it, key) for it in set(chords))


def certain_key(recipe: Recipe, chords: list[Played]) -> Key | None:
    key = key_of(recipe)
    # With a capo, some would name the key of the shapes and some the key that sounds. Among sharps
    # and flats, a respelled chord leaves the key's own spelling open.
    has_capo = "capo" in (recipe.opening + recipe.closing).lower()
    is_open = has_capo or (recipe.is_respelled and key.tonic.sharps)
    if is_open or not is_firm(recipe) or not _is_even(recipe, chords):
        return None
    is_clear = not any(_blurs(it, key) for it in set(chords))
    return key if is_clear or _is_anchored(recipe, chords, key) else None
