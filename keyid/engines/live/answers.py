"""An Answer from JSON data that nobody vouches for.

What the engine is judged on must be right. Any other field is used whole if it is well formed, and
is otherwise left empty, so the rest of the program can trust an Answer wherever it came from.
"""

import re
from collections.abc import Callable
from contextlib import suppress
from typing import Annotated, Any

import msgspec
from msgspec import Meta, Struct

from keyid.engines.answer import EXPLANATIONS, NO_CHORDS, Answer, RankedKey, Reply, key_named
from keyid.engines.engine import Traits
from keyid.engines.live.fault import Declined, EngineFault
from keyid.engines.live.placeholders import map_strings
from keyid.reading import Span

_SURROGATE = re.compile(r"[\ud800-\udfff]")
_NOTE = re.compile(r"[A-G](?:#*|b*)")
_LARGEST = 2**53  # Every JSON reader holds numbers up to here.
_LONGEST_NAME = 40

_Count = Annotated[int, Meta(ge=0, le=_LARGEST)]
_Bounded = Meta(ge=-_LARGEST, le=_LARGEST)


class _Ranked(Struct):
    key: str
    matches: _Count
    total: _Count
    relative: str | None = None
    score: Annotated[int, _Bounded] | Annotated[float, _Bounded] | None = None
    probability: Annotated[float, Meta(ge=0, le=1)] | None = None


_ANSWER_FIELDS = {"chords", "readings", "top", "partial", "error", "asked", *EXPLANATIONS}
_TYPES = {
    **{it.name: it.type for it in msgspec.structs.fields(Answer) if it.name in _ANSWER_FIELDS},
    "ranking": tuple[_Ranked, ...],
    "reading_probability": Annotated[float, Meta(ge=0, le=1)],
    "text": str,
    "route": str,
    "called_tool": bool,
    "tokens": _Count,
}


def read_answer(
    reply: object,
    question: str,
    engine: str,
    traits: Traits = Traits(),  # noqa: B008 (it is frozen)
    hide: Callable[[str], str] = str,
) -> Answer:
    """The answer in a reply. `hide` takes the engine's secrets out of a text."""
    if not isinstance(reply, dict):
        raise EngineFault("answered with something other than an object")
    fields = _well_formed(reply, lambda text: hide(encodable(text)))
    _check_needed(reply, fields, traits)
    chords = fields.get("chords", ())
    # Spans would count in the list that the engine was handed, not in the question.
    text_length = len(question) if traits.takes == "question" else -1
    fields = {name: it for name, it in fields.items() if _fits(name, it, text_length, len(chords))}
    extras = {name: fields.pop(name) for name in Reply.__struct_fields__ if name in fields}
    if "top" not in fields and "text" in extras:
        if not fields.get("error"):
            said_to_reader(reply["text"], extras.get("tokens"))
        fields["top"], extras["spans"] = _keys_in(reply["text"], hide)
    top = fields["top"] = _readable(fields.get("top", ()))
    fields["partial"] = tuple(dict.fromkeys(fields.get("partial", ())))
    fields["ranking"] = tuple(map(_ranked_key, fields.get("ranking", ())))
    lists_chords = "chords" in fields or traits.gives == "chords"
    found_nothing = lists_chords and not (chords or top)
    fields["error"] = fields.get("error") or (NO_CHORDS if found_nothing else None)
    said = Reply(**extras) if extras else None
    return Answer(question, engine, **fields, reply=said, lists_chords=lists_chords)


def encodable(text: str) -> str:
    """The text without lone surrogates, which JSON can hold and UTF-8 cannot."""
    return _SURROGATE.sub("\ufffd", text)


def _well_formed(reply: dict[str, Any], clean: Callable[[str], str]) -> dict[str, Any]:
    """The fields that have the right type. Some languages write 2 as 2.0, so that passes."""
    fields = {}
    for name, kind in _TYPES.items():
        if reply.get(name) is not None:
            with suppress(msgspec.ValidationError, RecursionError):
                fields[name] = msgspec.convert(map_strings(reply[name], clean), kind, strict=False)
    return fields


def _check_needed(reply: dict[str, Any], fields: dict[str, Any], traits: Traits) -> None:
    error = fields.get("error") or ""
    for name in ("chords", "top"):
        if reply.get(name) is not None and name not in fields:
            raise EngineFault(f'answered without a list of strings in "{name}"', error)
    if error and not fields.get("chords"):
        return  # An orderly refusal.
    if traits.gives == "chords" and "chords" not in fields:
        raise EngineFault('answered without a list of strings in "chords"')
    if traits.gives != "chords" and not fields.keys() & {"top", "text"}:
        hint = 'To judge chords alone, put gives = "chords" in an engine file.'
        detail = error or (hint if "chords" in fields else "")
        raise EngineFault('answered without a list of strings in "top"', detail)


def _fits(name: str, value: Any, text_length: int, chord_count: int) -> bool:
    """Whether a field's spans lie inside their text and its notes are notes, which no type says."""
    match name:
        case "readings":
            notes = [note for it in value for note in (it.root, it.bass or it.root)]
            return _are_notes(notes) and all(_is_within(it.span, text_length) for it in value)
        case "ignored":
            return all(_is_within(it.span, text_length) for it in value)
        case "doubt":
            return _is_within(value, text_length)
        case "sections":
            return all(_is_within((it.start, it.stop), chord_count) for it in value)
        case "ranking":
            return all(it.matches <= it.total for it in value)
        case "numerals" | "roles":
            return len(value) == chord_count
        case "stated":
            is_whole = len(value.numerals) == len(value.roles) == chord_count
            return is_whole and _fits("two_fives", value.two_fives, text_length, chord_count)
        case "two_fives":
            return all(0 <= place < chord_count - 1 for place in value)
        case "scales":
            return all(_are_notes(it.notes) for it in value)
        case "mode":
            return _are_notes(value.notes)
        case "capo":
            return bool(0 <= value.fret <= _LARGEST and abs(value.shift) <= _LARGEST)
    return True


def _is_within(span: Span, length: int) -> bool:
    return 0 <= span[0] <= span[1] <= length


def _are_notes(names: list[str]) -> bool:
    return all(map(_NOTE.fullmatch, names))


def said_to_reader(text: str, tokens: int | None) -> str:
    """A reply's text without its thinking. If that is all there is, it is no answer."""
    # Most engines never answer with text, and the reader of replies takes a while to load.
    from keyid.reading.replies import without_thinking

    if not (said := without_thinking(text).strip()):
        raise Declined("answered with no text", text, tokens)
    return said


def _keys_in(text: str, hide: Callable[[str], str]) -> tuple[tuple[str, ...], tuple[Span, ...]]:
    """The keys in the text as it came, and their spans once its secrets are hidden."""
    from keyid.reading.replies import keys_in

    found = keys_in(text)
    spans = ((len(hide(text[:start])), len(hide(text[:stop]))) for _, (start, stop) in found)
    return tuple(str(it.key) for it in found), tuple(spans)


def _readable(names: tuple[str, ...]) -> tuple[str, ...]:
    """Each name once. One that cannot be read is a fault, or it would pass for a wrong key."""
    names = tuple(dict.fromkeys(names))
    for name in names:
        if key_named(name) is None:
            raise Declined(f"named a key that cannot be read: {name[:_LONGEST_NAME]!r}")
    return names


def _ranked_key(it: _Ranked) -> RankedKey:
    score = it.matches if it.score is None else it.score
    return RankedKey(it.key, it.relative, it.matches, it.total, score, it.probability)
