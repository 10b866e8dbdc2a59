"""A live engine's settings, read and checked from what follows `-e`: `NAME=TARGET` or a file."""

import os
import re
import tomllib
from collections.abc import Iterator
from pathlib import Path
from pkgutil import resolve_name
from typing import Any, NamedTuple

import msgspec
from msgspec.structs import asdict, replace

from keyid.engines.engine import SKIPS
from keyid.engines.live.engine import LiveEngine, Mistake
from keyid.engines.live.placeholders import map_strings
from keyid.engines.live.settings import Fields, Settings, resolved
from keyid.engines.registry import KINDS, LIVE_TARGET, load_engine
from keyid.errors import KeyidError
from keyid.textfile import read_text

_NAME_RULE = "a live engine's name is 1 to 40 letters, digits, spaces or . + @ _ -"
_TARGET_RULE = f"a target begins with {', '.join(f'{kind}:' for kind in KINDS)} or https:"
_VARIABLE = re.compile(r"\$\{(\w+)\}")
# A variable in any other field is taken for a secret.
_PUBLIC_FIELDS = "name", "version", "model", "surface", "engine", "prompt", "skip", "reproduce"
_EXPECTED = {
    "version": "text in quotes, of at most 100 characters",
    "takes": '"question", "chords" or "symbol"',
    "gives": '"both", "key" or "chords"',
    "skip": f"a list of these names: {', '.join(SKIPS)}",
    "jobs": "a whole number from 1 to 64",
    "timeout": "a number of seconds from 0.001 to 86400",
    "surface": '"bare", "skill" or "tool"',
    "headers": "a table whose values are text",
    "request": "a table",
    "reply": "a table of dotted paths",
}


def settings_of(spec: str) -> Settings:
    """The settings that a spec gives.

    A mistyped one may hold a secret anywhere, so a message quotes only what is understood.
    """
    if kind := LIVE_TARGET.match(spec):
        raise KeyidError(f"a live engine needs a name, as in mine={kind[0]}…")
    name, has_name, target = spec.partition("=")
    if not has_name or (_is_toml(spec) and os.path.isfile(spec)):  # noqa: PTH113 (never raises)
        return _read(spec, None)
    if not (LIVE_TARGET.match(target) or _is_toml(target)):
        raise KeyidError(f"expected NAME=TARGET, where {_TARGET_RULE}")
    if not _is_name(name):
        raise KeyidError(_NAME_RULE)
    if not LIVE_TARGET.match(target):
        return _read(target, name)
    settings = Settings(target, name)
    for _, why in _mistakes(settings, given=set()):
        raise KeyidError(f"engine {name}: {why}")
    return settings


def engine_class(kind: str) -> type[LiveEngine] | None:
    """The class that opens a kind of target; None for `run:`, which the bench replays."""
    place = KINDS[kind].engine
    return resolve_name(f"keyid.engines.live.kinds.{place}") if place else None


def _is_toml(text: str) -> bool:
    return text.lower().endswith(".toml")


def _is_name(text: str) -> bool:
    # A word that starts with a dash is a command's option, and its value may be a secret.
    return bool(re.fullmatch(r"\w[\w.+@ -]{0,39}", text)) and not re.search(r" -\S", text)


class _File(NamedTuple):
    path: Path
    source: str

    def error(self, word: str, why: str) -> KeyidError:
        """An error that names the line of a field or a variable, if it is written."""
        before = r"[^#\n]*" if word.startswith("$") else r"""[ \t\["']*"""
        pattern = re.compile(rf"{before}{re.escape(word)}(?:(?<=\}})|\b)")
        for number, line in enumerate(self.source.split("\n"), 1):
            if pattern.match(line):
                return KeyidError(f"{self.path}:{number}: {why}")
        return KeyidError(f"{self.path}: {why}")


def _read(typed: str, name: str | None) -> Settings:
    if re.search(r"[\s=?]|://", typed) and not os.path.isfile(typed):  # noqa: PTH113
        raise KeyidError("there is no such engine file; a command is given as NAME=cmd:COMMAND")
    path = resolved(typed)
    file = _File(path, read_text(path))
    try:
        written = tomllib.loads(file.source)
    except (tomllib.TOMLDecodeError, RecursionError) as error:
        raise KeyidError(f"{path}: this is not valid TOML: {error}") from None
    fields = _fields(written, file)
    # A token that was read from a file often ends in a newline.
    headers = {header: value.strip() for header, value in fields.headers.items()}
    private = str({field: it for field, it in written.items() if field not in _PUBLIC_FIELDS})
    settings = Settings(
        **asdict(replace(fields, name=name or fields.name or path.stem, headers=headers)),
        folder=path.parent,
        variables=tuple(os.environ.get(it, "") for it in _VARIABLE.findall(private)),
    )
    for field, why in _mistakes(settings, given=set(written)):
        raise file.error(field, why)
    return settings


def _fields(written: dict[str, Any], file: _File) -> Fields:
    """The fields, converted one by one so that an error can name its field."""

    def value_of(variable: re.Match[str]) -> str:
        if variable[1] not in os.environ:
            raise file.error(variable[0], f"the environment variable {variable[1]} is not set")
        return os.environ[variable[1]]

    types = {field.name: field.type for field in msgspec.structs.fields(Fields)}
    values = {}
    for field, value in written.items():
        if field not in types:
            raise file.error(field, f"unknown field `{field}`; the fields are {', '.join(types)}")
        if field != "reproduce":  # That one goes into reports as it is written.
            value = map_strings(value, lambda text: _VARIABLE.sub(value_of, text))
        try:
            # Not strict, since a number may come from a variable, as text.
            values[field] = msgspec.convert(value, types[field], strict=False)
        except msgspec.ValidationError:
            raise file.error(field, f"`{field}` must be {_EXPECTED.get(field, 'text')}") from None
    if "target" not in values:
        raise file.error("target", "`target` is missing; it goes before the first [table]")
    return Fields(**values)


def _mistakes(settings: Settings, given: set[str]) -> Iterator[Mistake]:
    """The fields that are wrong or do not go together. No value is quoted."""
    if not LIVE_TARGET.match(settings.target):
        yield "target", _TARGET_RULE
        return
    if not _is_name(settings.name):
        yield "name", _NAME_RULE
    for field in sorted(given - _fields_of(settings.kind)):
        kinds = ", ".join(f"{kind}:" for kind in KINDS if field in _fields_of(kind))
        yield field, f"`{field}` is only for these targets: {kinds}"
    if settings.takes == "symbol":
        for field in sorted(given & {"gives", "surface", "engine"}):
            yield field, f'`{field}` does not go with takes = "symbol"'
    if settings.gives == "chords" and settings.takes == "chords":
        yield "gives", 'gives = "chords" is for an engine that takes the question and lists them'
    if settings.headers and not settings.has_url:
        yield "headers", "`headers` needs a URL as the target"
    for header, value in settings.headers.items():
        if not (re.fullmatch(r"[\w-]+", header, re.ASCII) and value.isascii()):
            yield "headers", "a header is plain ASCII, and its name is one word"
        if not value.isprintable():
            yield header, "a header's value is one line"
    if settings.engine:
        try:
            load_engine(settings.engine)
        except KeyidError as error:
            yield "engine", f"`engine` must be built in: {error}"
    if engine := engine_class(settings.kind):
        yield from engine.mistakes(settings)


def _fields_of(kind: str) -> set[str]:
    engine = engine_class(kind)
    return {"target", "name", "version", *(engine.fields if engine else ())}
