"""Song files. A format is a module that follows `Reader`, and a line of `FORMATS`."""

import re
from importlib import import_module
from typing import NamedTuple, Protocol, cast

from keyid.limits import LARGEST_SONG_FILE, LONGEST_QUESTION
from keyid.reading.found import Chart


class Reader(Protocol):
    """The functions of a format's module."""

    def recognises(self, text: str) -> bool:
        """Whether a text is in this format. It may be cut short, or be anyone's question."""

    def split(self, text: str) -> list[str]:
        """Each song as a text of its own. The first is the start of `text`, so its spans hold."""

    def read(self, song: str) -> Chart:
        """One song's chart, made with a `Draft`. Raises `Malformed` if it cannot be read at all."""


class Format(NamedTuple):
    """A song format, which is known by a file's content and never by its name."""

    module: str
    clue: str  # A pattern that each of its files holds. The module is loaded only if it is found.
    suffixes: tuple[str, ...] = ()  # Those that no other kind of file has.
    is_markup: bool = False  # Its files may be XML or HTML, which is otherwise refused.
    is_quotable: bool = False  # A song fits on one line, so a question file may hold one.
    longest: int = LONGEST_QUESTION  # In characters, for one song.

    @property
    def reader(self) -> Reader:
        return cast(Reader, import_module(f"{__name__}.{self.module}"))


_CHORDPRO_SUFFIXES = ".cho", ".chopro", ".chord", ".chordpro", ".crd", ".pro"
# The first to recognise a text reads it, so one that may hold another's syntax comes earlier.
FORMATS = (
    Format("musicxml", "<score-", (".musicxml", ".mxl"), is_markup=True, longest=LARGEST_SONG_FILE),
    Format("opensong", "<lyrics", is_markup=True),
    Format("ireal", r"irealb|T\d\d", is_markup=True, is_quotable=True),
    Format("chordpro", r"\{", _CHORDPRO_SUFFIXES, is_quotable=True),
    Format("abc", "K:", (".abc",)),
    Format("onsong", r"[\[\n\r]", (".onsong",), is_quotable=True),
)
SONG_SUFFIXES = frozenset(suffix for form in FORMATS for suffix in form.suffixes)


class Malformed(Exception):
    """A song cannot be read at all, because of something on a line of it."""

    def __init__(self, line: int, cause: str) -> None:
        super().__init__(line, cause)
        self.line, self.cause = line, cause


def format_of(text: str) -> Format | None:
    for form in FORMATS:
        if re.search(form.clue, text) and form.reader.recognises(text):
            return form
    return None
