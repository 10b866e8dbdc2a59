"""What the main screen asks of a view."""

import asyncio
from collections.abc import Sequence

from textual import work
from textual.containers import Vertical

from keyid.bench.diagnosis.causes import Cause
from keyid.bench.diagnosis.failures import Failure
from keyid.bench.runner import Runner
from tui.state.asker import known_answer
from tui.state.lineup import full_name
from tui.state.loaded_file import LoadedFile
from tui.state.workbench import Answered, ShownQuestion, Workbench
from tui.widgets.answer_pane import AnswerPane, not_asked
from tui.widgets.cursor_list import CursorList
from tui.widgets.text_pane import TextPane

# Seconds for which the cursor must rest, which is longer than a held key takes to repeat.
_REST = 0.06


class View(Vertical):
    def __init__(self, bench: Workbench) -> None:
        super().__init__()
        self.bench = bench

    @property
    def case(self) -> ShownQuestion | None:
        """The question that this view is about."""
        raise NotImplementedError

    @property
    def source(self) -> LoadedFile | None:
        """The file in which its `bugs` are found."""
        return self.case and self.case.source

    @property
    def panes(self) -> Sequence[TextPane]:
        """Those that can be zoomed, in turn."""
        return list(self.query(TextPane))

    def answered(self, runner: Runner) -> Answered | None:
        """An engine's answer to that question, if it is known yet."""
        answer = self.case and known_answer(runner, self.case.question)
        return Answered(runner, answer) if answer else None

    def bugs(self) -> dict[Cause, Failure | None]:
        """The current engine's bugs on show, each with its example.

        One that would show only once the others are mended has no example.
        """
        case, now = self.case, self.answered(self.bench.lineup.current)
        if not (case and now):
            return {}
        assessment = case.assess(*now)
        return {cause: assessment.examples.get(cause) for cause in assessment.causes}

    def redraw(self) -> None:
        """The engines or the files have changed."""

    def marks_arrived(self) -> None:
        """More questions have been marked."""

    def enter(self) -> None:
        """Takes the focus."""
        raise NotImplementedError


class ListView(View):
    """A list of questions, and a preview of the one under the cursor."""

    EMPTY = "No question is under the cursor."

    @property
    def case(self) -> ShownQuestion | None:
        position = self.query_one(CursorList).position
        return position.case if position else None

    def preview(self) -> None:
        pane, runner = self.query_one(AnswerPane), self.bench.lineup.current
        title = full_name(runner)
        position, case = self.query_one(CursorList).position, self.case
        if not (position and case):
            pane.say(title, self.EMPTY)
        elif (now := self.answered(runner)) and now.answer.was_asked:
            pane.show(title, case, now)
        elif position.result(runner):
            pane.say(title, not_asked(runner, case, "open the question, and press Enter there"))
        else:
            pane.say(title, f"Waiting for {runner.name}…")
        pane.set_keys(["Enter shows it all", *pane.keys_for_bugs] if case else [])

    def marks_arrived(self) -> None:
        self.redraw()

    def enter(self) -> None:
        self.query_one(CursorList).focus()

    @work(exclusive=True, group="preview")
    async def on_cursor_list_moved(self) -> None:
        """A held arrow key must not wait for an answer in every row that it passes."""
        await asyncio.sleep(_REST)
        self.preview()
