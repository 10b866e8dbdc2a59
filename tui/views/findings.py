"""Findings: an engine's bugs in one file by cause, or the key tags that ours doubts."""

from collections.abc import Sequence
from typing import ClassVar

from textual import work
from textual.app import ComposeResult
from textual.binding import Binding, BindingType
from textual.containers import Container, Vertical
from textual.content import Content
from textual.message import Message
from textual.widgets import OptionList

from keyid.bench.diagnosis.causes import Cause
from keyid.bench.diagnosis.failures import Failure
from keyid.bench.runner import Runner
from keyid.display.styled import Line, Piece, one_line, wrapped
from report.document import counted
from tui.actions.background import BackgroundMarking
from tui.finding_lines import Item, items_of
from tui.paint import paint
from tui.state.loaded_file import LoadedFile, Marks, Study
from tui.state.workbench import ShownQuestion, Workbench, case_at
from tui.views.view import View
from tui.widgets.bars import Choices
from tui.widgets.text_pane import TextPane

_LABEL = 9
_ASK_IT = "Enter asks it"


class _Details(TextPane):
    _item = Item([], "", [])

    def show(self, item: Item) -> None:
        self._item = item
        self.set_title(item.title)
        self.scroll_home(animate=False)
        self.redraw()

    def redraw(self) -> None:
        lines: list[Line] = []
        for label, text in self._item.facts:
            indent = _LABEL if label else 0
            for number, line in enumerate(wrapped(text, max(self.width - indent, 20)) or [[]]):
                lines.append([Piece(("" if number else label).ljust(indent), "faint"), *line])
        self.set_lines(lines + self._item.lines)


def _remark(title: str, text: str) -> Item:
    return Item([Piece(f"{'':7}{title}", "faint")], title, [], [[Piece(text)]])


class FindingsView(View):
    BINDINGS: ClassVar[list[BindingType]] = [
        Binding("left", "next_file(-1)", priority=True),
        Binding("right", "next_file(1)", priority=True),
        Binding("pagedown", "page(1)", priority=True),
        Binding("pageup", "page(-1)", priority=True),
    ]

    class ModelWanted(Message):
        """Asks for the current engine, a model, to be given the whole file."""

    def __init__(self, bench: Workbench, marking: BackgroundMarking) -> None:
        super().__init__(bench)
        self._marking = marking
        self._list, self._details = OptionList(), _Details(id="details", is_paged=True)
        self._items: Sequence[Item] = ()
        self._subject: Marks | None = None

    def compose(self) -> ComposeResult:
        with Container(classes="split"):
            with Vertical(classes="main"):
                yield Choices()
                yield self._list
            yield self._details

    @property
    def _item(self) -> Item:
        place = self._list.highlighted
        return Item([], "", []) if place is None else self._items[place]

    @property
    def source(self) -> LoadedFile | None:
        return self.bench.in_focus

    @property
    def case(self) -> ShownQuestion | None:
        if not (question := self._item.question) or not (loaded := self.source):
            return None
        is_in_file = question in loaded.questions
        return (
            case_at(loaded, loaded.questions.index(question))
            if is_in_file
            else ShownQuestion(question, loaded)
        )

    @property
    def examples(self) -> dict[Cause, Failure]:
        finding = self._item.finding
        return {finding.cause: finding.example} if finding else {}

    def enter(self) -> None:
        self._list.focus()

    def redraw(self) -> None:
        files, loaded, runner = self.bench.files, self.source, self.bench.lineup.current
        if not loaded:
            self._show("Findings", [_remark("No file is loaded", "Ctrl+O opens one.")])
            return
        names = [one_line(it.file.stem, 24) for it in files]
        self.query_one(Choices).show(names, files.index(loaded), room=self._list.size.width or 76)
        if loaded.marks[runner] is not self._subject:
            self._subject = loaded.marks[runner]
            self._show(f"Looking into {runner.name}…", [])
            self._study(loaded, runner)

    @work(exclusive=True)
    async def _study(self, loaded: LoadedFile, runner: Runner) -> None:
        if study := await self._marking.study(loaded, runner):
            self._show_study(loaded, runner, study)
        elif loaded.hunted:
            hunted = loaded.hunted.runner.name
            since = " since its restart" if hunted == runner.name else ""
            text = f"These questions were chosen for {'an earlier ' if since else ''}{hunted}."
            self._show(f"{runner.name} has not been hunted{since}", [_remark("F9 hunts it", text)])
        elif calls := loaded.unasked_calls(runner):
            text = (
                f"{runner.name} is a language model, whose calls cost time or money. Its findings "
                f"need an answer to every {loaded.file.unit}, which takes "
                f"{counted(calls, 'call')}."
            )
            self._show(f"{runner.name} has not been asked", [_remark(_ASK_IT, text)])

    def _show_study(self, loaded: LoadedFile, runner: Runner, study: Study) -> None:
        items, stem = items_of(study), one_line(loaded.file.stem, 24)
        others = "Ctrl+N flips to another engine, and shows its bugs."
        if loaded.file.is_songbook and runner.traits.is_own:
            tags = counted(sum(bool(song.keys) for song in loaded.questions), "key tag")
            title = f"{runner.name} doubts {len(study.report.doubts):,} of {tags}, surest first"
            nothing = _remark("No tag is in doubt", others)
        else:
            wrong = counted(study.report.diagnosis(runner.name).wrong, "wrong answer")
            title = f"{runner.name} in {stem}: {counted(len(study.writeups), 'finding')}, {wrong}"
            nothing = _remark("No bug was found", f"{others} F9 hunts with new questions.")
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
        self._details.show(item)
        keys = ["Ctrl+Y copies it as an issue"] if item.finding else []
        keys += ["Enter opens it in Ask"] if item.question else []
        self._details.set_keys(keys)

    def on_option_list_option_selected(self) -> None:
        if case := self.case:
            self.post_message(self.Opened(case))
        elif self._item.title == _ASK_IT:
            self.post_message(self.ModelWanted())

    def on_choices_chosen(self, event: Choices.Chosen) -> None:
        self.bench.in_focus = self.bench.files[event.place]
        self.redraw()

    def on_resize(self) -> None:
        self.redraw()

    def action_next_file(self, step: int) -> None:
        if self.source:
            files = self.bench.files
            self.bench.in_focus = files[(files.index(self.source) + step) % len(files)]
            self.redraw()

    def action_page(self, pages: int) -> None:
        self._details.scroll_relative(y=pages * (self._details.size.height - 1), animate=False)
