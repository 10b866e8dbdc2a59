"""What every format holds: a question, its keys, its chords, a group and an id."""

import re
import unicodedata
from collections.abc import Callable, Iterable, Iterator
from functools import lru_cache
from sys import intern

from msgspec import Struct

from keyid.bench.question import Question
from keyid.errors import KeyidError
from keyid.limits import within_limit
from keyid.reading import KeyName, parse_key, parse_symbol

FIELDS = ("question", "key", "chords", "group", "id")
# Opens or closes the Markdown code block that a file was copied from.
FENCE = re.compile(r"```+ ?[\w-]*")

# Spaces, bars and commas stand between symbols; a comma in parentheses belongs to one.
_SYMBOL = re.compile(r"(?:\([^()\s]{1,20}\)|[^\s,|])+")


class Unparsed(Struct, frozen=True):
    """A line or row, not yet parsed, so that a file can be counted first."""

    line: int
    parse: Callable[[], Iterable[Question]]
    size: int = 1


def bad_line(line: int, cause: str) -> Unparsed:
    """An entry that is refused when it is parsed, along with the file's other faults."""

    def refuse() -> Iterable[Question]:
        raise KeyidError(cause)

    return Unparsed(line, refuse)


def content_lines(text: str) -> Iterator[tuple[int, str]]:
    """Each line with its number, except empty lines, comments and code fences."""
    for number, raw in enumerate(text.split("\n"), 1):
        line = raw.lstrip("\ufeff").strip()
        if line and not line.startswith("#") and not FENCE.fullmatch(line):
            yield number, line


def quoted(text: str) -> str:
    return repr(text if len(text) <= 40 else text[:39] + "…")


@lru_cache(maxsize=1024)
def tidy(text: str) -> str:
    """One spelling for a name, however its spaces and accents were saved."""
    return " ".join(unicodedata.normalize("NFC", text).split())


def field_named(heading: str) -> str | None:
    """Which of the `FIELDS` a column's heading means, as "Expected keys" means `key`."""
    name = tidy(heading).strip("“”").casefold().removeprefix("expected ")
    return next((it for it in FIELDS if name.removesuffix("s") == it.removesuffix("s")), None)


@lru_cache(maxsize=1024)
def _keys(text: str) -> tuple[KeyName, ...]:
    keys = []
    for name in map(tidy, text.split("|")) if text.strip() else ():
        if not (key := parse_key(name)):
            raise KeyidError(f"{quoted(name)} is not a key, such as Db major, F#m or A minor | C")
        keys.append(key)
    return tuple(keys)


def _chords(text: str) -> tuple[str, ...] | None:
    symbols = tuple([intern(word) for word in _SYMBOL.findall(text) if word.strip("-–—")])
    if len(symbols) == 1 and symbols[0].casefold() == "none":
        return ()
    for symbol in symbols:
        if not parse_symbol(symbol):
            raise KeyidError(f"{quoted(symbol)} is not a chord symbol, such as Bbmaj7, or none")
    return symbols or None


def question_from(
    question: str, key: str = "", chords: str = "", group: str = "", id: str = ""
) -> Question:
    """A question from the text of its fields. Its own text stays as it was typed."""
    return Question(within_limit(question), _keys(key), _chords(chords), tidy(group), id.strip())
