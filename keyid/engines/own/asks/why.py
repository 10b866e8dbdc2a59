"""The ask about why a chord works."""

import re
from collections.abc import Sequence

from keyid.engines.answer import Answer
from keyid.engines.own.asks.query import Part, Query, listed
from keyid.engines.own.explaining.remarks import remark_on
from keyid.engines.own.explaining.scales import mode_of, spelled_scale
from keyid.theory import Chord, Key
from keyid.theory.harmony import harmonies_in
from keyid.theory.roles import analyse
from keyid.theory.scales import scale_pitches

_MOST_EXPLAINED = 3


def why(query: Query) -> Answer | None:
    """What the chords asked about do in the key; with none named, what the foreign ones do."""
    if not (request := query.asks("why")) or query.asks("not why"):
        return None
    start, end = request.match.span()
    end += len(re.split(r"[.?!\n]", query.text[end:], maxsplit=1)[0])
    named = _named_apart(query, start, end)
    if len(query.chords) < 2:
        # With no progression, as in `why does Ab work in C?`, the words give the key.
        if not (place := query.says("in scale")) or not (named := named or list(query.chords)):
            return None
        return _explain(query.with_chart(key=None), named, [(place.key, ())])
    asked = [query.as_played(chord) for chord in named]
    if not asked and (place := query.asks("place")):
        asked = list(query.chords[int(place.value) :][:1])
    # Of several chords that are named, those that are played are meant, and of those the odd ones.
    foreign = _foreign(query)
    played = [it for it in asked if it in query.chords]
    if subjects := [it for it in played if it in foreign] or played or asked or foreign:
        return _explain(query, subjects, query.sections())
    return None if query.chart.ignored else _why_the_whole(query)


def odd_chord(query: Query) -> Answer | None:
    """Any other question that points at a played chord from outside the key asks why it works."""
    if len(query.chords) < 2 or not query.asks_about("chord") or query.says("not why"):
        return None
    named, foreign = _named_apart(query, 0, len(query.text)), _foreign(query)
    odd = [chord for chord in map(query.as_played, named) if chord in foreign]
    return _explain(query, odd, query.sections()) if odd else None


def _explain(query: Query, subjects: list[Chord], sections: Sequence[Part]) -> Answer:
    subjects = list(dict.fromkeys(subjects))
    sentences, last_key = [], None
    for chord in subjects[:_MOST_EXPLAINED]:
        key, chords = next((it for it in sections if chord in it[1]), (sections[0][0], ()))
        sentences.append(("" if key == last_key else f"In {key}, ") + _why_one(chord, key, chords))
        last_key = key
    return query.reply("why", listed(sentences), subjects, about=subjects)


def _foreign(query: Query) -> list[Chord]:
    """The played chords that have a note from outside their key."""
    return [
        chord
        for key, chords in query.sections()
        for chord, harmony in zip(chords, harmonies_in(key, chords), strict=True)
        if not harmony.is_diatonic or harmony.is_raised_dominant
    ]


def _named_apart(query: Query, start: int, end: int) -> list[Chord]:
    """The chords that a stretch of the text names outside the list that is played."""
    asides = {it.match.start("chord") for it in query.all_said("aside")}
    pointed_at = {it.match.start("chord") for it in query.all_said("the chord")}
    in_the_list = {at for span in query.chart.spans for at in range(*span)} - pointed_at
    named = query.chords_named(start, end).items()
    return [chord for at, chord in named if at not in in_the_list | asides]


def _why_one(chord: Chord, key: Key, played: Sequence[Chord]) -> str:
    """A chord's job among those played. With no company, it is put between two tonic chords."""
    is_alone = len(set(played)) < 2
    chords = [key.tonic_triad, chord, key.tonic_triad] if is_alone else played
    passage, place = analyse(chords, key), chords.index(chord)
    mode = spelled_scale(key.tonic, key.mode) if is_alone else mode_of(passage)
    text = f"{chord} ({passage.numerals[place]}) {remark_on(passage, place, mode)}."
    if passage.harmonies[place].is_raised_dominant:
        return text
    following = next((it for it in played[place:] if it != chord), None)
    return text + _colour(chord, key, following)


def _colour(chord: Chord, key: Key, following: Chord | None) -> str:
    """A sentence on a note of the chord from outside the key: one that leads on, if any does."""
    by_letter = {note.letter: note for note in key.scale}
    pitches = scale_pitches(key.tonic.pitch, key.mode)
    goals = {note.pitch: note for note in following.notes} if following else {}
    sentences = []
    for note in chord.notes:
        own = by_letter[note.letter]
        step = note.sharps - own.sharps
        if note.pitch not in pitches and abs(step) == 1:
            text = f" It has the note {note} where the key has {own}"
            if goal := goals.get((note.pitch + step) % 12):
                verb = "rises" if step > 0 else "falls"
                return f"{text}, and {note} {verb} a semitone to {goal} in the next chord."
            sentences.append(f"{text}.")
    return sentences[0] if sentences else ""


def _why_the_whole(query: Query) -> Answer:
    parts = [
        f"{key} ({listed(dict.fromkeys(analyse(chords, key).numerals))})"
        for key, chords in query.sections()
    ]
    text = f"Every chord belongs to {', or to '.join(parts)}"
    if len(parts) == 1:
        text += f", so they share one scale, with {query.key.tonic_triad} as home"
    return query.reply("why", f"{text}.", dict.fromkeys(query.chords))
