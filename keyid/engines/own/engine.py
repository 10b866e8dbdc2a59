"""Reads a question, ranks the 24 keys and explains the first."""

from msgspec.structs import replace

from keyid.engines.answer import NO_CHORDS, Answer, Capo
from keyid.engines.engine import Engine, Traits
from keyid.engines.own.explaining.explanation import Decision, explain
from keyid.engines.own.scoring.model import Model, shipped_model
from keyid.engines.own.scoring.progression import Progression
from keyid.engines.own.scoring.ranking import KeyScores
from keyid.engines.own.scoring.sections import (
    among_visited,
    fitted_stretches,
    main_stretch,
    plain_stretches,
)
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
        return self.answer_chart(question, read(question))

    def answer_chart(self, question: str, chart: Chart) -> Answer:
        """For a song that has been read already, and whose file says more than its chords."""
        if not chart.chords:
            return Answer(question, self.name, error=NO_CHORDS, numerals=(), ignored=chart.ignored)
        whole = Progression(chart.chords)
        scored = in_main = KeyScores(whole, self._model)

        passage = None
        if not (stretches := fitted_stretches(scored)):
            passage = analyse(whole.chords, scored.key)
            stretches = [] if chart.is_gathered else plain_stretches(passage, whole.chords)
        if stretches:
            scored = among_visited(scored, stretches)
            _, start, stop = main_stretch(stretches, scored.lane)
            in_main = KeyScores(whole.part(start, stop), self._model)

        ranking = scored.ranking()
        top = scored.count_top([stretch.lane for stretch in stretches])
        leaders = tuple([ranked.key for ranked in ranking[: top + _PARTIAL]])
        if self._key:
            chart = replace(chart, key=self._key, is_signature=False, stated_mode=None)
        told = explain(chart, Decision(whole, scored, top, stretches, in_main, passage))
        return Answer(
            question,
            self.name,
            chords=tuple(whole.symbols),
            readings=whole.readings(chart.spans),
            top=leaders[:top],
            partial=leaders[top:],
            ranking=ranking,
            numerals=told.passage.numerals,
            mode=told.mode,
            reasons=tuple(told.reasons),
            ignored=chart.ignored,
            sections=told.sections,
            capo=_capo(chart, scored.key),
            roles=told.passage.roles,
            two_fives=told.passage.two_fives,
            scales=told.scales,
            stated=told.stated,
            is_gathered=chart.is_gathered,
            reading_probability=chart.probability,
            doubt=chart.doubt,
        )


def _capo(chart: Chart, shapes: Key) -> Capo | None:
    if not (chart.capo or chart.shift):
        return None
    fret = chart.capo or 0
    return Capo(fret, str(shapes), str(sounding(shapes, fret + chart.shift)), chart.shift)
