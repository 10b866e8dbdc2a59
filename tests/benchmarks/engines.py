"""One question at a time, against music21 in the same run."""

import gc
import json
import subprocess
import sys
from contextlib import contextmanager
from threading import Thread

from keyid.engines import load_engine
from keyid.fit.peers import music21_key
from tests.benchmarks.material import made_up, process_seconds, seconds
from tests.support import command

_TURNS = 8
_PEER_BATCH = 25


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
    own = peer = 0
    for turn in range(_TURNS):
        batch = sections[turn::_TURNS]
        own += _each(ask_all, batch) / _TURNS
        peer += _each(_one_by_one(music21_key), batch[:_PEER_BATCH]) / _TURNS
    return own, peer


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


def _against_music21(what, ask_all, sections, times):
    """The first half fills the caches of chords and patterns; the second is all new questions."""
    half = len(sections) // 2
    for label, batch in (("from cold", sections[:half]), ("running", sections[half:])):
        own, peer = _in_turns(ask_all, batch)
        measured = f"{own * 1e6:.0f} µs to {peer * 1e3:.0f} ms: {peer / own:.0f} times"
        yield f"{what}, {label}", measured, f"{times} times music21", peer / own >= times


def measure(sections):
    music21_key("C F G")
    # Otherwise our engine would pay for collecting music21's objects.
    gc.freeze()
    in_process = _one_by_one(load_engine("keyid").identify)
    yield from _against_music21("keyid on a section", in_process, sections, 200)
    with _through_jsonl() as piped:
        yield from _against_music21("keyid --jsonl", piped, sections, 150)

    short = list(made_up(20_000, [3, 4], "What key is {} in?"))
    for name in ("a826864", "6baf32e", "fixed"):
        each = _each(_one_by_one(load_engine(name).identify), short)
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
