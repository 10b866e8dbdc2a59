"""What the commands share: engine options, a forgiving console, and clean endings."""

import argparse
import atexit
import codecs
import errno
import gc
import io
import os
import re
import signal
import sys
from argparse import ArgumentTypeError
from collections.abc import Callable, Iterable
from contextlib import suppress
from itertools import pairwise
from pathlib import Path
from typing import Any, NoReturn

from keyid import __version__
from keyid.display.styled import printable
from keyid.engines.registry import DEFAULT_TIMEOUT, ENGINES, LIVE_TARGET
from keyid.errors import KeyidError
from keyid.limits import LONGEST_HUNT

_ASCII = dict(zip("─│•·█░♭♯°→–—…“”’±", '-|*.#.b#o>--.""\'~', strict=True))
_CLOSED_PIPE = 141
_UNRECOGNIZED = "unrecognized arguments"
# A live target that is not the value of `-e`. A URL may be a question.
_STRAY_ENGINE = re.compile(
    rf"(?!-e|--engine=|http)(?:[\w.+@ -]{{1,40}}=){{0,2}}(?:{LIVE_TARGET.pattern})\S"
)
_WHOLE = re.compile(r"[0-9]{1,19}|[0-9]{1,3}(?:,[0-9]{3}){1,6}")


class Parser(argparse.ArgumentParser):
    """A command's options, with `-e` and `--timeout`. A usage error is one line."""

    _words: list[str] | None = None

    def __init__(self, prog: str, description: str, examples: str, default_engines: str) -> None:
        super().__init__(
            prog,
            description=description,
            epilog=f"examples:\n{examples}",
            formatter_class=argparse.RawDescriptionHelpFormatter,
            allow_abbrev=False,
        )
        self.add_argument(
            "-e",
            "--engine",
            action="append",
            dest="engines",
            metavar="ENGINE",
            help="a826864 or 6baf32e, either with +PATCH; fixed; keyid; or a live engine, as "
            "NAME=TARGET or FILE.toml, which keyid --list-engines explains "
            f"(default: {default_engines})",
        )
        self.add_argument(
            "--timeout",
            type=lambda text: number_between(text, 0.001, 86_400),
            default=DEFAULT_TIMEOUT,
            metavar="SECONDS",
            help="a live engine's time limit for one question, unless its file sets one "
            "(default: %(default)g)",
        )
        self.add_argument("--version", action="version", version=f"%(prog)s {__version__}")

    def parse_known_args(self, args: Iterable[str] | None = None, namespace: Any = None) -> Any:
        words = list(sys.argv[1:] if args is None else args)
        # Intermixed parsing comes here twice, the second time with fewer words.
        if self._words is None:
            self._words = words
            for before, word in pairwise(["", *words]):
                if before not in ("-e", "--engine") and _STRAY_ENGINE.match(word):
                    self.error("a live engine goes after -e")
        return super().parse_known_args(words, namespace)

    def error(self, message: str) -> NoReturn:
        if _may_hold_a_command(self._words or []):
            message = _without_values(message)
        raise KeyidError(f"{message}; see {self.prog} --help")


def _may_hold_a_command(words: list[str]) -> bool:
    """Whether some `-e` is anything but a built-in engine."""
    specs = re.findall(r"(?:^| )(?:-e|--engine)[= ]?([^ +]*)", " ".join(words))
    return not set(specs) <= set(ENGINES)


def _without_values(message: str) -> str:
    """The message without what was typed, since a command that lost its quotes may hold a token."""
    if message.startswith(_UNRECOGNIZED):
        option = re.search(r" (--[a-z][a-z-]*|-[a-zA-Z])(?=[ =]|$)", message)
        found = f", such as {option[1]}" if option else ""
        return f"{_UNRECOGNIZED}{found} (put quotes around an engine's whole command)"
    if message.startswith("argument "):
        return re.sub(r"""(['"]).*?(?<!\\)\1""", "that value", message, count=1)
    return message


def number_between(text: str, least: float, most: float) -> float:
    with suppress(ValueError):
        if least <= float(text) <= most:
            return float(text)
    raise argparse.ArgumentTypeError(f"{text!r} is not a number from {least:g} to {most:g}")


def warn(message: str) -> None:
    print(printable(message), file=sys.stderr)


def _nearest_ascii(error: UnicodeError) -> tuple[str, int]:
    assert isinstance(error, UnicodeEncodeError)
    missing = error.object[error.start : error.end]
    return "".join(_ASCII.get(character, "?") for character in missing), error.end


def _forgive_streams() -> None:
    """Makes the standard streams safe to use, even if closed or unable to hold a character."""
    for name, mode in (("stdin", "r"), ("stdout", "w"), ("stderr", "w")):
        if getattr(sys, name) is None:
            setattr(sys, name, Path(os.devnull).open(mode))  # noqa: SIM115 (kept to the end)
    codecs.register_error("keyid-nearest-ascii", _nearest_ascii)
    for stream in (sys.stdout, sys.stderr):
        if isinstance(stream, io.TextIOWrapper):
            stream.reconfigure(errors="keyid-nearest-ascii")


def _discard_output() -> None:
    """Sends standard output nowhere, since Python's last flush of it would fail again."""
    os.dup2(os.open(os.devnull, os.O_WRONLY), sys.stdout.fileno())


def _is_closed_pipe(error: OSError) -> bool:
    """Whether our reader has left. Windows says so with EINVAL, and names no file."""
    is_einval = error.errno == errno.EINVAL and error.filename is None
    return isinstance(error, BrokenPipeError) or (sys.platform == "win32" and is_einval)


def run(command: Callable[[], int]) -> int:
    """Runs a command, and turns every foreseeable ending into an exit status."""
    _forgive_streams()
    # A large run is millions of small tuples, which the collector would walk again and again.
    gc.set_threshold(50_000, 50)
    # Nor need it walk everything once more on the way out.
    atexit.register(gc.freeze)
    # Leave by exception, so that children are closed and drafts removed on the way.
    previous = signal.signal(signal.SIGTERM, lambda number, frame: sys.exit(128 + number))
    try:
        status = command()
        sys.stdout.flush()
        return status
    except KeyidError as error:
        warn(f"error: {error}")
        return 2
    except KeyboardInterrupt:
        return 128 + signal.SIGINT
    except OSError as error:
        _discard_output()
        if _is_closed_pipe(error):
            return _CLOSED_PIPE
        warn(f"error: {error}")
        return 2
    finally:
        signal.signal(signal.SIGTERM, previous)


def whole_number(text: str, least: int, most: int) -> int:
    if _WHOLE.fullmatch(text) and least <= (number := int(text.replace(",", ""))) <= most:
        return number
    raise ArgumentTypeError(f"{text!r} is not a whole number from {least:,} to {most:,}")


def hunt_budget(text: str) -> int:
    return whole_number(text, 1, LONGEST_HUNT)


def hunt_seed(text: str) -> int:
    return whole_number(text, 0, 10**18)
