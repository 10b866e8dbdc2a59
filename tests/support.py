"""Paths and readers that several test files share."""

import csv
import json
from pathlib import Path

ROOT = Path(__file__).parent.parent
DATA = ROOT / "tests" / "data"
CORPORA = ROOT.parent / "shared" / "corpora"


def rows(name):
    """The records of a TSV or JSON Lines file in tests/data."""
    lines = (DATA / name).read_text(encoding="utf-8").rstrip("\n").split("\n")
    if name.endswith(".jsonl"):
        return [json.loads(line) for line in lines]
    return list(csv.DictReader(lines, delimiter="\t", quoting=csv.QUOTE_NONE))
