"""The columns of the lists: for questions and chord symbols, for changes and for songs."""

from collections.abc import Callable, Mapping, Sequence
from functools import partial
from typing import NamedTuple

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

_QUESTION = 26
_WAITING = Piece("…", "faint")
_DOUBTS_FIRST = ("doubted", "near tie", "untagged", "agrees")


class Column(NamedTuple):
    """`width` includes the gap after it. A list can be sorted by a column that has a `sort_key`."""

    heading: str
    width: int
    cell: Callable[[Position], Piece]
    grows: bool = False
    is_current: bool = False
    sort_key: Callable[[Position], tuple[int, float | str]] | None = None


def nearest_that_fit(widths: Sequence[int], current: int, room: int) -> list[int]:
    """The places of as many things in a row as fit. Those farthest from the current one go."""
    places = list(range(len(widths)))
    while len(places) > 1 and sum(widths[place] for place in places) > room:
        places.remove(max(places, key=lambda place: abs(place - current)))
    return places


def _field(heading: str, width: int, text: Callable[[Question], str]) -> Column:
    """A column that shows something about the question itself."""
    return Column(heading, width, lambda position: Piece(text(position.question)))


def _question_columns(unit: str) -> list[Column]:
    if unit == "symbol":
        return [
            _field("Symbol", 14, lambda it: it.text)._replace(grows=True),
            _field("Expected", 22, lambda it: str(it.symbol)),
            _field("Family", 24, lambda it: it.group),
        ]
    expected, group = ("Key tag", "File") if unit == "song" else ("Expected", "Group")
    return [
        _field(unit.title(), _QUESTION, lambda it: it.title or it.text)._replace(grows=True),
        _field(expected, 12, lambda it: str(it.symbol or it.expected_keys)),
        _field(group, 34, lambda it: it.id if it.title else it.group),
    ]


def _standing(verdict: Verdict) -> Piece:
    return Piece(verdict.standing, VERDICT_STYLES[verdict.standing])


def _mark(runner: Runner, position: Position) -> Piece:
    """An engine's mark. For a song, our own engine gives its verdict instead."""
    if is_ours(runner) and position.verdict:
        return _standing(position.verdict)
    result = position.result(runner)
    text, style = Piece(result.mark, result.mark) if result else _WAITING
    return Piece(text.center(width_of(short_name(runner))), style)


def mark_columns(lineup: Lineup, width: int, unit: str) -> list[Column]:
    """Each engine's mark, and then the question, song or symbol, as the `unit` says."""
    runners = [it for it in lineup.runners if unit != "symbol" or can_parse(it)]
    columns = []
    for runner in runners:
        name = short_name(runner)
        widest = max(width_of(name), len("near tie") if is_ours(runner) else 0)
        is_current = runner is lineup.current
        columns.append(Column(name, widest + 1, partial(_mark, runner), is_current=is_current))
    current = runners.index(lineup.current) if lineup.current in runners else 0
    places = nearest_that_fit([it.width for it in columns], current, width - _QUESTION)
    return [columns[place] for place in places] + _question_columns(unit)


def _said(runner: Runner, position: Position, result: Result) -> Piece:
    """A result's mark, with its first key or the notes that a parser heard."""
    if is_ours(runner) and position.verdict:
        return _standing(position.verdict)
    if not result.is_answer:
        said = "failed"
    elif symbol := position.question.symbol:
        said = described(symbol, result.parsed)
    else:
        said = result.top[0] if result.top else "no key"
    return Piece(f"{result.mark} {said}", result.mark)


def change_columns(
    before: Runner, after: Runner, changes: Mapping[Position, Change], unit: str
) -> list[Column]:
    """The kind of each change, and the answers before and after it."""

    def kind(position: Position) -> Piece:
        kind = changes[position].kind
        if kind in SETBACKS:
            return Piece(kind, "x")
        return Piece(kind, "=" if kind == "mended" else "faint")

    return [
        Column("", 9, kind),
        Column(short_name(before), 16, lambda it: _said(before, it, changes[it].before)),
        Column(short_name(after), 16, lambda it: _said(after, it, changes[it].after)),
        *_question_columns(unit),
    ]


def _key_found(position: Position) -> Piece:
    if not (verdict := position.verdict):
        return _WAITING
    capo = position.question.capo
    return Piece(f"{verdict.key} {capo:+}" if capo else verdict.key or "")


def _doubt(position: Position) -> Piece:
    if not (verdict := position.verdict):
        return _WAITING
    sureness = f" {percent(verdict.chance or 0)}" if verdict.standing == "doubted" else ""
    return Piece(verdict.standing + sureness, VERDICT_STYLES[verdict.standing])


def _surest_doubt_first(position: Position) -> tuple[int, float]:
    if not (verdict := position.verdict):
        return len(_DOUBTS_FIRST), 0
    return _DOUBTS_FIRST.index(verdict.standing), -(verdict.chance or 0)


def _alphabetical(column: Column) -> Column:
    """The column, sorted by its text with the empty cells last."""

    def sort_key(position: Position) -> tuple[int, str]:
        text = column.cell(position).text
        return text in ("", _WAITING.text), folded(text)

    return column._replace(sort_key=sort_key)


def song_columns(has_artists: bool) -> list[Column]:
    """What a musician wants to know of each song."""
    artist = [_alphabetical(_field("Artist", 18, artist_of))] if has_artists else []
    return [
        _alphabetical(_field("Title", 20, lambda it: it.title))._replace(grows=True),
        *artist,
        _alphabetical(_field("Tag", 10, lambda it: it.expected_keys)),
        _alphabetical(Column("Key found", 13, _key_found)),
        Column("Doubt", 13, _doubt, sort_key=_surest_doubt_first),
        _field("File", 34, lambda it: it.id),
    ]
