"""`cmd:COMMAND`: a program that answers each line of JSON with one, as `keyid --jsonl` does."""

import itertools
from collections.abc import Iterator
from contextlib import suppress
from functools import cached_property
from pathlib import Path

from keyid.engines.live.engine import LiveEngine
from keyid.engines.live.fault import EngineFault, timed_out
from keyid.engines.live.process.session import ProcessSession, command_words, runnable
from keyid.engines.live.session import Request, Session

LINGER = 0.1  # seconds to watch for a line too many after the first answer


class CommandEngine(LiveEngine):
    @cached_property
    def _answer_numbers(self) -> Iterator[int]:
        """Counts the answers of all its sessions."""
        return itertools.count(1)

    def _open_session(self) -> Session:
        folder = self._settings.folder.absolute()
        command = runnable(self._settings.address, folder)
        return _CommandSession(command, folder, self._timeout, self._answer_numbers)

    def _files(self) -> list[Path]:
        return [self._settings.folder / word for word in command_words(self._settings.address)]


class _CommandSession(ProcessSession):
    """Nothing but their order pairs the program's lines with questions."""

    def __init__(
        self, command: list[str], folder: Path, timeout: float, answer_numbers: Iterator[int]
    ) -> None:
        super().__init__(command, folder, timeout)
        self._answer_numbers = answer_numbers
        self._was_asked = False

    def check_silence(self) -> None:
        if self._was_asked:
            self._expect_silence(0)

    def ask(self, request: Request) -> object:
        self._send(request)
        if_silent = timed_out(self._timeout)
        if not self._was_asked:  # The clock starts when the program reads its first question.
            self._was_asked = True
            if_silent = timed_out(self._timeout, "Does it flush each line that it prints?")
            if not self._child.wait_until_started(self._startup):
                if_silent = self._never_started()
        reply = self._receive(self._timeout, if_silent)
        if isinstance(reply, dict):
            echo = reply.get("question")
            # An engine that could not take the question in has nothing to repeat.
            if isinstance(echo, str) and echo.strip() not in (request["question"].strip(), ""):
                raise EngineFault("answered another question", echo)
            # The wait shrinks as trust grows, so that a long run spends little on it.
            self._expect_silence(LINGER / next(self._answer_numbers))
        return reply

    def _expect_silence(self, seconds: float) -> None:
        line = None
        with suppress(EngineFault):  # An exit costs the next question, however soon it is noticed.
            line = self._child.receive(seconds)
        if line is not None:
            raise EngineFault("printed more than one line", line.decode(errors="replace"))
