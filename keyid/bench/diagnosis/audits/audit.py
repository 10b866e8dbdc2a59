"""What an audit reports."""

from collections.abc import Sequence
from typing import NamedTuple

from keyid.bench.diagnosis.blame import blame
from keyid.bench.diagnosis.example import Example, Gist, examples_of
from keyid.bench.question import Question
from keyid.bench.run import Result
from keyid.engines import Traits

# An audit counts every lapse, but keeps, and finds the causes of, a fixed sample of this many.
MOST_LAPSES = 100


class Lapse(NamedTuple):
    """`examples` shows it for each of its root causes. `result` is a wrong answer's, and `place`
    is None for a question that is not the file's. `contrast` has two answers that disagree."""

    question: Question
    examples: dict[str, Example]
    result: Result | None = None
    place: int | None = None
    contrast: tuple[Gist, ...] = ()


class Audit(NamedTuple):
    """`failed` of `checked` `units` show the `problem`. None are checked where the engine does not
    give what the audit `needs`. Where they are the file's questions, their places are given."""

    problem: str
    units: str
    needs: str
    checked: int = 0
    failed: int = 0
    lapses: Sequence[Lapse] = ()
    checked_at: Sequence[int] = ()
    failed_at: Sequence[int] = ()


def wrong_answer(question: Question, result: Result, traits: Traits) -> Lapse:
    """A crash is one too."""
    return Lapse(question, examples_of(question, result, blame(question, result, traits)), result)
