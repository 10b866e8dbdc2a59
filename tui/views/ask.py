"""Ask: one question, answered by every engine at every keystroke."""

import asyncio
from functools import lru_cache, partial
from typing import ClassVar

from textual import work
from textual.app import ComposeResult
from textual.binding import Binding, BindingType
from textual.containers import Container, Horizontal, Vertical
from textual.message import Message

from keyid.bench.question import LONG_QUESTION, chart_of
from keyid.bench.runner import Runner
from keyid.bench.stand_ins import GivenAList
from keyid.display.circle import circle
from keyid.display.explained import is_about_the_chords
from keyid.engines import Answer
from keyid.engines.parsers import parse_with_own
from tui.state.asker import Asker, known_answer
from tui.state.background import in_thread
from tui.state.lineup import can_parse, full_name, has_prompt, is_ours, is_parser
from tui.state.workbench import Answered, ShownQuestion, Workbench
from tui.views.view import View
from tui.widgets.answer_pane import AnswerPane, not_asked
from tui.widgets.engine_board import EngineBoard
from tui.widgets.prompt_pane import PromptPane
from tui.widgets.question_box import QuestionBox
from tui.widgets.text_pane import TextPane

# Seconds without a keystroke before a long question is answered.
_PAUSE = 0.6
# Below this many rows, two panes leave no room for the list of engines.
_TALL = 30
_EXAMPLE = "What key is C D G C in?"
_EXAMPLE_SYMBOL = "C7b9"
_INVITATION_TO_PARSE = "Type one chord symbol, such as F#m7b5 or D/F#."
_INVITATION = "Try Dm7 G7 Cmaj7, or Do Lam Fa Sol7. F1 or ? explains the rest."


@lru_cache(maxsize=16)
def _given_a_list(runner: Runner) -> Runner:
    return Runner(GivenAList(runner.traits.ga, runner.name)) if runner.traits.ga else runner


