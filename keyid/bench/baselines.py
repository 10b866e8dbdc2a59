"""A run set against saved ones: which go with which file, and what changed."""

from collections.abc import Callable, Hashable, Sequence
from pathlib import Path
from typing import NamedTuple

from msgspec.structs import asdict

from keyid.bench.lists import pair_up
from keyid.bench.marks import STANDINGS, WRONG, judged, key_mark, mark, same_chords
from keyid.bench.measures.diffs import SETBACKS, Diff, change_between, diff
from keyid.bench.question import Question, QuestionFile
from keyid.bench.run import Result, Run
from keyid.bench.runner import Runner
from keyid.bench.saved import SavedRun, load_all_saved
from keyid.engines import Traits
from keyid.errors import KeyidError


def _name(question: Question) -> tuple[str, str]:
    """What a question goes by. For a song that is its file, whatever its chords are now."""
    return ("song", question.id) if question.title and question.id else ("text", question.text)


def _expectation(question: Question) -> Hashable:
    return question.keys, None if question.supplied else question.chords, question.symbol


# Among equal texts, the most alike go together.
_LIKENESSES: list[Callable[[Question], Hashable]] = [
    lambda it: (_name(it), _expectation(it), it.group, it.id),
    lambda it: (_name(it), _expectation(it)),
    _name,
]


def _count_shared(file: QuestionFile, saved: SavedRun) -> int:
    return len({*map(_name, file.questions)} & {*map(_name, saved.run.questions)})


def assign_baselines(
    paths: Sequence[Path], files: Sequence[QuestionFile], engines: Sequence[str]
) -> list[list[SavedRun]]:
    """Each file's baselines: those under its stem, and those under no file's that share questions.

    A path that is of no use is refused.
    """
    stems = [file.stem for file in files]
    assigned: list[list[SavedRun]] = [[] for _ in files]
    for path in dict.fromkeys(paths):
        used = []
        for saved in load_all_saved(path):
            stem = saved.run.file.stem
            # A folder also holds the runs of other suites, which may share a question by chance.
            fewest = len(saved.run.questions) / 2 if path.is_dir() else 1
            for file, baselines in zip(files, assigned, strict=True):
                is_renamed = stem not in stems and _count_shared(file, saved) >= fewest
                if stem == file.stem or is_renamed:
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
    """A run against one baseline, with a diff for each engine that both have.

    `pairs` leads from a question's place in the run to its place in the baseline. `loosened` has,
    for each engine, the places where it is judged on less than before. `reread` are the places
    where an engine does worse only because it is handed other chords than before.
    """

    baseline: Run
    pairs: dict[int, int]
    diffs: list[Diff]
    reread: set[int]
    loosened: dict[str, list[int]]

    @property
    def missing_questions(self) -> int:
        return len(self.baseline.questions) - len(self.pairs)


class _Side(NamedTuple):
    """One engine's answer to one question, in the baseline or in this run."""

    question: Question
    traits: Traits
    result: Result

    def judged(self, lists_chords: bool = True) -> Question:
        return judged(self.question, self.traits, lists_chords)


def _is_judged_on_less(old: _Side, new: _Side) -> bool:
    before, after = old.result, new.result
    if after.mark == "-":
        return before.mark != "-"
    if before.mark in ("·", "-") or STANDINGS[after.mark] < STANDINGS[before.mark]:
        return False
    if before.parsed and after.parsed:
        fields = asdict(after.parsed)
        return any(value and not fields[name] for name, value in asdict(before.parsed).items())
    # A failure says nothing of whether the engine lists its chords.
    listed = before.lists_chords if before.is_answer else after.lists_chords
    # What our reader has come to doubt is not the engine's doing.
    undoubted = new.question._replace(is_doubted=False)
    then, now = old.judged(listed), judged(undoubted, new.traits, after.lists_chords)
    if now.chords is None:
        # A saved run leaves out the chords that our reader supplied.
        had_supplied = then.supplied and listed and old.traits.reads_chords
        lost_chords = then.chords is not None or had_supplied
    else:
        were_given = then.chords is not None and not then.supplied
        is_other_reading = not same_chords(then.chords or (), now.chords)
        lost_chords = were_given and now.supplied and is_other_reading
    lost_key = bool(then.keys) and not now.keys
    lost_spelling = now.by_pitch and not then.by_pitch
    return lost_key or lost_chords or lost_spelling


def _before(old: _Side, new: _Side) -> Result:
    """The old answer. It counts as right if it is what the file has since come to expect."""
    result = old.result
    if not result.is_answer or _expectation(old.question) == _expectation(new.question):
        return result
    today = mark(new.question, result.as_answer(old.question.text, ""), old.traits)
    is_better = result.mark == "·" or STANDINGS[today] > STANDINGS[result.mark]
    return result._replace(mark=today) if is_better else result


def _after(old: _Side, new: _Side) -> Result:
    """The new answer, with what a gate holds against it.

    That includes a new failure among repeated calls. It leaves out a spelling that the baseline
    ignored, and an unchanged reading that our own reader has changed its mind about.
    """
    before, after = old.result, new.result
    if after.failed_calls and before.is_answer and not before.failed_calls:
        return after.as_gated()
    if after.mark not in WRONG or before.mark not in ("=", "~", "x") or new.question.symbol:
        return after
    question = new.judged()._replace(by_pitch=new.question.by_pitch or old.question.by_pitch)
    readings = [question.chords or ()]
    if question.supplied and before.lists_chords:
        readings.append(before.chords)
    is_read_well = any(same_chords(it, after.chords, question.by_pitch) for it in readings)
    if after.mark == "r" and not is_read_well:
        return after
    return after._replace(mark=key_mark(question, after.top) if question.keys else "=")


def _is_only_reread(old: _Side, new: _Side, runner: Runner) -> bool:
    """Whether the engine was handed other chords, and does as well as ever on the old ones.

    An edit to a song or a change to our reader is not the engine's doing, so it is asked again.
    """
    question = old.question.with_chords()
    if not new.result.is_answer or runner.text_for(question) == runner.text_for(new.question):
        return False
    again = _after(old, _Side(question, new.traits, runner.results([question])[0]))
    return again.is_answer and change_between(question, old.result, again) not in SETBACKS


def compare(
    run: Run, baseline: Run, label: str = "baseline", runners: Sequence[Runner] = ()
) -> Comparison:
    """The `runners` are asked the baseline's form of a question that has changed and got worse."""
    pairs = pair_up(run.questions, baseline.questions, _LIKENESSES)
    comparison = Comparison(baseline, pairs, [], set(), {})
    for engine in (name for name in run.engines if name in baseline.engines):
        runner = next((it for it in runners if it.name == engine), None)
        compared, loosened = [], []
        for now, then in pairs.items():
            old, new = _side(baseline, engine, then), _side(run, engine, now)
            if _is_judged_on_less(old, new):
                loosened.append(now)
                continue
            before, after = _before(old, new), _after(old, new)
            is_setback = change_between(new.question, before, after) in SETBACKS
            if is_setback and runner and _is_only_reread(old, new, runner):
                comparison.reread.add(now)
            else:
                compared.append((now, before, after))
        comparison.diffs.append(diff(label, engine, run.questions, compared))
        comparison.loosened[engine] = loosened
    return comparison


def _side(run: Run, engine: str, place: int) -> _Side:
    return _Side(run.questions[place], run.engines[engine], run.results[engine][place])
