"""The ask about a capo: where to put it and what to finger, or what is heard with it on."""

from collections.abc import Iterable, Sequence

from keyid.engines.answer import Answer
from keyid.engines.own.asks.moving import interval_in, moved, new_key
from keyid.engines.own.asks.question import Question, listed
from keyid.engines.own.asks.wordings import (
    Match,
    key_in,
    name_in,
    number_in,
)
from keyid.theory import Chord, Key, Note
from keyid.theory.key import sounding
from keyid.theory.transposing import transposed
from keyid.wording import in_a_sentence

_HIGHEST_FRET = 7
# The roots on which a guitar has an open shape, by a chord's quality and seventh.
_OPEN_ROOTS = {
    ("major", None): "C A G E D",
    ("major", "minor"): "C A G E D B",
    ("major", "major"): "C A G E D F",
    ("minor", None): "A E D",
    ("minor", "minor"): "A E D",
    ("suspended", None): "C A G E D",
    ("suspended", "minor"): "A G E D",
    ("power", None): "A E D",
}


def capo(question: Question) -> Answer | None:
    fret = question.says("capo at")
    if fret or question.chart.capo:
        return _with_it_on(question, fret) if question.asks("which shapes") else None
    if not question.asks("where the capo"):
        return None
    shapes = question.says("shapes")
    rest = question.without(shapes)
    goal = rest.says("to key") or next(reversed(rest.all_said("in key")), None)
    if len(rest.chart.chords) < 2:
        goal = goal or rest.says("for key")
    played = rest.without(goal)
    if len(played.chart.chords) > 1:
        return _for_the_chords(played, goal, shapes)
    return _for_a_key(played.with_chart(chords=()), key_in(goal), shapes) if goal else None


def _with_it_on(question: Question, place: Match | None) -> Answer | None:
    """With the fret given: the chords that are heard, or else the shapes that sound as written."""
    fret = number_in(place) if place else question.chart.capo or 0
    if not question.chart.chords or not 0 < fret < 12:
        return None
    played = question.with_chart(capo=None)
    if question.says("what is heard"):
        return moved(played, sounding(played.key, fret))
    return _reply(played, fret, played.key)


def _for_the_chords(played: Question, goal: Match | None, shapes: Match | None) -> Answer | None:
    """The chords are the shapes if they are to sound elsewhere. Otherwise they are the sound."""
    key = heard = played.key
    if goal and not played.is_in(name_in(goal)):
        heard = new_key(key, name_in(goal)) or key
    elif interval := interval_in(played):
        if interval[0] < 0:
            return None
        heard = sounding(key, interval[0])
    if shapes:
        fret = _frets(new_key(key, name_in(shapes)) or key, heard)
    else:
        fret = _frets(key, heard) or _easiest_fret(played.chart.chords, key)
    return _reply(played, fret, heard)


def _for_a_key(question: Question, heard: Key, shapes: Match | None) -> Answer:
    if shapes:
        fret = _frets(new_key(heard, name_in(shapes)) or heard, heard)
    else:
        fret = _easiest_fret(heard.triads, heard)
    text = f"{_place(fret)}: {sounding(heard, -fret)} shapes then sound in {heard}."
    return question.reply("capo", text, [fret])


def _reply(played: Question, fret: int, heard: Key) -> Answer:
    """The shapes that make the question's chords sound in a key, with the capo at a fret."""
    shapes = [transposed(it, played.key, sounding(heard, -fret)) for it in played.chart.chords]
    text = f"{_place(fret)}: play {listed(shapes)}, and it sounds in {heard}."
    barres = list(map(str, _barre_chords(shapes)))
    if not barres:
        text += " None is a barre chord."
    elif len(barres) < len(set(shapes)):
        text += f" That leaves {in_a_sentence(barres)} to barre."
    return played.reply("capo", text, [fret, *shapes])


def _place(fret: int) -> str:
    return f"Capo {fret}" if fret else "No capo"


def _frets(shapes: Key, heard: Key) -> int:
    return (heard.tonic.pitch - shapes.tonic.pitch) % 12


def _easiest_fret(chords: Sequence[Chord], key: Key) -> int:
    """The lowest fret that leaves the fewest barre chords."""
    distinct = set(chords)

    def barres(fret: int) -> int:
        return len(_barre_chords(transposed(it, key, sounding(key, -fret)) for it in distinct))

    return min(range(_HIGHEST_FRET + 1), key=barres)


def _barre_chords(chords: Iterable[Chord]) -> list[Chord]:
    def is_open(chord: Chord) -> bool:
        roots = _OPEN_ROOTS.get((chord.quality, chord.seventh), "").split()
        return any(Note.named(root).pitch == chord.root.pitch for root in roots)

    return [chord for chord in dict.fromkeys(chords) if not is_open(chord)]
