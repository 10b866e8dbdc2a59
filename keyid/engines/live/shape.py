"""An Answer from JSON data that nobody vouches for.

`chords` and `top` must be right. Any other field is used whole if it is well formed, and is
otherwise left empty, so the rest of the program can trust an Answer wherever it came from.
"""

import re
from collections.abc import Callable
from typing import Any, TypeVar

from keyid.engines.answer import NO_CHORDS, Answer, Capo, RankedKey, Reading, Scale, Section
from keyid.engines.live.fault import Fault
from keyid.reading.found import Ignored, Span

T = TypeVar("T")

_SURROGATE = re.compile(r"[\ud800-\udfff]")
_NOTE = re.compile(r"[A-G](?:#*|b*)")
_LARGEST = 2**53  # Every JSON reader holds numbers up to here.
_MALFORMED = (KeyError, TypeError, ValueError)


def read_answer(reply: object, question: str, engine: str) -> Answer:
    if not isinstance(reply, dict):
        raise Fault("answered with something other than an object")

    def optional(field: str, read: Callable[[Any], T]) -> T | None:
        try:
            return read(reply[field])
        except _MALFORMED:
            return None

    def listed(field: str, read: Callable[[Any], T]) -> tuple[T, ...]:
        return optional(field, lambda items: _each(items, read)) or ()

    error = optional("error", _text) or None

    def required(field: str) -> tuple[str, ...]:
        names = optional(field, _texts)
        is_refusal = error and not reply.get("chords") and reply.get(field) is None
        if names is None and not is_refusal:
            raise Fault(f'answered without a list of strings in "{field}"', error or "")
        return names or ()

    chords, top = required("chords"), required("top")
    numerals = optional("numerals", _texts)
    return Answer(
        question,
        engine,
        chords=chords,
        readings=listed("readings", lambda item: _reading(item, question)),
        top=top,
        partial=listed("partial", _text),
        ranking=listed("ranking", _ranked_key),
        error=error or (None if chords else NO_CHORDS),
        numerals=numerals if numerals is not None and len(numerals) == len(chords) else None,
        mode=optional("mode", _scale),
        reasons=listed("reasons", _text),
        ignored=listed("ignored", lambda item: _ignored(item, question)),
        sections=listed("sections", lambda item: _section(item, chords)),
        capo=optional("capo", _capo),
    )


def encodable(text: str) -> str:
    """The text without lone surrogates, which JSON can hold and UTF-8 cannot."""
    return _SURROGATE.sub("\ufffd", text)


def _reading(item: Any, question: str) -> Reading:
    return Reading(
        _span(item["span"], len(question)),
        _note(item["root"]),
        _text(item["quality"]),
        _nullable(item.get("seventh"), _text),
        _nullable(item.get("bass"), _note),
    )


def _ranked_key(item: Any) -> RankedKey:
    matches, total = _span([item["matches"], item["total"]], _LARGEST)
    score = _nullable(item.get("score"), _number)
    return RankedKey(
        _text(item["key"]),
        _nullable(item.get("relative"), _text),
        matches,
        total,
        matches if score is None else score,
        _nullable(item.get("probability"), lambda value: _number(value, 0, 1)),
    )


def _scale(item: Any) -> Scale:
    return Scale(_text(item["name"]), _text(item["scale"]), _each(item["notes"], _note))


def _ignored(item: Any, question: str) -> Ignored:
    return Ignored(_span(item["span"], len(question)), _text(item["text"]), _text(item["why"]))


def _section(item: Any, chords: tuple[str, ...]) -> Section:
    return Section(_text(item["key"]), *_span([item["start"], item["stop"]], len(chords)))


def _capo(item: Any) -> Capo:
    return Capo(_count(item["fret"]), _text(item["shape_key"]), _text(item["sounding_key"]))


def _span(value: Any, length: int) -> Span:
    start, stop = _each(value, _count)
    _check(start <= stop <= length)
    return start, stop


def _count(value: Any) -> int:
    _check(_number(value, low=0) == int(value))
    return int(value)


def _number(value: Any, low: float = -_LARGEST, high: float = _LARGEST) -> float:
    _check(type(value) in (int, float) and low <= value <= high)
    number: float = value
    return number


def _note(value: Any) -> str:
    _check(_NOTE.fullmatch(value) is not None)
    return _text(value)


def _text(value: Any) -> str:
    _check(isinstance(value, str))
    return encodable(value)


def _texts(value: Any) -> tuple[str, ...]:
    return _each(value, _text)


def _each(value: Any, read: Callable[[Any], T]) -> tuple[T, ...]:
    _check(isinstance(value, list))
    return tuple(map(read, value))


def _nullable(value: Any, read: Callable[[Any], T]) -> T | None:
    return None if value is None else read(value)


def _check(holds: bool) -> None:
    if not holds:
        raise ValueError
