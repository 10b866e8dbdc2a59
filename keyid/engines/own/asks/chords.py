"""The asks about a key's chords: which they are, which some numbers mean, and if one belongs."""

import re
from collections.abc import Sequence

from keyid.engines.answer import Answer
from keyid.engines.own.asks.question import Question, listed
from keyid.engines.own.asks.wordings import (
    Match,
    key_in,
    name_in,
    scale_in,
)
from keyid.reading import parse_symbol
from keyid.reading.numerals import parse_numeral
from keyid.theory import Chord, Key, Note
from keyid.theory import degrees as deg
from keyid.theory.harmony import harmony_in
from keyid.theory.note import SHARP, count_sharps
from keyid.theory.numerals import ROMAN, numeral
from keyid.theory.scales import scale_notes, scale_pitches

_TITLES = {"dominant": "V", "dominante": "V", "subdominant": "4", "subdominante": "4"}
# By the semitones from the root to the third, the fifth and any seventh.
_SUFFIXES = {
    (4, 7): "", (3, 7): "m", (3, 6): "dim", (4, 8): "aug",
    (4, 7, 11): "maj7", (4, 7, 10): "7", (3, 7, 10): "m7", (3, 7, 11): "m(maj7)",
    (3, 6, 10): "m7b5", (3, 6, 9): "dim7", (4, 8, 11): "maj7#5",
}  # fmt: skip


def belongs(question: Question) -> Answer | None:
    """Whether a chord or a note is in a key."""
    if not (match := question.asks("belongs")):
        return None
    if not (named := [it.chord for it in question.chords_named(*match.span("some"))]):
        return None
    key, scale = _scale_named(match)
    are_notes = question.says("note word") and not question.says("chord word")
    if are_notes and all(str(chord) == str(chord.root) for chord in named):
        notes = scale_notes(key.tonic, scale)
        is_in = {chord.root.pitch for chord in named} <= {note.pitch for note in notes}
        text = f"the notes of {_title(key, scale)} are {listed(notes)}"
    else:
        verdicts = [_verdict(chord, key, scale) for chord in named]
        is_in = all(is_in for is_in, _ in verdicts)
        text = "; ".join(text for _, text in verdicts)
    word = "yes" if is_in else "no"
    return question.with_chart(key=None, ignored=()).reply(
        "belongs", f"{word.title()}: {text}.", [word]
    )


def _verdict(chord: Chord, key: Key, scale: str) -> tuple[bool, str]:
    """Whether a chord is in a scale, and why."""
    title, notes = _title(key, scale), scale_notes(key.tonic, scale)
    pitches = {note.pitch for note in notes}
    outside = [it for it in (*chord.notes, chord.bass) if it and it.pitch not in pitches]
    if not outside:
        return True, f"{chord} is the {numeral(chord, key)} chord of {title}"
    if scale == "minor" and len(set(outside)) == 1 and harmony_in[key][chord].is_raised_dominant:
        return (
            True,
            f"{chord} is {numeral(chord, key)} in {key}, whose seventh rises to {outside[0]}",
        )
    text = f"the chord {chord} needs the note {outside[0]}"
    own = next((note for note in notes if note.letter == outside[0].letter), None)
    text += f", where {title} has {own}" if own else f", which {title} lacks"
    for triad in _stacked(key.tonic, scale, 3):
        if triad.root.pitch == chord.root.pitch:
            text += f"; the key's chord on the note {triad.root} is {triad}"
    return False, text


def chords(question: Question) -> Answer | None:
    """The chords that some numbers stand for in a key, or all the chords of a key."""
    if len(question.chart.chords) > 1:
        return None
    question = question.with_chart(chords=())
    if match := question.asks("one degree"):
        return _for_degrees(
            question, _TITLES.get(match["degrees"].lower(), match["degrees"]), match
        )
    if place := question.says("in scale"):
        if match := question.asks("degrees"):
            return _for_degrees(question, match["degrees"], place)
        if question.says("blues") and question.asks("chord word"):
            is_major = key_in(place).mode == "major"
            return _for_degrees(question, "I7 IV7 V7" if is_major else "i7 iv7 V7", place)
    match = question.asks("chords of")
    return _of_a_key(question, *_scale_named(match)) if match else None


