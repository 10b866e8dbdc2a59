"""The ask for keys: by their signature or notes, as a relative, or as a tune visits them."""

from collections.abc import Sequence

from keyid.engines.answer import Answer
from keyid.engines.own.asks.query import Query, listed
from keyid.engines.own.asks.wordings import Phrase, find_all
from keyid.engines.own.explaining.modulation import keys_passed
from keyid.reading import parse_key
from keyid.theory import KEYS, Key, Note
from keyid.theory.roles import analyse
from keyid.theory.scales import scale_notes, scale_pitches
from keyid.wording import in_a_sentence


def keys(query: Query) -> Answer | None:
    if len(query.chords) > 1 and query.asks("passes through"):
        passages = [analyse(chords, key) for key, chords in query.sections()]
        visited = list(dict.fromkeys(key for passage in passages for key in keys_passed(passage)))
        verb = "passes through" if len(visited) > 1 else "stays in"
        return query.reply("keys", f"It {verb} {', then '.join(map(str, visited))}.", visited)
    named = query.asks("related key")
    if named and (relation := query.asks("relation")):
        return _related(query, named, relation)
    if len(query.chords) < 2 and (named := query.asks("signature of")):
        key = named.key
        return query.fact("keys", f"{key} has {_signature(key.signature)}.", [key])
    if not (query.asks("which key") or query.says("asks the key")):
        return None
    if len(query.chords) < 2 and (signs := query.says("signs")) and signs.number <= 7:
        return _with_signature(query, int(signs.value) * signs.number)
    return _with_notes(query)


def _related(query: Query, named: Phrase, relation: Phrase) -> Answer:
    key = named.key
    # The relative major of a bare `F#` is that of F# minor.
    if not named.name.mode and relation.part("to") in ("major", "mayor"):
        key = Key(named.name.tonic, "minor")
    is_relative = not relation.part("parallel")
    other, word = (key.relative, "relative") if is_relative else (key.parallel, "parallel")
    return query.fact("keys", f"The {word} {other.mode} of {key} is {other}.", [other])


def _signature(sharps: int) -> str:
    """`3 sharps (F# C# G#)`, or `no sharps or flats`."""
    if not sharps:
        return "no sharps or flats"
    sign = "sharp" if sharps > 0 else "flat"
    plural = "s" if abs(sharps) > 1 else ""
    return f"{abs(sharps)} {sign}{plural} ({listed(_signature_notes(sharps))})"


def _signature_notes(sharps: int) -> list[Note]:
    """A signature's notes as they are written: up in fifths from F#, or down from Bb."""
    return [Note(6 + step) if sharps > 0 else Note(-2 - step) for step in range(abs(sharps))]


def _with_signature(query: Query, sharps: int) -> Answer:
    major = Key(Note(sharps), "major")
    text = f"{major} and its relative minor, {major.relative}, have {_signature(sharps)}."
    return query.fact("keys", text, [major, major.relative])


def _with_notes(query: Query) -> Answer | None:
    """The keys whose signature, or whose scale, has the notes that are listed."""
    are_notes, are_signs = query.says("are notes"), query.says("are signs")
    if not (are_notes or are_signs) or query.says("chord word"):
        return None
    if not (series := query.says("notes")) or len(query.without(series).chords) > 1:
        return None
    names = [parse_key(it.match[0].lower()) for it in find_all("note", series.match[0])]
    notes = list(dict.fromkeys(name.tonic for name in names if name))
    for sharps in (len(notes), -len(notes)):
        if are_signs and len(names) == len(notes) and {*notes} == {*_signature_notes(sharps)}:
            return _with_signature(query, sharps)
    if not are_notes or len(notes) < 3 or len(query.chords) > 2:  # The reader found chords.
        return None
    natural = _holding(notes, "major", "minor")
    if not (found := natural or _holding(notes, "harmonic minor")):
        return query.fact("keys", f"No major or minor key has all of {listed(notes)}.", [])
    text = f"{listed(notes)} are all in {in_a_sentence(list(map(str, found)), len(found))}"
    return query.fact("keys", f"{text}." if natural else f"{text}, with a raised seventh.", found)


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
