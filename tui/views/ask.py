"""Ask: one question, answered by every engine at every keystroke."""

import asyncio
from functools import lru_cache, partial
from typing import ClassVar, Literal

from textual import work
from textual.app import ComposeResult
from textual.binding import Binding, BindingType
from textual.containers import Container, Vertical
from textual.message import Message

from keyid.bench.assessment import Assessment
from keyid.bench.question import LONG_QUESTION, chart_of
from keyid.bench.runner import Runner
from keyid.bench.stand_ins import GivenAList
from keyid.display.circle import circle
from keyid.engines import Answer
from tui.actions.asker import Asker, known_answer
from tui.actions.background import in_thread
from tui.answer_lines import Answered
from tui.state.workbench import ShownQuestion, Workbench
from tui.views.view import View
from tui.widgets.answer_pane import AnswerPane, not_asked
from tui.widgets.engine_board import EngineBoard
from tui.widgets.prompt_pane import Given, PromptPane, forms_given
from tui.widgets.question_box import QuestionBox
from tui.widgets.text_pane import TextPane

# Seconds without a keystroke before a long question is answered.
_PAUSE = 0.6
_EXAMPLE = "What key is C D G C in?"
_INVITATION = "Try Dm7 G7 Cmaj7, or Do Lam Fa Sol7. F1 or ? explains the rest."


@lru_cache(maxsize=16)
def _given_a_list(runner: Runner) -> Runner:
    return Runner(GivenAList(runner.traits.ga, runner.name)) if runner.traits.ga else runner


def has_prompt(runner: Runner) -> bool:
    """Whether a language model is part of it, or of the chatbot that it comes from."""
    return bool(runner.traits.ga) or (runner.traits.is_model and runner.makes_calls)


