"""A run set against saved ones: which go with which file, and what changed."""

from collections.abc import Callable, Hashable, Sequence
from pathlib import Path
from typing import NamedTuple

from keyid.bench.marks import WRONG, is_worse, judged, key_mark, same_chords
from keyid.bench.measures.diffs import Diff, diff
from keyid.bench.pairing import pair_up
from keyid.bench.question import Question, QuestionFile
from keyid.bench.run import Result, Run
from keyid.bench.saved import SavedRun, load_all_saved
from keyid.errors import KeyidError


def _name(question: Question) -> tuple[str, str]:
    """A song goes by its file, since its text is what our reader made of it."""
    return ("song", question.id) if question.title and question.id else ("text", question.text)


def _expectation(question: Question) -> Hashable:
    return question.keys, None if question.supplied else question.chords


# Among equal texts, the most alike go together.
_LIKENESSES: list[Callable[[Question], Hashable]] = [
    lambda it: (_name(it), _expectation(it), it.group, it.id),
    lambda it: (_name(it), _expectation(it)),
    _name,
]


def _shared(file: QuestionFile, saved: SavedRun) -> int:
    return len({*map(_name, file.questions)} & {*map(_name, saved.run.questions)})


def assign_baselines(
    paths: Sequence[Path], files: Sequence[QuestionFile], engines: Sequence[str]
) -> list[list[SavedRun]]:
    """For each file: those saved under its stem, and those under no file's that share questions.

    A gate that compares nothing must not pass, so each path must be of use.
    """
    stems = [file.stem for file in files]
    assigned: list[list[SavedRun]] = [[] for _ in files]
    for path in dict.fromkeys(paths):
        used = []
        for saved in load_all_saved(path):
            # A folder also holds the runs of other suites, which may share a question by chance.
            fewest = len(saved.run.questions) / 2 if path.is_dir() else 1
            for file, baselines in zip(files, assigned, strict=True):
                stem = saved.run.file.stem
                if stem == file.stem or (stem not in stems and _shared(file, saved) >= fewest):
                    baselines.append(saved)
                    used.append(saved)
        if not used:
            raise KeyidError(f"{path}: it shares no question with this run")
        names = dict.fromkeys(name for saved in used for name in saved.run.engines)
        if names.keys().isdisjoint(engines):
            known = ", ".join(names) or "none"
            raise KeyidError(f"{path}: it shares no engine with this run; it has {known}")
    return assigned


class Comparison(NamedTuple):
    """A diff for each engine that the baseline has too, and what could not be compared.

    `pairs` leads from a question's place in the run to its place in the baseline. `reread` are
    the places where our reader now hands an engine other chords, and `loosened` has, for each
    engine, those where it is judged on less than before.
    """

    baseline: Run
    pairs: dict[int, int]
    diffs: list[Diff]
    reread: set[int]
    loosened: dict[str, list[int]]

    @property
    def missing_questions(self) -> int:
        return len(self.baseline.questions) - len(self.pairs)


def _is_reread(old: Question, new: Question, takes_chords: bool) -> bool:
    is_handed = takes_chords and old.supplied and new.supplied and old.chords is not None
    return old.text != new.text or (is_handed and old.chords != new.chords)


def _is_loosened(baseline: Run, then: int, run: Run, now: int, engine: str) -> bool:
    before, after = baseline.results[engine][then], run.results[engine][now]
    if before.mark in ("·", "-") or is_worse(before.mark, after.mark) or after.mark == "!":
        return False
    # A failure says nothing of whether the engine listed its chords then.
    listed = before.lists_chords if before.is_answer else after.lists_chords
    old = judged(baseline.questions[then], baseline.engines[engine], listed)
    new = judged(run.questions[now], run.engines[engine], after.lists_chords)
    if new.chords is None:
        # A saved run leaves out the chords that our reader supplied.
        had_supplied = old.supplied and listed and baseline.engines[engine].reads_chords
        lost_chords = old.chords is not None or had_supplied
    else:
        were_given = old.chords is not None and not old.supplied
        lost_chords = were_given and new.supplied and not same_chords(old.chords or (), new.chords)
    lost_key = bool(old.keys) and not new.keys
    return after.mark == "-" or lost_key or lost_chords or (new.by_pitch and not old.by_pitch)


def _on_the_old_terms(question: Question, saved: Question, old: Result, new: Result) -> Result:
    """An engine is not held to spelling that the baseline ignored, nor to an unchanged reading
    that our reader has changed its mind about."""
    if new.mark not in WRONG or old.mark not in ("=", "~", "x"):
        return new
    question = question._replace(by_pitch=question.by_pitch or saved.by_pitch)
    readings = [question.chords or (), *[old.chords] * (question.supplied and old.lists_chords)]
    if new.mark == "r" and not any(
        same_chords(it, new.chords, question.by_pitch) for it in readings
    ):
        return new
    return new._replace(mark=key_mark(question, new.top) if question.keys else "=")


def compare(run: Run, baseline: Run, label: str = "baseline") -> Comparison:
    pairs = pair_up(run.questions, baseline.questions, _LIKENESSES)
    comparison = Comparison(baseline, pairs, [], set(), {})
    for engine in (name for name in run.engines if name in baseline.engines):
        takes_chords = run.engines[engine].takes == "chords"
        compared, loosened = [], []
        for now, then in pairs.items():
            question, saved = run.questions[now], baseline.questions[then]
            if _is_loosened(baseline, then, run, now, engine):
                loosened.append(now)
            elif _is_reread(saved, question, takes_chords):
                comparison.reread.add(now)
            else:
                old, new = baseline.results[engine][then], run.results[engine][now]
                asked = judged(question, run.engines[engine])
                compared.append((now, old, _on_the_old_terms(asked, saved, old, new)))
        comparison.diffs.append(diff(label, engine, run.questions, compared))
        comparison.loosened[engine] = loosened
    return comparison
