"""A URL: one POST made from `[request]`, and the fields that `[reply]` picks from the response."""

import json
from collections.abc import Callable, Iterator
from contextlib import suppress

from msgspec.structs import replace

from keyid.engines.engine import Traits
from keyid.engines.live import require_extra
from keyid.engines.live.engine import LiveEngine, Mistake
from keyid.engines.live.fault import EngineFault
from keyid.engines.live.placeholders import chords_in, filled, map_strings
from keyid.engines.live.session import Request, Session
from keyid.engines.live.settings import Settings

Post = Callable[[object], object]
# Gets a reply to the request by posting JSON to a server, as often as it needs to.
Conversation = Callable[[Request, Post], object]

_REPLY_FIELDS = "top", "text", "chords", "partial", "ranking", "error", "route", "tokens"
_PARSER_FIELDS = "root", "bass", "notes", "text", "error"


class WebEngine(LiveEngine):
    """What a service and a model have in common."""

    fields = (*LiveEngine.fields, "headers", "request", "engine")

    def _web_session(self, url: str, converse: Conversation) -> Session:
        require_extra("http", module="httpx", feature="A model or an HTTP target")
        from keyid.engines.live.web import WebSession

        return WebSession(url, self._settings.headers, converse, self._timeout, self._retrier())

    def _model_traits(self) -> Traits:
        """A model is judged on its key alone, unless the settings say more."""
        traits, settings = super()._traits(), self._settings
        says_more = settings.gives or settings.takes == "symbol" or "chords" in settings.reply
        return replace(traits, is_model=True, gives=traits.gives if says_more else "key")


class ServiceEngine(WebEngine):
    fields = (*WebEngine.fields, "reply")

    @classmethod
    def mistakes(cls, settings: Settings) -> Iterator[Mistake]:
        known = _PARSER_FIELDS if settings.takes == "symbol" else _REPLY_FIELDS
        for field in settings.reply:
            if field not in known:
                yield field, f"[reply] has no field `{field}`; it has {', '.join(known)}"

    def _traits(self) -> Traits:
        traits = self._model_traits() if "text" in self._settings.reply else super()._traits()
        return replace(traits, behind=self._settings.engine)

    def _open_session(self) -> Session:
        return self._web_session(self._settings.url().geturl(), self._converse)

    def _converse(self, request: Request, post: Post) -> object:
        response = post(_body(self._settings.request, request))
        return _picked(response, self._settings.reply) if self._settings.reply else response


def _body(template: dict[str, object], request: Request) -> object:
    """The template, filled in. One with no place for the question adds to the usual fields."""
    if not any(it in str(template) for it in ("{question}", "{chords}", "{symbol}")):
        return {**request, **template}
    question = request["question"]
    chords = request.get("chords") or chords_in(question)
    values = {"question": question, "symbol": question, "chords": " ".join(chords)}
    return map_strings(template, lambda it: chords if it == "{chords}" else filled(it, values))


def _picked(response: object, paths: dict[str, str]) -> object:
    # A chatbot's answer is its text, whatever else lies beside that.
    fields = dict(response) if isinstance(response, dict) and "text" not in paths else {}
    for field, path in paths.items():
        fields[field] = None
        with suppress(LookupError):
            found = _at_path(response, path)
            if field == "top" and isinstance(found, str | None):  # One key, or none.
                found = [found] if found else []
            fields[field] = found
    answering = [field for field in ("top", "text") if field in paths]
    is_refusal = "error" in paths and fields["error"]
    if answering and not is_refusal and all(fields[field] is None for field in answering):
        detail = json.dumps(response, ensure_ascii=False)
        raise EngineFault(f"answered with nothing at the path of `{answering[0]}`", detail)
    return fields


def _at_path(data: object, path: str) -> object:
    """What a dotted path leads to; LookupError if nothing.

    In a list, a number picks one item and a name picks that field of every item.
    """
    for step in path.split("."):
        if isinstance(data, dict):
            data = data[step]
        elif isinstance(data, list):
            is_place = step.removeprefix("-").isdecimal()
            data = data[int(step)] if is_place else [_at_path(item, step) for item in data]
        else:
            raise LookupError(step)
    return data
