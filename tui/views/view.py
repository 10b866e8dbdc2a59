"""What the main screen asks of a view."""

import asyncio
from dataclasses import dataclass

from textual import work
from textual.containers import Vertical
from textual.message import Message

from keyid.bench.assessment import Assessment
from keyid.bench.diagnosis.causes import Cause
from keyid.bench.diagnosis.failures import Failure
from keyid.bench.runner import Runner
from keyid.engines import Answer
from tui.actions.asker import known_answer
from tui.answer_lines import Answered
from tui.state.lineup import full_name
from tui.state.loaded_file import LoadedFile
from tui.state.workbench import ShownQuestion, Workbench, case_at
from tui.widgets.answer_pane import AnswerPane, not_asked
from tui.widgets.cursor_list import CursorList

# Seconds for which the cursor must rest, which is longer than a held key takes to repeat.
_REST = 0.06


class View(Vertical):
    @dataclass
    class Opened(Message):
        """Asks for a question to be opened in Ask."""

        case: ShownQuestion

    def __init__(self, bench: Workbench) -> None:
        super().__init__()
        self.bench = bench

    @property
    def case(self) -> ShownQuestion | None:
        """The question that this view is about."""
        raise NotImplementedError

    @property
    def source(self) -> LoadedFile | None:
        """The file that shows the `causes`."""
        return self.case and self.case.source

    @property
    def assessment(self) -> Assessment | None:
        """Of the current engine's answer to it, where that is on show."""
        return None

    @property
    def examples(self) -> dict[Cause, Failure]:
        """The bugs on show, each with the answer that shows it."""
        return self.assessment.examples if self.assessment else {}

    @property
    def causes(self) -> list[Cause]:
        """With those that would show once the others are mended."""
        return self.assessment.causes if self.assessment else list(self.examples)

    def answer(self, runner: Runner) -> Answer | None:
        """An engine's answer to that question, if it is known yet."""
        return self.case and known_answer(runner, self.case.question)

    def redraw(self) -> None:
        """The engines or the files have changed."""
        raise NotImplementedError

    def marks_arrived(self) -> None:
        """More questions have been marked."""

    def enter(self) -> None:
        """Takes the focus."""
        raise NotImplementedError

    def zoom(self) -> None:
        """Gives most of the room to the pane beside the list, or gives it back."""
        self.toggle_class("zoomed")

    def unzoom(self) -> bool:
        """Shows every pane again, and says whether one was zoomed."""
        was_zoomed = self.has_class("zoomed")
        self.remove_class("zoomed")
        return was_zoomed


class ListView(View):
    """A list of questions, and a preview of the one under the cursor."""

    EMPTY = "No question is under the cursor."

    _is_preview_due = False

    @property
    def case(self) -> ShownQuestion | None:
        position = self.query_one(CursorList).position
        return position and case_at(*position)

    @property
    def assessment(self) -> Assessment | None:
        if self._is_preview_due:
            self.preview()
        return self.query_one(AnswerPane).assessment

    def preview(self) -> None:
        self._is_preview_due = False
        pane, runner = self.query_one(AnswerPane), self.bench.lineup.current
        title = full_name(runner)
        position, case = self.query_one(CursorList).position, self.case
        if not (position and case):
            pane.say(title, self.EMPTY)
        elif (answer := self.answer(runner)) and answer.was_asked:
            pane.show(title, case, Answered(runner, answer))
        elif position[0].result(runner, position[1]):
            pane.say(title, not_asked(runner, case, "open the question, and press Enter there"))
        else:
            pane.say(title, f"Waiting for {runner.name}…")
        pane.set_keys(["Enter shows it all", *pane.keys_for_bugs] if case else [])

    def marks_arrived(self) -> None:
        self.redraw()

    def enter(self) -> None:
        self.query_one(CursorList).focus()

    def on_cursor_list_moved(self) -> None:
        self._is_preview_due = True
        self._preview_at_rest()

    @work(exclusive=True, group="preview")
    async def _preview_at_rest(self) -> None:
        """A held arrow key must not wait for an answer in every row that it passes."""
        await asyncio.sleep(_REST)
        self.preview()

    def on_cursor_list_opened(self) -> None:
        if case := self.case:
            self.post_message(self.Opened(case))
