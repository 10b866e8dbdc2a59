"""The suite `chords`: symbols, each with the notes that it names."""

import json
from functools import cache
from importlib.resources import files

import msgspec

from keyid.bench.parsers.expected import Expected
from keyid.bench.question import Question, QuestionFile

CHORDS = "chords"


@cache
def chord_suite() -> QuestionFile:
    rows = json.loads((files("questions") / f"{CHORDS}.json").read_bytes())["symbols"]
    questions = [
        Question(row["symbol"], group=row["family"], symbol=msgspec.convert(row, Expected))
        for row in rows
    ]
    return QuestionFile(CHORDS, CHORDS, questions, is_model_labelled=True)
