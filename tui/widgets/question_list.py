"""Questions in rows: with one mark for each engine, or with what changed between two."""

from collections.abc import Sequence

from textual.content import Content

from keyid.bench.measures.diffs import SETBACKS, Change
from keyid.bench.run import Result
from keyid.bench.runner import Runner
from keyid.display.styled import Style, one_line
from tui.paint import STYLES
from tui.state.lineup import short_name
from tui.state.loaded_file import LoadedFile
from tui.state.workbench import Position
from tui.widgets.cursor_list import CursorList

_NARROWEST_QUESTION = 26
_EXPECTED = 12
_GROUP = 24
_KIND = 9
_SIDE = 15


def _cell(text: str, width: int, style: Style = "plain") -> Content:
    cell = Content.styled(one_line(text, width), STYLES[style])
    return cell.truncate(width - 1, ellipsis=True, pad=True) + " "


class QuestionList(CursorList):
    positions: Sequence[Position] = ()

    @property
    def position(self) -> Position | None:
        return self.positions[self.cursor] if self.positions else None

    def show(self, positions: Sequence[Position]) -> None:
        self.positions = positions
        self.set_rows(len(positions))

    def lines_of(self, row: int) -> range:
        return range(row + 1, row + 2)

    def point_at(self, column: int, number: int) -> None:
        self.cursor = number - 1

    @property
    def _runners(self) -> list[Runner]:
        """Where there is no room for all, those farthest from the current one go."""
        lineup = self.bench.lineup
        runners, room = list(lineup.runners), self.size.width - _NARROWEST_QUESTION
        while len(runners) > 1 and sum(len(short_name(it)) + 1 for it in runners) > room:
            del runners[0 if 2 * runners.index(lineup.current) >= len(runners) else -1]
        return runners

    def headings(self) -> Content:
        styles = {self.bench.lineup.current: "reverse"}
        names = (((short_name(it), styles.get(it, "")), " ") for it in self._runners)
        return Content.assemble(*(part for name in names for part in name))

    def outcomes(self, row: int) -> Content:
        loaded, place = self.positions[row]
        marks = []
        for runner in self._runners:
            result = loaded.result(runner, place)
            mark = (result.mark if result else "…").center(len(short_name(runner)))
            marks.append((f"{mark} ", STYLES[result.mark if result else "faint"]))
        return Content.assemble(*marks)

    def _columns(self, outcomes: Content, question: str, expected: str, group: str) -> Content:
        """The last two are there only when there is room."""
        room = self.scrollable_content_region.width - outcomes.cell_length
        extras = [_cell(expected, _EXPECTED)] if room >= _NARROWEST_QUESTION + _EXPECTED else []
        extras += [_cell(group, _GROUP)] if room >= 2 * (_NARROWEST_QUESTION + _EXPECTED) else []
        width = max(room - sum(extra.cell_length for extra in extras), 10)
        return Content.assemble(outcomes, _cell(question, width), *extras)

    def line(self, number: int, is_top: bool) -> Content:
        if is_top:
            is_song = self.position and self.position[0].file.is_songbook
            names = ("Song", "Key tag", "File") if is_song else ("Question", "Expected", "Group")
            return self._columns(self.headings(), *names).stylize("bold")
        loaded, place = self.positions[number - 1]
        question = loaded.questions[place]
        texts = (
            question.title or question.text,
            question.expected_keys,
            question.id if question.title else question.group,
        )
        line = self._columns(self.outcomes(number - 1), *texts)
        if number - 1 == self.cursor:
            return Content.styled(line.plain, "reverse $text-primary")
        return line


def _side(result: Result) -> Content:
    said = "".join(result.top[:1]) or ("no key" if result.is_answer else "failed")
    return _cell(f"{result.mark} {said}", _SIDE, result.mark)


class ChangeList(QuestionList):
    _changes: Sequence[Change] = ()

    def show_changes(self, changes: Sequence[tuple[LoadedFile, Change]]) -> None:
        self._changes = [change for _, change in changes]
        self.show([(loaded, change.place) for loaded, change in changes])

    def headings(self) -> Content:
        sides = (_cell(short_name(it), _SIDE) for it in self.bench.lineup.sides)
        return Content.assemble(_cell("", _KIND), *sides)

    def outcomes(self, row: int) -> Content:
        kind, _, before, after = self._changes[row]
        style: Style = "x" if kind in SETBACKS else "=" if kind == "mended" else "faint"
        return Content.assemble(_cell(kind, _KIND, style), _side(before), _side(after))
