"""One engine's answer, and why it gave it."""

from functools import partial

from keyid.bench.runner import Runner
from keyid.display.styled import Piece
from tui.lines.answers import answer_lines, mark_in_words
from tui.state.lineup import can_parse
from tui.state.workbench import Answered, ShownQuestion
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


class AnswerPane(TextPane):
    """`keys_for_bugs` names the keys that bear on what is wrong with the answer."""

    keys_for_bugs: tuple[str, ...] = ()
    _shown: tuple[ShownQuestion, Answered, Answered | None, bool] | None = None

    def say(self, title: str, message: str) -> None:
        """Shows a message in place of an answer."""
        self._shown, self.keys_for_bugs = None, ()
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
        if self._shown == (case, now, other, is_beside):
            return
        if self._shown and self._shown[0] != case:
            self.scroll_home(animate=False)
        self._shown = case, now, other, is_beside
        assessment = case.assess(*now)
        keys = {
            "Ctrl+Y copies an issue": assessment.examples,
            "Ctrl+F patches it": assessment.patches,
        }
        self.keys_for_bugs = tuple(key for key, applies in keys.items() if applies)
        self.set_layout(partial(answer_lines, case, now, assessment, other, is_beside))
