"""The ask for keys: by their signature or notes, as a relative, or as a tune visits them."""

from collections.abc import Iterator, Sequence

from keyid.engines.answer import Answer
from keyid.engines.own.asks.question import Question, listed
from keyid.engines.own.asks.wordings import (
    Match,
    compiled,
    key_in,
    name_in,
    number_in,
    search_with_value,
)
from keyid.engines.own.explaining.modulation import in_key
from keyid.reading import parse_key
from keyid.theory import KEYS, Key, Note
from keyid.theory.roles import analyse
from keyid.theory.scales import scale_notes, scale_pitches
from keyid.wording import in_a_sentence


def keys(question: Question) -> Answer | None:
    has_chords = len(question.chart.chords) > 1
    if has_chords and question.asks("passes through"):
        visited = list(dict.fromkeys(_keys_passed(question)))
        verb = "passes through" if len(visited) > 1 else "stays in"
        return question.reply("keys", f"It {verb} {', then '.join(map(str, visited))}.", visited)
    if match := question.asks("related"):
        return _related(question if has_chords else question.with_chart(chords=()), match)
    if not has_chords and (match := question.asks("signature of")):
        key = key_in(match)
        text = f"{key} has {_signature(key.signature)}."
        return question.with_chart(chords=()).reply("keys", text, [key])
    if not question.asks("which key"):
        return None
    if not has_chords and (found := search_with_value("signs", question.text)):
        sign, match = found
        if number_in(match) <= 7:
            return _with_signature(question.with_chart(chords=()), int(sign) * number_in(match))
    return _with_notes(question)


def _related(question: Question, match: Match) -> Answer:
    key = key_in(match)
    # The relative major of a bare `F#` is that of F# minor.
    if not name_in(match).mode and (match["to"] or "").lower() in ("major", "mayor"):
        key = Key(name_in(match).tonic, "minor")
    is_relative = match["relation"].lower().startswith("r")
    other, word = (key.relative, "relative") if is_relative else (key.parallel, "parallel")
    return question.reply("keys", f"The {word} {other.mode} of {key} is {other}.", [other])


def _signature(sharps: int) -> str:
    """`3 sharps (F# C# G#)`, or `no sharps or flats`."""
    if not sharps:
        return "no sharps or flats"
    sign = "sharp" if sharps > 0 else "flat"
    notes = " ".join(map(str, _signature_notes(sharps)))
    return f"{abs(sharps)} {sign}{'s' if abs(sharps) > 1 else ''} ({notes})"


def _signature_notes(sharps: int) -> list[Note]:
    """A signature's notes as they are written: up in fifths from F#, or down from Bb."""
    return [Note(6 + step) if sharps > 0 else Note(-2 - step) for step in range(abs(sharps))]


def _with_signature(question: Question, sharps: int) -> Answer:
    major = Key(Note(sharps), "major")
    text = f"{major} and its relative minor, {major.relative}, have {_signature(sharps)}."
    return question.reply("keys", text, [major, major.relative])


def _with_notes(question: Question) -> Answer | None:
    """The keys whose signature, or whose scale, has the notes that are listed."""
    are_notes = question.says("are notes")
    is_signature = question.says("are signs")
    if not (are_notes or is_signature) or question.says("chord word"):
        return None
    if not (match := question.says("notes")) or (rest := question.without(match)).chart.chords[1:]:
        return None
    rest = rest.with_chart(chords=())
    names = map(parse_key, compiled("<note>").findall(match[0].lower()))
    notes = list(dict.fromkeys(name.tonic for name in names if name))
    for sharps in (len(notes), -len(notes)):
        if is_signature and set(notes) == set(_signature_notes(sharps)):
            return _with_signature(rest, sharps)
    if not are_notes or len(notes) < 3:
        return None
    natural = _holding(notes, "major", "minor")
    if not (found := natural or _holding(notes, "harmonic minor")):
        return rest.reply("keys", f"No major or minor key has all of {listed(notes)}.", [])
    text = f"{listed(notes)} are all in {in_a_sentence(list(map(str, found)), len(found))}"
    return rest.reply("keys", f"{text}." if natural else f"{text}, with a raised seventh.", found)


def _holding(notes: Sequence[Note], *scales: str) -> list[Key]:
    """The keys in one of whose scales are all the notes: as they are spelled, or else by pitch."""
    pairs = [(key, scale) for key in KEYS for scale in scales if scale.endswith(key.mode)]
    spelled = [key for key, scale in pairs if set(notes) <= set(scale_notes(key.tonic, scale))]
    pitches = {note.pitch for note in notes}
    return spelled or [
        key
        for key, scale in pairs
        if -6 < key.signature <= 6 and pitches <= scale_pitches(key.tonic.pitch, scale)
    ]


def _keys_passed(question: Question) -> Iterator[Key]:
    """The key at each chord: its section's, or another that a cadence makes for a moment."""
    for key, chords in question.sections():
        passage = analyse(chords, key)
        for place, harmony in enumerate(passage.harmonies):
            function, before = passage.functions[place], passage.functions[max(place - 1, 0)]
            is_led_to = before.role == "secondary dominant" and before.target == harmony.own_key
            is_cadence = is_led_to and (place - 2 in passage.two_fives or not harmony.is_diatonic)
            if function.nuance == "visiting" and function.target:
                yield in_key(function.target, passage)
            elif harmony.own_key and (is_cadence or function.role == "tonicised"):
                yield in_key(harmony.own_key, passage)
            elif harmony.is_tonic:
                yield passage.key
        yield passage.key
