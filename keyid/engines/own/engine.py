"""Reads a question, ranks the 24 keys and explains the first."""

from keyid.engines.answer import NO_CHORDS, Answer, Capo, Reading, Section
from keyid.engines.own.colours import colours
from keyid.engines.own.model import Model, shipped_model
from keyid.engines.own.progression import Progression
from keyid.engines.own.ranking import count_top, rank
from keyid.engines.own.reasons import changes_of_key, reasons, reasons_in_part, rivals
from keyid.engines.own.scales import scale_for
from keyid.engines.own.sections import Stretch, find_stretches, main_stretch
from keyid.engines.own.verdict import Verdict
from keyid.reading import Span, read
from keyid.theory import Key
from keyid.theory.key import sounding
from keyid.theory.numerals import Numeral, numerals_of

_PARTIAL = 3


class OwnEngine:
    """Answers with the shipped weights, unless it is given another model."""

    name = "keyid"

    def __init__(self, model: Model | None = None) -> None:
        self._model = model or shipped_model()

    def identify(self, question: str) -> Answer:
        chart = read(question)
        if not chart.chords:
            return Answer(question, self.name, error=NO_CHORDS, numerals=(), ignored=chart.ignored)
        whole = Progression.of(chart.chords)
        verdict = Verdict(whole, self._model)

        if stretches := find_stretches(self._model, verdict):
            # The key of a piece that modulates is that of its main stretch, never a compromise.
            lane, start, stop = main_stretch(stretches, verdict.lane)
            main = whole.part(start, stop)
            in_main = Verdict(main, self._model)
            if lane != verdict.lane:
                verdict = in_main
            why = reasons_in_part(in_main) if in_main.lane == verdict.lane else reasons(verdict)
            sections, numerals = _sections(whole, stretches)
            main_numerals = numerals_of(main.chords, verdict.key)
        else:
            main, sections, why = whole, (), reasons(verdict)
            numerals = main_numerals = numerals_of(whole.chords, verdict.key)

        ranking = rank(verdict, whole)
        top = count_top(verdict, [stretch.lane for stretch in stretches])
        leaders = tuple([ranked.key for ranked in ranking[: top + _PARTIAL]])
        scale = scale_for(verdict.key, main)
        return Answer(
            question,
            self.name,
            chords=whole.symbols,
            readings=_readings(chart.spans, whole),
            top=leaders[:top],
            partial=leaders[top:],
            ranking=ranking,
            numerals=tuple([numeral.text for numeral in numerals]),
            mode=scale,
            reasons=(
                *why,
                *(() if sections else rivals(verdict, top)),
                *colours(main, main_numerals, verdict.key, scale),
                *changes_of_key(sections, whole.symbols),
            ),
            ignored=chart.ignored,
            sections=sections,
            capo=_capo(chart.capo, verdict.key),
        )


def _readings(spans: tuple[Span, ...], whole: Progression) -> tuple[Reading, ...]:
    return tuple(
        map(Reading, spans, whole.root_names, whole.qualities, whole.sevenths, whole.basses)
    )


def _sections(
    whole: Progression, stretches: list[Stretch]
) -> tuple[tuple[Section, ...], list[Numeral]]:
    """Each stretch's key as its own chords spell it, and every chord's numeral in that key."""
    sections, numerals = [], []
    for lane, start, stop in stretches:
        part = whole.part(start, stop)
        key = part.spelling().keys[lane]
        sections.append(Section(str(key), start, stop))
        numerals += numerals_of(part.chords, key)
    return tuple(sections), numerals


def _capo(fret: int | None, shapes: Key) -> Capo | None:
    if not fret:
        return None
    return Capo(fret, str(shapes), str(sounding(shapes, fret)))
