"""`{question}`, `{chords}` and `{data}` in a prompt or a request. Other braces stay as they are."""

import re
from collections.abc import Mapping

from keyid.reading import parse_symbol, read

PLACEHOLDER = re.compile(r"\{(question|chords|symbol|data)\}")


def filled(template: str, values: Mapping[str, str]) -> str:
    """In one pass, so that a question which holds `{data}` stays as it was asked."""
    return PLACEHOLDER.sub(lambda it: values.get(it[1], it[0]), template)


def chords_in(text: str) -> list[str]:
    """Plain symbols with spaces between stay as they are. Any other text goes to our reader."""
    words = text.split()
    if text.isascii() and all(word[0] in "ABCDEFG" and parse_symbol(word) for word in words):
        return words
    return list(map(str, read(text).chords))
