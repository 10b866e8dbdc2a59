"""A live engine's settings, from what follows `-e`: `NAME=TARGET`, or a TOML file."""

import os
import re
import tomllib
from collections.abc import Callable
from typing import Any

import msgspec
from msgspec.structs import asdict, replace

from keyid.engines.engine import SKIPS
from keyid.engines.live.nested import map_strings
from keyid.engines.live.settings import (
    NAME_RULE,
    TARGET_RULE,
    Fields,
    Settings,
    is_name,
    mistake_in,
    resolved,
)
from keyid.engines.registry import LIVE_TARGET, load_engine
from keyid.errors import KeyidError
from keyid.textfile import read_text

_VARIABLE = re.compile(r"\$\{(\w+)\}")
_SHOWN_FIELDS = "name", "version", "model", "surface", "engine", "prompt", "skip", "reproduce"
_EXPECTED = {
    "version": "text in quotes, of at most 100 characters",
    "takes": '"question", "chords" or "symbol"',
    "skip": f"a list of these names: {', '.join(SKIPS)}",
    "gives": '"both", "key" or "chords"',
    "jobs": "a whole number from 1 to 64",
    "timeout": "a number of seconds from 0.001 to 86400",
    "surface": '"bare", "skill" or "tool"',
    "headers": "a table whose values are text",
    "request": "a table",
    "reply": "a table of dotted paths",
}

_Refuse = Callable[[str, str], KeyidError]


def settings_of(spec: str) -> Settings:
    """A mistyped `spec` may hold a secret anywhere, so a message quotes only what is understood."""
    if kind := LIVE_TARGET.match(spec):
        raise KeyidError(f"a live engine needs a name, as in mine={kind[0]}…")
    name, has_name, target = spec.partition("=")
    if not has_name or (_is_toml(spec) and os.path.isfile(spec)):  # noqa: PTH113 (never raises)
        return _read(spec, None)
    if not (LIVE_TARGET.match(target) or _is_toml(target)):
        raise KeyidError(f"expected NAME=TARGET, where {TARGET_RULE}")
    if not is_name(name):
        raise KeyidError(NAME_RULE)
    if not LIVE_TARGET.match(target):
        return _read(target, name)
    settings = Settings(target, name)
    if mistake := mistake_in(settings, set()):
        raise KeyidError(f"engine {name}: {mistake[1]}")
    return settings


def _is_toml(text: str) -> bool:
    return text.lower().endswith(".toml")


def _read(typed: str, name: str | None) -> Settings:
    if re.search(r"[\s=?]|://", typed) and not os.path.isfile(typed):  # noqa: PTH113
        raise KeyidError("there is no such engine file; a command is given as NAME=cmd:COMMAND")
    path = resolved(typed)
    source = read_text(path)

    def refuse(word: str, why: str) -> KeyidError:
        return KeyidError(f"{path}{_line_of(word, source)}: {why}")

    try:
        written = tomllib.loads(source)
    except (tomllib.TOMLDecodeError, RecursionError) as error:
        raise KeyidError(f"{path}: this is not valid TOML: {error}") from None
    # `reproduce` goes into reports, so no variable's value may get into it.
    expanded = {
        field: it if field == "reproduce" else map_strings(it, lambda text: _expanded(text, refuse))
        for field, it in written.items()
    }
    fields = _converted(expanded, refuse)
    hidden = str({field: it for field, it in written.items() if field not in _SHOWN_FIELDS})
    settings = Settings(
        **asdict(replace(fields, name=name or fields.name or path.stem)),
        folder=path.parent,
        variables=tuple(os.environ.get(it, "") for it in _VARIABLE.findall(hidden)),
    )
    if mistake := mistake_in(settings, set(written)):
        raise refuse(*mistake)
    if settings.engine:
        try:
            load_engine(settings.engine)
        except KeyidError as error:
            raise refuse("engine", f"`engine` must be built in: {error}") from None
    return settings


def _expanded(text: str, refuse: _Refuse) -> str:
    def value(variable: re.Match[str]) -> str:
        if variable[1] not in os.environ:
            raise refuse(variable[0], f"the environment variable {variable[1]} is not set")
        return os.environ[variable[1]]

    return _VARIABLE.sub(value, text)


def _converted(written: dict[str, Any], refuse: _Refuse) -> Fields:
    """Field by field, to know which one is wrong. A number may come from a variable, as text."""
    types = {field.name: field.type for field in msgspec.structs.fields(Fields)}
    values = {}
    for field, value in written.items():
        if field not in types:
            raise refuse(field, f"unknown field `{field}`; the fields are {', '.join(types)}")
        try:
            values[field] = msgspec.convert(value, types[field], strict=False)
        except msgspec.ValidationError:
            raise refuse(field, f"`{field}` must be {_EXPECTED.get(field, 'text')}") from None
    if "target" not in values:
        raise refuse("target", "`target` is missing; it goes before the first [table]")
    return Fields(**values)


def _line_of(word: str, source: str) -> str:
    """`:LINE` of the field or variable, or nothing if it is not written."""
    place = r"[^#\n]*" if word.startswith("$") else r"""[ \t\["']*"""
    found = re.search(rf"(?m)^{place}{re.escape(word)}(?:(?<=\}})|\b)", source)
    return f":{source.count(chr(10), 0, found.start()) + 1}" if found else ""
