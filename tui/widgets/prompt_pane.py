"""What a language model is given."""

import json
from typing import Literal

from keyid.bench.question import Question
from keyid.bench.runner import Runner
from keyid.display.styled import Piece, first_lines
from keyid.engines import Answer
from keyid.engines.messages import prompt_data, tool_result
from tui.widgets.text_pane import TextPane

Given = Literal["prompt", "tool"]

_MOST_LINES = 600


def forms_given(runner: Runner) -> list[Given]:
    """A model has its own prompt. Another engine's answer reaches one in either of two forms."""
    return ["prompt"] if runner.traits.is_model else ["prompt", "tool"]


class PromptPane(TextPane):
    def show(self, runner: Runner, question: Question, answer: Answer | None, form: Given) -> None:
        reader = "GA's chatbot gives its model" if runner.traits.ga else "a model would be given"
        if runner.traits.is_model:
            title = f"What {runner.name} is sent"
            text = runner.engine.prompt(runner.text_for(question) or "")
            text = text or "Its prompt is made elsewhere, out of sight."
        elif form == "prompt":
            title, text = f"What {reader}, in the prompt", prompt_data(answer) if answer else None
        else:
            title = f"What {reader}, from the tool"
            text = json.dumps(tool_result(answer), indent=2, ensure_ascii=False) if answer else None
        self.set_title(title)
        then = "hides it" if form == forms_given(runner)[-1] else "shows the tool's"
        self.set_keys([f"F3 {then}", "F6 zooms"])
        lines = first_lines((text or "…").split("\n"), _MOST_LINES, "… keyid --show prints it all.")
        self.set_lines([[Piece(line)] for line in lines])
