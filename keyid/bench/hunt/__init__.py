"""The hunt: questions whose answers are known by construction, and the triggers of the wrong ones.

`music`, `layout` and `prose` are tables, and a recipe is one choice from each. A recipe is played
and written to make a case, which holds clues. The search puts cases to an engine, the tracer asks
more around each failure, and inference finds the trigger: the few clues that the failures share.
"""

from collections.abc import Sequence
from typing import NamedTuple

from keyid.bench.diagnosis.findings import Diagnosis, subject
from keyid.bench.hunt.findings import diagnosis_of, faults_of
from keyid.bench.hunt.search import Search
from keyid.bench.hunt.trials import Log
from keyid.bench.question import Question, QuestionFile
from keyid.bench.run import NOT_ASKED, Run
from keyid.bench.runner import Progress, Runner

# A hunt's file, before it has any question.
HUNT = QuestionFile("hunt", "hunt", [])


class Hunt(NamedTuple):
    """The run starts with the failures of its subject, in a group for each finding."""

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
    searches = {it.name: Search(Log(it, budget, by_pitch, step), seed) for it in runners}
    for search in searches.values():
        search.run()
    faults = {name: faults_of(it.log, it.suspects) for name, it in searches.items()}
    trials = {name: search.log.trials for name, search in searches.items()}
    engines = {it.name: it.traits for it in runners}
    named = faults[subject(Run(HUNT, engines, {}))]
    grouped = [(trial, fault.cause.title) for fault in named for trial in fault.trials]
    questions: dict[str, Question] = {}
    for trial, group in grouped + [(it, "") for own in trials.values() for it in own.values()]:
        questions.setdefault(
            trial.text, trial.case.question._replace(group=group, by_pitch=by_pitch)
        )
    run = Run(
        HUNT._replace(questions=list(questions.values())),
        engines,
        {
            name: [own[text].result if text in own else NOT_ASKED for text in questions]
            for name, own in trials.items()
        },
        tuple(it.name for it in runners if it.engine.is_given_up),
    )
    places = {text: place for place, text in enumerate(questions)}
    return Hunt(run, {name: diagnosis_of(name, found, places) for name, found in faults.items()})
