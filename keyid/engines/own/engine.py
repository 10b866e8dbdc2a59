"""Reads a question, ranks the 24 keys, explains the first, and answers what else was asked."""

from functools import partial

from msgspec.structs import replace

from keyid.engines.answer import NO_CHORDS, Answer, Capo
from keyid.engines.engine import Engine, Traits
from keyid.engines.own.explaining.explanation import Decision, explain
from keyid.engines.own.scoring.model import Model, shipped_model
from keyid.engines.own.scoring.progression import Progression
from keyid.engines.own.scoring.ranking import KeyScores
from keyid.engines.own.scoring.sections import among_visited, fitted_stretches, plain_stretches
from keyid.reading import Chart, KeyName, read
from keyid.theory import Key
from keyid.theory.key import sounding
from keyid.theory.roles import analyse

_PARTIAL = 3


class OwnEngine(Engine):
    """Answers with the shipped weights, unless it is given another model.

    `key` is stated for every question, in place of any that the question states.
    """

    name = "keyid"
    traits = Traits(is_own=True)

    def __init__(self, model: Model | None = None, key: KeyName | None = None) -> None:
        self._model = model or shipped_model()
        self._key = key

    def _identify(self, question: str) -> Answer:
        chart = read(question)
        if _is_bare_list(question, chart):
            return self.answer_chart(question, chart)
        # A list of chords should not pay for loading the asks.
        from keyid.engines.own.asks import Query, answer_query

        return answer_query(Query(question, chart, partial(self.answer_chart, question)))

    def answer_chart(
        self, question: str, chart: Chart, is_loop: bool = False, wants_stated: bool = False
    ) -> Answer:
        """The key and analysis of chords that have been read already, as a song file's are.

        `is_loop` means that they go round. With `wants_stated`, they are analysed in the chart's
        key even if they disagree with it.
        """
        if not chart.chords:
            return Answer(question, self.name, error=NO_CHORDS, numerals=(), ignored=chart.ignored)
        if self._key:
            chart = replace(chart, key=self._key, is_signature=False, stated_mode=None)
        whole = Progression(chart.chords)
        decision = _decide(KeyScores(whole, self._model, is_loop), not chart.is_gathered)
        told = explain(chart, decision, wants_stated or bool(self._key))
        ranking = decision.scored.ranking()
        leaders = tuple([ranked.key for ranked in ranking[: decision.top + _PARTIAL]])
        return Answer(
            question,
            self.name,
            chords=tuple(whole.symbols),
            readings=whole.readings(chart.spans),
            top=leaders[: decision.top],
            partial=leaders[decision.top :],
            ranking=ranking,
            numerals=told.passage.numerals,
            mode=told.mode,
            reasons=tuple(told.reasons),
            ignored=chart.ignored,
            sections=told.sections,
            capo=_capo(chart, decision.scored.key),
            roles=told.passage.roles,
            two_fives=told.passage.two_fives,
            scales=told.scales,
            stated=told.stated,
            is_gathered=chart.is_gathered,
            reading_probability=chart.probability,
            doubt=chart.doubt,
        )


def _is_bare_list(question: str, chart: Chart) -> bool:
    """Whether a question is only chords with a character between each two, or asks their key."""
    listed = question.removeprefix("What key is ").removesuffix(" in?")
    in_chords = sum([end - start for start, end in chart.spans])
    return len(listed) < in_chords + len(chart.spans)


def _decide(scored: KeyScores, is_ordered: bool) -> Decision:
    """Looks for changes of key: by the fitted model, and failing that by rule."""
    chords = scored.progression.chords
    if not (stretches := fitted_stretches(scored)):
        passage = analyse(chords, scored.key)
        stretches = plain_stretches(passage, chords) if is_ordered else []
        if not stretches:
            return Decision(scored, scored.count_top([]), passage, [])
    scored = among_visited(scored, stretches)
    return Decision(scored, scored.count_top([it.lane for it in stretches]), None, stretches)


def _capo(chart: Chart, shapes: Key) -> Capo | None:
    if not (chart.capo or chart.shift):
        return None
    fret = chart.capo or 0
    return Capo(fret, str(shapes), str(sounding(shapes, fret + chart.shift)), chart.shift)
