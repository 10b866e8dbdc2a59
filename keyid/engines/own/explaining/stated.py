"""Answers for a key that the asker gave. It comes after the ranking, so it cannot sway it."""

from collections.abc import Sequence

from keyid.engines.answer import STATED_KEY, Section, Stated, key_named
from keyid.engines.own.explaining.modulation import visits
from keyid.engines.own.explaining.remarks import chromatic_remarks
from keyid.engines.own.explaining.scales import mode_of
from keyid.engines.own.scoring import lanes
from keyid.engines.own.scoring.ranking import KeyScores
from keyid.reading import Chart
from keyid.theory import Key
from keyid.theory.degrees import TONIC
from keyid.theory.roles import Passage, analyse
from keyid.theory.scales import scale_pitches
from keyid.wording import in_a_sentence

_SCALE_NAMES = {"ionian": "major", "aeolian": "minor"}


def judge(chart: Chart, scored: KeyScores, top: int) -> tuple[Stated, Passage]:
    """The verdict on the chart's key, and the chords in that key.

    With a capo, the key may be that of the shapes or of the sound: the likelier is taken.
    """
    leaders = scored.order[:top]
    capo = chart.capo or 0
    meanings = []
    for name in chart.keys:
        for semitones in dict.fromkeys([0, (capo + chart.shift) % 12, capo % 12]):
            key = name.key
            meanings.append((key, _lane_below(key, semitones)))
            # A tonic alone is major, as on a chart, unless the chords are in its minor.
            minor = Key(name.tonic, "minor")
            if not name.mode and _lane_below(minor, semitones) in leaders:
                meanings.append((minor, _lane_below(minor, semitones)))
    key, lane = min(meanings, key=lambda meaning: scored.order.index(meaning[1]))
    shapes = key if lane == lanes.lane_of(key) else scored.spelling.keys[lane]
    passage = analyse(chart.chords, shapes)
    shape_key = None if shapes is key else str(shapes)
    analysis = passage.numerals, passage.roles, passage.two_fives
    agrees = lane in leaders and not (chart.stated_mode and _outside(passage, chart.stated_mode))
    return Stated(str(key), agrees, *analysis, shape_key, chart.stated_mode), passage


def _outside(passage: Passage, mode: str) -> list[str]:
    """The chords that a mode on the passage's tonic does not hold."""
    notes = scale_pitches(TONIC, _SCALE_NAMES.get(mode, mode))
    return list({symbol: None for symbol, chord, _ in passage.uses if not chord.notes <= notes})


def _lane_below(key: Key, semitones: int) -> int:
    return lanes.transposed(lanes.lane_of(key), -semitones)


def verdict(
    stated: Stated, passage: Passage, scored: KeyScores, sections: Sequence[Section]
) -> str:
    if stated.mode:
        return _verdict_on_a_mode(stated, stated.mode, passage, scored)
    named = f"{STATED_KEY}, {stated.key}"
    if stated.shape_key:
        named += f", which is {stated.shape_key} as the chords are written"
    sounds = [key.sound for it in sections if (key := key_named(it.key))]
    if passage.key.sound != scored.key.sound and passage.key.sound in sounds:
        return f"Part of the piece is in {named}, but its main key is {scored.name}."
    if stated.agrees:
        return f"The chords agree with {named}."
    return f"The chords point to {scored.name} rather than {named}."


def _verdict_on_a_mode(stated: Stated, mode: str, passage: Passage, scored: KeyScores) -> str:
    """The verdict on a stated mode, which needs both its notes and its tonic."""
    named = f"the stated mode, {stated.name}"
    if outside := _outside(passage, mode):
        chords = f"chord{'s' if len(outside) > 1 else ''} {in_a_sentence(outside)}"
        return f"The stated mode, {stated.name}, does not hold the {chords}."
    if stated.agrees:
        return f"The chords agree with {named}."
    return f"Every chord fits {named}, but {scored.key.tonic} is the likelier tonic."


def remarks_in(passage: Passage, is_ordered: bool) -> list[str]:
    """What the chords from outside a stated key do there."""
    sentences = chromatic_remarks(passage, mode_of(passage), is_ordered) + visits(passage)
    return [f"In {passage.key}, {sentence}" for sentence in sentences]
