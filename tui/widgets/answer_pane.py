"""One engine's answer, and why it gave it."""

from typing import NamedTuple

from keyid.bench.assessment import Assessment
from keyid.bench.runner import Runner
from keyid.bench.stand_ins import GivenAList
from keyid.display.styled import Piece
from tui.answer_lines import Answered, answer_lines, mark_in_words
from tui.state.lineup import can_parse
from tui.state.workbench import ShownQuestion
from tui.widgets.text_pane import TextPane


def not_asked(runner: Runner, case: ShownQuestion, how: str) -> str:
    """Why an engine has no answer, and `how` a model can be asked for one."""
    if case.is_symbol and not can_parse(runner):
        return f"Not asked, since {runner.name} is no chord parser."
    if runner.text_for(case.question) is None:
        return f"Not asked, since {runner.name} does not claim to read this."
    if runner.traits.is_replay:
        return f"Not asked: {runner.name} only replays old answers, and has none to this question."
    if runner.traits.is_model:
        return f"Not asked. A model's calls cost time or money, so {how}."
    return f"Not asked, since {runner.name} kept failing. Ctrl+R restarts it."


class _Shown(NamedTuple):
    case: ShownQuestion
    now: Answered
    assessment: Assessment
    other: Answered | None
    is_beside: bool


class AnswerPane(TextPane):
    _shown: _Shown | None = None

    @property
    def assessment(self) -> Assessment | None:
        return self._shown and self._shown.assessment

    def say(self, title: str, message: str) -> None:
        """Shows a message in place of an answer."""
        self._shown = None
        self.set_title(title)
        self.set_lines([[Piece(message, "faint")]])

    def show(
        self,
        title: str,
        case: ShownQuestion,
        now: Answered,
        other: Answered | None = None,
        is_beside: bool = False,
    ) -> None:
        """The `other` answer `is_beside` this one, or else was shown before it."""
        self.set_title(title, mark_in_words(case, *now))
        shown = self._shown
        if shown and shown == _Shown(case, now, shown.assessment, other, is_beside):
            return
        if shown and shown.case.question.text != case.question.text:
            self.scroll_home(animate=False)
        assessment = case.assess(*now)
        if isinstance(now.runner.engine, GivenAList):
            # No command would reproduce them in an issue.
            assessment = assessment._replace(examples={})
        self._shown = _Shown(case, now, assessment, other, is_beside)
        self.redraw()

    @property
    def keys_for_bugs(self) -> list[str]:
        """The keys that bear on what is wrong with this answer."""
        keys = []
        if self.assessment and self.assessment.examples:
            keys.append("Ctrl+Y copies an issue")
        if self.assessment and self.assessment.patches:
            keys.append("Ctrl+F patches it")
        return keys

    def redraw(self) -> None:
        if self._shown and self.width:
            case, now, assessment, other, is_beside = self._shown
            self.set_lines(answer_lines(case, now, assessment, other, self.width, is_beside))
        else:
            super().redraw()
