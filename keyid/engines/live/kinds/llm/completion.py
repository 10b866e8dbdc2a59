"""A reply in the format of OpenAI's chat completions."""

import json
from typing import Any, NamedTuple

import msgspec
from msgspec import Struct

from keyid.engines.live.fault import EngineFault

# Servers have many words for a reply that was cut off, so we list those that mean it was not.
_FINISHED = {
    "", "stop", "stop_sequence", "eos", "eos_token", "end_turn", "complete", "completed",
    "tool_calls", "tool_call", "tool_use", "function_call",
}  # fmt: skip
_CUT_OFF = {
    "length": "was cut off at its limit of tokens",
    "model_length": "was cut off at its limit of tokens",
    "max_tokens": "was cut off at its limit of tokens",
    "content_filter": "was cut off by a content filter",
}


class CalledFunction(Struct):
    """A model's call. `arguments` should be JSON in a string, but may be anything."""

    name: str = ""
    arguments: Any = None


class ToolCall(Struct):
    function: CalledFunction
    id: str = ""


class _Part(Struct):
    type: str = "text"
    text: str = ""


class _Message(Struct):
    content: str | list[_Part] | None = None
    refusal: str | None = None
    tool_calls: list[ToolCall] | None = None


class _Choice(Struct):
    message: dict[str, Any]
    finish_reason: str | None = None


class _Usage(Struct):
    total_tokens: int | None = None


class _Body(Struct):
    choices: list[_Choice]
    usage: _Usage | None = None


class Completion(NamedTuple):
    """One turn of a model. `unfinished` says how it was cut off, if it was.

    `message` is as the server sent it, since some servers want their own fields back.
    """

    text: str
    calls: list[ToolCall]
    unfinished: str | None
    tokens: int | None
    message: dict[str, Any]


def read_completion(body: object) -> Completion:
    try:
        whole = msgspec.convert(body, _Body)
        choice = whole.choices[0]
        message = msgspec.convert(choice.message, _Message)
    except (ValueError, IndexError):
        detail = json.dumps(body, ensure_ascii=False)
        raise EngineFault("answered with something other than a chat completion", detail) from None
    text = message.content or message.refusal or ""
    if not isinstance(text, str):
        text = "".join(part.text for part in text if part.type == "text")
    ending = (choice.finish_reason or "").lower()
    return Completion(
        text,
        message.tool_calls or [],
        None if ending in _FINISHED else _CUT_OFF.get(ending, "was cut off by its server"),
        whole.usage.total_tokens if whole.usage else None,
        {"role": "assistant"} | {name: it for name, it in choice.message.items() if it is not None},
    )
