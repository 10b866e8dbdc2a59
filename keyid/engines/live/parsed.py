"""An Answer from a chord parser's reply."""

import json
from collections.abc import Callable
from contextlib import suppress
from typing import Any

import msgspec

from keyid.engines.answer import Answer, Parsed, Reply
from keyid.engines.live.answers import encodable, said_to_reader
from keyid.engines.live.fault import Declined, EngineFault
from keyid.engines.parsers import pitch_named

_FIELDS = "root", "bass", "notes"
_REFUSED = "The symbol was refused."
_LONGEST_NAME = 40


def read_parsed(reply: object, symbol: str, engine: str, hide: Callable[[str], str]) -> Answer:
    """What the parser made of the symbol, or its refusal. A model gives the object in `text`."""
    if not isinstance(reply, dict):
        raise EngineFault("answered with something other than an object")
    said = None
    if isinstance(text := reply.get("text"), str) and reply.keys().isdisjoint(_FIELDS):
        tokens = reply.get("tokens")
        said = Reply(hide(encodable(text)), tokens=tokens if isinstance(tokens, int) else None)
        if not reply.get("error"):
            reply = _object_in(said_to_reader(text, said.tokens))
    error = reply.get("error")
    # An exception with no message gives an empty `error`.
    if error or (error == "" and not (reply.get("root") or reply.get("notes"))):
        why = hide(encodable(error)) if error and isinstance(error, str) else _REFUSED
        return Answer(symbol, engine, error=why, reply=said, lists_chords=False)
    return Answer(symbol, engine, parsed=_parsed(reply, hide), reply=said, lists_chords=False)


def _object_in(text: str) -> dict[str, Any]:
    """The last JSON object with no other inside it, since a model may draft one first."""
    start = text.rfind("{")
    with suppress(ValueError, RecursionError):
        if start >= 0:
            return dict(json.JSONDecoder().raw_decode(text, start)[0])
    raise Declined("answered with text that holds no JSON object", text)


def _parsed(reply: dict[str, Any], hide: Callable[[str], str]) -> Parsed:
    """Libraries write "" or [] for what they do not know, so those count as null."""
    detail = json.dumps(reply, ensure_ascii=False)
    if "root" not in reply and "notes" not in reply:
        raise EngineFault('answered without "root", "notes" or "error"', detail)
    try:
        given = {name: it for name, it in reply.items() if it not in ("", [])}
        parsed = msgspec.convert(given, Parsed)
    except msgspec.ValidationError:
        raise EngineFault("answered with notes that are not strings", detail) from None
    if not (parsed.root or parsed.notes):
        raise Declined('answered with nothing in "root", "notes" or "error"', detail)
    for name in (parsed.root, parsed.bass, *(parsed.notes or ())):
        if name is not None and pitch_named(name) is None:
            shown = hide(encodable(name))[:_LONGEST_NAME]
            raise Declined(f"named a note that cannot be read: {shown!r}")
    return parsed
