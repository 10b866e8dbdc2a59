"""What the commands share: engine options, a forgiving console, and clean endings."""

import argparse
import atexit
import codecs
import gc
import io
import os
import signal
import sys
from collections.abc import Callable
from contextlib import suppress
from pathlib import Path
from typing import NoReturn

from keyid import __version__
from keyid.display.styled import printable
from keyid.engines.registry import DEFAULT_TIMEOUT
from keyid.errors import KeyidError

_ASCII = dict(zip("─│•·█░♭♯°→–—…“”’±", '-|*.#.b#o>--.""\'~', strict=True))
_CLOSED_PIPE = 141


class Parser(argparse.ArgumentParser):
    """A command's options, with `-e` and `--timeout`. A usage error is one line."""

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
            f"NAME=cmd:COMMAND, NAME=mcp:COMMAND, NAME=mcp:URL or NAME=py:MODULE:ATTRIBUTE "
            f"(default: {default_engines})",
        )
        self.add_argument(
            "--timeout",
            type=lambda text: number_between(text, 0.001, 86_400),
            default=DEFAULT_TIMEOUT,
            metavar="SECONDS",
            help="a live engine's time limit for one question (default: %(default)g)",
        )
        self.add_argument("--version", action="version", version=f"%(prog)s {__version__}")

    def error(self, message: str) -> NoReturn:
        raise KeyidError(f"{message}; see {self.prog} --help")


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
    """They may be closed, or unable to hold every character."""
    for name, mode in (("stdin", "r"), ("stdout", "w"), ("stderr", "w")):
        if getattr(sys, name) is None:
            setattr(sys, name, Path(os.devnull).open(mode))  # noqa: SIM115 (kept to the end)
    codecs.register_error("keyid-nearest-ascii", _nearest_ascii)
    for stream in (sys.stdout, sys.stderr):
        if isinstance(stream, io.TextIOWrapper):
            stream.reconfigure(errors="keyid-nearest-ascii")


def _discard_output() -> None:
    """Python flushes standard output once more as it exits, which would fail again."""
    os.dup2(os.open(os.devnull, os.O_WRONLY), sys.stdout.fileno())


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
    except BrokenPipeError:
        _discard_output()
        return _CLOSED_PIPE
    except OSError as error:
        _discard_output()
        warn(f"error: {error}")
        return 2
    finally:
        signal.signal(signal.SIGTERM, previous)
