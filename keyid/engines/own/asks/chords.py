"""The asks about a key's chords: which they are, which some numbers mean, and if one belongs."""

import re

from keyid.engines.answer import Answer
from keyid.engines.own.asks.query import Query, listed
from keyid.engines.own.asks.wordings import Phrase
from keyid.reading import parse_symbol
from keyid.reading.numerals import parse_numeral
from keyid.theory import Chord, Key
from keyid.theory.harmony import harmony_in
from keyid.theory.note import SHARP, count_sharps
from keyid.theory.numerals import ROMAN, numeral
from keyid.theory.scales import scale_notes

_SPOKEN = "one", "two", "three", "four", "five", "six", "seven"
# By the semitones from the root to the third, the fifth and any seventh.
_SUFFIXES = {
    (4, 7): "", (3, 7): "m", (3, 6): "dim", (4, 8): "aug",
    (4, 7, 11): "maj7", (4, 7, 10): "7", (3, 7, 10): "m7", (3, 7, 11): "m(maj7)",
    (3, 6, 10): "m7b5", (3, 6, 9): "dim7", (4, 8, 11): "maj7#5",
}  # fmt: skip


def belongs(query: Query) -> Answer | None:
    """Whether a chord or a note is in a key."""
    if query.says("asks the key"):
        return None
    if request := query.asks("belongs"):
        place = _key_meant(query, request)
        named = list(query.chords_named(*request.match.span("some")).values())
    elif len(query.chords) < 3 and query.asks_about("yes or no") and not query.says("not belongs"):
        place = query.says("in scale")
        named = list(query.without(place).chords_named(0, len(query.text)).values())
    else:
        return None
    if not (place and named) or (not request and len(named) > 1):
        return None
    key, scale = place.key, place.scale
    are_notes = query.says("note word") and not query.says("chord word")
    if are_notes and all(str(chord) == str(chord.root) for chord in named):
        notes = scale_notes(key.tonic, scale)
        is_in = {chord.root.pitch for chord in named} <= {note.pitch for note in notes}
        text = f"the notes of {key.tonic} {scale} are {listed(notes)}"
    else:
        verdicts = [_verdict(chord, key, scale) for chord in named]
        is_in = all(is_in for is_in, _ in verdicts)
        text = "; ".join(text for _, text in verdicts)
    word = "yes" if is_in else "no"
    query = query.with_chart(key=None, ignored=())
    return query.reply("belongs", f"{word.title()}: {text}.", [word])


def _key_meant(query: Query, request: Phrase) -> Phrase | None:
    """The key that a request names, or the one that its `that key` points back to."""
    return request if request.part("key") else query.says("in scale")


def _verdict(chord: Chord, key: Key, scale: str) -> tuple[bool, str]:
    """Whether a chord is in a scale, and why."""
    title, notes = f"{key.tonic} {scale}", scale_notes(key.tonic, scale)
    pitches = {note.pitch for note in notes}
    played = dict.fromkeys((*chord.notes, chord.bass))
    outside = [note for note in played if note and note.pitch not in pitches]
    if not outside:
        return True, f"{chord} is the {numeral(chord, key)} chord of {title}"
    if scale == "minor" and len(outside) == 1 and harmony_in[key][chord].is_raised_dominant:
        why = f"whose seventh is often raised to {outside[0]}"
        return True, f"{chord} is the {numeral(chord, key)} chord of {key}, {why}"
    text = f"the chord {chord} has the notes {listed(chord.notes)}, and {title} has no {outside[0]}"
    for triad in _stacked(key, scale):
        if triad.root.pitch == chord.root.pitch:
            text += f". The note {triad.root} is in the key, with a {triad.quality} chord on it"
    return False, text


def chords(query: Query) -> Answer | None:
    """The chords that some numbers stand for in a key, or all the chords of a key."""
    if len(query.chords) > 1:
        return None
    place = query.says("key named")
    if place and (degrees := query.asks("degrees")):
        return _for_degrees(query, degrees.value or degrees.match["degrees"], place)
    if place and query.says("blues") and query.asks("chord word"):
        blues = "i7 iv7 V7" if place.name.mode == "minor" else "I7 IV7 V7"
        return _for_degrees(query, blues, place)
    if request := query.asks("chords of"):
        place = _key_meant(query, request)
    if not place or not (request or query.asks_about("chords topic")):
        return None
    found = _stacked(place.key, place.scale, 4 if query.says("sevenths") else 3)
    text = f"The chords of {place.key.tonic} {place.scale} are {listed(found)}."
    return _reply(query, text, found, place.key, place.scale) if found else None


def _reply(query: Query, text: str, found: list[Chord], key: Key, scale: str) -> Answer:
    fifth = key.scale[4]
    for chord in dict.fromkeys(found):
        if scale == "minor" and (chord.root, chord.quality) == (fifth, "minor"):
            text += f" {fifth} or {fifth}7 often takes the place of {chord}."
    return query.fact("chords", text, found)


def _stacked(key: Key, scale: str, size: int = 3) -> list[Chord]:
    """The chords of three or four notes on each degree of a scale of seven notes."""
    notes = scale_notes(key.tonic, scale)
    found = []
    for place, root in enumerate(notes if len(notes) == 7 else ()):
        above = [notes[(place + 2 * step) % 7] for step in range(1, size)]
        suffix = _SUFFIXES[tuple((note.pitch - root.pitch) % 12 for note in above)]
        found.append(parse_symbol(f"{root}{suffix}"))
    return list(filter(None, found))


def _for_degrees(query: Query, typed: str, place: Phrase) -> Answer | None:
    for figure, word in enumerate(_SPOKEN, 1):
        typed = re.sub(f"(?i){word}", str(figure), typed)
    degrees = list(typed) if typed.isdigit() else re.split(r"\s+(?:and|y)\s+|[\s,|>-]+", typed)
    # `II V I` and `i v vi iv` say nothing of their thirds, but `i iv v` is minor.
    figures = "-".join(re.findall("[ivIV]+", typed))
    is_lazy = figures.islower() and ("ii" in figures or "vi" in figures)
    is_caseless = len(degrees) > 1 and (figures.isupper() or is_lazy)
    key, scale = place.key, place.scale
    if not _stacked(key, scale) or not (place.name.mode or place.part("scale")):
        has_minor_tonic = not is_caseless and not {"i", "i7", "1m", "1m7"}.isdisjoint(degrees)
        key = Key(key.tonic, "minor" if has_minor_tonic else place.name.mode or "major")
        scale = key.mode
    found = list(filter(None, (_chord_on(it, key, scale, is_caseless) for it in degrees)))
    text = f"In {key.tonic} {scale}, {listed(degrees)} is {listed(found)}."
    return _reply(query, text, found, key, scale) if len(found) == len(degrees) else None


def _chord_on(degree: str, key: Key, scale: str, is_caseless: bool) -> Chord | None:
    """The chord for a Nashville number or a Roman numeral. A bare number is the key's own chord."""
    above, _, below = degree.partition("/")
    parts = re.fullmatch(r"(?i)([b#]?)([1-7]|[iv]+)\(?(.*?)\)?", above)
    assert parts, "every degree that was matched has these parts"
    sign, figure, suffix = parts.groups()
    if below and not figure.isdigit():
        return parse_numeral(degree, key)
    step = int(figure) - 1 if figure.isdigit() else ROMAN.index(figure.upper())
    own = _stacked(key, scale)[step]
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
    under = _chord_on(below, key, scale, is_caseless) if below else None
    return chord.on(root, under.root if under else None) if chord else None
