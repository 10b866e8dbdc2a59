"""Answers a question about a capo. Names such as "capo at" are patterns in `wordings.txt`."""

from collections.abc import Sequence

from keyid.engines.answer import Answer
from keyid.engines.own.asks.moving import moved, semitones_in
from keyid.engines.own.asks.query import Query, listed
from keyid.engines.own.asks.wordings import Phrase
from keyid.theory import Chord, Key, Note
from keyid.theory.key import sounding
from keyid.theory.transposing import moved_key, transposed
from keyid.wording import in_a_sentence

_HIGHEST_FRET = 7
# The roots on which a guitar has an open shape, by a chord's quality and seventh.
_OPEN_ROOTS = {
    ("major", None): "CAGED",
    ("major", "minor"): "CAGEDB",
    ("major", "major"): "CAGEDF",
    ("minor", None): "AED",
    ("minor", "minor"): "AED",
    ("suspended", None): "CAGED",
    ("suspended", "minor"): "AGED",
    ("power", None): "AED",
}


def capo(query: Query) -> Answer | None:
    """What to finger or what is heard at a given fret, or else the fret for some chords or a key.

    None if the question asks no such thing, or names two frets.
    """
    frets = {it.number for it in query.all_said("capo at")}
    if query.chart.capo:
        frets.add(query.chart.capo)
    if frets:
        return _answer_for_fret(query, frets.pop()) if len(frets) == 1 else None
    if not (query.asks("where the capo") or query.asks_about("capo")):
        return None
    shape_key = query.says("shapes")
    rest = query.without(shape_key)
    goal = rest.goal(rest.text) or next(reversed(rest.all_said("in key")), None)
    played = rest.without(goal)
    if len(played.chords) > 1:
        return _answer_for_chords(played, goal, shape_key)
    if not (goal := goal or rest.says("key")):
        return None
    heard = goal.key
    fret = _fret_for(shape_key, heard) if shape_key else _easiest_fret(heard.triads, heard, heard)
    text = f"{_capo_label(fret)}: {_fingered(heard, fret)} shapes then sound in {heard}."
    return query.fact("capo", text, [fret])


def _answer_for_fret(query: Query, fret: int) -> Answer | None:
    """With the fret given: the chords that are heard, or else the shapes that sound as written."""
    if not (query.chords and query.asks("which shapes") and 0 < fret < 12):
        return None
    played = query.with_chart(capo=None)
    if query.says("what is heard"):
        return moved(played, sounding(played.key, fret))
    return _reply(played, fret, played.key)


def _answer_for_chords(played: Query, goal: Phrase | None, shape_key: Phrase | None) -> Answer:
    """The fret and shapes for some chords. They are kept if a low capo reaches the wanted key."""
    key = heard = played.key
    if goal and not played.is_in(goal.name):
        heard = moved_key(key, *goal.name)
    elif semitones := semitones_in(played):
        heard = sounding(key, semitones)
    fret = (heard.tonic.pitch - key.tonic.pitch) % 12
    if shape_key:
        fret = _fret_for(shape_key, heard)
    elif not 0 < fret <= _HIGHEST_FRET:
        fret = _easiest_fret(played.chords, key, heard)
    return _reply(played, fret, heard)


def _reply(played: Query, fret: int, heard: Key) -> Answer:
    """The shapes that make the question's chords sound in a key, with the capo at a fret."""
    shapes = _shapes(played.chords, played.key, heard, fret)
    text = f"{_capo_label(fret)}: play {listed(shapes)}, and it sounds in {heard}."
    barres = list(map(str, _barre_chords(shapes)))
    if not barres:
        text += " None is a barre chord."
    elif len(barres) < len(set(shapes)):
        text += f" That leaves {in_a_sentence(barres)} to barre."
    return played.reply("capo", text, [fret, *shapes])


def _fingered(heard: Key, fret: int) -> Key:
    return sounding(heard, -fret)


def _shapes(chords: Sequence[Chord], key: Key, heard: Key, fret: int) -> list[Chord]:
    return [transposed(chord, key, _fingered(heard, fret)) for chord in chords]


def _fret_for(shape_key: Phrase, heard: Key) -> int:
    return (heard.tonic.pitch - moved_key(heard, *shape_key.name).tonic.pitch) % 12


def _easiest_fret(chords: Sequence[Chord], key: Key, heard: Key) -> int:
    """The lowest fret that leaves the fewest barre chords."""
    frets = range(_HIGHEST_FRET + 1)
    return min(frets, key=lambda fret: len(_barre_chords(_shapes(chords, key, heard, fret))))


def _barre_chords(chords: Sequence[Chord]) -> list[Chord]:
    def is_open(chord: Chord) -> bool:
        roots = _OPEN_ROOTS.get((chord.quality, chord.seventh), "")
        return any(Note.named(root).pitch == chord.root.pitch for root in roots)

    return [chord for chord in dict.fromkeys(chords) if not is_open(chord)]


def _capo_label(fret: int) -> str:
    return f"Capo {fret}" if fret else "No capo"
