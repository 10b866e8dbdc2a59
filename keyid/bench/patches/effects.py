"""What each patch mends and breaks, and how far the lesson's exercises go."""

from typing import NamedTuple

from keyid.bench.marks import WRONG, Mark
from keyid.bench.measures.diffs import Diff, diff
from keyid.bench.patches.causes import Cause, cause_of
from keyid.bench.question import LONG_QUESTION
from keyid.bench.run import Result, Run
from keyid.bench.runner import Runner, patched
from keyid.bench.sampling import fixed_sample
from keyid.engines.engine import GaVersion
from keyid.engines.ga import PATCHES
from keyid.engines.ga.versions import FIXED_COMMIT

_MOST_QUESTIONS = 2000
_MOST_SEARCHED = 200
EXERCISES = tuple(name for name, patch in PATCHES.items() if patch.from_exercise)


class Effect(NamedTuple):
    """A patch put on the bare commit, and taken out of `fixed`."""

    patch: str
    alone: Diff
    taken_out: Diff


class PatchStudy(NamedTuple):
    """Questions go by their places. `steps` has their marks with ever more patches. `left` are
    those that the exercises' patches leave wrong, and `left_causes` has what would mend them, in a
    fixed sample if they are many."""

    commit: str
    asked: list[int]
    is_sample: bool
    effects: list[Effect]
    steps: dict[str, dict[int, Mark]]
    left: dict[int, Result]
    left_causes: dict[Cause, list[int]]


def study_patches(run: Run) -> PatchStudy | None:
    """On the commit of the run's last GA engine; None without one, or without marks."""
    commits = [it.ga.commit for it in run.engines.values() if it.ga]
    marked = [index for index, question in enumerate(run.questions) if question.is_marked]
    short = [index for index in marked if len(run.text_at(index)) <= LONG_QUESTION]
    if not commits or not short:
        return None
    commit, indexes = commits[-1], fixed_sample(short, _MOST_QUESTIONS, run.text_at)
    version, latest = GaVersion(commit), GaVersion(FIXED_COMMIT)
    bare, fixed = patched(version), patched(latest, *PATCHES)
    known: dict[str, list[Result]] = {}

    def results(engine: Runner) -> list[Result]:
        if engine.name not in known:
            known[engine.name] = engine.results([run.questions[i] for i in indexes])
        return known[engine.name]

    def between(before: Runner, after: Runner) -> Diff:
        pairs = zip(indexes, results(before), results(after), strict=True)
        return diff(before.name, after.name, run.questions, pairs)

    effects = [
        Effect(
            patch,
            between(bare, patched(version, patch)),
            between(fixed, patched(latest, *PATCHES.keys() - {patch})),
        )
        for patch in PATCHES
    ]
    exercised = patched(version, *EXERCISES)
    steps = {
        "no patch": bare,
        "the exercises' patches": exercised,
        "those and roots": patched(version, *EXERCISES, "roots"),
        "every patch": patched(version, *PATCHES),
    }
    left = {i: it for i, it in zip(indexes, results(exercised), strict=True) if it.mark in WRONG}
    causes: dict[Cause, list[int]] = {}
    for place in fixed_sample(list(left), _MOST_SEARCHED, run.text_at):
        cause = cause_of(GaVersion(commit, EXERCISES), run.questions[place])
        causes.setdefault(cause, []).append(place)
    marks = {
        label: {place: it.mark for place, it in zip(indexes, results(engine), strict=True)}
        for label, engine in steps.items()
    }
    return PatchStudy(commit, indexes, len(indexes) < len(marked), effects, marks, left, causes)
