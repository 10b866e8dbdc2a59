"""Prints each measure beside its target. Arguments: the corpora's folder, if it is elsewhere."""

import os
import platform
import sys
import tempfile
from pathlib import Path

from tests.benchmarks import (
    engines,
    hunting,
    parsers,
    reading,
    replies,
    reports,
    songbook,
    terminal_ui,
)
from tests.benchmarks.material import sections, write_large_file
from tests.support import CORPORA


def main():
    corpora = Path(sys.argv[1]) if sys.argv[1:] else CORPORA
    questions, origin = sections(corpora)
    print(f"Python {platform.python_version()}, {platform.machine()}, {os.cpu_count()} cores")
    print(f"{len(questions):,} distinct {origin}\n")
    with tempfile.TemporaryDirectory() as name:
        folder = Path(name)
        # Commands start from compiled code, as they do once installed.
        os.environ.pop("PYTHONDONTWRITEBYTECODE", None)
        large = write_large_file(folder)
        for measures in (
            engines.measure(questions),
            reports.measure(folder, large),
            hunting.measure(folder),
            parsers.measure(folder),
            songbook.measure(folder),
            reading.measure(),
            replies.measure(),
            terminal_ui.measure(large),
        ):
            for what, measured, target, holds in measures:
                verdict = "ok" if holds else "MISSED"
                print(f"{what:<50}{measured:<32}{target:<22}{verdict}", flush=True)


main()
