"""A recipe is one option of each factor. Written out, it is a question whose answer is known."""

import re
from collections.abc import Iterator, Mapping, Sequence
from functools import cache
from itertools import cycle, islice
from typing import Any, NamedTuple

from keyid.bench.diagnosis.blame import plausible_keys
from keyid.bench.diagnosis.drafts import Around, Draft, TypedChord
from keyid.bench.hunt import music, text
from keyid.engines import Traits
from keyid.reading import KeyName, parse_symbol
from keyid.reading.notes import SOLFEGE
from keyid.reading.numerals import parse_numeral
from keyid.theory import MODES, Chord, Key, Note

Recipe = Mapping[str, Any]


class Factor(NamedTuple):
    """`options[0]` is the plain one. A random recipe takes another with this `chance`."""

    options: Sequence[Any]
    chance: float


# A factor comes seldom if it crowds the others out, or makes a question slow to answer.
_ALWAYS, _OFTEN, _SELDOM = 1.0, 0.4, 0.1

_MUSIC = {
    "key": Factor(music.KEYS_BY_SIGNS, _ALWAYS),
    "progression": Factor(music.CLEAR_PROGRESSIONS + music.OPEN_PROGRESSIONS, _ALWAYS),
    **{family: Factor(table.split(), _OFTEN) for family, table in music.SUFFIXES.items()},
    "habit": Factor(music.HABITS, _SELDOM),
    "place": Factor(list(music.PLACES), _ALWAYS),
    "bass": Factor(music.BASSES, _OFTEN),
    "ornament": Factor(music.ORNAMENTS, _SELDOM),
    "vamp": Factor(music.VAMP_LENGTHS, _SELDOM),
}
_DECORATIONS = [(where, it) for where, table in text.DECORATIONS.items() for it in table]
FACTORS = _MUSIC | {
    "notation": Factor(text.NOTATIONS, _OFTEN),
    "separator": Factor(text.SEPARATORS, _OFTEN),
    "decoration": Factor([("", ""), *_DECORATIONS], _OFTEN),
    "frame": Factor(text.FRAMES, _OFTEN),
    "opening": Factor(text.OPENINGS, _OFTEN),
    "closing": Factor(text.CLOSINGS, _OFTEN),
    "story": Factor(text.STORY_LENGTHS, _SELDOM),
}
PLAIN: Recipe = {name: factor.options[0] for name, factor in FACTORS.items()}

_AROUND = ("separator", "decoration", "frame")
_REMARKS = ("opening", "closing", "story")
# Signs within a chord, and what could be taken for each of them between chords.
_LOOKALIKES = {"-": "[-–—>]", "+": r"\+", "/": "/", "(": r"\("}
_TONICS = ("I", "i")


def factors_for(traits: Traits) -> dict[str, Factor]:
    """An engine that takes chords gets plain symbols, and never sees how they were typed."""
    if traits.takes == "question":
        return FACTORS
    plainly_spelled = {
        family: Factor([it for it in table.split() if it == "=" or "=" not in it], _OFTEN)
        for family, table in music.SUFFIXES.items()
    }
    return _MUSIC | plainly_spelled


class _Played(NamedTuple):
    """A chord of the progression, with its suffix as it is typed."""

    numeral: str
    chord: Chord
    suffix: str
    is_at_the_place: bool = False


@cache
def _chord_at(numeral: str, key: Key) -> Chord:
    chord = parse_numeral(numeral, key)
    assert chord, numeral
    return chord


def _with_suffix(played: _Played, entry: str) -> _Played:
    """`entry` is one of `music.SUFFIXES`."""
    typed, is_respelled, plainest = entry.partition("=")
    kind = parse_symbol(f"C{plainest if is_respelled else typed}")
    assert kind, entry
    return played._replace(chord=kind.on(played.chord.root), suffix=typed)


def _coloured(numeral: str, recipe: Recipe) -> _Played:
    """The chord on a numeral, with the recipe's suffix for its family."""
    chord = _chord_at(numeral, recipe["key"])
    played = _Played(numeral, chord, chord.suffix)
    if chord.seventh:
        return played
    family = "dominant" if numeral.partition("/")[0] == "V" else chord.quality
    habit = dict(zip(music.SUFFIXES, recipe["habit"].split(), strict=False))
    return _with_suffix(played, habit[family] if habit else recipe[family])


