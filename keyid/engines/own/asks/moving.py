"""The asks that rewrite the chords: in another key, or as numbers."""

from keyid.engines.answer import Answer
from keyid.engines.own.asks.question import Question, listed
from keyid.engines.own.asks.wordings import (
    Match,
    name_in,
    number_in,
    search_with_value,
)
from keyid.reading import KeyName
from keyid.theory import Key
from keyid.theory.key import sounding, usual
from keyid.theory.roles import analyse
from keyid.theory.transposing import INTERVALS, nashville, shortest_way, transposed


def transposition(question: Question) -> Answer | None:
    """The chords in a key that is named, an interval away, or as another instrument reads them."""
    if not question.chart.chords:
        return None
    is_outright = bool(request := question.asks("transpose"))
    if not request:
        if question.asks_the_key:
            return None
        request = question.asks("move")
    origin, interval = question.says("from key"), interval_in(question)
    if (goal := question.says("to key")) and (request or (origin and question.chart.chords[2:])):
        return _to_a_key(question, goal, origin, is_outright)
    if interval and (request or not question.says("story")):
        return _by_an_interval(question, *interval)
    if request and (places := question.all_said("in new key", request.start())):
        # `In G` may only say where the chords are already.
        goal = places[-1]
        if is_outright or not question.without(goal).is_in(name_in(goal)):
            return _to_a_key(question, goal, origin, is_outright)
    return None


def _to_a_key(
    question: Question, goal: Match, origin: Match | None, is_outright: bool
) -> Answer | None:
    played = question.without(goal, origin)
    if not played.chart.chords:
        return None
    if origin:
        played = played.with_chart(key=name_in(origin))
    source, name = played.key, name_in(goal)
    if is_outright and (name.tonic.pitch, name.mode or source.mode) == source.sound:
        return moved(played, Key(name.tonic, source.mode))
    target = new_key(source, name)
    return moved(played, target) if target else None


def _by_an_interval(question: Question, semitones: int, phrase: Match) -> Answer | None:
    played = question.without(phrase).with_chart(shift=0)
    if not played.chart.chords or not 0 < abs(semitones) < 12:
        return None
    way = f"{'up' if semitones > 0 else 'down'} {INTERVALS[abs(semitones)]}"
    return moved(played, sounding(played.key, semitones), way)


def new_key(source: Key, name: KeyName) -> Key | None:
    """The key that is named, or its relative if that has the source's mode.

    It is None where that is no transposition: for the source's own tonic, or its relative.
    """
    target = Key(name.tonic, name.mode or source.mode)
    target = usual(target if target.mode == source.mode else target.relative)
    return None if source.tonic.pitch in (name.tonic.pitch, target.tonic.pitch) else target


def interval_in(question: Question) -> tuple[int, Match] | None:
    """The semitones by which the words say to move, and the phrase that gives their number."""
    if found := search_with_value("instrument", question.text):
        return int(found[0]), found[1]
    if not (found := search_with_value("interval", question.text)):
        return None
    semitones, phrase = found
    sign = _direction(question, phrase)
    return (sign * number_in(phrase) * int(semitones), phrase) if sign else None


def _direction(question: Question, phrase: Match) -> int:
    """1 for up and -1 for down, by the word that is nearest to the phrase; 0 if there is none."""
    if phrase[0].startswith(("+", "-")):
        return 1 if phrase[0].startswith("+") else -1
    if not (words := question.all_said("direction")):
        return 0
    nearest = min(words, key=lambda word: abs(word.start() - phrase.start()))
    return 1 if nearest["up"] else -1


def moved(question: Question, target: Key, way: str | None = None) -> Answer:
    """The reply that gives the question's chords in another key."""
    source = question.key
    chords = [transposed(chord, source, target) for chord in question.chart.chords]
    if source.sound == target.sound:
        text = f"They are in {target} already: {listed(chords)}."
    else:
        way = way or shortest_way(source, target)
        text = f"In {target}, {way} from {source}: {listed(chords)}."
    return question.reply("transpose", text, chords)


def numbers(question: Question) -> Answer | None:
    """The chords' Nashville numbers. The sentence has Roman numerals if those were asked for."""
    chords = question.chart.chords
    if len(chords) < (1 if question.chart.key else 2) or not question.asks("numbers"):
        return None
    is_roman = question.says("roman") and "nashville" not in question.text.lower()
    values, parts = [], []
    for key, part in (sections := question.sections()):
        found = [nashville(chord, key) for chord in part]
        parts.append(f"{key}: {listed(analyse(part, key).numerals if is_roman else found)}")
        values += found
    text = f"In {'; then in '.join(parts)}."
    if len(sections) == 1 and question.key.mode == "minor" and not is_roman:
        major = question.key.relative
        text += f" Counted from {major}: {listed(nashville(chord, major) for chord in chords)}."
    return question.reply("numbers", text, values)
