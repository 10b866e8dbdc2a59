"""A loaded file of questions or songs, with as many of its results as there are so far."""

from collections import Counter, defaultdict
from collections.abc import Sequence
from dataclasses import dataclass, field
from pathlib import Path
from typing import NamedTuple

from keyid.bench.diagnosis.findings import Diagnosis
from keyid.bench.marks import Mark
from keyid.bench.measures.grids import grids
from keyid.bench.question import Question, QuestionFile
from keyid.bench.run import Result, Run
from keyid.bench.runner import Runner
from report.findings import Writeup
from report.model import Report


class Study(NamedTuple):
    """One engine's report on one file, with its findings in words."""

    report: Report
    writeups: list[Writeup]


@dataclass
class Marks:
    """One engine's results for the first questions of a file.

    `may_call_model` is set when a person has asked for a model to be given the whole file.
    """

    results: list[Result] = field(default_factory=list)
    totals: Counter[Mark] = field(default_factory=Counter)
    may_call_model: bool = False
    study: Study | None = None

    def record(self, results: Sequence[Result]) -> None:
        self.results += results
        self.totals.update(result.mark for result in results)


class Hunted(NamedTuple):
    """What a hunt found in one engine, and the arguments of keyid-report that repeat it."""

    runner: Runner
    diagnosis: Diagnosis
    arguments: Sequence[str]


class LoadedFile:
    """It comes from a `path`, or from a hunt."""

    def __init__(self, file: QuestionFile, path: Path | None, hunted: Hunted | None = None) -> None:
        self.file, self.path, self.hunted = file, path, hunted
        self.questions = file.questions
        self.grids = grids(self.questions)
        self.places = {it.text: place for place, it in reversed(list(enumerate(self.questions)))}
        self.searchable = [
            f"{it.title or it.text}\n{it.group}\n{it.id}\n{it.expected_keys}".casefold()
            for it in self.questions
        ]
        self.marks: dict[Runner, Marks] = defaultdict(Marks)

    def question(self, place: int) -> Question:
        """Ready for marking."""
        self.questions[place] = self.questions[place].with_chords()
        return self.questions[place]

    def result(self, runner: Runner, place: int) -> Result | None:
        results = self.marks[runner].results
        return results[place] if place < len(results) else None

    def unmarked(self, runner: Runner) -> int:
        return len(self.questions) - len(self.marks[runner].results)

    def upcoming(self, runner: Runner, most: int) -> list[Question]:
        start = len(self.marks[runner].results)
        return [self.question(it) for it in range(start, start + min(most, self.unmarked(runner)))]

    def may_call(self, runner: Runner) -> bool:
        is_allowed = not runner.traits.is_model or self.marks[runner].may_call_model
        return runner.makes_calls and is_allowed

    def unasked_calls(self, runner: Runner) -> int:
        """How many calls a model would need for the rest of the file, if nobody has asked yet."""
        is_under_way = self.may_call(runner) and self.unmarked(runner)
        return (
            runner.count_calls(self.questions) if runner.traits.is_model and not is_under_way else 0
        )

    def mark_again(self, runner: Runner) -> None:
        """After it has answered something new. A marking that is under way goes on."""
        may_call = self.marks[runner].may_call_model and bool(self.unmarked(runner))
        self.marks[runner] = Marks(may_call_model=may_call)

    def keep_only(self, runners: Sequence[Runner]) -> None:
        for runner in self.marks.keys() - runners:
            del self.marks[runner]

    def can_report_on(self, runner: Runner) -> bool:
        """A hunt's questions were chosen for one engine, and a report must not call a model."""
        is_meant = not self.hunted or self.hunted.runner is runner
        return is_meant and not self.unasked_calls(runner)

    def run(self, runners: Sequence[Runner]) -> Run:
        """With as many results as there are so far."""
        traits = {it.name: it.traits for it in runners}
        results = {it.name: self.marks[it].results for it in runners}
        given_up = tuple(it.name for it in runners if it.engine.is_given_up)
        return Run(self.file, traits, results, given_up)

    def report(self, runners: Sequence[Runner]) -> Report:
        """Once every question is marked."""
        run = self.run(runners)
        if not self.hunted:
            return Report(run, runners)
        runner, diagnosis, arguments = self.hunted
        return Report(run, runners, arguments=arguments, known={runner.name: diagnosis})