def _scale_named(match: Match) -> tuple[Key, str]:
    """The scale that was matched, and the major or minor key on its tonic."""
    scale = scale_in(match)
    is_major = deg.THIRD in scale_pitches(0, scale)
    return Key(key_in(match).tonic, "major" if is_major else "minor"), scale


def _title(key: Key, scale: str) -> str:
    return f"{key.tonic} {scale}"


def _of_a_key(question: Question, key: Key, scale: str) -> Answer | None:
    size = 4 if question.says("sevenths") else 3
    if not (found := _stacked(key.tonic, scale, size)):
        return None
    text = f"The chords of {_title(key, scale)} are {listed(found)}."
    if scale == "minor":
        text += f" {key.scale[4]} or {key.scale[4]}7 often takes the place of {found[4]}."
    return question.reply("chords", text, found)


def _stacked(tonic: Note, scale: str, size: int) -> list[Chord]:
    """The chords of three or four notes on each degree of a scale of seven notes."""
    notes = scale_notes(tonic, scale)
    found = []
    for place, root in enumerate(notes if len(notes) == 7 else ()):
        above = [notes[(place + 2 * step) % 7] for step in range(1, size)]
        suffix = _SUFFIXES[tuple((note.pitch - root.pitch) % 12 for note in above)]
        found.append(parse_symbol(f"{root}{suffix}"))
    return list(filter(None, found))


def _for_degrees(question: Question, typed: str, place: Match) -> Answer | None:
    degrees = list(typed) if typed.isdigit() else re.split(r"\s+(?:and|y)\s+|[\s,|>-]+", typed)
    key, scale = _scale_named(place)
    # `II V I` and `i v vi iv` say nothing of their thirds, but `i iv v` is minor.
    figures = "-".join(re.findall("[ivIV]+", typed))
    is_lazy = figures.islower() and ("ii" in figures or "vi" in figures)
    is_caseless = len(degrees) > 1 and (figures.isupper() or is_lazy)
    has_minor_tonic = not is_caseless and not {"i", "i7", "1m", "1m7"}.isdisjoint(degrees)
    if has_minor_tonic and not (name_in(place).mode or place["scale"]):
        key, scale = key.parallel, "minor"
    triads = _stacked(key.tonic, scale, 3) or key.triads
    found = [_chord_on(degree, key, triads, is_caseless) for degree in degrees]
    if not all(found):
        return None
    text = f"In {_title(key, scale)}, {listed(degrees)} is {listed(found)}."
    return question.reply("chords", text, found)


def _chord_on(degree: str, key: Key, triads: Sequence[Chord], is_caseless: bool) -> Chord | None:
    """The chord for a Nashville number or a Roman numeral. A bare number is the key's own chord."""
    above, _, below = degree.partition("/")
    parts = re.fullmatch(r"(?i)([b#]?)([1-7]|[iv]+)\(?(.*?)\)?", above)
    assert parts, "every degree that was matched has these parts"
    sign, figure, suffix = parts.groups()
    if below and not figure.isdigit():
        return parse_numeral(degree, key)
    step = int(figure) - 1 if figure.isdigit() else ROMAN.index(figure.upper())
    own = triads[step]
    if figure.isdigit():
        is_own = not suffix
    else:
        is_own = is_caseless or (figure.islower() and own.quality == "diminished")
    if is_own and not sign and suffix in ("", "7"):
        suffix = (own.suffix + suffix).replace("dim7", "m7b5")
    elif figure.islower() and not re.match("m(?!aj)|dim|[°øo]", suffix):
        suffix = "m" + suffix
    root = own.root
    if sign:
        # Flats and sharps count from the major scale, as in `i bVII bVI`.
        root = Key(key.tonic, "major").scale[step].shifted(SHARP * count_sharps(sign))
    chord = parse_symbol(f"C{suffix}")
    under = _chord_on(below, key, triads, is_caseless) if below else None
    return chord.on(root, under.root if under else None) if chord else None
