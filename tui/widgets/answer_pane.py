"""One engine's answer, and why it gave it."""

from collections.abc import Sequence

from keyid.bench.assessment import Assessment
from keyid.bench.runner import Runner
from keyid.bench.stand_ins import GivenAList
from keyid.display.styled import Piece
from keyid.engines import Answer
from tui.answer_lines import Answered, answer_lines
from tui.state.workbench import ShownQuestion
from tui.widgets.text_pane import TextPane


def not_asked(runner: Runner, how: str) -> str:
    if runner.traits.is_replay:
        return f"Not asked: {runner.name} only replays old answers, and has none to this question."
    if runner.traits.is_model:
        return f"Not asked. A model's calls cost time or money, so {how}."
    return f"Not asked, since {runner.name} kept failing. Ctrl+R restarts it."


class AnswerPane(TextPane):
    _shown: tuple[ShownQuestion, Answered, Assessment, Answered | None] | None = None

    @property
    def assessment(self) -> Assessment | None:
        return self._shown and self._shown[2]

    def say(self, title: str, message: str) -> None:
        self._shown = None
        self.set_title(title)
        self.set_lines([[Piece(message, "faint")]])

    def show(
        self,
        title: str,
        case: ShownQuestion,
        runner: Runner,
        answer: Answer,
        before: Answered | None = None,
    ) -> None:
        self.set_title(title)
        if self._shown and self._shown[0].question.text != case.question.text:
            self.scroll_home(animate=False)
        assessment = case.assess(runner, answer)
        if isinstance(runner.engine, GivenAList):
            # No command would reproduce them in an issue.
            assessment = assessment._replace(examples={})
        self._shown = case, (runner, answer), assessment, before
        self.redraw()

    def offer(self, before: Sequence[str] = (), after: Sequence[str] = ()) -> None:
        """Names the keys that bear on this answer."""
        keys = []
        if assessment := self.assessment:
            if assessment.examples:
                keys.append("Ctrl+Y copies an issue")
            if assessment.patches:
                keys.append("Ctrl+F patches it")
        self.set_keys([*before, *keys, *after])

    def redraw(self) -> None:
        if self._shown and self.width:
            self.set_lines(answer_lines(*self._shown, self.width))
        else:
            super().redraw()
