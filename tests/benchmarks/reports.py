"""`keyid-report`, on the textbook, on 3,000 real progressions and on 100,000 questions."""

import json
import os
import resource
import subprocess
import sys
from random import Random
from time import perf_counter

from keyid.bench.files import load
from tests.benchmarks.material import made_up, process_seconds, seconds
from tests.browser import CHROMIUM, chromium
from tests.support import CORPORA, ROOT, command

_SLOW_ENGINE = """
import time, keyid
def identify(question):
    time.sleep(0.1)
    return keyid.identify(question, "6baf32e").to_dict()
"""
_ONLY_ASK = """
from keyid.bench.files import load
from keyid.bench.runner import Runner, run_file
from keyid.engines import ENGINES, load_engine
run_file(load("real.txt"), [Runner(load_engine(name)) for name in ENGINES])
"""


def _cpu_seconds(*words, cwd):
    """The least of three runs."""
    times = []
    for _ in range(3):
        before = resource.getrusage(resource.RUSAGE_CHILDREN)
        subprocess.run(words, cwd=cwd, check=True, stdout=subprocess.DEVNULL)
        after = resource.getrusage(resource.RUSAGE_CHILDREN)
        times.append(after.ru_utime + after.ru_stime - before.ru_utime - before.ru_stime)
    return min(times)


def _against_the_asking(folder):
    """The whole command, against a process that only loads the file and asks the four engines."""
    files = sorted(CORPORA.glob("*-sections.tsv"))
    keys = {it.text: it.expected_keys for file in files for it in load(str(file)).questions}
    kind = "real progressions" if keys else "made-up progressions (no corpora found)"
    keys = keys or made_up(3000, range(4, 17), "{}")
    texts = Random(0).sample(list(keys), 3000)
    (folder / "real.txt").write_text("".join(f"{it} :: {keys[it]}\n" for it in texts))
    asking = _cpu_seconds(sys.executable, "-c", _ONLY_ASK, cwd=folder)
    whole = _cpu_seconds(command("keyid-report"), "real.txt", cwd=folder)
    measured = f"{whole / asking:.1f} times the asking, in {whole:.1f} s"
    return f"A report on 3,000 {kind}", measured, "3 times", whole <= 3 * asking


def _jobs(folder):
    (folder / "slow.py").write_text(_SLOW_ENGINE)
    times, reports = [], []
    for jobs in (1, 8):
        (folder / "slow.toml").write_text(f'target = "py:slow:identify"\njobs = {jobs}\n')
        words = [command("keyid-report"), "harmony", "-e", "slow.toml", "-o", f"jobs-{jobs}"]
        start = perf_counter()
        subprocess.run(words, cwd=folder, check=True, capture_output=True)
        times.append(perf_counter() - start)
        reports.append([it.read_bytes() for it in sorted((folder / f"jobs-{jobs}").iterdir())])
    gain = times[0] / times[1]
    measured = f"{gain:.1f} times, in {times[1]:.1f} s"
    return (
        "A 100 ms engine with jobs = 8",
        measured,
        "6 times, same report",
        gain >= 6 and reports[0] == reports[1],
    )


def _longest_question(folder):
    """The slowest of a list of chords, a chord sheet and prose, each with a wrong answer."""
    chords = " ".join(made_up(4000, range(3, 9), "{}"))
    sheet = "G        D/F#      Em     C\nThe rain came down on Monday night\n" * 2000
    prose = "A song of mine goes B E F# B, and then I am stuck. Am I right about it? " * 2000
    slowest = 0
    for text in (chords, sheet, prose):
        question = {"question": text[:100_000].rpartition(" ")[0], "key": "Eb minor"}
        (folder / "longest.jsonl").write_text(json.dumps(question))
        words = command("keyid-report"), "longest.jsonl"
        slowest = max(slowest, process_seconds(*words, cwd=folder))
    return "One question of 100,000 characters", f"{slowest:.1f} s", "3 s", slowest < 3


def measure(folder, large):
    report = [command("keyid-report"), "-o", folder]
    textbook = process_seconds(*report, "questions/textbook.txt", cwd=ROOT)
    yield "keyid-report questions/textbook.txt", f"{textbook:.2f} s", "1 s", textbook <= 1

    yield _against_the_asking(folder)
    yield _jobs(folder)
    yield _longest_question(folder)

    start = perf_counter()
    with subprocess.Popen([*report, large], stdout=subprocess.DEVNULL) as child:
        _, status, usage = os.wait4(child.pid, 0)
    elapsed = perf_counter() - start
    megabytes = usage.ru_maxrss / (1e6 if sys.platform == "darwin" else 1e3)
    holds = not status and elapsed <= 60 and megabytes <= 1000
    yield (
        "100,000 questions, four engines",
        f"{elapsed:.0f} s, {megabytes:.0f} MB",
        "60 s, 1 GB",
        holds,
    )

    page = folder / "large.html"
    size = page.stat().st_size / 1e6
    yield "Its page's size", f"{size:.1f} MB", "25 MB", size <= 25
    if CHROMIUM:
        with chromium() as browser:
            tab = browser.new_page()
            opening = seconds(lambda: (tab.goto(page.as_uri()), tab.screenshot()))
        yield "Its page, loaded and painted in Chromium", f"{opening:.1f} s", "2 s", opening <= 2
