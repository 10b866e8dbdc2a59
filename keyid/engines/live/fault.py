"""The ways in which a live engine fails, and how the screen shows them."""

import re

MAX_BYTES = 16 << 20  # of one reply

_SHOWN_LINES = 10
_WIDEST = 400
_UNPRINTABLE = re.compile(r"\x1b\[[0-9;?]*[A-Za-z]|[\x00-\x08\x0b-\x1f\x7f-\x9f\ud800-\udfff]")
# Node, Java and .NET print the error first and its stack after it.
_STACK = re.compile(r"(?m)^([ \t]+at .*\n)(?:[ \t]+at .*\n?)+")
_ERROR = re.compile(r"[\w.$]*(?:Error|Exception)\b|Unhandled exception|panic:|thread .* panicked")


class EngineFault(Exception):
    """A failure to answer. The engine is restarted, and given up after a few in a row.

    `reason` goes into reports: it is the same on every run, and quotes nothing that may be a
    secret. `detail` quotes the engine, and is for the screen only.
    """

    def __init__(self, reason: str, detail: str = "") -> None:
        super().__init__(reason)
        self.reason = reason
        self.detail = detail


class NeverStarted(EngineFault):
    """The time allowed for starting ran out. The engine is given up at once."""


class Raised(EngineFault):
    """The engine's code raised an exception, but its process is well, and is not restarted."""


class Declined(EngineFault):
    """The engine is well, but gave no usable answer to this question. It is never given up.

    A model may have spent `tokens` on the question.
    """

    def __init__(self, reason: str, detail: str = "", tokens: int | None = None) -> None:
        super().__init__(reason, detail)
        self.tokens = tokens


class Refused(Declined):
    """The engine said that it cannot take this input. From a chord parser, that is an answer."""


class ServerTrouble(EngineFault):
    """A server's failure that may pass, so the request is worth sending again.

    `delay` is the wait that the server asked for, in seconds.
    """

    def __init__(
        self, reason: str, detail: str = "", is_busy: bool = False, delay: float | None = None
    ) -> None:
        super().__init__(reason, detail)
        self.is_busy = is_busy
        self.delay = delay


def timed_out(seconds: float, hint: str = "") -> EngineFault:
    return EngineFault(f"timed out after {seconds:g} s", hint)


def closed() -> EngineFault:
    return EngineFault("was closed")


def flooded() -> EngineFault:
    return EngineFault("flooded its output")


def noise(line: bytes, expected: str) -> EngineFault:
    return EngineFault(f"printed something other than {expected}", line.decode(errors="replace"))


def exited(status: int) -> EngineFault:
    if status < 0:
        return EngineFault(f"was killed by signal {-status}")
    return EngineFault(f"exited with status {status}")


def without_controls(text: str) -> str:
    return _UNPRINTABLE.sub("", text)


def for_screen(headline: str, detail: str, stderr: str) -> str:
    """The headline, the start of the detail, and the end of the engine's standard error."""
    lines = [headline, *map(_quoted, _lines(detail)[:_SHOWN_LINES])]
    if stderr.strip():
        lines += ["Its standard error ends:", *map(_quoted, _ending(stderr))]
    return "\n".join(lines)


def _ending(stderr: str) -> list[str]:
    """The last lines, and the line that names the error if it came before them."""
    lines = _lines(_STACK.sub(r"\1", stderr))
    earlier, last = lines[:-_SHOWN_LINES], lines[-_SHOWN_LINES:]
    errors = [line for line in earlier if _ERROR.match(line)]
    if errors and not any(map(_ERROR.match, last)):
        return [errors[-1], "…", *last]
    return last


def _lines(text: str) -> list[str]:
    return [line for line in without_controls(text).splitlines() if line.strip()]


def _quoted(line: str) -> str:
    return f"  | {line}" if len(line) <= _WIDEST else f"  | {line[:_WIDEST]}…"
