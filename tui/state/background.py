"""Work that must not hold up the keyboard: a call in a thread, and marking the loaded files."""

import asyncio
from collections.abc import Callable, Sequence
from concurrent.futures import Future
from functools import partial
from threading import Thread
from time import monotonic
from typing import TypeVar

from textual.dom import DOMNode
from textual.worker import Worker

from keyid.bench.question import Question
from keyid.bench.run import Result, result_of
from keyid.bench.runner import Runner
from report.model import Report
from tui.state.loaded_file import LoadedFile
from tui.state.workbench import Workbench

# Seconds.
_SLICE = 0.01
_AT_ONCE = 0.04
_QUIET_AFTER_INPUT = 0.15
# Long enough for a typed question to reach a live engine first.
_QUIET_FOR_CALLS = 0.4
_BETWEEN_REPORTS = 0.4
_IDLE = 0.05

_BATCH = 5


def _called(runner: Runner, questions: Sequence[Question]) -> list[Result]:
    """Questions that nobody typed must not get the engine given up, so they are probes."""
    answers = zip(questions, runner.probe(questions), strict=True)
    return [result_of(question, answer, runner.traits) for question, answer in answers]


class BackgroundMarking:
    """Marks the loaded questions, giving way to the person at the keyboard.

    A model is not called unless a person has asked: its other questions are marked `-`.
    """

    def __init__(self, bench: Workbench, on_progress: Callable[[], None]) -> None:
        self.last_input = 0.0
        self._bench = bench
        self._on_progress = on_progress
        self._last_report = 0.0
        self._workers: dict[Runner | None, Worker[None]] = {}

    def start(self, owner: DOMNode) -> None:
        """Each live engine has a worker, and the rest share one. It ends when its work does."""
        self._workers = {key: it for key, it in self._workers.items() if not it.is_finished}
        if None not in self._workers and self._next_without_calls():
            self._workers[None] = owner.run_worker(self._mark_without_calls)
        for runner in self._bench.lineup.runners:
            if runner not in self._workers and self._next_with_calls(runner):
                self._workers[runner] = owner.run_worker(partial(self._mark_with_calls, runner))

    def _files(self) -> list[LoadedFile]:
        return sorted(self._bench.files, key=lambda it: it is not self._bench.in_focus)

    def _next_without_calls(self) -> tuple[LoadedFile, Runner] | None:
        """The next file and engine to mark. The engines keep abreast, but songs need only one."""
        for loaded in self._files():
            runners = (it for it in self._bench.lineup.runners if not loaded.may_call(it))
            if waiting := list(filter(loaded.unmarked, runners)):
                if loaded.file.is_songbook and self._bench.lineup.current in waiting:
                    return loaded, self._bench.lineup.current
                return loaded, max(waiting, key=loaded.unmarked)
        return None

    def _next_with_calls(self, runner: Runner) -> LoadedFile | None:
        files = self._files() if runner in self._bench.lineup.runners else []
        return next((it for it in files if it.may_call(runner) and it.unmarked(runner)), None)

    @property
    def progress(self) -> float | None:
        """From 0 to 1, for the engine that is furthest behind; None when all is marked."""
        files, lineup = self._bench.files, self._bench.lineup
        runners = [lineup.current] if self._bench.is_about_songs else lineup.runners
        left = max(sum(it.unmarked(runner) for it in files) for runner in runners)
        return 1 - left / sum(len(it.questions) for it in files) if left else None

    def catch_up(self, seconds: float = _AT_ONCE) -> None:
        """Marks for a moment, which is enough for a small file."""
        deadline = monotonic() + seconds
        while monotonic() < deadline and (job := self._next_without_calls()):
            loaded, runner = job
            loaded.mark_next(runner, _BATCH)

    def _report(self, is_last: bool) -> None:
        if is_last or monotonic() - self._last_report > _BETWEEN_REPORTS:
            self._on_progress()
            self._last_report = monotonic()

    async def _give_way(self, seconds: float) -> None:
        await asyncio.sleep(0.001)
        while monotonic() - self.last_input < seconds:
            await asyncio.sleep(_IDLE)

    async def _mark_without_calls(self) -> None:
        while self._next_without_calls():
            await self._give_way(_QUIET_AFTER_INPUT)
            self.catch_up(_SLICE)
            self._report(not self._next_without_calls())

    async def _mark_with_calls(self, runner: Runner) -> None:
        while loaded := self._next_with_calls(runner):
            marks, questions = loaded.marks[runner], loaded.upcoming(runner, runner.traits.jobs)
            marks.record(await in_thread(partial(_called, runner, questions)))
            self._report(not self._next_with_calls(runner))
            await self._give_way(_QUIET_FOR_CALLS)

    async def finished(self, files: Sequence[LoadedFile], runners: Sequence[Runner]) -> bool:
        """Waits for these marks. False if a file or an engine was replaced meanwhile."""
        bench = self._bench
        while {*files} <= {*bench.files} and {*runners} <= {*bench.lineup.runners}:
            if not any(loaded.unmarked(runner) for loaded in files for runner in runners):
                return True
            await asyncio.sleep(_IDLE)
        return False

    async def findings(self, loaded: LoadedFile, runner: Runner) -> Report | None:
        """An engine's report on a file. None if either was replaced, or there can be none."""
        if not await self.finished([loaded], [runner]) or not loaded.can_report_on(runner):
            return None
        marks, report = loaded.marks[runner], loaded.report([runner])
        if not marks.report:
            # The report keeps these, which are too slow to work out between two keys.
            await in_thread(lambda: (report.doubts, report.writeups(runner.name)))
            marks.report = report
        return marks.report


Value = TypeVar("Value")


async def in_thread(work: Callable[[], Value]) -> Value:
    """Runs slow work in a thread. Unlike `asyncio.to_thread`, it does not hold up the exit."""
    future: Future[Value] = Future()
    future.set_running_or_notify_cancel()

    def run() -> None:
        try:
            future.set_result(work())
        except Exception as error:
            future.set_exception(error)

    Thread(target=run, daemon=True).start()
    return await asyncio.wrap_future(future)
