"""`keyid-tui` as a real process on a pseudo-terminal: from a key to the bytes that repaint."""

from contextlib import contextmanager
from pathlib import Path
from statistics import median
from tempfile import TemporaryDirectory
from time import perf_counter

from tests.tui.terminal import running

_IN_EVERY_ANSWER = b"Key"
_PASTE = "Am F C G " * 222 + "Bbm7"


@contextmanager
def _running(*arguments):
    with (
        TemporaryDirectory() as state,
        running(*arguments, size=(120, 40), state=state) as terminal,
    ):
        yield terminal


def _seconds_until(terminal, keys, expected):
    start = perf_counter()
    terminal.send(keys)
    terminal.wait_for(expected)
    return perf_counter() - start


def _keystrokes(terminal):
    """Seconds until the answer's pane is painted again. A space would not change it."""
    times = []
    for key in "C Am F G7 Em A7 Dm7 G7 C7 Bb F Dm E7 Am D7 G C":
        if key == " ":
            terminal.send(key)
            continue
        terminal.drain(0.25)
        times.append(_seconds_until(terminal, key, _IN_EVERY_ANSWER))
    return times


def _first_paint():
    start = perf_counter()
    with _running() as terminal:
        terminal.wait_for(b"Numerals")
        return perf_counter() - start


def _held_arrow():
    """Seconds from sixty Downs in a list of songs until the last song's sheet is painted."""
    with TemporaryDirectory() as folder:
        for number in range(61):
            sheet = f"[G]Line{number} [Em]of [C]the [D7]song\n" * 40
            Path(folder, f"{number:02}.cho").write_text(f"{{key: G}}\n{sheet}")
        with _running(folder) as terminal:
            terminal.wait_for(b"Line0")
            terminal.drain(2)
            return _seconds_until(terminal, "\x1b[B" * 60, b"Line60")


def _latency(what, times):
    measured = f"median {median(times) * 1e3:.0f} ms, worst {max(times) * 1e3:.0f} ms"
    return what, measured, "50 ms", median(times) <= 0.05


def measure(large):
    paint = min(_first_paint() for _ in range(5))
    yield "TUI: first paint, with an answer", f"{paint:.2f} s", "0.7 s", paint <= 0.7
    with _running() as terminal:
        terminal.drain(3)
        yield _latency("TUI: keystroke to repaint", _keystrokes(terminal))
        terminal.drain(0.25)
        pasted = _seconds_until(terminal, "\x15" + _PASTE, b"Bbm7")
        yield "TUI: 2,000 characters as keys, in one write", f"{pasted:.2f} s", "1 s", pasted <= 1
    held = _held_arrow()
    yield "TUI: sixty Downs in a list of songs", f"{held:.2f} s", "1 s", held <= 1
    with _running(str(large)) as terminal:
        terminal.wait_for(b"Asking")
        yield _latency("TUI: keystroke, while marking 100,000 questions", _keystrokes(terminal))
