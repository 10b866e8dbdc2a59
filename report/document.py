"""The parts of a report that HTML, Markdown and the TUI each lay out in their own way."""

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
        parts += [last if number == len(phrases) else between] * (number > 1) + list(phrase)
    return parts


def sentence(text: str) -> str:
    return text[:1].upper() + text[1:]


def words(phrase: Phrase) -> str:
    return "".join(part if isinstance(part, str) else part.text for part in phrase)


def counted(number: int, noun: str) -> str:
    return f"{number:,} {noun}{'' if number == 1 else 's'}"


class Table(NamedTuple):
    """A `wide` table becomes a list on a narrow screen.

    One that grows with the file counts the `whole` that it lists, of which it has `omitted` some.
    It may be about one `engine`, or its last columns may each be about one of the `engines`.
    """

    headings: Sequence[Phrase]
    rows: Sequence[Sequence[Phrase]]
    whole: str = ""
    omitted: int = 0
    wide: bool = False
    engine: str = ""
    engines: Sequence[str] = ()

    @property
    def labels(self) -> list[str]:
        return list(map(words, self.headings))


class Paragraph(NamedTuple):
    phrase: Phrase


Block = Paragraph | Table


class Chapter(NamedTuple):
    title: Phrase
    blocks: Sequence[Block]
    folded: bool = False
    id: str = ""
