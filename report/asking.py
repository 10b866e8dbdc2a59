"""Runs engines over files, with an estimate of the calls, a progress bar and journals."""

import sys
from collections.abc import Callable, Iterator, Sequence
from contextlib import contextmanager
from pathlib import Path

from keyid import console
from keyid.bench.diagnosis.findings import MOST_EXTRA_CALLS
from keyid.bench.journal import Journal
from keyid.bench.question import QuestionFile
from keyid.bench.run import Run
from keyid.bench.runner import Runner, run_file
from report.document import counted

_ANSWERS_WORTH_A_BAR = 4000


@contextmanager
def progress_bar(label: str, total: int, wanted: bool) -> Iterator[Callable[[int], None]]:
    """Yields the function to call with the number of steps just done."""
    if not wanted or not sys.stderr.isatty():
        yield lambda steps: None
        return
    from rich.console import Console
    from rich.progress import MofNCompleteColumn, Progress

    columns = *Progress.get_default_columns(), MofNCompleteColumn()
    terminal = Console(stderr=True)
    with Progress(
        *columns, console=terminal, transient=True, speed_estimate_period=600
    ) as progress:
        task = progress.add_task(label, total=total)
        yield lambda steps: progress.advance(task, steps)


@contextmanager
def keeping_answers(
    runners: Sequence[Runner], folder: Path, resume: bool, is_gated: bool
) -> Iterator[None]:
    """Keeps the live engines' answers in journals, which are deleted unless the block raises.

    A run that `is_gated` resumes only answers that are known to be the same engine's.
    """
    journals: dict[str, Journal] = {}
    try:
        for runner in runners:
            if runner.makes_calls:
                journals[runner.name] = Journal(runner, folder, resume, is_gated)
        yield
        for journal in journals.values():
            journal.finish()
    finally:
        for name, journal in journals.items():
            for path, number in journal.close().items():
                kept = f"{counted(number, 'answer')} of {name}"
                console.warn(f"Kept {kept} in {path}. To go on, add --resume.")


def describe_calls(model: Runner, number: int) -> str:
    tool = ", and as many again if it calls its tool" if model.traits.offers_tool else ""
    return counted(number, "call") + tool


def _announce(runner: Runner, calls: int, files: int) -> None:
    if runner.traits.is_model:
        console.warn(f"{runner.name} will get {describe_calls(runner, calls)}.")
    elif sys.stderr.isatty():
        extra = f"up to {files * MOST_EXTRA_CALLS:,} more for audits and reproducers"
        console.warn(f"{runner.name} will get {counted(calls, 'call')}, and {extra}.")


def is_slow(files: Sequence[QuestionFile], runners: Sequence[Runner]) -> bool:
    answers = len(runners) * sum(len(file.questions) for file in files)
    return answers >= _ANSWERS_WORTH_A_BAR or any(runner.makes_calls for runner in runners)


def _can_answer(runner: Runner, file: QuestionFile) -> bool:
    """Whether the file is for this kind of engine. A chord parser has a suite of its own."""
    return runner.traits.parses_symbols if file.is_for_parsers else runner.traits.takes != "symbol"


def runners_for(file: QuestionFile, runners: Sequence[Runner]) -> list[Runner]:
    return [runner for runner in runners if _can_answer(runner, file)]


def ask_all(files: Sequence[QuestionFile], runners: Sequence[Runner]) -> list[Run]:
    """A run for each file. If an engine is live, only its calls count as progress."""
    calls = answers = 0
    for runner in runners:
        own = [file for file in files if _can_answer(runner, file)]
        questions = [question for file in own for question in file.questions]
        answers += len(questions)
        if own and runner.makes_calls:
            calls += (number := runner.count_calls(questions))
            _announce(runner, number, len(own))
    with progress_bar("Asking", calls or answers, is_slow(files, runners)) as step:
        return [run_file(file, runners_for(file, runners), step) for file in files]
