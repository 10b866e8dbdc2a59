"""The ask about a scale: what to solo with, which mode some chords are in, or a scale's notes."""

from collections.abc import Sequence

from keyid.engines.answer import Answer, ChordScale, Scale
from keyid.engines.own.asks.question import Question, as_played, listed
from keyid.engines.own.asks.wordings import (
    Match,
    key_in,
    scale_in,
)
from keyid.engines.own.explaining.scales import chord_scales, mode_of, spelled_scale
from keyid.theory import Key, Note
from keyid.theory import degrees as deg
from keyid.theory.key import usual
from keyid.theory.roles import Passage, analyse
from keyid.theory.scales import scale_pitches
from keyid.wording import in_a_sentence

_MOST_OTHER_SCALES = 2


def scale(question: Question) -> Answer | None:
    wants_mode = question.asks("which mode")
    wants_solo = question.asks("what to play")
    if len(question.chart.chords) < 2:
        spelled = question.asks("notes of")
        if spelled and not question.says("chord word"):
            return _offer(question.without(spelled), [(key_in(spelled).tonic, scale_in(spelled))])
        if wants_solo and (named := question.says("backing in")):
            return _for_a_key(question.without(named).with_chart(chords=()), named)
    if not (wants_mode or wants_solo) or not question.chart.chords:
        return None
    if question.answer.stated and not question.answer.stated.agrees:
        question = question.with_chart(key=None)
    # Chords to solo over go round, and one of them is home.
    if all(chord.root.pitch != question.key.tonic.pitch for chord in question.chart.chords):
        question = question.as_loop()
    if question.answer.sections:
        return _for_each_key(question)
    passage = analyse(question.chart.chords, question.key)
    mode = mode_of(passage)
    others = chord_scales(passage, mode, str(passage.key))[1:]
    if answer := _over_one_chord(question, others):
        return answer
    if wants_mode and not wants_solo:
        return _name_the_mode(question, passage, mode)
    return _for_soloing(question, passage, mode, others)


def _offer(question: Question, scales: Sequence[tuple[Note, str]], advice: str = "") -> Answer:
    """The reply that gives the first scale with its notes, then any advice."""
    spelled = [spelled_scale(tonic, name) for tonic, name in scales]
    text = f"{spelled[0].scale}: {listed(spelled[0].notes)}. {advice}".strip()
    offered = [scale_pitches(tonic.pitch, name) for tonic, name in scales]
    for match in question.all_said("scale") if question.chart.chords else ():
        if match["scale"] and match["scale"].lower() != "blues":
            tonic, name = key_in(match).tonic, scale_in(match)
            if scale_pitches(tonic.pitch, name) in offered:
                text = f"{text} So {spelled_scale(tonic, name).scale} works."
    return question.reply("scale", text, dict.fromkeys(it.scale for it in spelled))


def _for_a_key(question: Question, named: Match) -> Answer:
    key, name = key_in(named), scale_in(named)
    if name == "blues" or question.says("blues"):
        return _for_a_blues(question, key)
    pentatonic = "minor pentatonic" if deg.FLAT_3 in scale_pitches(0, name) else "major pentatonic"
    full = spelled_scale(key.tonic, name)
    scales = [(key.tonic, pentatonic), (key.tonic, name)]
    return _offer(question, scales, f"The full scale is {full.scale}: {' '.join(full.notes)}.")


def _for_a_blues(question: Question, key: Key) -> Answer:
    tonic = usual(key).tonic
    scales = [(tonic, "minor pentatonic"), (tonic, "blues")]
    advice = f"Add {spelled_scale(tonic, 'blues').notes[3]} for the {tonic} blues scale."
    if key.mode == "major" and any(it.quality != "power" for it in question.chart.chords):
        scales.append((tonic, "major pentatonic"))
        advice += f" {tonic} major pentatonic sounds sweeter, over the {tonic} chord above all."
    return _offer(question, scales, advice)


def _for_each_key(question: Question) -> Answer:
    scales = [it.scale for it in question.answer.scales if it.key]
    text = f"It changes key, so change scale with it: {', then '.join(scales)}."
    return question.reply("scale", text, scales)


def _over_one_chord(question: Question, others: Sequence[ChordScale]) -> Answer | None:
    """The scale for one chord that leaves the key's, as in `what do I play over the Fm?`."""
    if not (over := question.asks("over the chord")):
        return None
    for named in question.chords_named(*over.span("chord")):
        symbol = str(as_played(named.chord, question.chart.chords))
        for other in others:
            if symbol in other.chords:
                text = f"Over {symbol}, play {other.scale}: {' '.join(other.notes)}."
                return question.asking_about([named.chord]).reply("scale", text, [other.scale])
    return None


def _modes(tonic: Note, mode: Scale) -> list[tuple[Note, str]]:
    """The scale that the chords suggest, and those that they leave just as possible."""
    pitches = {(Note.named(name).pitch - tonic.pitch) % 12 for name in mode.notes}
    kin = ("mixolydian", "lydian") if mode.name == "major" else ("dorian", "phrygian")
    possible = [name for name in kin if mode.undecided and pitches <= scale_pitches(0, name)]
    return [(tonic, name) for name in (mode.name, *possible)]


def _name_the_mode(question: Question, passage: Passage, mode: Scale) -> Answer:
    modes = _modes(usual(passage.key).tonic, mode)
    if len(modes) == 1:
        also = {"major": "That is the ionian mode.", "minor": "That is the aeolian mode."}
        return _offer(question, modes, also.get(mode.name, ""))
    names = [spelled_scale(*it).scale for it in modes]
    choices = " and ".join(" or ".join(pair) for pair in mode.undecided)
    text = (
        f"{' or '.join(names)}: the chords have {' '.join(mode.notes)}, and leave {choices} open."
    )
    return question.reply("scale", text, names)


def _for_soloing(
    question: Question, passage: Passage, mode: Scale, others: Sequence[ChordScale]
) -> Answer:
    key = usual(passage.key)
    if mode.name == "blues" or _is_blues_rock(passage):
        return _for_a_blues(question, key)
    scales = _modes(key.tonic, mode)
    pentatonic = f"{key.mode} pentatonic"
    # The harmonic minor's leading tone belongs to one chord, so its pentatonic still serves.
    fits = key.mode == "minor" or scale_pitches(0, pentatonic) <= scale_pitches(0, mode.name)
    is_jazz = bool(passage.two_fives) and all(it.chord.seventh for it in passage.harmonies)
    advice = []
    if fits and (not is_jazz or question.says("pentatonic")):
        full = " or ".join(spelled_scale(*it).scale for it in scales[:2])
        advice.append(f"For all seven notes, use {full}.")
        scales.insert(0, (key.tonic, pentatonic))
        if key.mode == "major":
            advice.insert(0, f"It has the same notes as {key.relative} pentatonic.")
            scales.append((key.relative.tonic, "minor pentatonic"))
    elif fits:
        scales.append((key.tonic, pentatonic))
    for other in others[:_MOST_OTHER_SCALES]:
        advice.append(f"Over {in_a_sentence(other.chords)}, switch to {other.scale}.")
    return _offer(question, scales, " ".join(advice))


def _is_blues_rock(passage: Passage) -> bool:
    """Whether a major key has a chord on its flat third and no minor chords, as E G A has."""
    chords = passage.harmonies
    has_flat_third = any(it.root == deg.FLAT_3 and it.kind in ("major", "power") for it in chords)
    is_plain = all(it.kind in ("major", "dominant", "power", "suspended") for it in chords)
    return passage.key.mode == "major" and has_flat_third and is_plain
