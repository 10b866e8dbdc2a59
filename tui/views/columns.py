"""The columns of the lists: for questions, for songs, for chord symbols and for changes."""

from collections.abc import Callable, Mapping, Sequence
from functools import partial

from keyid.bench.measures.diffs import SETBACKS, Change
from keyid.bench.parsers.expected import described
from keyid.bench.question import Question
from keyid.bench.run import Result
from keyid.bench.runner import Runner
from keyid.bench.tags import Verdict
from keyid.display.explained import percent
from keyid.display.song import STYLES as VERDICT_STYLES
from keyid.display.styled import Piece, width_of
from tui.state.lineup import Lineup, can_parse, is_ours, short_name
from tui.state.loaded_file import artist_of, folded
from tui.state.workbench import Position
from tui.widgets.question_list import Column

_QUESTION = 26
_SYMBOL = 14
_NOTES = 20
_WAITING = Piece("…", "faint")


def _question(position: Position) -> Question:
    loaded, place = position
    return loaded.questions[place]


def _field(heading: str, width: int, text: Callable[[Question], str]) -> Column:
    """A column that shows something about the question itself."""
    return Column(heading, width, lambda position: Piece(text(_question(position))))


def _question_columns(are_songs: bool) -> list[Column]:
    names = ("Song", "Key tag", "File") if are_songs else ("Question", "Expected", "Group")
    return [
        _field(names[0], _QUESTION, lambda it: it.title or it.text)._replace(grows=True),
        _field(names[1], 12, lambda it: str(it.symbol or it.expected_keys)),
        _field(names[2], 34, lambda it: it.id if it.title else it.group),
    ]


def _around_the_current(columns: Sequence[Column], room: int) -> list[Column]:
    """As many engines' columns as fit. Those farthest from the current one go."""
    places = list(range(len(columns)))
    current = next((place for place in places if columns[place].is_current), 0)
    while len(places) > 1 and sum(columns[place].width for place in places) > room:
        places.remove(max(places, key=lambda place: abs(place - current)))
    return [columns[place] for place in places]


def _mark(runner: Runner, are_songs: bool, position: Position) -> Piece:
    loaded, place = position
    if are_songs and is_ours(runner) and (verdict := loaded.verdicts.get(place)):
        return Piece(verdict.standing, VERDICT_STYLES[verdict.standing])
    mark = loaded.mark(runner, place)
    text, style = Piece(mark, mark) if mark else _WAITING
    return Piece(text.center(width_of(short_name(runner))), style)


def mark_columns(lineup: Lineup, width: int, are_songs: bool) -> list[Column]:
    """Each engine's mark, and then the question. For a song, ours gives its verdict in a word."""
    marks = []
    for runner in lineup.runners:
        name = short_name(runner)
        widest = max(width_of(name), len("near tie") if are_songs and is_ours(runner) else 0)
        cell = partial(_mark, runner, are_songs)
        marks.append(Column(name, widest + 1, cell, is_current=runner is lineup.current))
    return _around_the_current(marks, width - _QUESTION) + _question_columns(are_songs)


def _said(question: Question, result: Result | None) -> Piece:
    """A result's mark, with its first key or the notes that a parser heard."""
    if not result:
        return _WAITING
    if not result.is_answer:
        said = "failed" if result.mark == "!" else "not asked"
    elif question.symbol:
        said = described(question.symbol, result.parsed)
    else:
        said = result.top[0] if result.top else "no key"
    return Piece(f"{result.mark} {said}", result.mark)


def _parsed(runner: Runner, position: Position) -> Piece:
    loaded, place = position
    return _said(_question(position), loaded.result(runner, place))


def symbol_columns(lineup: Lineup, width: int) -> list[Column]:
    """A symbol, its notes, and what each parser made of it."""
    parsers = [
        Column(short_name(it), _NOTES, partial(_parsed, it), is_current=it is lineup.current)
        for it in filter(can_parse, lineup.runners)
    ]
    return [
        _field("Symbol", _SYMBOL, lambda it: it.text),
        _field("Expected", _NOTES, lambda it: str(it.symbol))._replace(grows=True),
        *_around_the_current(parsers, width - _SYMBOL - _NOTES),
        _field("Family", 24, lambda it: it.group),
    ]


def change_columns(
    sides: Sequence[Runner], changes: Mapping[Position, Change], are_songs: bool
) -> list[Column]:
    """The kind of each change, and the answers before and after it."""

    def kind(position: Position) -> Piece:
        kind = changes[position].kind
        if kind in SETBACKS:
            return Piece(kind, "x")
        return Piece(kind, "=" if kind == "mended" else "faint")

    return [
        Column("", 9, kind),
        Column(short_name(sides[0]), 16, lambda it: _said(_question(it), changes[it].before)),
        Column(short_name(sides[-1]), 16, lambda it: _said(_question(it), changes[it].after)),
        *_question_columns(are_songs),
    ]


def _verdict(position: Position) -> Verdict | None:
    loaded, place = position
    return loaded.verdicts.get(place)


def _key_found(position: Position) -> Piece:
    if not (verdict := _verdict(position)):
        return _WAITING
    capo = _question(position).capo
    return Piece(f"{verdict.key} {capo:+}" if capo else verdict.key or "")


def _doubt(position: Position) -> Piece:
    if not (verdict := _verdict(position)):
        return _WAITING
    sureness = f" {percent(verdict.chance or 0)}" if verdict.standing == "doubted" else ""
    return Piece(verdict.standing + sureness, VERDICT_STYLES[verdict.standing])


_SONG_COLUMNS = [
    _field("Title", 20, lambda it: it.title)._replace(grows=True),
    _field("Artist", 18, artist_of),
    _field("Tag", 10, lambda it: it.expected_keys),
    Column("Key found", 13, _key_found),
    Column("Doubt", 13, _doubt),
    _field("File", 34, lambda it: it.id),
]
_DOUBTS_FIRST = ("doubted", "near tie", "untagged", "agrees")


def song_headings(has_artists: bool) -> list[str]:
    """What a list of songs can be sorted by."""
    return [it.heading for it in _SONG_COLUMNS[:-1] if has_artists or it.heading != "Artist"]


def song_columns(has_artists: bool, order: str | None) -> list[Column]:
    """What a musician wants to know of each song. `order` is the heading to mark as sorted."""
    columns = []
    for column in _SONG_COLUMNS:
        if column.heading in song_headings(has_artists):
            arrow = " ▾" if column.heading == order else ""
            action = f"sort({column.heading!r})"
            columns.append(column._replace(heading=column.heading + arrow, action=action))
    return [*columns, _SONG_COLUMNS[-1]]


def _surest_doubt_first(position: Position) -> tuple[int, float]:
    if not (verdict := _verdict(position)):
        return len(_DOUBTS_FIRST), 0
    return _DOUBTS_FIRST.index(verdict.standing), -(verdict.chance or 0)


def sorted_songs(positions: Sequence[Position], heading: str) -> list[Position]:
    """The songs in the order of a column, with its empty cells last."""
    if heading == "Doubt":
        return sorted(positions, key=_surest_doubt_first)
    [column] = [it for it in _SONG_COLUMNS if it.heading == heading]
    texts = {position: folded(column.cell(position).text) for position in positions}
    blank = ("", _WAITING.text)
    known = sorted((it for it in positions if texts[it] not in blank), key=texts.__getitem__)
    return known + [it for it in positions if texts[it] in blank]