def _bass(chord: Chord, recipe: Recipe) -> Note | None:
    """The chord's own note on that step if it has one, or else the key's, as in `C C/B Am`."""
    key: Key = recipe["key"]
    if recipe["bass"] not in music.STEPS:
        return key.tonic if recipe["bass"] and key.tonic != chord.root else None
    natural = Key(chord.root, "major").scale[music.STEPS[recipe["bass"]]]
    notes = natural, natural.shifted(-7)
    return next((it for scale in (chord.notes, key.scale) for it in notes if it in scale), None)


def _adorned(played: _Played, recipe: Recipe) -> list[_Played]:
    """The chords of the ornament, the last of them over the bass."""
    suffixes = recipe["ornament"].split("|")[played.chord.has_minor_third].split()
    *others, last = (played if it == "*" else _with_suffix(played, it) for it in suffixes)
    over_its_bass = last.chord.on(last.chord.root, _bass(last.chord, recipe))
    return [*others, last._replace(chord=over_its_bass, is_at_the_place=True)]


def _play(recipe: Recipe) -> list[_Played]:
    mode = recipe["key"].mode
    numerals = recipe["progression"].split("|")[MODES.index(mode)].split()
    places = range(len(numerals))[music.PLACES[recipe["place"]]]
    chords = [_coloured(numeral, recipe) for numeral in music.VAMP[mode] * recipe["vamp"]]
    for place, numeral in enumerate(numerals):
        played = _coloured(numeral, recipe)
        chords += _adorned(played, recipe) if place in places else [played]
    return chords


def _keeps_its_role(played: _Played, key: Key) -> bool:
    """Whether it has its triad, adds only notes of the key, and is not over a foreign bass.

    The dominant may be suspended or altered, as long as it does not turn minor.
    """
    chord, plain = played.chord, _chord_at(played.numeral, key)
    bass = ((chord.bass or chord.root).pitch - chord.root.pitch) % 12
    if bass not in plain.tones or (bass and chord.tones != plain.tones):
        return False  # `Am7/C` has the notes and the bass of `C6`.
    if played.numeral == "V":
        return not chord.has_minor_third
    scale = {(note.pitch - chord.root.pitch) % 12 for note in key.scale}
    return plain.tones <= chord.tones <= plain.tones | scale


def _is_in_no_doubt(recipe: Recipe, chords: list[_Played]) -> bool:
    """Whether a key may be expected. Any but a plain progression must start and end at home."""
    key = recipe["key"]
    # With a capo, some would name the key of the shapes and some the key that sounds.
    has_capo = "capo" in (recipe["opening"] + recipe["closing"]).lower()
    if has_capo or recipe["progression"] in music.OPEN_PROGRESSIONS:
        return False
    is_plain = all(it.chord == _chord_at(it.numeral, key) for it in chords)
    if is_plain and not recipe["vamp"] and recipe["ornament"] == PLAIN["ornament"]:
        return True
    numerals = [it.numeral for it in chords]
    is_framed = numerals[0] in _TONICS and numerals[-1] in (*_TONICS, "V")
    has_dominant = "V" in numerals and "III" not in numerals
    if not (is_framed and has_dominant and all(_keeps_its_role(it, key) for it in set(chords))):
        return False
    # Our engine need not agree, but if it sees two likely keys then so might a musician.
    return len(plausible_keys(tuple(str(it.chord) for it in chords))) == 1


def _note(note: Note, notation: str) -> str:
    sign = str(note)[1:]
    match notation:
        case "signs":
            return note.letter + sign.replace("#", "♯").replace("b", "♭")
        case "lowercase":
            return note.letter.lower() + sign
        case "solfege":
            return SOLFEGE[note.letter] + sign
        case "words" | "hyphenated words":
            joint = " " if notation == "words" else "-"
            return note.letter + sign.replace("#", f"{joint}sharp").replace("b", f"{joint}flat")
    return str(note)


