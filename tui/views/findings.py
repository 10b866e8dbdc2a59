"""Findings: an engine's bugs in one file by cause, or the key tags that ours doubts."""

from collections.abc import Sequence
from functools import partial
from typing import ClassVar

from textual import work
from textual.app import ComposeResult
from textual.binding import Binding, BindingType
from textual.containers import Container, Vertical
from textual.content import Content
from textual.widgets import OptionList

from keyid.bench.diagnosis.causes import Cause
from keyid.bench.diagnosis.failures import Failure
from keyid.bench.runner import Runner
from keyid.display.styled import one_line
from report.document import Paragraph, counted
from report.model import Report
from tui.lines.findings import Item, block_lines, items_of, remark
from tui.paint import paint
from tui.state.background import BackgroundMarking
from tui.state.loaded_file import LoadedFile, Marks
from tui.state.workbench import Position, ShownQuestion, Workbench
from tui.views.view import View
from tui.widgets.bars import Bar, choices
from tui.widgets.text_pane import TextPane

_ASK_IT = "Enter asks it"


def _note(title: str, text: str) -> Item:
    return remark(title, Paragraph([text]))


class FindingsView(View):
    BINDINGS: ClassVar[list[BindingType]] = [
        Binding("left", "next_file(-1)", priority=True),
        Binding("right", "next_file(1)", priority=True),
        Binding("pagedown", "page(1)", priority=True),
        Binding("pageup", "page(-1)", priority=True),
    ]

    def __init__(self, bench: Workbench, marking: BackgroundMarking) -> None:
        super().__init__(bench)
        self._marking = marking
        self._list, self._details = OptionList(), TextPane(id="details", is_paged=True)
        self._items: Sequence[Item] = ()
        self._subject: Marks | None = None

    def compose(self) -> ComposeResult:
        with Container(classes="split"):
            with Vertical(classes="main"):
                yield Bar(id="files")
                yield self._list
            yield self._details

    @property
    def _item(self) -> Item:
        place = self._list.highlighted
        return remark("") if place is None else self._items[place]

    @property
    def source(self) -> LoadedFile | None:
        return self.bench.in_focus

    @property
    def case(self) -> ShownQuestion | None:
        if not (question := self._item.question) or not (loaded := self.source):
            return None
        if question in loaded.questions:
            return Position(loaded, loaded.questions.index(question)).case
        return ShownQuestion(question, loaded)

    def bugs(self) -> dict[Cause, Failure | None]:
        finding = self._item.finding
        return {finding.cause: finding.example} if finding else {}

    def enter(self) -> None:
        self._list.focus()

    def redraw(self) -> None:
        files, loaded, runner = self.bench.files, self.source, self.bench.lineup.current
        if not loaded:
            self._show("Findings", [_note("No file is loaded", "Ctrl+O opens one.")])
            return
        names, room = [one_line(it.file.stem, 24) for it in files], self._list.size.width or 76
        self.query_one(Bar).show_parts(choices(names, "choose_file", room, files.index(loaded)))
        if loaded.marks[runner] is not self._subject:
            self._subject = loaded.marks[runner]
            self._show(f"Looking into {runner.name}…", [])
            self._look_into(loaded, runner)

    @work(exclusive=True)
    async def _look_into(self, loaded: LoadedFile, runner: Runner) -> None:
        if report := await self._marking.findings(loaded, runner):
            self._show_findings(loaded, runner, report)
        elif loaded.hunted:
            hunted = loaded.hunted.runner.name
            since = " since its restart" if hunted == runner.name else ""
            text = f"These questions were chosen for {'an earlier ' if since else ''}{hunted}."
            self._show(f"{runner.name} has not been hunted{since}", [_note("F9 hunts it", text)])
        elif calls := loaded.unasked_calls(runner):
            text = (
                f"{runner.name} is a language model, whose calls cost time or money. Its findings "
                f"need an answer to every {loaded.file.unit}, which takes "
                f"{counted(calls, 'call')}."
            )
            self._show(f"{runner.name} has not been asked", [_note(_ASK_IT, text)])

    def _show_findings(self, loaded: LoadedFile, runner: Runner, report: Report) -> None:
        name, items = runner.name, list(items_of(report))
        others = "Ctrl+N flips to another engine, and shows its bugs."
        if loaded.file.is_songbook and runner.traits.is_own:
            tags = counted(sum(bool(song.keys) for song in loaded.questions), "key tag")
            title = f"{name} doubts {len(report.doubts):,} of {tags}, surest first"
            nothing = _note("No tag is in doubt", others)
        else:
            found = counted(len(report.writeups(name)), "finding")
            wrong = counted(report.diagnosis(name).wrong, "wrong answer")
            title = f"{name} in {one_line(loaded.file.stem, 24)}: {found}, {wrong}"
            nothing = _note("No bug was found", others)
            if unasked := loaded.marks[runner].totals["-"]:
                title += f", {unasked:,} not asked"
        self._show(title, items if any(it.question for it in items) else [nothing, *items])

    def _show(self, title: str, items: Sequence[Item]) -> None:
        self._items = items
        self._list.border_title = Content(one_line(title, 200))
        files = ["← → choose the file"] if len(self.bench.files) > 1 else []
        self._list.border_subtitle = " · ".join([*files, "Ctrl+N flips the engine"])
        self._list.set_options(paint(item.row) for item in items)
        self._list.highlighted = 0 if items else None
        self.on_option_list_option_highlighted()

    def on_option_list_option_highlighted(self) -> None:
        item = self._item
        keys = ["Ctrl+Y copies it as an issue"] if item.finding else []
        keys += ["Enter opens it"] if item.question else []
        self._details.set_title(item.title)
        self._details.set_keys(keys)
        self._details.scroll_home(animate=False)
        self._details.set_layout(partial(block_lines, item.blocks))

    async def on_option_list_option_selected(self) -> None:
        is_for_a_model = self._item.title == _ASK_IT
        await self.run_action("screen.ask_model" if is_for_a_model else "screen.open")

    def on_resize(self) -> None:
        self.redraw()

    def action_next_file(self, step: int) -> None:
        if self.source:
            files = self.bench.files
            self.bench.in_focus = files[(files.index(self.source) + step) % len(files)]
            self.redraw()

    def action_page(self, pages: int) -> None:
        self._details.scroll_pages(pages)
