"""`{question}` and its like in a prompt or a request. Other braces stay as they are."""

import re
from collections.abc import Callable, Mapping
from typing import Any

from keyid.reading import parse_symbol, read

PLACEHOLDER = re.compile(r"\{(question|chords|symbol|data)\}")


def filled(template: str, values: Mapping[str, str]) -> str:
    """The template filled in one pass, so that a question which holds `{data}` stays as it is."""
    return PLACEHOLDER.sub(lambda it: values.get(it[1], it[0]), template)


def chords_in(text: str) -> list[str]:
    """The chords of a question: a plain list's symbols as written, or what our reader finds."""
    words = text.split()
    if text.isascii() and all(word[0] in "ABCDEFG" and parse_symbol(word) for word in words):
        return words
    return list(map(str, read(text).chords))


def map_strings(data: Any, change: Callable[[str], object]) -> Any:
    """JSON or TOML data with each string changed, however deep. The names of fields stay."""
    if isinstance(data, str):
        return change(data)
    if isinstance(data, list):
        return [map_strings(item, change) for item in data]
    if isinstance(data, dict):
        return {name: map_strings(item, change) for name, item in data.items()}
    return data
