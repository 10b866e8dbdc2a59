"""An answer as one line of JSON, in ASCII, so that no console or line splitter can harm it."""

import codecs
import json
from typing import TYPE_CHECKING, Any

import msgspec

if TYPE_CHECKING:
    from keyid.engines.answer import Answer

# The fields that only an engine that explains itself gives.
EXPLANATIONS = "numerals", "mode", "reasons", "ignored", "sections", "capo"
# The one control character that JSON lets through.
_DELETE = 0x7F
_encode = msgspec.json.Encoder().encode


def to_json(answer: "Answer") -> bytes:
    fields = _fields(answer)
    try:
        line = _encode(fields)
    except UnicodeEncodeError:
        # A lone surrogate, which JSON can hold and UTF-8 cannot.
        return json.dumps(msgspec.to_builtins(fields), separators=(",", ":")).encode()
    if not line.isascii():
        line = line.decode().encode("ascii", "keyid-json")
    return line.replace(bytes([_DELETE]), rb"\u007f") if _DELETE in line else line


def _fields(answer: "Answer") -> dict[str, Any]:
    fields = msgspec.structs.asdict(answer)
    del fields["failed"]
    if answer.numerals is None:
        fields = {name: value for name, value in fields.items() if name not in EXPLANATIONS}
        fields["readings"] = [
            {"span": it.span, "root": it.root, "quality": it.quality} for it in answer.readings
        ]
    return fields


def _escape(error: UnicodeError) -> tuple[str, int]:
    assert isinstance(error, UnicodeEncodeError)
    return json.dumps(error.object[error.start : error.end])[1:-1], error.end


codecs.register_error("keyid-json", _escape)
