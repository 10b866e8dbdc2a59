"""What a question asks besides the key, in English or Spanish, and the answer to it.

An ask is a function that takes a `Query` and returns its answer, or None if the question is not of
that kind or leaves any doubt. The wordings that it knows are in wordings.txt.
"""

from keyid.engines.answer import Answer
from keyid.engines.own.asks import capo, chords, keys, moving, scales, why
from keyid.engines.own.asks.query import Query

__all__ = ["Query", "answer_query"]

# The first to answer has the question.
ASKS = (
    capo.capo,
    why.why,
    moving.numbers,
    chords.belongs,
    scales.scale,
    moving.transposition,
    keys.keys,
    chords.chords,
    why.odd_chord,
)


def answer_query(query: Query) -> Answer:
    return next(filter(None, (ask(query) for ask in ASKS)), None) or query.answer
