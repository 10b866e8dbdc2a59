"""One question by itself: what is expected of it, and what is wrong with an answer to it."""

from typing import NamedTuple

from keyid.bench.diagnosis.causes import Cause
from keyid.bench.diagnosis.failures import Failure, failures_of
from keyid.bench.diagnosis.mistakes import Mistake, mistakes
from keyid.bench.marks import Mark, judged
from keyid.bench.parsers.failures import parser_failures
from keyid.bench.question import Question
from keyid.bench.run import result_of
from keyid.bench.runner import Runner
from keyid.engines import OWN, Answer, Traits, load_engine
from keyid.engines.answer import key_named
from keyid.reading import KeyName

# The search for causes asks dozens of patched engines, which takes too long beyond this.
_LONGEST_SEARCHED = 5000


class Assessment(NamedTuple):
    """`expected` is the question with only what this engine is held to.

    There are `examples` for the causes that this very answer shows, and those causes come first.
    """

    mark: Mark
    expected: Question
    mistakes: list[Mistake]
    causes: list[Cause]
    examples: dict[Cause, Failure]

    @property
    def patches(self) -> tuple[str, ...]:
        return tuple(dict.fromkeys(patch for cause in self.causes for patch in cause.patches))


def presumed(text: str) -> Question:
    """A question that no file holds, which expects our own engine's chords and any of its keys.

    It expects nothing if our reading is in doubt, or if it asks for something other than a key.
    """
    answer = Runner(load_engine(OWN)).answer(text)
    keys = tuple(KeyName.of(key) for key in map(key_named, answer.top) if key)
    if not keys or answer.is_doubted or answer.asked:
        return Question(text)
    return Question(text, keys, answer.chords, supplied=True)


def assess(question: Question, answer: Answer, traits: Traits) -> Assessment:
    """Where our own engine differs from a song's tag, it is the tag that is in doubt."""
    result = result_of(question, answer, traits)
    if question.symbol:
        found = {it.cause: it for it in parser_failures([question], [result], traits)}
        return Assessment(result.mark, question, [], list(found), found)
    is_searched = len(question.text) <= _LONGEST_SEARCHED and not (question.title and traits.is_own)
    failures = failures_of(question, result, traits) if is_searched else []
    return Assessment(
        result.mark,
        judged(question, traits, answer.lists_chords),
        mistakes(question, result),
        [failure.cause for failure in failures],
        {failure.cause: failure for failure in failures if failure.is_shown},
    )
