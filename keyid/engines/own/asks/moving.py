"""The asks that rewrite the chords: in another key, or as numbers."""

from keyid.engines.answer import Answer
from keyid.engines.own.asks.query import Query, listed
from keyid.engines.own.asks.wordings import Phrase, find
from keyid.theory import Key
from keyid.theory.key import sounding
from keyid.theory.roles import analyse
from keyid.theory.transposing import INTERVALS, moved_key, nashville, shortest_way, transposed


def transposition(query: Query) -> Answer | None:
    """The chords in a key that is named, an interval away, or as another instrument reads them."""
    outright = query.asks("transpose")
    if not query.chords or (not outright and query.says("asks the key")):
        return None
    request = outright or query.asks("move")
    text = query.text if outright else query.requests
    # A short text needs no verb, as in `G C D up a tone`, unless it tells what the song does.
    is_told = request or (query.is_short and not query.says("story"))
    is_a_key = request or query.says("from key") or query.says("in scale")
    if is_told and is_a_key and (goal := query.goal(text)):
        return _to_a_key(query, goal)
    if is_told and find("interval", text) and (semitones := semitones_in(query)):
        played = query.without(query.says("interval")).with_chart(shift=0)
        way = f"{'up' if semitones > 0 else 'down'} {INTERVALS[abs(semitones)]}"
        return moved(played, sounding(played.key, semitones), way) if played.chords else None
    places = query.all_said("in new key")
    if request and places and places[-1].match.start() >= request.match.start():
        # `In G` may only say where the chords are already.
        goal = places[-1]
        if outright or not query.without(goal).is_in(goal.name):
            return _to_a_key(query, goal)
    return None


def _to_a_key(query: Query, goal: Phrase) -> Answer | None:
    origin = query.says("from key")
    played = query.without(goal, origin)
    if not played.chords:
        return None
    if origin:
        played = played.with_chart(key=origin.name)
    source, (tonic, mode) = played.key, goal.name
    target = moved_key(source, tonic, mode)
    # To go to the parallel or the relative key is no transposition.
    if source.tonic.pitch in (tonic.pitch, target.tonic.pitch):
        is_respelling = query.asks("transpose") and mode in (None, source.mode)
        return moved(played, target) if is_respelling else None
    return moved(played, target)


def semitones_in(query: Query) -> int:
    """How far up the words say to move, within an octave either way; 0 if they do not say."""
    if not (interval := query.says("interval")):
        return 0
    size, start = interval.number * int(interval.value), interval.match.start()
    if size >= len(INTERVALS):
        return 0
    if interval.part("instrument") or interval.part("sign"):
        return -size if interval.part("sign") == "-" else size
    if not (directions := query.all_said("direction")):
        return 0
    nearest = min(directions, key=lambda it: abs(it.match.start() - start))
    return size if nearest.part("up") else -size


def moved(query: Query, target: Key, way: str | None = None) -> Answer:
    """The reply that gives the question's chords in another key."""
    source = query.key
    chords = [transposed(chord, source, target) for chord in query.chords]
    if source.sound == target.sound:
        text = f"They are in {target} already: {listed(chords)}."
    else:
        way = way or shortest_way(source, target)
        text = f"In {target}, {way} from {source}: {listed(chords)}."
    return query.reply("transpose", text, chords)


def numbers(query: Query) -> Answer | None:
    """The chords' Nashville numbers. The sentence has Roman numerals if those were asked for."""
    if len(query.chords) < (1 if query.chart.key else 2) or not query.asks("numbers"):
        return None
    if query.asks("transpose") and query.goal(query.text):
        return None
    is_roman = query.says("roman") and not query.says("nashville")
    values, parts = [], []
    for key, chords in query.sections():
        found = [nashville(chord, key) for chord in chords]
        parts.append(f"{key}: {listed(analyse(chords, key).numerals if is_roman else found)}")
        values += found
    text = f"In {'; then in '.join(parts)}."
    if len(parts) == 1 and query.key.mode == "minor" and not is_roman:
        major = query.key.relative
        text += f" Counted from {major}: {listed(nashville(it, major) for it in query.chords)}."
    return query.reply("numbers", text, values)