def _typed(played: _Played, notation: str) -> str:
    chord = played.chord
    suffix = text.SUFFIX_WORDS[played.suffix] if "words" in notation else played.suffix
    bass = f"/{_note(chord.bass, notation)}" if chord.bass else ""
    return _note(chord.root, notation) + suffix + bass


def _around(pattern: str) -> Around:
    before, _, after = pattern.partition("{}")
    return before, after


def _symbols(recipe: Recipe, chords: list[_Played]) -> Iterator[TypedChord]:
    where, decoration = recipe["decoration"]
    for number, played in enumerate(chords, 1):
        symbol = TypedChord(played.chord, _typed(played, recipe["notation"]), recipe["separator"])
        is_last = number == len(chords)
        if where == "each" or (where == "some" and played.is_at_the_place):
            symbol = symbol._replace(decoration=_around(decoration))
        elif (where == "break" and played.is_at_the_place) or (where == "last" and is_last):
            symbol = symbol._replace(separator=decoration)
        yield symbol


def _can_be_spelled_out(recipe: Recipe, symbols: list[str]) -> bool:
    """Whether anybody would write these chords in words, solfège or small letters."""
    if recipe["notation"] == "lowercase":
        # Small letters may mean minor unless some have an `m`, and a bare `a` is a word.
        return any(it.endswith("m") for it in symbols) and "A" not in symbols
    return "words" not in recipe["notation"] or not any("/" in it for it in symbols)


def _clashes(recipe: Recipe, chords: list[_Played]) -> Iterator[str]:
    """The factors that must be plain, or the question could be read in two ways."""
    separator, frame = recipe["separator"], recipe["frame"]
    where, decoration = recipe["decoration"]
    symbols = [_typed(it, "letters") for it in chords]
    is_spelled_out = recipe["notation"] not in ("letters", "signs")
    if is_spelled_out:
        are_common = all(it.suffix in text.SUFFIX_WORDS for it in chords)
        if not (are_common and _can_be_spelled_out(recipe, symbols)):
            yield "notation"
        yield from ("vamp", "decoration", "frame", *_REMARKS)
    if separator not in text.USUAL_SEPARATORS and (is_spelled_out or decoration):
        yield "separator"
    for sign, lookalike in _LOOKALIKES.items():
        if sign in "".join(symbols):
            yield from (it for it in _AROUND if re.search(lookalike, str(recipe[it])))
    # Among words or lines, the chords need a question that stands apart from them.
    if re.search(r"[a-z]{2}|\n", separator + decoration):
        yield from ("vamp", *_REMARKS, *(() if frame == "{}" else ("frame",)))
    # In `the key of "C" Am F G`, the chord that is set apart may be the key.
    if where in ("some", "break") and frame != "{}":
        yield "frame"
    # A remark needs a sentence between itself and the chords.
    if frame.startswith("{}") or frame.endswith("{}"):
        yield from _REMARKS


def draft_for(recipe: Recipe) -> Draft | None:
    """The recipe's question, with any factor that clashes made plain.

    None if it has a double sharp or flat, which few people write.
    """
    chords = _play(recipe)
    notes = [note for it in chords for note in (it.chord.root, it.chord.bass) if note]
    if any(abs(note.sharps) > 1 for note in notes):
        return None
    for name in _clashes(recipe, chords):
        if recipe[name] != PLAIN[name]:
            return draft_for({**recipe, name: PLAIN[name]})
    where, decoration = recipe["decoration"]
    story = list(islice(cycle(text.STORY), abs(recipe["story"])))
    before = [recipe["opening"], *(f"{it} " for it in story if recipe["story"] > 0)]
    after = [*(f" {it}" for it in story if recipe["story"] < 0), recipe["closing"]]
    return Draft(
        tuple(_symbols(recipe, chords)),
        (KeyName.of(recipe["key"]),) if _is_in_no_doubt(recipe, chords) else (),
        _around(decoration if where == "list" else ""),
        _around(recipe["frame"]),
        tuple(filter(None, before)),
        tuple(filter(None, after)),
    )
