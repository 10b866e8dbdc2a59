"""A loaded file of questions or songs, with as many of its results as there are so far."""

import unicodedata
from collections import Counter, defaultdict
from collections.abc import Sequence
from dataclasses import dataclass, field
from functools import cached_property
from pathlib import Path
from typing import NamedTuple

from keyid.bench.diagnosis.findings import Diagnosis
from keyid.bench.marks import Mark
from keyid.bench.measures.grids import grids
from keyid.bench.question import Question, QuestionFile
from keyid.bench.run import NOT_ASKED, Result, Run, result_of
from keyid.bench.runner import Runner
from keyid.bench.tags import Verdict, verdict
from report.model import Report
from tui.state.lineup import is_ours


def artist_of(song: Question) -> str:
    return (song.song.chart.artist or "") if song.song else ""


def folded(text: str) -> str:
    """Text without case or accents, to search and to sort."""
    if not text.isascii():
        letters = unicodedata.normalize("NFKD", text)
        text = "".join(it for it in letters if not unicodedata.combining(it))
    return text.casefold()


@dataclass
class Marks:
    """One engine's results for the first questions of a file.

    `may_call_model` is set when a person has asked for a model to be given the whole file.
    `report` is kept once its findings have been worked out.
    """

    results: list[Result] = field(default_factory=list)
    totals: Counter[Mark] = field(default_factory=Counter)
    may_call_model: bool = False
    report: Report | None = None

    def record(self, results: Sequence[Result]) -> None:
        self.results += results
        self.totals.update(result.mark for result in results)


class Hunted(NamedTuple):
    """What a hunt found in one engine, and the arguments of keyid-report that repeat it."""

    runner: Runner
    diagnosis: Diagnosis
    arguments: Sequence[str]


class LoadedFile:
    """A file from a `path` or from a hunt. `verdicts` are ours on its songs' tags, by place."""

    def __init__(self, file: QuestionFile, path: Path | None, hunted: Hunted | None = None) -> None:
        self.file, self.path, self.hunted = file, path, hunted
        self.questions = file.questions
        self.grids = grids(self.questions)
        self.places = {it.text: place for place, it in reversed(list(enumerate(self.questions)))}
        self.has_artists = any(map(artist_of, self.questions))
        self.marks: dict[Runner, Marks] = defaultdict(Marks)
        self.verdicts: dict[int, Verdict] = {}

    @cached_property
    def searchable(self) -> list[str]:
        """For each question, the text in which a search looks."""
        return [
            folded(f"{it.title or it.text} {artist_of(it)} {it.group} {it.id} {it.expected_keys}")
            for it in self.questions
        ]

    def mark_next(self, runner: Runner, most: int) -> None:
        """Marks a few more questions, making no call. Our own engine judges each song's tag too."""
        marks = self.marks[runner]
        for question in self.upcoming(runner, most):
            if question.title and is_ours(runner):
                answer = runner.answer_to(question)
                self.verdicts[len(marks.results)] = verdict(question, answer)
                result = result_of(question, answer, runner.traits)
            else:
                result = runner.result(question) if runner.knows(question) else NOT_ASKED
            marks.record([result])

    def question(self, place: int) -> Question:
        """The question at a place, with the chords that marking needs."""
        self.questions[place] = self.questions[place].with_chords()
        return self.questions[place]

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
        if is_under_way or not runner.traits.is_model:
            return 0
        return runner.count_calls(self.questions)

    def mark_again(self, runner: Runner) -> None:
        """Forgets an engine's marks, since it has a new answer. A model's run goes on."""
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
        """A run with as many results as there are so far."""
        traits = {it.name: it.traits for it in runners}
        results = {it.name: self.marks[it].results for it in runners}
        given_up = tuple(it.name for it in runners if it.engine.is_given_up)
        return Run(self.file, traits, results, given_up)

    def report(self, runners: Sequence[Runner]) -> Report:
        """The report on these engines, which needs all their marks."""
        run = self.run(runners)
        if not self.hunted:
            return Report(run, runners)
        runner, diagnosis, arguments = self.hunted
        return Report(run, runners, arguments=arguments, known={runner.name: diagnosis})


def unit_of(files: Sequence[LoadedFile]) -> str:
    """What these files hold: "song" or "symbol" if all of them do, and otherwise "question"."""
    units = {loaded.file.unit for loaded in files}
    return units.pop() if len(units) == 1 else "question"
