"""One run of an engine's process: a question goes in, and its reply comes out or a Fault does."""

import json
import sys
from abc import ABC, abstractmethod
from contextlib import suppress
from typing import Any

from keyid.engines.live.child import Child
from keyid.engines.live.fault import Fault, NeverStarted, noise
from keyid.errors import KeyidError

STARTUP = 10.0  # seconds to start in, on top of the time limit
LINGER = 0.1  # seconds to watch for a line too many after the first answer


class Session(ABC):
    def __init__(self, command: list[str], timeout: float) -> None:
        try:
            self.child = Child(command)
        except (OSError, ValueError) as error:
            cause = getattr(error, "strerror", None) or error
            raise KeyidError(f"cannot run {command[0]!r}: {cause}") from None
        self._timeout = timeout

    @abstractmethod
    def prepare(self) -> None:
        """Make sure that a question can be asked. A mistake in the target raises KeyidError."""

    @abstractmethod
    def ask(self, question: str) -> object:
        """The reply, as JSON data of any shape."""

    def _send(self, question: str) -> None:
        self.child.send(json.dumps({"question": question}).encode())

    def _receive(self, *, starting: bool = False, hint: str = "") -> Any:
        line = self.child.receive(self._timeout)
        if line is None and starting:
            raise NeverStarted(f"did not start within {STARTUP + self._timeout:g} s")
        if line is None:
            raise Fault(f"timed out after {self._timeout:g} s", hint)
        try:
            return json.loads(line.decode("utf-8-sig"))
        except (ValueError, RecursionError):
            raise noise(line, "a line of JSON") from None


class CommandSession(Session):
    """A program that speaks `--jsonl`. Nothing but their order pairs its lines with questions."""

    _asked = 0

    def prepare(self) -> None:
        if self._asked:
            self._expect_silence(0)

    def ask(self, question: str) -> object:
        self._send(question)
        self._asked += 1
        if self._asked == 1:  # The clock starts when the program reads its first question.
            starting = not self.child.wait_until_started(STARTUP)
            reply = self._receive(starting=starting, hint="Does it flush each line that it prints?")
        else:
            reply = self._receive()
        if isinstance(reply, dict):
            echo = reply.get("question")
            # An engine that could not take the question in has nothing to repeat.
            if isinstance(echo, str) and echo.strip() not in (question.strip(), ""):
                raise Fault("answered another question", echo)
            # The wait shrinks as trust grows: 100,000 questions spend about a second on it.
            self._expect_silence(LINGER / self._asked)
        return reply

    def _expect_silence(self, seconds: float) -> None:
        line = None
        with suppress(Fault):  # An exit costs the next question, however soon it is noticed.
            line = self.child.receive(seconds)
        if line is not None:
            raise Fault("printed more than one line", line[:200].decode(errors="replace"))


class HostSession(Session):
    """A module of ours that wraps the engine, and speaks as `host.serve` describes."""

    _ready = False

    def __init__(self, module: str, arguments: list[str], timeout: float) -> None:
        code = (
            f"import sys; sys.path[:] = {[str(folder) for folder in sys.path]!a}; "
            "from keyid.engines.live.host import serve; "
            f"from keyid.engines.live.{module} import open_engine; "
            "serve(open_engine)"
        )
        super().__init__([sys.executable, "-c", code, *arguments], timeout)

    def prepare(self) -> None:
        if not self._ready:
            self._unwrap(self._receive(starting=not self.child.wait_until_started(STARTUP)))
            self._ready = True

    def ask(self, question: str) -> object:
        self._send(question)
        return self._unwrap(self._receive())

    @staticmethod
    def _unwrap(message: object) -> object:
        match message:
            case {"value": value}:
                return value
            case {"usage": str(mistake)}:
                raise KeyidError(mistake)
            case {"fault": str(reason), "detail": str(detail)}:
                raise Fault(reason, detail)
        raise Fault("printed something other than an answer")
