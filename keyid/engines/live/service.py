"""An HTTP target: one request made from `[request]`, and the fields that `[reply]` picks."""

import json
from contextlib import suppress

from keyid.engines.live.fault import EngineFault
from keyid.engines.live.nested import map_strings, pick
from keyid.engines.live.placeholders import chords_in, filled
from keyid.engines.live.session import Post, Request
from keyid.engines.live.settings import Settings


def converse(settings: Settings, request: Request, post: Post) -> object:
    return _picked(post(_body(settings.request, request)), settings.reply)


def _body(template: dict[str, object], request: Request) -> object:
    """A template with no place for the question adds its fields to those of `cmd:`."""
    if not any(it in str(template) for it in ("{question}", "{chords}", "{symbol}")):
        return {**request, **template}
    chords = request.get("chords") or chords_in(request["question"])
    values = {"question": request["question"], "chords": " ".join(chords)}
    values["symbol"] = request["question"]
    return map_strings(template, lambda it: chords if it == "{chords}" else filled(it, values))


def _picked(body: object, paths: dict[str, str]) -> object:
    if not paths:
        return body
    # A chatbot's answer is its text, whatever else lies beside that.
    fields = dict(body) if isinstance(body, dict) and "text" not in paths else {}
    for field, path in paths.items():
        fields[field] = None
        with suppress(LookupError):
            found = pick(body, path)
            is_one_key = field == "top" and isinstance(found, str | None)
            fields[field] = ([found] if found else []) if is_one_key else found
    answering = [field for field in ("top", "text") if field in paths]
    is_refusal = "error" in paths and fields["error"]
    if answering and not is_refusal and all(fields[field] is None for field in answering):
        detail = json.dumps(body, ensure_ascii=False)
        raise EngineFault(f"answered with nothing at the path of `{answering[0]}`", detail)
    return fields
