"""`keyid --jsonl`: one answer line for each question line."""

import json
from collections.abc import Iterator
from io import BufferedIOBase
from itertools import count
from typing import BinaryIO

from keyid.engines import Answer, Engine
from keyid.engines.answer import to_json
from keyid.engines.parsers import parse_with_own
from keyid.limits import LONGEST_QUESTION, TOO_LONG, within_limit

# JSON may spend twelve bytes on one character.
_LONGEST_LINE = 12 * LONGEST_QUESTION + 4096
_CHUNK = 4096
# Each write wakes the reader, and this many answers fit in a pipe.
_ANSWERS_PER_WRITE = 16


def _batches(source: BufferedIOBase) -> Iterator[list[bytes]]:
    """The lines that have arrived whole. Of one too long to hold, only the start is kept."""
    unfinished = b""
    while chunk := source.read1(_CHUNK):
        *lines, rest = chunk.split(b"\n")
        if lines:
            yield [unfinished + lines[0], *lines[1:]]
            unfinished = rest
        elif len(unfinished) <= _LONGEST_LINE:
            unfinished += rest
    if unfinished:
        yield [unfinished]


def _fields(line: bytes) -> tuple[str, object]:
    """A line's question, and the symbol that it may give a chord parser."""
    if len(line) > _LONGEST_LINE:
        raise ValueError(TOO_LONG)
    try:
        fields = json.loads(line)
    except UnicodeDecodeError:
        raise ValueError("this is not UTF-8") from None
    except (ValueError, RecursionError):
        raise ValueError("this is not JSON") from None
    question = fields.get("question") if isinstance(fields, dict) else None
    if not isinstance(question, str):
        raise ValueError('expected an object such as {"question": "C Am F G"}')
    return within_limit(question), fields.get("symbol")


def _answer(engine: Engine, line: bytes, number: int) -> Answer:
    try:
        question, symbol = _fields(line)
    except ValueError as error:
        return Answer("", engine.name, error=f"line {number}: {error}")
    if isinstance(symbol, str) and engine.traits.is_own:
        return parse_with_own(symbol)
    return engine.identify(question)


def answer_lines(engine: Engine, source: BufferedIOBase, output: BinaryIO) -> None:
    """Every answer is flushed before more input is awaited; a live engine's, at once."""
    numbers, size = count(1), 1 if engine.traits.is_live else _ANSWERS_PER_WRITE
    for batch in _batches(source):
        for at in range(0, len(batch), size):
            answers = (_answer(engine, line, next(numbers)) for line in batch[at : at + size])
            output.write(b"\n".join([*map(to_json, answers), b""]))
            output.flush()
