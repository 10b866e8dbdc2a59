"""What the language model receives."""

import json

from keyid.display.styled import Piece, first_lines
from keyid.engines import Answer
from keyid.engines.messages import prompt_data, tool_result
from tui.widgets.text_pane import TextPane

_TITLES = {"prompt": "the skill's prompt", "tool": "the tool's JSON"}
_MOST_LINES = 600


class ModelPane(TextPane):
    def show(self, answer: Answer | None, kind: str) -> None:
        self.set_title(f"The model receives {_TITLES[kind]}")
        text = "…"
        if answer and kind == "prompt":
            text = prompt_data(answer)
        elif answer:
            text = json.dumps(tool_result(answer), indent=2, ensure_ascii=False)
        lines = first_lines(text.split("\n"), _MOST_LINES, "… keyid --show prints the whole.")
        self.set_lines([Piece(line)] for line in lines)
