"""What the language model receives."""

import json

from textual.app import ComposeResult
from textual.containers import VerticalScroll
from textual.content import Content
from textual.widgets import Static

from keyid.display.styled import printable
from keyid.engines import Answer
from keyid.engines.messages import prompt_data, tool_result

_TITLES = {"prompt": "the skill's prompt data", "tool": "the tool's JSON"}
_MOST_CHARACTERS = 20_000


class ModelPane(VerticalScroll):
    def compose(self) -> ComposeResult:
        yield Static()

    def show(self, answer: Answer | None, kind: str) -> None:
        self.border_title = f"The model receives {_TITLES[kind]}"
        text = "…"
        if answer and kind == "prompt":
            text = prompt_data(answer)
        elif answer:
            text = json.dumps(tool_result(answer), indent=2, ensure_ascii=False)
        if len(text) > _MOST_CHARACTERS:
            text = text[:_MOST_CHARACTERS] + "\n… keyid --show prints the whole."
        self.query_one(Static).update(Content(printable(text)))
