"""Which of GA's patches mend an answer, and what each mends and breaks."""

from collections.abc import Callable, Iterable
from functools import cache
from itertools import combinations
from typing import NamedTuple

from keyid.bench.lists import fixed_sample
from keyid.bench.marks import WRONG, Mark, mark
from keyid.bench.measures.diffs import Diff, diff
from keyid.bench.question import LONG_QUESTION, Question
from keyid.bench.run import Result, Run
from keyid.bench.runner import Runner, patched
from keyid.engines.engine import GaVersion
from keyid.engines.ga import PATCHES
from keyid.engines.ga.versions import FIXED_COMMIT

# Sets of patches, all of one size, any of which is enough. Empty when no set is.
Cause = tuple[tuple[str, ...], ...]


# These stages come after the order of the keys is settled.
_AFTER_ORDER = ("select", "relative")
EXERCISES = tuple(name for name, patch in PATCHES.items() if patch.from_exercise)

# Each is put to some sixteen engines. Every shipped suite is tried whole.
_MOST_QUESTIONS = 500


def smallest_sets(
    version: GaVersion, is_mended: Callable[[Runner], bool], among: Iterable[str] = PATCHES
) -> Cause:
    """All the smallest sets of further patches with which `is_mended` holds."""
    missing = [patch for patch in among if patch not in version.patches]
    for size in range(1, len(missing) + 1):
        if found := [it for it in combinations(missing, size) if is_mended(patched(version, *it))]:
            return tuple(found)
    return ()


def deciding_patches() -> list[str]:
    """The patches that can change which key is first."""
    return [name for name, patch in PATCHES.items() if patch.stage not in _AFTER_ORDER]


def cause_of(version: GaVersion, question: Question) -> Cause:
    """The fewest patches that mend this version's wrong answer.

    There are none if all the patches together fail, since any few that succeed do so by luck.
    """

    def is_mended(runner: Runner) -> bool:
        return mark(question, runner.answer_to(question)) == "="

    if not is_mended(patched(version, *PATCHES)):
        return ()
    return smallest_sets(version, is_mended, deciding_patches())


class Effect(NamedTuple):
    """How the marks move when a patch is put on the bare commit, and taken out of `fixed`."""

    patch: str
    alone: Diff
    taken_out: Diff


class PatchStudy(NamedTuple):
    """The patches, tried on the questions at the places `asked`.

    `steps` has their marks with ever more patches. `left` has the answers that the exercises'
    patches leave wrong, and `left_causes` groups them by what would mend them.
    """

    commit: str
    asked: list[int]
    is_sample: bool
    effects: list[Effect]
    steps: dict[str, dict[int, Mark]]
    left: dict[int, Result]
    left_causes: dict[Cause, list[int]]


def study_patches(run: Run) -> PatchStudy | None:
    """A study on the commit of the run's last GA engine; None without one, or without marks."""
    commits = [it.ga.commit for it in run.engines.values() if it.ga]
    marked = [place for place, question in enumerate(run.questions) if question.is_marked]
    short = [place for place in marked if len(run.text_at(place)) <= LONG_QUESTION]
    if not commits or not short:
        return None
    asked = fixed_sample(short, _MOST_QUESTIONS, run.text_at)
    questions = {place: run.questions[place] for place in asked}
    version, latest = GaVersion(commits[-1]), GaVersion(FIXED_COMMIT)

    @cache
    def marks(engine: Runner) -> dict[int, Mark]:
        return {place: mark(it, engine.answer_to(it)) for place, it in questions.items()}

    def between(before: Runner, after: Runner) -> Diff:
        pairs = ((at, Result(marks(before)[at]), Result(marks(after)[at])) for at in asked)
        return diff(before.name, after.name, run.questions, pairs)

    effects = [
        Effect(
            patch,
            between(patched(version), patched(version, patch)),
            between(patched(latest, *PATCHES), patched(latest, *PATCHES.keys() - {patch})),
        )
        for patch in PATCHES
    ]
    exercised = patched(version, *EXERCISES)
    steps = {
        "no patch": marks(patched(version)),
        "the exercises' patches": marks(exercised),
        "those and roots": marks(patched(version, *EXERCISES, "roots")),
        "every patch": marks(patched(version, *PATCHES)),
    }
    wrong = [place for place, it in marks(exercised).items() if it in WRONG]
    left = {place: exercised.result(questions[place]) for place in wrong}
    causes: dict[Cause, list[int]] = {}
    for place in wrong:
        cause = cause_of(GaVersion(version.commit, EXERCISES), questions[place])
        causes.setdefault(cause, []).append(place)
    return PatchStudy(version.commit, asked, len(asked) < len(marked), effects, steps, left, causes)
