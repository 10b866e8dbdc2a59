"""Paths and readers that several test files share."""

import csv
import json
import sys
from pathlib import Path

from keyid.bench.files import SUITES, load
from keyid.bench.files.loading import parse
from keyid.bench.question import QuestionFile
from keyid.bench.run import run_file
from keyid.engines import load_engine

ROOT = Path(__file__).parent.parent
DATA = ROOT / "tests" / "data"
CORPORA = ROOT.parent / "shared" / "corpora"


def rows(name):
    """The records of a TSV or JSON Lines file in tests/data."""
    lines = (DATA / name).read_text(encoding="utf-8").rstrip("\n").split("\n")
    if name.endswith(".jsonl"):
        return [json.loads(line) for line in lines]
    return list(csv.DictReader(lines, delimiter="\t", quoting=csv.QUOTE_NONE))


def command(name):
    """One of the project's commands, whether or not its environment is activated."""
    return str(Path(sys.executable).with_name(name))


def questions_in(content, name="questions.txt"):
    return parse(content, Path(name))[0]


def run_of(source, *engines):
    """A run over a suite's name, or over the lines of a text question file."""
    file = load(source) if source in SUITES else QuestionFile("q.txt", "q", questions_in(source))
    return run_file(file, [load_engine(it) if isinstance(it, str) else it for it in engines])
