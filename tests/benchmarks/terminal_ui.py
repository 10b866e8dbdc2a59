"""`keyid-tui` as a real process on a pseudo-terminal: from a key to the bytes that repaint."""

import os
import pty
import select
import subprocess
from contextlib import contextmanager
from statistics import median
from time import perf_counter

from tests.support import command

_IN_EVERY_ANSWER = b"Key"


class Terminal:
    def __init__(self, descriptor):
        self._descriptor = descriptor

    def wait_for(self, expected):
        seen = b""
        while expected not in seen:
            if not select.select([self._descriptor], [], [], 60)[0]:
                raise TimeoutError(f"the screen never showed {expected}")
            seen += os.read(self._descriptor, 65536)

    def drain(self, seconds):
        deadline = perf_counter() + seconds
        while select.select([self._descriptor], [], [], max(deadline - perf_counter(), 0))[0]:
            os.read(self._descriptor, 65536)

    def keystrokes(self):
        """Seconds until the answer's pane is painted again."""
        times = []
        for key in "C Am F G7 Em A7 Dm7 G7 Cmaj7 Bb F":
            self.drain(0.25)
            start = perf_counter()
            os.write(self._descriptor, key.encode())
            self.wait_for(_IN_EVERY_ANSWER)
            times.append(perf_counter() - start)
        return times


@contextmanager
def _running(*arguments):
    ours, theirs = pty.openpty()
    environment = os.environ | {"COLUMNS": "120", "LINES": "40", "TERM": "xterm-256color"}
    streams = dict.fromkeys(["stdin", "stdout", "stderr"], theirs)
    with subprocess.Popen([command("keyid-tui"), *arguments], env=environment, **streams) as child:
        try:
            yield Terminal(ours)
        finally:
            child.kill()
            os.close(ours)
            os.close(theirs)


def _first_paint():
    start = perf_counter()
    with _running() as terminal:
        terminal.wait_for(b"Numerals")
        return perf_counter() - start


def _latency(what, times):
    measured = f"median {median(times) * 1e3:.0f} ms, worst {max(times) * 1e3:.0f} ms"
    return what, measured, "50 ms", median(times) <= 0.05


def measure(large):
    paint = min(_first_paint() for _ in range(5))
    yield "TUI: first paint, with an answer", f"{paint:.2f} s", "0.7 s", paint <= 0.7
    with _running() as terminal:
        terminal.drain(3)
        yield _latency("TUI: keystroke to repaint", terminal.keystrokes())
    with _running(str(large)) as terminal:
        terminal.wait_for(b"Marking")
        yield _latency("The same, marking 100,000 questions", terminal.keystrokes())
