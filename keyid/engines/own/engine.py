"""Reads a question, ranks the 24 keys and explains the first."""

from itertools import repeat
from operator import add

from keyid.engines.answer import NO_CHORDS, Answer, Capo, Reading
from keyid.engines.own.evidence import gather
from keyid.engines.own.model import Model, shipped_model
from keyid.engines.own.progression import Progression
from keyid.engines.own.ranking import count_top, order_lanes, rank
from keyid.engines.own.scales import scale_for
from keyid.engines.own.spelling import plainest, spell_keys
from keyid.reading import read
from keyid.theory import Key
from keyid.theory.numerals import numeral


class OwnEngine:
    """Answers with the shipped weights, unless it is given another model."""

    name = "keyid"

    def __init__(self, model: Model | None = None) -> None:
        self._model = model or shipped_model()

    def identify(self, question: str) -> Answer:
        chart = read(question)
        if not chart.found:
            return Answer(question, self.name, error=NO_CHORDS, numerals=(), ignored=chart.ignored)
        spans, chords = zip(*chart.found, strict=True)
        progression = Progression.of(chords)
        tally = self._model.tally(gather(progression.sounds))
        order = order_lanes(tally.scores, progression)
        spelling = spell_keys(progression.roots, progression.signatures)
        ranking = rank(tally.scores, order, progression, spelling)
        key, top = spelling.keys[order[0]], count_top(ranking)
        names = tuple([ranked.key for ranked in ranking[: top + 3]])
        numerals = list(map(numeral, chords, repeat(key), (*chords[1:], None)))
        readings = map(add, zip(spans), progression.readings)
        return Answer(
            question,
            self.name,
            chords=progression.symbols,
            readings=tuple(map(tuple.__new__, repeat(Reading), readings)),
            top=names[:top],
            partial=names[top:],
            ranking=ranking,
            numerals=tuple([text for text, _ in numerals]),
            mode=scale_for(key, progression.sounds),
            ignored=chart.ignored,
            capo=_capo(chart.capo, key),
        )


def _capo(fret: int | None, shapes: Key) -> Capo | None:
    if not fret:
        return None
    return Capo(fret, str(shapes), str(plainest((shapes.tonic.pitch + fret) % 12, shapes.mode)))
