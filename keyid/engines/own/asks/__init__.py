"""What a question asks besides the key, in English or Spanish, and the answer to it.

An ask is a function that takes a `Question` and returns its answer, or None if the question is not
of that kind or leaves any doubt. The wordings that it knows are in wordings.txt.
"""

from keyid.engines.answer import Answer
from keyid.engines.own.asks import capo, chords, keys, moving, scales, why
from keyid.engines.own.asks.question import Question

__all__ = ["Question", "answer_question"]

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
)


def answer_question(question: Question) -> Answer:
    for ask in ASKS:
        if answer := ask(question):
            return answer
    return question.answer
