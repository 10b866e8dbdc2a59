"""One question at a time, against music21 in the same run."""

import json
import sys

from keyid.engines import load_engine
from keyid.fit.peers import music21_key
from tests.benchmarks.material import made_up, process_seconds, seconds
from tests.support import command


def _each(identify, questions):
    """Each question is asked once."""

    def ask_all():
        for question in questions:
            identify(question)

    return seconds(ask_all) / len(questions)


def measure(sections):
    music21_key("C F G")
    peer = _each(music21_key, sections[:200])
    yield "music21 on a section", f"{peer * 1e3:.1f} ms", "", True

    own = _each(load_engine("keyid").identify, sections)
    speed = f"{own * 1e6:.0f} µs, {peer / own:.0f} times"
    yield "keyid on a section", speed, "200 times music21", peer / own >= 200

    lines = "".join(json.dumps({"question": it}) + "\n" for it in sections).encode()
    each = process_seconds(command("keyid"), "--jsonl", input=lines, repeats=3) / len(sections)
    speed = f"{each * 1e6:.0f} µs, {peer / each:.0f} times"
    yield "keyid --jsonl, start-up included", speed, "150 times music21", peer / each >= 150

    short = list(made_up(20_000, [3, 4], "What key is {} in?"))
    for name in ("a826864", "6baf32e", "fixed"):
        each = _each(load_engine(name).identify, short)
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
