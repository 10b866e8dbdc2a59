"""All that a teacher would say of a ranking."""

from collections.abc import Sequence

from msgspec import Struct

from keyid.engines.answer import ChordScale, Scale, Section, Stated
from keyid.engines.own.explaining import stated
from keyid.engines.own.explaining.modulation import changes_of_key, other_keys
from keyid.engines.own.explaining.reasons import Reasons, rivals
from keyid.engines.own.explaining.remarks import chromatic_remarks
from keyid.engines.own.explaining.scales import chord_scales, mode_of
from keyid.engines.own.scoring.path import Stretch
from keyid.engines.own.scoring.progression import Progression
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
    """`scored` gave the ranking, of which the `top` few are named.

    Where there are `stretches`, `in_main` is the main one alone.
    """

    whole: Progression
    scored: KeyScores
    top: int
    stretches: Sequence[Stretch]
    in_main: KeyScores
    passage: Passage | None


class Explanation(Struct, gc=False):
    """`passage` has every chord, each in the key of its section."""

    passage: Passage
    mode: Scale
    scales: tuple[ChordScale, ...]
    reasons: list[str]
    sections: tuple[Section, ...] = ()
    stated: Stated | None = None


def explain(chart: Chart, decision: Decision) -> Explanation:
    scored, is_ordered = decision.scored, not chart.is_gathered
    if decision.stretches or not decision.passage:
        told = _in_several_keys(decision)
    else:
        told = _in_one_key(scored, decision.top, decision.passage, is_ordered)
    if (twin := usual(scored.key)) != scored.key:
        told.reasons.append(f"{scored.name} is usually written as {twin}, which sounds the same.")
    if chart.key:
        told.stated, passage = stated.judge(chart, scored, decision.top)
        told.reasons.insert(0, stated.verdict(told.stated, passage, scored, told.sections))
        if passage.key.sound != scored.key.sound:
            is_a_rival = told.stated.agrees and not told.sections
            told.reasons += stated.reading_in(passage, is_a_rival, is_ordered)
    if chart.is_gathered:
        told.reasons.insert(0, _GATHERED)
    return told


def _in_one_key(scored: KeyScores, top: int, passage: Passage, is_ordered: bool) -> Explanation:
    mode, why = mode_of(passage), Reasons(scored, passage)
    reasons = why.strongest() if is_ordered else why.whatever_the_order()
    if top > 1:
        reasons += rivals(scored, top)
    reasons += chromatic_remarks(passage, mode, is_ordered)
    if is_ordered and not passage.is_diatonic:
        reasons += other_keys(passage)
    return Explanation(passage, mode, chord_scales(passage, mode, scored.name), reasons)


def _in_several_keys(decision: Decision) -> Explanation:
    """Each chord is analysed in its section's key, and the sections of a key are told together."""
    whole, scored, in_main = decision.whole, decision.scored, decision.in_main
    passages, sections = [], []
    by_key: dict[Key, list[Passage]] = {}
    for lane, start, stop in decision.stretches:
        key = scored.key if lane == scored.lane else whole.part(start, stop).spelling().keys[lane]
        passage = analyse(whole.chords[start:stop], key, whole.chords[stop : stop + _LOOKAHEAD])
        passages.append(passage)
        sections.append(Section(str(key), start, stop))
        by_key.setdefault(key, []).append(passage)

    reasons = [changes_of_key(sections, whole.symbols)]
    at_home = by_key.get(scored.key) or [analyse(in_main.progression.chords, scored.key)]
    if in_main.key == scored.key:
        subject = f"{'Its longest' if len(at_home) > 1 else 'The'} section in {scored.name}"
        main = analyse(in_main.progression.chords, in_main.key)
        reasons += Reasons(in_main, main, subject).strongest()[:1]
    scales: list[ChordScale] = []
    remarks: list[str] = []
    for key in sorted(by_key, key=lambda it: it != scored.key):
        passage = joined(by_key[key])
        mode = mode_of(passage)
        scales += chord_scales(passage, mode, str(key))
        if len(remarks) < _MOST_REMARKS:
            found = chromatic_remarks(passage, mode) + other_keys(passage, by_key)
            remarks += [f"In {key}, {remark}" for remark in found]
    mode = mode_of(joined(at_home))
    return Explanation(joined(passages), mode, tuple(scales), reasons + remarks, tuple(sections))
