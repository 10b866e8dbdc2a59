"""All that a teacher would say of a ranking."""

from collections.abc import Sequence

from msgspec import Struct
from msgspec.structs import replace

from keyid.engines.answer import ChordScale, Scale, Section, Stated
from keyid.engines.own.explaining import stated
from keyid.engines.own.explaining.modulation import changes_of_key, other_keys
from keyid.engines.own.explaining.reasons import Reasons, rivals
from keyid.engines.own.explaining.remarks import chromatic_remarks
from keyid.engines.own.explaining.scales import chord_scales, mode_of
from keyid.engines.own.scoring.lanes import lane_of
from keyid.engines.own.scoring.path import Stretch
from keyid.engines.own.scoring.ranking import KeyScores
from keyid.reading import Chart
from keyid.theory import Key
from keyid.theory.key import usual
from keyid.theory.roles import Passage, analyse, joined

# How far into the next section a chord may look for its goal.
_LOOKAHEAD = 3
# Once this many remarks have been made, the remaining keys of a long piece get none.
_MOST_REMARKS = 6
_GATHERED = "The text has no list of chords, so these were gathered from its prose."


class Decision(Struct, frozen=True, gc=False):
    """What the model decided: the `top` few of the `scored` keys, and any changes of key.

    A piece in one key has its `passage` in that key, and one in several has `stretches`.
    """

    scored: KeyScores
    top: int
    passage: Passage | None
    stretches: Sequence[Stretch]


class Explanation(Struct, gc=False):
    """The parts of an answer that explain it. `passage` has each chord in its section's key."""

    passage: Passage
    mode: Scale
    scales: tuple[ChordScale, ...]
    reasons: list[str]
    sections: tuple[Section, ...] = ()
    stated: Stated | None = None


def explain(chart: Chart, decision: Decision, wants_stated: bool) -> Explanation:
    """`wants_stated` means that the asker wants the analysis in the stated key in any case."""
    scored = decision.scored
    if decision.passage:
        told = _in_one_key(scored, decision.top, decision.passage, not chart.is_gathered)
    else:
        told = _in_several_keys(scored, decision.stretches)
    if (twin := usual(scored.key)) != scored.key:
        told.reasons.append(f"{scored.name} is usually written as {twin}, which sounds the same.")
    if chart.key:
        _add_stated_key(told, chart, decision, wants_stated)
    if chart.is_gathered:
        told.reasons.insert(0, _GATHERED)
    return told


def _add_stated_key(told: Explanation, chart: Chart, decision: Decision, is_wanted: bool) -> None:
    """Puts the verdict first. A stated key that the chords agree with takes over the reasons."""
    scored, is_ordered = decision.scored, not chart.is_gathered
    judged, passage = stated.judge(chart, scored, decision.top)
    is_another_key = passage.key.sound != scored.key.sound
    if is_another_key and judged.agrees and not told.sections:
        mode = mode_of(passage)
        judged = replace(judged, scale=mode, scales=chord_scales(passage, mode, str(passage.key)))
        others = [lane for lane in scored.order[: decision.top] if lane != lane_of(passage.key)]
        told.reasons = chromatic_remarks(passage, mode, is_ordered) + rivals(scored, others)
    elif is_another_key and is_wanted:
        told.reasons += stated.remarks_in(passage, is_ordered)
    told.stated = replace(judged, is_wanted=is_wanted)
    told.reasons.insert(0, stated.verdict(judged, passage, scored, told.sections))


def _in_one_key(scored: KeyScores, top: int, passage: Passage, is_ordered: bool) -> Explanation:
    mode, why = mode_of(passage), Reasons(scored, passage, is_named=top > 1)
    reasons = why.strongest() if is_ordered else why.whatever_the_order()
    if top > 1:
        reasons += rivals(scored, scored.order[1:top])
    reasons += chromatic_remarks(passage, mode, is_ordered)
    if is_ordered and not passage.is_diatonic:
        reasons += other_keys(passage)
    return Explanation(passage, mode, chord_scales(passage, mode, scored.name), reasons)


def _in_several_keys(scored: KeyScores, stretches: Sequence[Stretch]) -> Explanation:
    """Analyses each chord in its section's key, and tells of the sections of a key together."""
    whole = scored.progression
    passages, sections = [], []
    by_key: dict[Key, list[Passage]] = {}
    for lane, start, stop in stretches:
        key = scored.key if lane == scored.lane else whole.part(start, stop).spelling().keys[lane]
        passage = analyse(whole.chords[start:stop], key, whole.chords[stop : stop + _LOOKAHEAD])
        passages.append(passage)
        sections.append(Section(str(key), start, stop))
        by_key.setdefault(key, []).append(passage)

    keys, starts = [it.key for it in passages], [it.start for it in sections]
    reasons = [changes_of_key(keys, starts, whole.symbols)]
    scales: list[ChordScale] = []
    remarks: list[str] = []
    for key in sorted(by_key, key=lambda it: it != scored.key):
        passage = joined(by_key[key])
        mode = mode_of(passage)
        scales += chord_scales(passage, mode, str(key))
        if len(remarks) < _MOST_REMARKS:
            found = chromatic_remarks(passage, mode) + other_keys(passage, by_key)
            remarks += [f"In {key}, {remark}" for remark in found]
    mode = mode_of(joined(by_key[scored.key]))
    return Explanation(joined(passages), mode, tuple(scales), reasons + remarks, tuple(sections))