class AskView(View):
    BINDINGS: ClassVar[list[BindingType]] = [
        Binding("pagedown", "page(1)", priority=True),
        Binding("pageup", "page(-1)", priority=True),
        Binding("escape", "escape"),
    ]

    class Left(Message):
        """Asks to go back to the view from which the question was opened."""

    class Heard(Message):
        """An engine has answered a question that a file may hold."""

    def __init__(self, bench: Workbench) -> None:
        super().__init__(bench)
        self.box = QuestionBox(_EXAMPLE)
        self._asker = Asker(self, self._answered)
        self._pane = AnswerPane(id="current", is_paged=True)
        self._opened: ShownQuestion | None = None
        self._drawn: str | None = None
        self._given: Given | Literal["hidden", "where there is room"] = "where there is room"

    def compose(self) -> ComposeResult:
        yield self.box
        yield EngineBoard()
        with Container(id="panes"):
            yield AnswerPane(id="compared")
            yield self._pane
            with Vertical(id="side"):
                yield TextPane(id="circle")
                yield PromptPane()

    def on_mount(self) -> None:
        drawing = self.query_one("#circle", TextPane)
        drawing.set_title("Circle of fifths")
        drawing.can_focus = False

    @property
    def _is_as_opened(self) -> bool:
        return bool(self._opened and self._opened.question.text == self.box.question)

    @property
    def case(self) -> ShownQuestion:
        opened = self._opened
        is_loaded = opened and (not opened.source or opened.source in self.bench.files)
        if opened and is_loaded and self._is_as_opened and opened.question.is_marked:
            return opened
        return self.bench.case_for(self.box.question)

    @property
    def assessment(self) -> Assessment | None:
        if self._drawn is None:
            self.redraw()
        return self._pane.assessment

    def answer(self, runner: Runner) -> Answer | None:
        if not self.box.question.strip():
            return None
        if self.bench.as_list and runner.traits.ga:
            return known_answer(_given_a_list(runner), self.case.question)
        return self._asker.answer(runner, self.case.question)

    def open(self, case: ShownQuestion) -> None:
        self._opened = case
        self.box.ask(case.question.text)

    def enter(self) -> None:
        self.box.focus()

    @property
    def _has_room(self) -> bool:
        return self.screen.has_class("-wide") and not self.bench.lineup.is_comparing

    @property
    def _form_given(self) -> Given | None:
        runner = self.bench.lineup.current
        if self._given == "where there is room":
            return "prompt" if self._has_room and has_prompt(runner) else None
        if self._given == "hidden":
            return None
        return self._given if self._given in forms_given(runner) else "prompt"

    def next_prompt(self) -> None:
        turns = [None, *forms_given(self.bench.lineup.current), None]
        self._given = turns[turns.index(self._form_given) + 1] or "hidden"

    def _fill(self, pane: AnswerPane, runner: Runner, before: Answered | None) -> None:
        case, answer = self.case, self.answer(runner)
        is_list = self.bench.as_list and runner.traits.ga
        title = f"{runner.name}, given the chords as a list" if is_list else runner.name
        if not case.question.text.strip():
            pane.say(title, _INVITATION)
        elif self._asker.is_asking(runner, case.question):
            pane.say(title, f"Waiting for {runner.name}…")
        elif answer and answer.was_asked:
            pane.show(title, case, _given_a_list(runner) if is_list else runner, answer, before)
        else:
            pane.say(title, not_asked(runner, "it is asked only when you press Enter"))

    def _on_the_board(self, runner: Runner) -> Answer | str:
        answer = self.answer(runner)
        if self._asker.is_asking(runner, self.case.question):
            return "… waiting"
        return answer or "- Enter asks it"

    def redraw(self) -> None:
        lineup, case = self.bench.lineup, self.case
        self._drawn = case.question.text
        has_model = any(it.traits.is_model and it.makes_calls for it in lineup.runners)
        enter = "asks the model" if has_model else "keeps it"
        self.box.label(case.question.title, enter, "goes back" if self._is_as_opened else "clears")
        answers = {runner: self._on_the_board(runner) for runner in lineup.runners}
        self.query_one(EngineBoard).show(case, answers, lineup.current)
        other = lineup.compared if lineup.is_comparing else lineup.previous
        compared = self.query_one("#compared", AnswerPane)
        compared.display = bool(other and lineup.is_comparing)
        if other and compared.display:
            self._fill(compared, other, None)
        earlier = self.answer(other) if other else None
        self._fill(self._pane, lineup.current, (other, earlier) if other and earlier else None)
        self._draw_side(case)

    def _draw_side(self, case: ShownQuestion) -> None:
        runner, form = self.bench.lineup.current, self._form_given
        answer = self.answer(runner)
        ring = circle(answer) if answer and self._has_room else []
        drawing, prompt = self.query_one("#circle", TextPane), self.query_one(PromptPane)
        drawing.display, prompt.display = bool(ring), bool(form)
        self.query_one("#side").display = drawing.display or prompt.display
        drawing.set_lines(ring)
        if form:
            prompt.show(runner, case.question, answer, form)
        keys = ["Enter tries again"] if answer and answer.failed and runner.makes_calls else []
        keys += ["Ctrl+R restarts it"] * (runner.makes_calls and not runner.traits.is_model)
        keys += ["F3 shows the prompt"] * (has_prompt(runner) and not form)
        self._pane.offer(after=keys)

    def _answered(self, runner: Runner, was_insisted: bool) -> None:
        if was_insisted:
            for loaded in self.bench.files:
                loaded.mark_again(runner)
            self.post_message(self.Heard())
        elif self.is_attached:
            self.redraw()

    def action_page(self, pages: int) -> None:
        """Scrolls the answer while the cursor stays in the question."""
        focused = self.screen.focused
        pane = focused if isinstance(focused, TextPane) else self._pane
        pane.scroll_relative(y=pages * (pane.size.height - 1), animate=False)

    def action_escape(self) -> None:
        if not self.box.has_focus:
            self.enter()
        elif self._is_as_opened:
            self.post_message(self.Left())
        else:
            self.box.ask("")

    def on_resize(self) -> None:
        self.redraw()

    def on_text_area_changed(self) -> None:
        text = self.box.question
        if len(text) > LONG_QUESTION and text != self._drawn:
            self._drawn = None
            self._pane.say(self.bench.lineup.current.name, "Waiting for a pause in the typing…")
            self._answer_in_a_pause(text)
        else:
            self.redraw()

    @work(exclusive=True, group="long question")
    async def _answer_in_a_pause(self, text: str) -> None:
        """The answers are cached by a thread, so that typing can go on meanwhile."""
        await asyncio.sleep(_PAUSE)
        question = (await in_thread(partial(self.bench.case_for, text))).question
        await in_thread(partial(chart_of, text))
        for runner in list(self.bench.lineup.runners):
            await in_thread(partial(known_answer, runner, question))
        self.redraw()

    def on_question_box_submitted(self) -> None:
        for runner in self.bench.lineup.runners if self.box.question.strip() else ():
            self._asker.insist(runner, self.case.question)
        self.redraw()
