"""`keyid-report`, on the textbook and on 100,000 questions."""

import os
import subprocess
import sys
from time import perf_counter

from tests.benchmarks.material import process_seconds, seconds
from tests.browser import CHROMIUM, chromium
from tests.support import ROOT, command


def measure(folder, large):
    report = [command("keyid-report"), "-o", folder]
    textbook = process_seconds(*report, "questions/textbook.txt", cwd=ROOT)
    yield "keyid-report questions/textbook.txt", f"{textbook:.2f} s", "1 s", textbook <= 1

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
