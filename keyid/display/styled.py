"""Text in named styles, which each front end paints in its own way.

Rich measures and breaks the text. Its `Text` and `Console` are left out, since importing them
would make a `keyid` command a third slower.
"""

import os
import re
from collections.abc import Iterable, Iterator
from itertools import groupby, pairwise
from operator import itemgetter
from typing import Literal, NamedTuple, TextIO, TypeVar

from rich._wrap import divide_line
from rich.cells import cell_len, set_cell_size

# The one-character styles are the marks that the bench gives to answers.
Style = Literal[
    "plain", "strong", "faint", "key", "read", "misread", "dropped", "invented", "ignored",
    "changed", "shade1", "shade2", "shade3", "=", "~", "x", "r", "·", "!", "-",
]  # fmt: skip


class Piece(NamedTuple):
    text: str
    style: Style = "plain"


Line = list[Piece]
Item = TypeVar("Item")

NO_BREAK_SPACE = "\xa0"

_ANSI: dict[Style, str] = {
    "strong": "1",
    "faint": "2",
    "key": "1;32",
    "read": "1;36",
    "misread": "1;4;33",
    "dropped": "9;31",
    "invented": "3;4;35",
    "ignored": "2;4",
    "shade1": "32",
    "shade2": "1;32",
    "shade3": "1;7;32",
    "=": "32",
    "~": "33",
    "x": "31",
    "r": "35",
    "·": "2",
    "!": "1;7;31",
}

# Controls, line and direction overrides, and what UTF-8 or HTML cannot hold.
_UNPRINTABLE = re.compile(
    "[\x00-\x08\x0b-\x1f\x7f-\x9f\u2028-\u202e\u2066-\u2069\ud800-\udfff\ufffe\uffff]"
)


def _visible_substitute(match: re.Match[str]) -> str:
    code = ord(match[0])
    return chr(0x2400 + code) if code < 0x20 else "\ufffd"


def printable(text: str) -> str:
    """Users' text, with everything that a terminal would obey made visible."""
    return _UNPRINTABLE.sub(_visible_substitute, text.replace("\r\n", "\n").replace("\r", "\n"))


def width_of(text: str) -> int:
    """The cells that a text takes in a terminal: none for an accent, two for a CJK character."""
    return len(text) if text.isascii() else cell_len(text)


def one_line(text: str, width: int) -> str:
    """Printable text on one line of at most `width` cells, cut short with an ellipsis."""
    # The text may be huge, so cut it early, allowing four code points to a cell for accents.
    start = text[: 4 * width]
    line = printable(start).replace("\n", " ⏎ ").replace("\t", " ")
    if start == text and width_of(line) <= width:
        return line
    return set_cell_size(line, width - 1) + "…"


def padded(text: str, width: int) -> str:
    """Printable text on one line of exactly `width` cells."""
    return set_cell_size(one_line(text, width), width)


def first_lines(lines: list[Item], most: int, ellipsis: Item) -> list[Item]:
    return lines if len(lines) <= most else [*lines[:most], ellipsis]


def plain(line: Line) -> str:
    return "".join(piece.text for piece in line)


def _rows(text: str, width: int) -> Iterator[slice]:
    """The part of the text that goes on each row, without the spaces at its end."""
    start = 0
    # Rich would break a line at a no-break space, so mask those.
    for paragraph in text.replace(NO_BREAK_SPACE, "_").split("\n"):
        for first, last in pairwise([0, *divide_line(paragraph, width), len(paragraph)]):
            row = paragraph[first:last].rstrip()
            if row or first == 0:
                yield slice(start + first, start + first + len(row))
        start += len(paragraph) + 1


def _pieces(text: str, styles: list[Style]) -> Line:
    """A line from a text and the style of each of its characters."""
    runs = groupby(zip(text, styles, strict=True), key=itemgetter(1))
    return [Piece("".join(character for character, _ in run), style) for style, run in runs]


def wrapped(line: Line, width: int) -> list[Line]:
    """The line, broken at line ends and spaces. A no-break space keeps two words together."""
    pieces = [Piece(printable(text).replace("\t", " "), style) for text, style in line]
    text = plain(pieces)
    styles = [piece.style for piece in pieces for _ in piece.text]
    shown = text.replace(NO_BREAK_SPACE, " ")
    return [_pieces(shown[row], styles[row]) for row in _rows(text, width)]


def show(lines: Iterable[Line], stream: TextIO) -> None:
    """Prints in colour to a terminal, and plainly to anything else."""
    coloured = (
        stream.isatty() and not os.environ.get("NO_COLOR") and os.environ.get("TERM") != "dumb"
    )
    for line in lines:
        texts = (
            f"\x1b[{_ANSI[style]}m{printable(text)}\x1b[0m"
            if coloured and style in _ANSI
            else printable(text)
            for text, style in line
        )
        print("".join(texts).rstrip(" "), file=stream)
