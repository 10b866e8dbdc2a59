"""JSON Lines: one object for each question."""

import json
import re
from collections.abc import Iterator
from functools import partial
from typing import Any

from keyid.bench.files.fields import Unparsed, content_lines, field_named, question_from
from keyid.bench.question import Question
from keyid.errors import KeyidError

_JOINERS = {"key": " | ", "chords": " "}


def is_record(line: str) -> bool:
    """Whether a line of any file is an object with a question, in whichever place."""
    is_object = line.startswith("{") and line.endswith(("}", "},"))
    names = re.findall(r'["“](\w+)["”]\s*:', line) if is_object else ()
    return line.startswith('{"question"') or "question" in map(field_named, names)


def _text(field: str, value: Any) -> str:
    if isinstance(value, str):
        return value
    if field in _JOINERS and isinstance(value, list) and all(isinstance(it, str) for it in value):
        return _JOINERS[field].join(value) or ("none" if field == "chords" else "")
    if field in ("id", "group") and type(value) in (int, float):
        return str(value)
    allowed = "text, or a list of texts" if field in _JOINERS else "text"
    raise KeyidError(f'"{field}" must be {allowed}')


def _questions(line: str, unused: dict[str, None]) -> Iterator[Question]:
    try:
        # As pairs, so that a name given twice is seen.
        pairs = json.loads(line, object_pairs_hook=tuple)
    except (ValueError, RecursionError) as error:
        detail = f" at column {error.colno}" if isinstance(error, json.JSONDecodeError) else ""
        raise KeyidError(f"this is not valid JSON{detail}") from None
    fields: dict[str, str] = {}
    for name, value in pairs if isinstance(pairs, tuple) else ():
        if not (field := field_named(name)):
            unused[name] = None
        elif field in fields:
            raise KeyidError(f'"{field}" is given twice')
        elif value is not None:
            fields[field] = _text(field, value)
    if "question" not in fields:
        raise KeyidError('expected an object such as {"question": "C Am F G"}')
    yield question_from(**fields)


def entries(text: str, unused: dict[str, None]) -> Iterator[Unparsed]:
    """An entry for each line. Parsing them collects, in `unused`, the names that mean nothing."""
    for number, line in content_lines(text):
        yield Unparsed(number, partial(_questions, line, unused))
