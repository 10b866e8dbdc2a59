"""The hunt: questions whose answers are known by construction, and the triggers of the wrong ones.

`music` and `text` are tables, from which `recipes` makes questions. The `search` puts them to an
engine, and has each failure traced as a suite's would be. A question expects a key only where our
own engine is sure of the same one.
"""

from collections.abc import Sequence
from typing import NamedTuple

from keyid.bench.diagnosis.failures import Failure
from keyid.bench.diagnosis.findings import Diagnosis, wrong_places
from keyid.bench.diagnosis.tracing import Asker
from keyid.bench.hunt.search import Search
from keyid.bench.question import Question, QuestionFile
from keyid.bench.run import NOT_ASKED, Run
from keyid.bench.runner import Progress, Runner
from keyid.errors import KeyidError

# A hunt's file, before it has any question.
HUNT = QuestionFile("hunt", "hunt", [])


class Hunt(NamedTuple):
    """Every question that any engine was asked, and each engine's failures by its name."""

    run: Run
    diagnoses: dict[str, Diagnosis]


def hunt(
    runners: Sequence[Runner],
    budget: int,
    seed: int = 0,
    by_pitch: bool = False,
    step: Progress = lambda questions: None,
) -> Hunt:
    """Each engine gets at most `budget` questions, and `step` is told of them.

    To stop a hunt, raise an exception in `step`.
    """
    if parsers := [runner.name for runner in runners if runner.traits.takes == "symbol"]:
        raise KeyidError(f"{parsers[0]} is a chord parser, which a hunt cannot test; run `chords`")
    askers = {runner.name: Asker(runner, budget, step) for runner in runners}
    found = {name: Search(asker, seed, by_pitch).run() for name, asker in askers.items()}
    questions: dict[str, Question] = {}
    for asker in askers.values():
        for text, (question, _) in asker.asked.items():
            questions.setdefault(text, question)
    results = {
        name: [
            asker.result(it) if text in asker.asked else NOT_ASKED for text, it in questions.items()
        ]
        for name, asker in askers.items()
    }
    run = Run(
        HUNT._replace(questions=list(questions.values())),
        {runner.name: runner.traits for runner in runners},
        results,
        tuple(runner.name for runner in runners if runner.engine.is_given_up),
    )
    return Hunt(run, {name: _diagnosis(run, name, found[name]) for name in askers})


def _diagnosis(run: Run, engine: str, found: dict[str, list[Failure]]) -> Diagnosis:
    wrong = wrong_places(run.results[engine])
    places = {run.text_at(place): place for place in wrong}
    failures = [it._replace(place=places.get(text)) for text, own in found.items() for it in own]
    return Diagnosis(engine, len(wrong), wrong, failures)
