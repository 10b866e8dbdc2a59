"""One question at a time, against music21 in the same run."""

import gc
import json
import subprocess
import sys
from contextlib import contextmanager
from functools import partial
from statistics import mean
from threading import Thread

import keyid
from keyid.fit.peers import music21_key
from tests.benchmarks.material import made_up, process_seconds, seconds
from tests.support import command

_TURNS = 16
_PEER_BATCH = 25
_LEAST_RATIO = 100


def _one_by_one(identify):
    def ask_all(questions):
        for question in questions:
            identify(question)

    return ask_all


def _each(ask_all, questions):
    """Seconds for one question. Each is asked once."""
    return seconds(lambda: ask_all(questions)) / len(questions)


def _in_turns(ask_all, sections):
    """Ours and music21's in alternate batches, so that a busy moment slows both alike."""
    for turn in range(_TURNS):
        batch = sections[turn::_TURNS]
        yield _each(ask_all, batch), _each(_one_by_one(music21_key), batch[:_PEER_BATCH])


@contextmanager
def _through_jsonl():
    """A whole batch goes down the pipe at once, as from a file."""
    pipes = {"stdin": subprocess.PIPE, "stdout": subprocess.PIPE, "bufsize": 1 << 20}
    with subprocess.Popen([command("keyid"), "--jsonl"], **pipes) as child:

        def ask_all(questions):
            lines = "".join(json.dumps({"question": it}) + "\n" for it in questions).encode()
            writer = Thread(target=lambda: (child.stdin.write(lines), child.stdin.flush()))
            writer.start()
            for _ in questions:
                child.stdout.readline()
            writer.join()

        yield ask_all


def _against_music21(what, ask_all, sections):
    """One pass from cold, so the start-up and the filling of caches are timed too."""
    own, peer = map(mean, zip(*_in_turns(ask_all, sections), strict=True))
    measured = f"{own * 1e6:.0f} µs to {peer * 1e3:.0f} ms: {peer / own:.0f} times"
    return what, measured, f"{_LEAST_RATIO} times music21", peer / own >= _LEAST_RATIO


def measure(sections):
    music21_key("C F G")
    # Otherwise our engine would pay for collecting music21's objects.
    gc.freeze()
    yield _against_music21("keyid.identify", _one_by_one(keyid.identify), sections)
    with _through_jsonl() as piped:
        yield _against_music21("keyid --jsonl", piped, sections)

    short = list(made_up(20_000, [3, 4], "What key is {} in?"))
    for name in ("a826864", "6baf32e", "fixed"):
        each = _each(_one_by_one(partial(keyid.identify, engine=name)), short)
        yield f"{name} on a short question", f"{each * 1e6:.0f} µs", "50 µs", each <= 50e-6

    imported = process_seconds(sys.executable, "-c", "import music21")
    whole = process_seconds(command("keyid"), "C Am F G")
    target = f"{imported * 1e3:.0f} ms / 3"
    yield (
        'keyid "C Am F G", against import music21',
        f"{whole * 1e3:.0f} ms",
        target,
        whole <= imported / 3,
    )
