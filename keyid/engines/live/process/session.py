"""A command as it was typed, and a session with its process, which takes and gives JSON lines."""

import json
import re
import shlex
import shutil
import sys
import sysconfig
from collections.abc import Mapping
from pathlib import Path
from typing import Any

from keyid.engines.live.fault import EngineFault, NeverStarted, noise
from keyid.engines.live.process.child import Child
from keyid.engines.live.session import Session
from keyid.engines.live.settings import resolved
from keyid.errors import KeyidError

STARTUP = 10.0  # seconds to start in, on top of the time limit


def command_words(command: str) -> list[str]:
    """A command split at spaces and quotes, as a shell would."""
    lexer = shlex.shlex(command, posix=True)
    lexer.whitespace_split = True
    lexer.commenters = ""
    if sys.platform == "win32":
        lexer.escape = ""  # A backslash separates folders there.
    try:
        return list(lexer)
    except ValueError as error:
        raise KeyidError(f"cannot read the command: {str(error).lower()}") from None


def runnable(command: str, folder: Path) -> list[str]:
    """The words of a command, with the full path of its program first."""
    if not (words := command_words(command)):
        raise KeyidError("the command is empty")
    program, *arguments = words
    if re.match(r"\w+=", program):
        raise KeyidError("the command runs without a shell; to set a variable, start it with `env`")
    is_path = Path(program).name != program
    place = str(resolved(program, folder).absolute()) if is_path else program
    # Our own commands are not on PATH when their virtual environment was not activated.
    path = shutil.which(place) or shutil.which(place, path=sysconfig.get_path("scripts"))
    if path is None:
        # Anything but a plain path is a URL, or a whole command in quotes, and may hold a secret.
        shown = f": {program!r}" if re.fullmatch(r"[\w./\\~+-]+", program) else ""
        raise KeyidError(f"command not found, or not executable{shown}")
    return [str(Path(path).absolute()), *arguments]


class ProcessSession(Session):
    def __init__(self, command: list[str], folder: Path, timeout: float) -> None:
        try:
            self._child = Child(command, folder)
        except (OSError, ValueError) as error:
            cause = getattr(error, "strerror", None) or error
            raise KeyidError(f"cannot run {command[0]!r}: {cause}") from None
        self._timeout = timeout
        self._startup = STARTUP

    def hang_up(self) -> None:
        self._child.hang_up()

    def stop(self) -> None:
        self._child.stop()

    def stderr_tail(self) -> str:
        return self._child.stderr_tail()

    def _send(self, message: Mapping[str, object]) -> None:
        self._child.send(json.dumps(message).encode())

    def _receive(self, seconds: float, if_silent: EngineFault) -> Any:
        line = self._child.receive(seconds)
        if line is None:
            raise if_silent
        try:
            return json.loads(line.decode("utf-8-sig"))
        except (ValueError, RecursionError):
            raise noise(line, "a line of JSON") from None

    def _never_started(self) -> EngineFault:
        return NeverStarted(f"did not start within {self._startup + self._timeout:g} s")
