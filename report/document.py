"""What a report is made of: phrases, and blocks that each renderer lays out in its own way."""

from collections.abc import Mapping, Sequence
from typing import Literal, NamedTuple

from keyid.bench.marks import Mark
from keyid.display.analysis import Analysis
from keyid.display.circle import Spot
from keyid.display.styled import Line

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


class Verdict(NamedTuple):
    """Whether a gate passed, and why."""

    passed: bool
    why: Phrase


class Total(NamedTuple):
    """One engine's count of each mark. `score` is what the terminal adds to it."""

    engine: str
    version: str | None
    counts: Mapping[Mark, int]
    judged_on: Phrase
    score: str = ""


class Totals(NamedTuple):
    """Every engine's counts, and the meaning of each mark among them."""

    rows: Sequence[Total]
    legend: Mapping[Mark, str]


class Cell(NamedTuple):
    """One answer in a grid. `label` is read aloud, and `hint` shows under the pointer."""

    place: int
    mark: Mark
    label: str
    hint: str
    has_caveat: bool


class Band(NamedTuple):
    """One group of questions in a grid, with a row of cells for each engine."""

    group: str
    rows: Mapping[str, Sequence[Cell | None]]


class MarkGrid(NamedTuple):
    """Marks with a column for each key, as the lesson prints them. `omitted` counts bands."""

    title: str
    columns: Sequence[str]
    bands: Sequence[Band]
    omitted: int

    @property
    def has_caveat(self) -> bool:
        rows = (cells for band in self.bands for cells in band.rows.values())
        return any(cell and cell.has_caveat for cells in rows for cell in cells)


class Remark(NamedTuple):
    """A line on a card that stands out. It may show only when its engine is shown alone."""

    phrase: Phrase
    tone: Literal["right", "tied", "wrong", "open"]
    only_alone: bool = False


class Reasons(NamedTuple):
    """Why an engine chose its key, and how likely it finds each key on the circle of fifths."""

    key: str
    lines: Sequence[str]
    spots: Sequence[Spot]


class Response(NamedTuple):
    """One engine's answer on a card.

    `sentence` is the question with its chords picked out, and `reply` is a model's prose.
    `rankings` are labelled lists of keys, each key with its measure. `facts` are labelled too.
    """

    engine: str
    mark: Mark
    sentence: Line | None = None
    analysis: Analysis | None = None
    notes: Sequence[str] = ()
    reply: Line | None = None
    remarks: Sequence[Remark] = ()
    rankings: Sequence[tuple[str, Sequence[tuple[str, str]]]] = ()
    facts: Sequence[tuple[str, Phrase]] = ()
    reasons: Reasons | None = None

    @property
    def roles(self) -> list[tuple[str, str]]:
        """Each chord that leaves the first key, once, with what it does there."""
        rows = self.analysis.rows if self.analysis else []
        labels = ((it.chord, it.labels[0]) for row in rows for it in row if it.labels)
        roles = ((chord, label.role) for chord, label in labels if label.is_chromatic)
        return [(chord, role) for chord, role in dict.fromkeys(roles) if role != "other"]


class Card(NamedTuple):
    """A question with every engine's answer. `text` is for the search, and `facts` are labelled."""

    place: int
    title: str
    text: str
    group: str
    facts: Sequence[tuple[str, str]]
    responses: Sequence[Response]


class Cards(NamedTuple):
    """The questions that the page's filters act on. `marks` has the filter's name for each mark.

    With `columns`, they are a sortable list. Each is then one row, of its title and its facts,
    until it is opened. The last column sorts them back into the order that they are given in.
    """

    cards: Sequence[Card]
    marks: Mapping[Mark, str]
    columns: Sequence[str] = ()

    @property
    def styles(self) -> list[str]:
        """What became of the chords in the sentences, for a legend."""
        lines = (it.sentence or () for card in self.cards for it in card.responses)
        used = {piece.style for line in lines for piece in line}
        return [it for it in ("read", "misread", "dropped", "invented", "ignored") if it in used]

    @property
    def has_numerals(self) -> bool:
        return any(it.analysis for card in self.cards for it in card.responses)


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


Block = Paragraph | Bullets | Verbatim | Table | Verdict | Totals | MarkGrid | Cards | Chapter


class Section(NamedTuple):
    """A part of a report. On the page it is at `#id`, and in the menu if it has a `label`."""

    id: str
    label: str
    blocks: Sequence[Block]
