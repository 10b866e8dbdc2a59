"""What each patch mends and breaks, and how far the lesson's exercises go."""

from collections import Counter
from collections.abc import Sequence
from typing import NamedTuple

from keyid.bench.causes import Cause, cause_of
from keyid.bench.diffs import Diff, diff
from keyid.bench.marks import WRONG, Mark, mark
from keyid.bench.question import Question
from keyid.bench.run import Result, Run, totals
from keyid.bench.sampling import fixed_sample
from keyid.engines.ga import PATCHES, GaEngine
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
    """`left` are the questions that the exercises' patches leave wrong, and `left_causes` counts
    what would mend them, in a fixed sample if they are many."""

    commit: str
    asked: int
    is_sample: bool
    effects: list[Effect]
    steps: list[tuple[str, dict[Mark, int]]]
    left: dict[int, Result]
    left_causes: Counter[Cause]


def _marks(engine: GaEngine, questions: Sequence[Question], indexes: list[int]) -> list[Result]:
    answers = ((questions[i], engine.identify(questions[i].text)) for i in indexes)
    return [Result(mark(question, it), it.chords, it.top) for question, it in answers]


def study_patches(run: Run) -> PatchStudy | None:
    """On the commit of the run's last GA engine; None without one, or without marks."""
    commits = [engine.commit for engine in run.engines if isinstance(engine, GaEngine)]
    marked = [index for index, question in enumerate(run.questions) if question.is_marked]
    if not commits or not marked:
        return None
    commit, indexes = commits[-1], fixed_sample(marked, _MOST_QUESTIONS, run.text_at)
    bare, fixed = GaEngine(commit), GaEngine(FIXED_COMMIT, PATCHES)
    known: dict[str, list[Result]] = {}

    def results(engine: GaEngine) -> list[Result]:
        if engine.name not in known:
            known[engine.name] = _marks(engine, run.questions, indexes)
        return known[engine.name]

    def between(before: GaEngine, after: GaEngine) -> Diff:
        pairs = zip(indexes, results(before), results(after), strict=True)
        return diff(before.name, after.name, pairs)

    effects = [
        Effect(
            patch,
            between(bare, bare.with_patches([patch])),
            between(fixed, GaEngine(FIXED_COMMIT, PATCHES.keys() - {patch})),
        )
        for patch in PATCHES
    ]
    exercised = bare.with_patches(EXERCISES)
    steps = {
        "no patch": bare,
        "the exercises' five patches": exercised,
        "those and roots": exercised.with_patches(["roots"]),
        "all seven": bare.with_patches(PATCHES),
    }
    left = {i: it for i, it in zip(indexes, results(exercised), strict=True) if it.mark in WRONG}
    searched = fixed_sample(list(left), _MOST_SEARCHED, run.text_at)
    return PatchStudy(
        commit,
        len(indexes),
        len(indexes) < len(marked),
        effects,
        [(label, totals(it.mark for it in results(engine))) for label, engine in steps.items()],
        left,
        Counter(cause_of(exercised, run.questions[index]) for index in searched),
    )
