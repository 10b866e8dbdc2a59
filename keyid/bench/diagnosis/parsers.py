"""A chord parser's failures: its wrong readings by cause, and its refusals as one gap."""

from collections.abc import Sequence

from keyid.bench.diagnosis.causes import GAP, Cause, cause_named
from keyid.bench.diagnosis.failures import Contrast, Failure, Gist, unsteady
from keyid.bench.parsers.causes import Misreading, misreadings
from keyid.bench.parsers.expected import described, wanted
from keyid.bench.question import Question
from keyid.bench.run import Result
from keyid.engines import Traits


def parser_failures(
    questions: Sequence[Question], results: Sequence[Result], traits: Traits
) -> list[Failure]:
    """One for each symbol that is not right. A misreading is given in its plainest form."""

    def got(place: int) -> str:
        return results[place].error or described(questions[place].symbol, results[place].parsed)

    def failure(cause: Cause, place: int, verb: str, what: str = "") -> Failure:
        question = questions[place]
        assert question.symbol
        expected = wanted(question.symbol, results[place].parsed)
        return Failure(cause, question, Gist(question.text, verb, what), expected, got(place))

    def misread(found: Misreading) -> Failure:
        wrong = failure(Cause(found.cause), found.plainest, "is read as", got(found.plainest))
        if (sound := found.contrast) is None:
            return wrong
        contrast = Contrast(questions[sound], found.change, "rightly gives", got(sound))
        return wrong._replace(contrast=contrast)

    failures = {place: misread(it) for place, it in misreadings(questions, results).items()}
    for place, result in enumerate(results):
        if result.variants:
            failures[place] = unsteady(questions[place], result.variants, traits)
        elif result.mark == "!":
            failures[place] = failure(cause_named("failed", traits), place, "gets no answer")
        elif result.mark == "x":
            failures[place] = failure(GAP, place, "is refused")
    return [it._replace(place=place) for place, it in failures.items()]
