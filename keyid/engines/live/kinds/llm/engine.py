"""`llm:URL`: a language model, bare or with a built-in engine behind it."""

import json
from collections.abc import Iterator
from contextlib import suppress
from pathlib import Path
from typing import Any

from msgspec.structs import replace

from keyid.engines.engine import Traits
from keyid.engines.live.answers import encodable
from keyid.engines.live.engine import Mistake
from keyid.engines.live.fault import Declined
from keyid.engines.live.kinds.http import Post, WebEngine
from keyid.engines.live.kinds.llm.completion import CalledFunction, Completion, read_completion
from keyid.engines.live.kinds.llm.prompts import PARSER, SYSTEM_MESSAGES, TOOL
from keyid.engines.live.placeholders import chords_in, filled
from keyid.engines.live.session import Request, Session
from keyid.engines.live.settings import DEFAULT_TOOL, Settings, resolved
from keyid.engines.messages import prompt_data, tool_result
from keyid.engines.registry import load_engine
from keyid.errors import KeyidError
from keyid.textfile import read_text

_DEFAULT_ENGINE = "6baf32e"
_ENDPOINT = "/chat/completions"
_MOST_TURNS = 4

Message = dict[str, Any]


class ModelEngine(WebEngine):
    fields = (*WebEngine.fields, "model", "surface", "prompt")

    @classmethod
    def mistakes(cls, settings: Settings) -> Iterator[Mistake]:
        if not settings.has_url:
            yield "target", "expected llm:URL, with http:// or https:// before the server's name"
        if settings.gives == "chords":
            yield "gives", "a model is judged on its key"
        for field in ("messages", "stream"):
            if settings.request.get(field):
                yield field, f"[request] cannot set `{field}`"

    def _traits(self) -> Traits:
        behind, offers_tool = _Chat(self._settings).behind, self._settings.surface == "tool"
        return replace(self._model_traits(), behind=behind, offers_tool=offers_tool)

    def _files(self) -> list[Path]:
        prompt = self._settings.prompt
        return [resolved(prompt, self._settings.folder)] if prompt else []

    def _open_session(self) -> Session:
        url = self._settings.url()
        url = url._replace(path=url.path.rstrip("/").removesuffix(_ENDPOINT) + _ENDPOINT)
        # Each session reads the prompt's file, so a restart brings an edit in.
        return self._web_session(url.geturl(), _Chat(self._settings).converse)

    def prompt(self, question: str) -> str:
        try:
            return _Chat(self._settings).prompt(self._request(question)["question"])
        except KeyidError as error:  # The prompt's file has gone since the start.
            return str(error)


class _Chat:
    """The requests to a model. `behind` is the engine whose data or tool it gets, if any."""

    def __init__(self, settings: Settings) -> None:
        self._settings = settings
        self._surface = settings.surface or ("skill" if settings.engine else "bare")
        self._template = PARSER if settings.takes == "symbol" else SYSTEM_MESSAGES[self._surface]
        if settings.prompt:
            self._template = read_text(resolved(settings.prompt, settings.folder)).strip()
        has_engine = self._surface != "bare" or "{data}" in self._template
        self.behind = (settings.engine or _DEFAULT_ENGINE) if has_engine else None
        self._forces_call = self._surface == "tool" and "tool_choice" not in settings.request

    def prompt(self, question: str) -> str:
        """All that the first request tells the model, for a person to read."""
        if reason := self._why_not_ask(question):
            return f"The model would not be asked. {reason}"
        parts = [(it["role"], it["content"]) for it in self._opening(question)]
        if self._surface == "tool":
            parts.append(("tool", json.dumps(TOOL["function"], indent=2)))
        return "\n\n".join(f"[{role}]\n{content}" for role, content in parts)

    def converse(self, request: Request, post: Post) -> object:
        """The model's reply, after its calls of the tool have been answered."""
        if reason := self._why_not_ask(request["question"]):
            return {"top": [], "error": reason}
        messages = self._opening(request["question"])
        turns = [read_completion(self._post_opening(messages, post))]
        while True:
            turn = turns[-1]
            if turn.unfinished:
                raise _declined(turn.unfinished, turns)
            if not (turn.calls and self._surface == "tool"):
                return self._reply(turns)
            if len(turns) == _MOST_TURNS:
                raise _declined(f"was still calling the tool after {_MOST_TURNS} requests", turns)
            messages.append(turn.message)
            for call in turn.calls:
                result = json.dumps(self._result(call.function), ensure_ascii=False)
                messages.append({"role": "tool", "tool_call_id": call.id, "content": result})
            body = self._body(messages)
            body.pop("tool_choice", None)
            turns.append(read_completion(post(body)))

    def _why_not_ask(self, question: str) -> str | None:
        """Why no model is called: GuitarAlchemist's skill calls none without a key to hand over."""
        if self._surface != "skill" or not self.behind:
            return None
        answer = load_engine(self.behind).identify(question)
        return None if answer.top else prompt_data(answer)

    def _opening(self, question: str) -> list[Message]:
        asked = encodable(question)
        values = {"question": asked, "symbol": asked}
        if self.behind:
            answer = load_engine(self.behind).identify(question)
            values |= {"chords": ", ".join(answer.chords), "data": prompt_data(answer)}
        else:
            values |= {"chords": ", ".join(chords_in(question))}
        user = {"role": "user", "content": asked}
        system = filled(self._template, values)
        return [{"role": "system", "content": system}, user] if system else [user]

    def _post_opening(self, messages: list[Message], post: Post) -> object:
        """Forces the tool's call, unless the model refuses that, as some that think do."""
        body = self._body(messages)
        if self._forces_call:
            with suppress(Declined):
                # With one tool this forces the call, and more servers take it than take a name.
                return post(body | {"tool_choice": "required"})
        response = post(body)
        self._forces_call = False
        return response

    def _body(self, messages: list[Message]) -> Message:
        body: Message = {"model": self._settings.model} if self._settings.model else {}
        body["messages"] = messages
        if self._surface == "tool":
            body["tools"] = [TOOL]
        return body | self._settings.request

    def _result(self, function: CalledFunction) -> object:
        """The tool's result. A call that is wrong gets an error, so the model can try again."""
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
        called = any(call.function.name == DEFAULT_TOOL for it in turns for call in it.calls)
        return {
            "text": turns[-1].text,
            "called_tool": called if self._surface == "tool" else None,
            "tokens": _tokens(turns),
        }


def _tokens(turns: list[Completion]) -> int | None:
    return sum(turn.tokens or 0 for turn in turns) or None


def _declined(reason: str, turns: list[Completion]) -> Declined:
    return Declined(reason, turns[-1].text, _tokens(turns))
