"""A run saved as JSON, to be compared with a later one."""

import json
from pathlib import Path
from typing import Any, NamedTuple

from keyid.bench.marks import MARKS
from keyid.bench.question import Question
from keyid.bench.run import Result, Run
from keyid.errors import KeyidError
from keyid.textfile import read_text

FORMAT = 1


class SavedQuestion(NamedTuple):
    """`label` is all that tells two questions with one text apart."""

    text: str
    label: tuple[str, ...]
    results: dict[str, Result]


def label_of(question: Question) -> tuple[str, ...]:
    chords = "" if question.supplied else question.expected_chords
    return question.expected_keys, chords, question.group, question.id


_LABEL_FIELDS = ("key", "chords", "group", "id")


def _answer_fields(result: Result) -> dict[str, Any]:
    fields = {"mark": result.mark, "chords": result.chords, "top": result.top}
    return fields | {"partial": result.partial, "error": result.error}


def dump(run: Run, command: str) -> str:
    """One line for each question, so that two runs can be compared by eye."""
    encode = json.JSONEncoder(ensure_ascii=False, check_circular=False).encode
    summary = [f"    {encode(name)}: {encode(run.totals(name))}" for name in run.results]
    lines = []
    for index, question in enumerate(run.questions):
        label = {name: it for name, it in zip(_LABEL_FIELDS, label_of(question), strict=True) if it}
        answers = {name: _answer_fields(results[index]) for name, results in run.results.items()}
        lines.append("    " + encode({"question": question.text, **label, "answers": answers}))
    parts = [
        f'  "format": {FORMAT}',
        f'  "command": {encode(command)}',
        '  "summary": {\n' + ",\n".join(summary) + "\n  }",
        '  "questions": [\n' + ",\n".join(lines) + "\n  ]",
    ]
    return "{\n" + ",\n".join(parts) + "\n}\n"


def _texts(values: Any) -> tuple[str, ...]:
    if not isinstance(values, list) or not all(isinstance(value, str) for value in values):
        raise TypeError
    return tuple(values)


def _result(fields: Any) -> Result:
    (error,) = _texts([fields.get("error") or ""])
    chords, top, partial = (_texts(fields[name]) for name in ("chords", "top", "partial"))
    return Result(MARKS[MARKS.index(fields["mark"])], chords, top, partial, error or None)


def _question(fields: Any) -> SavedQuestion:
    text, *label = _texts([fields["question"], *(fields.get(it, "") for it in _LABEL_FIELDS)])
    results = {name: _result(answer) for name, answer in fields["answers"].items()}
    return SavedQuestion(text, tuple(label), results)


def load_saved(path: Path) -> list[SavedQuestion]:
    content = read_text(path)
    try:
        run = json.loads(content)
    except (ValueError, RecursionError) as error:
        line = getattr(error, "lineno", 1)
        raise KeyidError(f"{path}:{line}: this is not valid JSON, so not a saved run") from None
    version = run.get("format") if isinstance(run, dict) else None
    if type(version) is int and version > FORMAT:
        raise KeyidError(f"{path}: its format, {version}, is newer than this keyid's; upgrade")
    if version != FORMAT or not isinstance(run.get("questions"), list):
        raise KeyidError(f"{path}: this is not a run that keyid-report saved")
    questions = []
    for number, fields in enumerate(run["questions"], 1):
        try:
            questions.append(_question(fields))
        except (AttributeError, KeyError, TypeError, ValueError):
            raise KeyidError(f"{path}: question {number} of this saved run is damaged") from None
    return questions
