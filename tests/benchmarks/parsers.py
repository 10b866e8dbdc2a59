"""`keyid-report chords` on a real parser, whose own time is slight."""

from tests.benchmarks.material import process_seconds
from tests.support import ROOT, command


def measure(folder):
    engine = ROOT / "docs" / "libraries" / "parsers" / "pychord.toml"
    report = command("keyid-report"), "chords", "-e", engine, "-o", folder / "parser"
    elapsed = process_seconds(*report, "--format", "html,md,json,issues", repeats=3)
    yield "The suite chords, pychord", f"{elapsed:.1f} s", "5 s", elapsed <= 5
