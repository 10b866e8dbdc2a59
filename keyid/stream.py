"""`keyid --jsonl`: one answer line for each question line."""

import json
from collections.abc import Iterator
from typing import BinaryIO, TextIO

from keyid.engines import Answer, Engine
from keyid.limits import LONGEST_QUESTION, TOO_LONG

# JSON may spend twelve bytes on one character.
_LONGEST_LINE = 12 * LONGEST_QUESTION + 4096


def _lines(source: BinaryIO) -> Iterator[bytes | None]:
    """None stands for a line too long to hold."""
    while line := source.readline(_LONGEST_LINE):
        whole = True
        while len(line) == _LONGEST_LINE and not line.endswith(b"\n"):
            whole, line = False, source.readline(_LONGEST_LINE)
        yield line if whole else None


def _question(line: bytes | None) -> str:
    if line is None:
        raise ValueError(TOO_LONG)
    try:
        fields = json.loads(line.decode().removeprefix("\ufeff"))
    except UnicodeDecodeError:
        raise ValueError("this is not UTF-8") from None
    except (ValueError, RecursionError):
        raise ValueError("this is not JSON") from None
    question = fields.get("question") if isinstance(fields, dict) else None
    if not isinstance(question, str):
        raise ValueError('expected an object such as {"question": "C Am F G"}')
    if len(question) > LONGEST_QUESTION:
        raise ValueError(TOO_LONG)
    return question


def answer_lines(engine: Engine, source: BinaryIO, output: TextIO) -> None:
    encode = json.JSONEncoder(check_circular=False).encode
    for number, line in enumerate(_lines(source), 1):
        try:
            question = _question(line)
        except ValueError as error:
            answer = Answer("", engine.name, error=f"line {number}: {error}")
        else:
            answer = engine.identify(question)
        output.write(encode(answer.to_dict()) + "\n")
        output.flush()
