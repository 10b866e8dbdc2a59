"""What a language model is given."""

import json

from keyid.bench.question import Question
from keyid.bench.runner import Runner
from keyid.display.styled import Piece, first_lines
from keyid.engines import Answer
from keyid.engines.messages import prompt_data, tool_result
from tui.widgets.text_pane import TextPane

_MOST_LINES = 600


class PromptPane(TextPane):
    """`form` is "prompt" or "tool", and empty while the pane is closed."""

    form = ""

    def _next(self, runner: Runner) -> str:
        """A model has its own prompt. Another engine's answer reaches one in either form."""
        if not self.form:
            return "prompt"
        return "tool" if self.form == "prompt" and not runner.traits.is_model else ""

    def turn(self, runner: Runner) -> None:
        self.form = self._next(runner)

    def show(self, runner: Runner, question: Question, answer: Answer | None) -> None:
        reader = "GA's chatbot gives its model" if runner.traits.ga else "a model would be given"
        if runner.traits.is_model:
            title = f"What {runner.name} is sent"
            text = runner.engine.prompt(runner.text_for(question) or "")
            text = text or "Its prompt is made elsewhere, out of sight."
        elif self.form == "prompt":
            title, text = f"What {reader}, in the prompt", prompt_data(answer) if answer else None
        else:
            title = f"What {reader}, from the tool"
            text = json.dumps(tool_result(answer), indent=2, ensure_ascii=False) if answer else None
        self.set_title(title)
        self.set_keys(["F3 shows the tool's" if self._next(runner) else "F3 hides it", "F6 zooms"])
        lines = first_lines((text or "…").split("\n"), _MOST_LINES, "… keyid --show prints it all.")
        self.set_lines([[Piece(line)] for line in lines])
