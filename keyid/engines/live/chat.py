"""`llm:`: a language model, bare or with a built-in engine behind it."""

import json
from contextlib import suppress
from typing import Any

from keyid.engines.live.completion import CalledFunction, Completion, read_completion
from keyid.engines.live.fault import Declined
from keyid.engines.live.placeholders import chords_in, filled
from keyid.engines.live.prompts import PARSER, SYSTEM_MESSAGES, TOOL
from keyid.engines.live.session import Post, Request
from keyid.engines.live.settings import DEFAULT_TOOL, Settings, resolved
from keyid.engines.live.shape import encodable
from keyid.engines.messages import prompt_data, tool_result
from keyid.engines.registry import load_engine
from keyid.textfile import read_text

_DEFAULT_ENGINE = "6baf32e"
_MOST_REQUESTS = 4
_UNFINISHED = {
    "length": "was cut off at its limit of tokens",
    "content_filter": "was cut off by a content filter",
    "error": "was cut off by its server",
    "abort": "was cut off by its server",
}

Message = dict[str, Any]


class Chat:
    """`behind` is the engine whose data or tool the model gets, if it gets any."""

    def __init__(self, settings: Settings) -> None:
        self._settings = settings
        self._surface = settings.surface or ("skill" if settings.engine else "bare")
        self._template = PARSER if settings.takes == "symbol" else SYSTEM_MESSAGES[self._surface]
        if settings.prompt:
            self._template = read_text(resolved(settings.prompt, settings.folder)).strip()
        has_engine = self._surface != "bare" or "{data}" in self._template
        self.behind = (settings.engine or _DEFAULT_ENGINE) if has_engine else None

    def prompt(self, question: str) -> str:
        """All that the first request tells the model, for a person to read."""
        if reason := self._why_not_ask(question):
            return f"The model would not be asked. {reason}"
        parts = [(it["role"], it["content"]) for it in self._opening(question)]
        if self._surface == "tool":
            parts.append(("tool", json.dumps(TOOL["function"], indent=2)))
        return "\n\n".join(f"[{role}]\n{content}" for role, content in parts)

    def converse(self, request: Request, post: Post) -> object:
        if reason := self._why_not_ask(request["question"]):
            return {"top": [], "error": reason}
        messages = self._opening(request["question"])
        turns: list[Completion] = []
        while len(turns) < _MOST_REQUESTS:
            turn = read_completion(post(self._body(messages, is_first=not turns)))
            turns.append(turn)
            if turn.finish_reason in _UNFINISHED:
                raise _declined(_UNFINISHED[turn.finish_reason], turns)
            if not (turn.calls and self._surface == "tool"):
                return self._reply(turns)
            messages.append(turn.message)
            for call in turn.calls:
                result = json.dumps(self._result(call.function), ensure_ascii=False)
                messages.append({"role": "tool", "tool_call_id": call.id, "content": result})
        raise _declined(f"was still calling the tool after {_MOST_REQUESTS} requests", turns)

    def _why_not_ask(self, question: str) -> str | None:
        """GuitarAlchemist's skill calls no model when it has no key to hand over."""
        if self._surface != "skill" or not self.behind:
            return None
        answer = load_engine(self.behind).identify(question)
        return None if answer.top else prompt_data(answer)

    def _opening(self, question: str) -> list[Message]:
        values = dict.fromkeys(("question", "symbol"), encodable(question))
        if self.behind:
            answer = load_engine(self.behind).identify(question)
            values |= {"chords": ", ".join(answer.chords), "data": prompt_data(answer)}
        else:
            values |= {"chords": ", ".join(chords_in(question))}
        contents = {"system": filled(self._template, values), "user": values["question"]}
        return [
            {"role": role, "content": it} for role, it in contents.items() if it or role == "user"
        ]

    def _body(self, messages: list[Message], *, is_first: bool) -> Message:
        body: Message = {"model": self._settings.model} if self._settings.model else {}
        body["messages"] = messages
        if self._surface == "tool":
            # With one tool this forces the call, and more servers take it than take a name.
            body |= {"tools": [TOOL], "tool_choice": "required"}
        body |= self._settings.request
        if not is_first:
            del body["tool_choice"]
        return body

    def _result(self, function: CalledFunction) -> object:
        """A call that is wrong gets an error, so that the model can try again."""
        if function.name != DEFAULT_TOOL or not self.behind:
            return {"error": f"The only tool is {DEFAULT_TOOL}."}
        arguments = function.arguments
        with suppress(TypeError, ValueError, RecursionError):
            arguments = json.loads(arguments)
        match arguments:
            case {"query": str(query)}:
                return tool_result(load_engine(self.behind).identify(query))
        return {"error": 'The arguments must be {"query": "the question"}.'}

    def _reply(self, turns: list[Completion]) -> object:
        if not turns[-1].text.strip():
            raise _declined("answered with no text", turns)
        called = any(call.function.name == DEFAULT_TOOL for it in turns for call in it.calls)
        return {
            "text": turns[-1].text,
            "called_tool": called if self._surface == "tool" else None,
            "tokens": _tokens(turns),
        }


def _tokens(turns: list[Completion]) -> int | None:
    return sum(turn.tokens or 0 for turn in turns) or None


def _declined(reason: str, turns: list[Completion]) -> Declined:
    fault = Declined(reason, turns[-1].text)
    fault.tokens = _tokens(turns)
    return fault
