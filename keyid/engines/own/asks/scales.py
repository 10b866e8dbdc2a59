"""The ask about a scale: what to solo with, which mode some chords are in, or a scale's notes."""

from collections.abc import Sequence

from keyid.engines.answer import Answer, Scale
from keyid.engines.own.asks.query import Query, listed
from keyid.engines.own.explaining.scales import chord_scales, mode_of, spelled_scale
from keyid.theory import Key, Note
from keyid.theory import degrees as deg
from keyid.theory.key import usual
from keyid.theory.roles import Passage, analyse
from keyid.wording import in_a_sentence

_MOST_OTHER_SCALES = 2
_MODES = "major", "minor", "mixolydian", "dorian", "lydian", "phrygian"
_ALSO_CALLED = {"major": "That is the ionian mode.", "minor": "That is the aeolian mode."}


def scale(query: Query) -> Answer | None:
    wants_solo = query.asks("what to play") or query.asks_about("solo topic")
    if len(query.chords) < 2:
        if (named := query.asks("notes of")) and not query.says("chord word"):
            return _offer(query.without(named), [spelled_scale(named.key.tonic, named.scale)])
        if wants_solo and (named := query.says("backing in")):
            query = query.with_chart(chords=())
            if query.says("blues"):
                return _for_a_blues(query, named.key)
            return _for_soloing(query, named.key, [spelled_scale(named.key.tonic, named.scale)])
    wants_mode = query.asks("which mode") or query.asks_about("mode topic")
    if not query.chords or not (wants_solo or wants_mode):
        return None
    if query.answer.stated and not query.answer.stated.agrees:
        query = query.with_chart(key=None)
    # Chords to solo over go round, and one of them is home.
    if all(chord.root.pitch != query.key.tonic.pitch for chord in query.chords):
        query = query.as_loop()
    if query.answer.sections:
        scales = [it.scale for it in query.answer.scales if it.key]
        text = f"It changes key, so change scale with it: {', then '.join(scales)}."
        return query.reply("scale", text, scales)
    passage = analyse(query.chords, query.key)
    return _over_the_chords(query, passage) if wants_solo else _name_the_mode(query, passage)


def _over_the_chords(query: Query, passage: Passage) -> Answer:
    key, mode = usual(passage.key), mode_of(passage)
    others = chord_scales(passage, mode, str(key))[1:]
    over = query.asks("over the chord")
    for chord in query.chords_named(*over.match.span("chord")).values() if over else ():
        for other in others:
            if (symbol := str(query.as_played(chord))) in other.chords:
                text = f"Over {symbol}, play {other.scale}: {listed(other.notes)}."
                return query.reply("scale", text, [other.scale], [chord])
    if mode.name == "blues" or ("phrygian" not in mode.name and _is_blues_rock(passage)):
        return _for_a_blues(query, key)
    switches = [f"Over {in_a_sentence(it.chords)}, switch to {it.scale}." for it in others]
    advice, scales = listed(switches[:_MOST_OTHER_SCALES]), _possible(key.tonic, mode)
    # A minor key's raised seventh belongs to one chord, so its pentatonic still serves.
    fits = key.mode == "minor" or _pitches(_pentatonic(key)) <= _pitches(scales[0])
    is_jazz = passage.two_fives and all(it.chord.seventh for it in passage.harmonies)
    if fits and (not is_jazz or query.says("pentatonic")):
        return _for_soloing(query, key, scales, advice)
    return _offer(query, [*scales, _pentatonic(key)] if fits else scales, advice)


def _for_soloing(query: Query, key: Key, full: Sequence[Scale], advice: str = "") -> Answer:
    """The key's pentatonic scale first, and then its `full` scales."""
    scales = [_pentatonic(key), *full]
    if len(full[0].notes) == 7:
        advice = f"The full scale is {' or '.join(it.scale for it in full[:2])}. {advice}"
    if key.mode == "major":
        advice = f"It has the same notes as {key.relative} pentatonic. {advice}"
        scales.append(_pentatonic(key.relative))
    return _offer(query, scales, advice)


def _for_a_blues(query: Query, key: Key) -> Answer:
    blues = spelled_scale(key.tonic, "blues")
    scales = [_pentatonic(Key(key.tonic, "minor")), blues]
    advice = f"Add {blues.notes[3]} for the {blues.scale} scale."
    if key.mode == "major" and any(it.quality != "power" for it in query.chords):
        scales.append(_pentatonic(key))
        advice += f" {key} pentatonic sounds sweeter, over the {key.tonic} chord above all."
    return _offer(query, scales, advice)


def _name_the_mode(query: Query, passage: Passage) -> Answer:
    mode, start = mode_of(passage), query.chords[0].root
    scales = _possible(usual(passage.key).tonic, mode)
    if len(scales) > 1:
        names = [it.scale for it in scales]
        choices = " and ".join(" or ".join(pair) for pair in mode.undecided)
        text = f"the chords have {listed(mode.notes)}, and leave {choices} open"
        return query.reply("scale", f"{' or '.join(names)}: {text}.", names)
    # With no chord on the key's tonic, the mode is heard from the first chord.
    if all(it.root != deg.TONIC for it in passage.harmonies):
        for other in (spelled_scale(start, name) for name in _MODES):
            if _pitches(other) == _pitches(mode):
                advice = f"Those are the notes of {mode.scale}, with {start} as home."
                return _offer(query, [other, mode], advice)
    return _offer(query, scales, _ALSO_CALLED.get(mode.name, ""))


def _offer(query: Query, scales: Sequence[Scale], advice: str = "") -> Answer:
    """The reply that gives the first scale with its notes, after a verdict on the asker's own."""
    text = f"{scales[0].scale}: {listed(scales[0].notes)}. {advice}".strip()
    if query.chords and (named := query.asks("own scale")):
        text = _verdict(spelled_scale(named.key.tonic, named.scale), scales) + text
    return query.reply("scale", text, dict.fromkeys(it.scale for it in scales))


def _verdict(theirs: Scale, ours: Sequence[Scale]) -> str:
    """What to say of the asker's own scale, on the way to the first of ours."""
    offered = {pitch for it in ours for pitch in _pitches(it)}
    if not (outside := [it for it in theirs.notes if Note.named(it).pitch not in offered]):
        return "Yes, " if theirs == ours[0] else f"Yes, {theirs.scale} works. So does "
    is_bluesy = theirs.name in ("blues", "minor pentatonic") and theirs.notes[0] == ours[0].notes[0]
    effect = "sound bluesy" if is_bluesy else "clash"
    return f"{theirs.scale} will {effect}, with its {in_a_sentence(outside)}. A safer choice is "


def _possible(tonic: Note, mode: Scale) -> list[Scale]:
    """The scale that the chords suggest, and those that they leave just as possible."""
    if not mode.undecided:
        return [mode]
    scales = [spelled_scale(tonic, name) for name in _MODES]
    return [it for it in scales if _pitches(mode) <= _pitches(it)]


def _pentatonic(key: Key) -> Scale:
    return spelled_scale(key.tonic, f"{key.mode} pentatonic")


def _pitches(scale: Scale) -> set[int]:
    return {Note.named(name).pitch for name in scale.notes}


def _is_blues_rock(passage: Passage) -> bool:
    """Whether a major key has a chord on its flat third and no minor chords, as E G A has."""
    chords = passage.harmonies
    has_flat_third = any(it.root == deg.FLAT_3 and it.kind in ("major", "power") for it in chords)
    is_plain = all(it.kind in ("major", "dominant", "power", "suspended") for it in chords)
    return passage.key.mode == "major" and has_flat_third and is_plain
