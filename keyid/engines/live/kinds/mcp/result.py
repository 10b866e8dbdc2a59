"""The result of an MCP tool, put in the shape of a `--jsonl` answer."""

import json
from collections.abc import Iterator
from contextlib import suppress
from typing import Any

from keyid.engines.answer import EXPLANATIONS
from keyid.engines.live.fault import EngineFault


def as_reply(structured: object, texts: list[str]) -> dict[str, Any]:
    """A reply from GA's fields, those of `--jsonl`, or plain text.

    Structured content is preferred; a C# server sends only text, and leaves nulls out.
    """
    for fields in map(_fields, _payloads(structured, texts)):
        if fields.keys() & {"recognizedchords", "topcandidates"}:
            return _reply(fields)
        if fields.keys() & {"top", "text", "chords", "root", "notes"} or fields.get("error"):
            return fields
    if texts and not any(text.lstrip().startswith(("{", "[")) for text in texts):
        return {"text": "\n".join(texts)}
    raise EngineFault('answered without "topCandidates", "top" or plain text', "\n".join(texts))


def _payloads(structured: object, texts: list[str]) -> Iterator[object]:
    yield structured
    yield _fields(structured).get("result")  # SDKs wrap what they do not know to be an object.
    for text in texts:
        with suppress(ValueError, RecursionError):
            yield json.loads(text)


def _reply(fields: dict[str, Any]) -> dict[str, Any]:
    chords, error = fields.get("recognizedchords"), fields.get("error")
    top, partial = (_candidates(fields.get(name)) for name in ("topcandidates", "partialmatches"))
    partial = partial or []
    ranking = {}
    for candidate in (top or []) + partial:
        ranking[candidate["key"]] = {
            "key": candidate["key"],
            "relative": candidate.get("relativekey") or None,
            "matches": candidate.get("matchcount"),
            "total": candidate.get("totalchords", fields.get("totalchords")),
            "probability": candidate.get("probability"),
        }
    return {
        "chords": chords,
        "top": top and [candidate["key"] for candidate in top],
        "partial": [candidate["key"] for candidate in partial],
        "ranking": list(ranking.values()),
        "error": error,
        **{name: fields.get(name) for name in EXPLANATIONS},
    }


def _candidates(items: object) -> list[dict[str, Any]] | None:
    if not isinstance(items, list):
        return None
    candidates = list(map(_fields, items))
    return candidates if all(isinstance(each.get("key"), str) for each in candidates) else None


def _fields(value: object) -> dict[str, Any]:
    """An object's fields by lower-case name, which camelCase and PascalCase share."""
    return {name.lower(): field for name, field in value.items()} if isinstance(value, dict) else {}
