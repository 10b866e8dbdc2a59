"""Asking the engines on a terminal: the cost first, then progress, and no answer lost."""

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
def keeping_answers(runners: Sequence[Runner], folder: Path, resume: bool) -> Iterator[None]:
    journals = [Journal(runner, folder, resume) for runner in runners if runner.makes_calls]
    try:
        yield
        for journal in journals:
            journal.finish()
    finally:
        for journal in journals:
            if journal.kept and journal.path.exists():
                kept = f"{counted(journal.kept, 'answer')} of {journal.runner.name}"
                console.warn(f"Kept {kept} in {journal.path}. To go on, add --resume.")


def calls_to(model: Runner, number: int) -> str:
    tool = ", and as many again if it calls its tool" * model.traits.offers_tool
    return counted(number, "call") + tool


def _announce(runner: Runner, calls: int, files: int) -> None:
    if runner.traits.is_model:
        console.warn(f"{runner.name} will get {calls_to(runner, calls)}.")
    elif sys.stderr.isatty():
        extra = f"up to {files * MOST_EXTRA_CALLS:,} more for audits and reproducers"
        console.warn(f"{runner.name} will get {counted(calls, 'call')}, and {extra}.")


def is_slow(files: Sequence[QuestionFile], runners: Sequence[Runner]) -> bool:
    answers = len(runners) * sum(len(file.questions) for file in files)
    return answers >= _ANSWERS_WORTH_A_BAR or any(runner.makes_calls for runner in runners)


def ask_all(files: Sequence[QuestionFile], runners: Sequence[Runner]) -> list[Run]:
    """Where an engine is live, only its calls count as progress: the rest take no time."""
    questions = [question for file in files for question in file.questions]
    calls = {runner: runner.count_calls(questions) for runner in runners if runner.makes_calls}
    for runner, count in calls.items():
        _announce(runner, count, len(files))
    total = sum(calls.values()) if calls else len(questions) * len(runners)
    with progress_bar("Asking", total, is_slow(files, runners)) as step:
        return [run_file(file, runners, step) for file in files]
