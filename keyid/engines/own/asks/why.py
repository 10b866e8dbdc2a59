"""The ask about why a chord works."""

import re
from collections.abc import Sequence
from typing import NamedTuple

from keyid.engines.answer import Answer
from keyid.engines.own.asks.question import Named, Question, as_played, listed
from keyid.engines.own.asks.wordings import (
    Match,
    search_with_value,
)
from keyid.engines.own.explaining.remarks import remark_on
from keyid.engines.own.explaining.scales import mode_of, spelled_scale
from keyid.theory import Chord, Key
from keyid.theory import degrees as deg
from keyid.theory.roles import Passage, analyse

_MOST_EXPLAINED = 3
# What a plain chord of the key does, by its root.
_JOBS = {
    deg.TONIC: "is the tonic, the chord that sounds like home",
    deg.SECOND: "is one of the key's own chords, and leads well to the dominant",
    deg.FLAT_3: "is one of the key's own chords, its relative major",
    deg.FOURTH: "is the subdominant, one of the key's own chords, a step away from home",
    deg.FIFTH: "is the key's own chord on the fifth degree, which pulls back to the tonic",
    deg.SIXTH: "is one of the key's own chords, its relative minor",
}


class _InContext(NamedTuple):
    """A chord's place in the analysis of its section.

    One that is not played, or has no company, `is_alone` between two tonic chords.
    """

    chords: Sequence[Chord]
    passage: Passage
    place: int
    is_alone: bool

    @property
    def is_plain(self) -> bool:
        harmony = self.passage.harmonies[self.place]
        return self.passage.roles[self.place] == "diatonic" and not harmony.is_raised_dominant


def why(question: Question) -> Answer | None:
    """What the chords asked about do in the key; with none named, what the foreign ones do."""
    played = question.chart.chords
    if len(played) < (1 if question.chart.key else 2) or not (request := question.asks("why")):
        return None
    if question.says("not why"):
        return None
    named = _named_apart(question, request)
    question = question.asking_about(it.chord for it in named)
    asked = [as_played(it.chord, played) for it in named] or _by_place(question)
    if len(played) == 1:
        asked = asked or list(played)
    contexts = {chord: _in_context(question, chord) for chord in dict.fromkeys(asked or played)}
    foreign = [chord for chord, context in contexts.items() if not context.is_plain]
    if not (subjects := foreign or list(dict.fromkeys(asked))):
        return question.reply("why", _why_the_whole(question), contexts)
    sentences, key = [], None
    for chord in subjects[:_MOST_EXPLAINED]:
        context = contexts[chord]
        where = "" if context.passage.key == key else f"In {context.passage.key}, "
        sentences.append(where + _why_one(context))
        key = context.passage.key
    return question.reply("why", " ".join(sentences), subjects)


def _named_apart(question: Question, request: Match) -> list[Named]:
    """The chords that the request's sentence names outside the list that is played."""
    rest_of_sentence = re.split(r"[.?!\n]", question.text[request.end() :], maxsplit=1)[0]
    found = question.chords_named(request.start(), request.end() + len(rest_of_sentence))
    asides = {it.start("chord") for it in question.all_said("aside")}
    pointed_at = {it.start("chord") for it in question.all_said("the chord")}
    in_the_list = {start for start, _ in question.chart.spans} - pointed_at
    return [it for it in found if it.start not in in_the_list and it.start not in asides]


def _by_place(question: Question) -> list[Chord]:
    """The chord that is asked about by its place, such as `the last chord`."""
    found, chords = search_with_value("place", question.requests), question.chart.chords
    return [chords[int(found[0])]] if found and int(found[0]) < len(chords) else []


def _in_context(question: Question, chord: Chord) -> _InContext:
    for key, chords in question.sections():
        if chord in chords and len(set(chords)) > 1:
            return _InContext(chords, analyse(chords, key), chords.index(chord), False)
    chords = question.key.tonic_triad, chord, question.key.tonic_triad
    return _InContext(chords, analyse(chords, question.key), 1, True)


def _why_one(context: _InContext) -> str:
    chords, passage, place, is_alone = context
    chord, key, harmony = chords[place], passage.key, passage.harmonies[place]
    # Tonic chords that were only put around it say nothing of the mode.
    mode = spelled_scale(key.tonic, key.mode) if is_alone else mode_of(passage)
    job = remark_on(passage, place, mode) or _JOBS.get(harmony.root, "is one of the key's chords")
    following = None if is_alone else next((it for it in chords[place:] if it != chord), None)
    colour = "" if harmony.is_raised_dominant else _colour(chord, key, following)
    return f"{chord} ({passage.numerals[place]}) {job}.{colour}"


def _colour(chord: Chord, key: Key, following: Chord | None) -> str:
    """A sentence on a note of the chord from outside the key: one that leads on, if any does."""
    by_letter = {note.letter: note for note in key.scale}
    pitches = {note.pitch for note in key.scale}
    goals = {note.pitch: note for note in following.notes} if following else {}
    sentences = []
    for note in chord.notes:
        own = by_letter[note.letter]
        step = note.sharps - own.sharps
        if note.pitch not in pitches and abs(step) == 1:
            text = f" It has {note} where the key has {own}"
            if goal := goals.get((note.pitch + step) % 12):
                verb = "rises" if step > 0 else "falls"
                return f"{text}, and that {verb} a semitone to the {goal} in {following}."
            sentences.append(f"{text}.")
    return sentences[0] if sentences else ""


def _why_the_whole(question: Question) -> str:
    parts = [
        f"{key} ({listed(dict.fromkeys(analyse(chords, key).numerals))})"
        for key, chords in question.sections()
    ]
    if len(parts) > 1:
        return f"Each part keeps to the chords of one key: {', then '.join(parts)}."
    home = question.key.tonic_triad
    return f"Every chord belongs to {parts[0]}, so they share one scale, with {home} as home."
