"""A songbook: the verdict on each key tag, and each song with its sheet."""

from collections.abc import Iterator

from keyid.bench.marks import Mark
from keyid.bench.question import Question
from keyid.bench.tags import Standing, Verdict
from keyid.display.explained import percent
from keyid.display.styled import one_line
from keyid.engines import OWN
from report.counts import PageLink, Subset
from report.document import (
    Block,
    Card,
    Cards,
    Chapter,
    Paragraph,
    Phrase,
    Remark,
    Response,
    Table,
    code,
    counted,
    joined,
)
from report.model import Report
from report.phrases import question_at
from report.sections.cards import places_with_room
from report.sections.responses import song_response

# In the order of the list. The marks give the page its colours and its filter, and are not shown.
_MARKS: dict[Standing, Mark] = {"doubted": "x", "near tie": "~", "agrees": "=", "untagged": "·"}
_COUNTED: dict[Standing, str] = {"near tie": "in a near tie", "agrees": "borne out by the chords"}
_COLUMNS = ("Title", "Artist", "Tag", "Key found", "Verdict")
_MOST_LISTED = 10_000


def tally(report: Report) -> Iterator[Block]:
    """How many tags have each verdict."""
    counts: list[Phrase] = [
        [PageLink(f"{len(places):,} {_COUNTED.get(standing, standing)}", Subset(mark=mark))]
        for standing, mark in _MARKS.items()
        if (places := _places(report, standing))
    ]
    yield Chapter(tally_title(report), [Paragraph([*joined(counts), "."])])


def tally_title(report: Report) -> Phrase:
    tagged = len(report.verdicts) - len(_places(report, "untagged"))
    return [f"{OWN} doubts {len(_places(report, 'doubted')):,} of {counted(tagged, 'key tag')}"]


def doubted_tags(report: Report) -> Iterator[Block]:
    """The doubted tags and the near ties as tables, for the media that have no list of songs."""
    titles: dict[Standing, str] = {"doubted": "Doubted, surest first", "near tie": "Near ties"}
    headings = [["Song"], ["Tag"], ["Key found"], ["Chance"], ["File"]]
    for standing, title in titles.items():
        if rows := [_row(report, place) for place in _places(report, standing)]:
            table = Table(headings, rows, counted(len(rows), "song"), urgent=len(rows))
            yield Chapter([title], [table])


def song_list(report: Report) -> Iterator[Block]:
    """A row for each song, which opens on its sheet as far as the page has room."""
    places = [place for standing in _MARKS for place in _places(report, standing)]
    listed = places[:_MOST_LISTED]
    in_full = set(places_with_room(report.run, listed))
    if len(in_full) < len(places):
        note = f"This page has room for the sheets of the first {len(in_full):,} songs"
        if len(listed) < len(places):
            note += f", and lists {len(listed):,}. The saved run has the rest"
        yield Paragraph([f"{note}."], is_aside=True)
    cards = [_card(report, place, place in in_full) for place in listed]
    yield Cards(cards, {mark: standing for standing, mark in _MARKS.items()}, _COLUMNS)


def _places(report: Report, standing: Standing) -> list[int]:
    """The songs with one verdict: the surest first if it is against the tag, or else by title."""
    places = [place for place, it in enumerate(report.verdicts) if it.standing == standing]
    if standing in ("doubted", "near tie"):
        return sorted(places, key=lambda place: -(report.verdicts[place].chance or 0))
    return sorted(places, key=lambda place: report.run.questions[place].title.casefold())


def _key_found(verdict: Verdict) -> str:
    return (
        f"{verdict.key}, sounding {verdict.sounds_in}" if verdict.sounds_in else verdict.key or ""
    )


def _row(report: Report, place: int) -> list[Phrase]:
    song, verdict = report.run.questions[place], report.verdicts[place]
    return [
        [question_at(report.run, place)],
        [code(song.expected_keys)],
        [code(_key_found(verdict))],
        [percent(verdict.chance or 0)],
        [code(song.id)],
    ]


def _card(report: Report, place: int, in_full: bool) -> Card:
    song, verdict = report.run.questions[place], report.verdicts[place]
    mark = _MARKS[verdict.standing]
    answer = song_response(song, mark) if in_full else Response(OWN, mark)
    facts = [*answer.facts, ("File", [code(song.id)])] if song.id else answer.facts
    answer = answer._replace(remarks=list(_why(song, verdict)), facts=facts)
    artist = song.song.chart.artist if song.song else None
    values = artist or "", song.expected_keys, _key_found(verdict), verdict.standing
    columns = list(zip(_COLUMNS[1:], values, strict=True))
    return Card(place, one_line(song.title, 140), "", song.group, columns, [answer])


def _why(song: Question, verdict: Verdict) -> Iterator[Remark]:
    if verdict.standing in ("doubted", "near tie"):
        odds = (
            f"The tag, {song.expected_keys}, has a chance of {percent(verdict.tag_chance or 0)}, "
            f"against {percent(verdict.chance or 0)} for {verdict.key}. "
        )
        yield Remark([odds, verdict.why], "wrong" if verdict.standing == "doubted" else "tied")
    elif verdict.why:
        yield Remark([verdict.why], "open")