class AskView(View):
    BINDINGS: ClassVar[list[BindingType]] = [
        Binding("pagedown", "page(1)", priority=True),
        Binding("pageup", "page(-1)", priority=True),
        Binding("escape", "escape"),
    ]

    class Heard(Message):
        """An engine has answered a question that a file may hold."""

    def __init__(self, bench: Workbench) -> None:
        super().__init__(bench)
        self.box = QuestionBox(_EXAMPLE_SYMBOL if bench.is_about_symbols else _EXAMPLE)
        self._asker = Asker(self, self._answered)
        self._pane = AnswerPane(id="current", is_paged=True)
        self._compared = AnswerPane(id="compared")
        self._circle = TextPane(id="circle")
        self.prompt = PromptPane()
        self._opened: ShownQuestion | None = None
        self._drawn = ""

    def compose(self) -> ComposeResult:
        yield self.box
        yield EngineBoard()
        with Container(id="panes"):
            with Horizontal(id="answers"):
                yield self._compared
                yield self._pane
            with Vertical(id="side"):
                yield self._circle
                yield self.prompt

    def on_mount(self) -> None:
        self._circle.set_title("Circle of fifths")
        self._circle.can_focus = False

    @property
    def is_as_opened(self) -> bool:
        """Whether the box still holds the question that a list opened."""
        return bool(self._opened and self._opened.question.text == self.box.question)

    @property
    def case(self) -> ShownQuestion:
        opened = self._opened
        is_loaded = opened and (not opened.source or opened.source in self.bench.files)
        if opened and is_loaded and self.is_as_opened and opened.question.is_marked:
            return opened
        return self.bench.case_for(self.box.question)

    def answered(self, runner: Runner) -> Answered | None:
        case, text = self.case, self.box.question
        answer: Answer | None
        if not text.strip():
            return None
        if case.is_symbol and not is_parser(runner):
            unasked = Answer(text, runner.name, was_asked=False)
            answer = parse_with_own(text) if is_ours(runner) else unasked
        else:
            runner = _given_a_list(runner) if self.bench.as_list else runner
            answer = self._asker.answer(runner, case.question)
        return Answered(runner, answer) if answer else None

    def open(self, case: ShownQuestion) -> None:
        self._opened = case
        self.box.ask(case.question.text)

    def paste(self, text: str) -> None:
        """Puts a text in place of the question."""
        self.box.ask("")
        self.box.insert(text, maintain_selection_offset=False)

    def enter(self) -> None:
        self.box.focus()

    @property
    def panes(self) -> list[TextPane]:
        """Those that are open, with the prompt first."""
        lineup = self.bench.lineup
        panes: list[TextPane] = [self.prompt, self._pane] if self.prompt.form else [self._pane]
        return [*panes, self._compared] if lineup.is_comparing and lineup.compared else panes

    def _fill(self, pane: AnswerPane, runner: Runner, other: Runner | None) -> None:
        case, now = self.case, self.answered(runner)
        is_list = self.bench.as_list and runner.traits.ga
        title = f"{runner.name}, given a list" if is_list else full_name(runner)
        if not case.question.text.strip():
            pane.say(title, _INVITATION_TO_PARSE if case.is_symbol else _INVITATION)
        elif self._asker.is_asking(runner, case.question):
            pane.say(title, f"Waiting for {runner.name}…")
        elif now and now.answer.was_asked:
            against = self.answered(other) if other else None
            pane.show(title, case, now, against, self.bench.lineup.is_comparing)
        else:
            pane.say(title, not_asked(runner, case, "it is asked only when you press Enter"))

    def _on_the_board(self, runner: Runner) -> Answer | str:
        now = self.answered(runner)
        if self._asker.is_asking(runner, self.case.question):
            return "… waiting"
        return now.answer if now else "- Enter asks it"

    def redraw(self) -> None:
        lineup, case, panes = self.bench.lineup, self.case, self.panes
        runner, now = lineup.current, self.answered(lineup.current)
        answer = now.answer if now else None
        self._drawn = case.question.text
        has_room = self.screen.has_class("-wide") and not lineup.is_comparing
        has_circle = has_room and answer and is_about_the_chords(answer) and not case.song
        ring = circle(answer) if answer and has_circle else []
        self._circle.set_lines(ring)
        self._circle.display = bool(ring)
        self._compared.display = self._compared in panes
        self.prompt.display = self.prompt in panes
        self.query_one("#side").display = self.prompt.display or self._circle.display
        is_crowded = len(panes) > 1 and not has_room and self.app.size.height < _TALL
        self._draw_question(case, is_crowded)
        self._fill(self._pane, runner, lineup.compared if lineup.is_comparing else lineup.previous)
        if lineup.compared and self._compared.display:
            self._fill(self._compared, lineup.compared, runner)
        if self.prompt.form:
            self.prompt.show(runner, case.question, answer)
        self._name_keys(runner, answer)

    def _draw_question(self, case: ShownQuestion, is_crowded: bool) -> None:
        """The box, and under it every engine's answer unless the panes need those rows."""
        lineup = self.bench.lineup
        has_model = any(it.traits.is_model and it.makes_calls for it in lineup.runners)
        enter = "asks the model" if has_model else "keeps it"
        self.box.label(case.question.title, enter, "goes back" if self.is_as_opened else "clears")
        listed = [] if is_crowded else lineup.runners
        if case.is_symbol:
            listed = [it for it in listed if can_parse(it) or it is lineup.current]
        answers = {runner: self._on_the_board(runner) for runner in listed}
        self.query_one(EngineBoard).show(case, answers, lineup)

    def _name_keys(self, runner: Runner, answer: Answer | None) -> None:
        keys = list(self._pane.keys_for_bugs)
        if answer and answer.failed and runner.makes_calls:
            keys.append("Enter tries again")
        if runner.makes_calls and not runner.traits.is_model:
            keys.append("Ctrl+R restarts it")
        if has_prompt(runner) and not self.prompt.form:
            keys.append("F3 shows the prompt")
        self._pane.set_keys(keys)
        self._compared.set_keys(["F6 zooms", "F2 closes"])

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
        pane.scroll_pages(pages)

    async def action_escape(self) -> None:
        if not self.box.has_focus:
            self.enter()
        elif self.is_as_opened or not self.box.question:
            await self.run_action("screen.leave")
        else:
            self.box.ask("")

    def on_resize(self) -> None:
        self.redraw()

    def on_text_area_changed(self) -> None:
        text = self.box.question
        if len(text) > LONG_QUESTION and text != self._drawn:
            self._drawn = ""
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
        case = self.case
        for runner in self.bench.lineup.runners if self.box.question.strip() else ():
            if is_parser(runner) or not case.is_symbol:
                self._asker.insist(runner, case.question)
        self.redraw()
