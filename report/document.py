"""What a report is made of: phrases, and blocks that each renderer lays out in its own way."""

from collections.abc import Sequence
from typing import Literal, NamedTuple

from keyid.bench.marks import Mark

LONGEST_IN_A_CELL = 160


class Literally(NamedTuple):
    """Users' text, or a name that must never turn into markup. `place` is a question's index."""

    text: str
    kind: Literal["code", "mark", "question", "link"] = "code"
    place: int = 0
    url: str = ""


# A plain string is the project's own words.
Part = str | Literally
Phrase = Sequence[Part]


def code(text: str) -> Literally:
    return Literally(text)


def marked(mark: Mark) -> Literally:
    return Literally(mark, "mark")


def asked(text: str, place: int) -> Literally:
    return Literally(text, "question", place)


def linked(label: str, url: str) -> Literally:
    """Both are the project's own, never users' text."""
    return Literally(label, "link", url=url)


def joined(phrases: Sequence[Phrase], between: str = ", ", last: str = " and ") -> Phrase:
    parts: list[Part] = []
    for number, phrase in enumerate(phrases, 1):
        if number > 1:
            parts.append(last if number == len(phrases) else between)
        parts += phrase
    return parts


def sentence(text: str) -> str:
    return text[:1].upper() + text[1:]


def words(phrase: Phrase) -> str:
    return "".join(part if isinstance(part, str) else part.text for part in phrase)


def counted(number: int, noun: str) -> str:
    return f"{number:,} {noun}{'' if number == 1 else 's'}"


class Paragraph(NamedTuple):
    """An aside explains what is around it. The page greys it, and the terminal leaves it out."""

    phrase: Phrase
    is_aside: bool = False


class Bullets(NamedTuple):
    """A list, of which a renderer may show only the beginning."""

    items: Sequence[Phrase]


class Verbatim(NamedTuple):
    """A command or a piece of code, shown exactly as it is."""

    text: str
    language: str = "text"


class Table(NamedTuple):
    """Rows of phrases under headings.

    A table that grows with the file names the `whole` that it lists, such as "40 mended". It may
    have `omitted` some of that, and a renderer may cut more, but its first `urgent` rows go last.
    It may be about one `engine`, or its last columns may each be about one of the `engines`.
    On the page, a `wide` table becomes a list on a phone, and a `tinted` one fills each cell with
    the colour of the mark in it.
    """

    headings: Sequence[Phrase]
    rows: Sequence[Sequence[Phrase]]
    whole: str = ""
    omitted: int = 0
    urgent: int = 0
    engine: str = ""
    engines: Sequence[str] = ()
    wide: bool = False
    tinted: bool = False


class Chapter(NamedTuple):
    """Blocks under a title. A `folded` one shows only its title and `tags` until it is opened.

    It may be about one `engine`. The page offers to copy its `issue`, which is Markdown.
    """

    title: Phrase
    blocks: Sequence["Block"]
    folded: bool = False
    id: str = ""
    engine: str = ""
    tags: Sequence[Phrase] = ()
    issue: str = ""


Block = Paragraph | Bullets | Verbatim | Table | Chapter
