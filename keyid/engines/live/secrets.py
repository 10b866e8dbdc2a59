"""Keeps what an engine was set up with out of whatever it says back.

Any value in a command, a URL, a header, `[request]` or a variable may be a secret, whatever it is
called. So each one is hidden wherever the engine repeats it.
"""

import json
import os
import re
import shutil
from base64 import b64encode
from collections.abc import Callable, Iterator
from contextlib import suppress
from pathlib import Path
from urllib.parse import quote, unquote

from msgspec.structs import replace

from keyid.engines.answer import key_named
from keyid.engines.live.placeholders import PLACEHOLDER
from keyid.engines.live.process.session import command_words
from keyid.engines.live.settings import Settings
from keyid.errors import KeyidError
from keyid.reading import parse_symbol

_HIDDEN = "[hidden]"
# A shorter value is usually a setting such as `json` or `0.7`, and may be part of any word. It is
# hidden only where it stands alone, and only if its name or its place says that it is a secret.
_LONG = 6
_SHORTEST_VARIABLE = 4

_SECRET_NAME = r"(?:auth\w*|token|secret|pass\w*|key|cookie)"
_VALUE = r"""["']?([^\s"'&@,;]+)"""
# A value may lie inside another: in `sh -c '…'`, in `-H 'Name: Bearer …'`, in a query or in JSON.
_INNER_VALUE = re.compile(rf"(?=(?:[=:] ?|(?<![\w-])-[\w-]+ +|\b(?:Bearer|Basic|Token) +){_VALUE})")
_WORD_WITH_DIGIT = re.compile(r"(?<![\w.+~-])[\w.+~-]*?\d[\w.+~-]*")
_NAMED_SECRET = re.compile(
    rf"""(?i)(?:{_SECRET_NAME}["']?[=:] ?(?:\w+ (?=\S+$))?|-{_SECRET_NAME} +){_VALUE}"""
)
_URL = re.compile(r"(?i)https?://(?:([^/?#\s]*)@)?([^/?#\s'\"]*)([^?#\s'\"]*)\??([^\s'\"]*)")
_OPTION = re.compile(r"--[a-z][a-z-]*")


def hider(settings: Settings) -> Callable[[str], str]:
    """A function that gives a text back without the engine's secrets."""
    long = {value for value in map(str.strip, _values(settings)) if len(value) >= _LONG}
    values = long | set(map(str.strip, _declared_secrets(settings)))
    forms = {form for value in values if not _is_music(value) for form in _forms(value)}
    if not forms:
        return lambda text: text
    patterns = (
        re.escape(form) if len(form) >= _LONG else rf"(?<!\w){re.escape(form)}(?!\w)"
        for form in sorted(forms, key=len, reverse=True)
    )
    pattern = re.compile("|".join(patterns))
    return lambda text: pattern.sub(_HIDDEN, text)


def without_credentials(settings: Settings) -> Settings:
    """The settings without what only proves who is asking: a URL's password and secret headers."""
    headers = {
        name: value
        for name, value in settings.headers.items()
        if not re.search(_SECRET_NAME, name, re.IGNORECASE)
    }
    return replace(
        settings, target=re.sub(r"(?<=://)[^/?#\s]*@", "", settings.target), headers=headers
    )


def _values(settings: Settings) -> Iterator[str]:
    """Every value that the engine was set up with, and the values inside each."""
    outer = [*settings.headers.values(), *settings.variables]
    outer += (value for _, value in _request_values(settings.request))
    if settings.has_url:
        outer.append(settings.address)
    elif settings.kind != "py":
        outer += _arguments(settings.address, settings.folder)
    for value in outer:
        yield value
        yield from _INNER_VALUE.findall(value)
        yield from _WORD_WITH_DIGIT.findall(value)
        for url in _URL.finditer(value):
            user, host, path, query = url.groups("")
            name, _, password = user.partition(":")
            basic = b64encode(unquote(f"{name}:{password}").encode(errors="replace")).decode()
            yield from (url[0], name, password, basic, host, path, query)


def _declared_secrets(settings: Settings) -> Iterator[str]:
    """The values whose name or place says that they are secrets, however short."""
    named = [*settings.headers.items(), *_request_values(settings.request)]
    for text in (settings.address, *(f"{name}={value}" for name, value in named)):
        yield from _NAMED_SECRET.findall(text)
    for url in _URL.finditer(settings.address):
        yield (url[1] or "").split(":", 1)[-1]
    yield from (value for value in settings.variables if len(value.strip()) >= _SHORTEST_VARIABLE)


def _arguments(command: str, folder: Path) -> Iterator[str]:
    """A command's arguments, but for the options' names and the files that a traceback names."""
    with suppress(KeyidError):
        for word in command_words(command)[1:]:
            is_file = any(os.path.exists(folder / name) for name in (word, f"{word}.py"))  # noqa: PTH110
            if not (is_file or _OPTION.fullmatch(word) or shutil.which(word)):
                yield word


def _request_values(data: object, name: str = "") -> Iterator[tuple[str, str]]:
    """The name and text of each value in `[request]`, parted where a placeholder stands."""
    if isinstance(data, dict):
        for field, value in data.items():
            yield from _request_values(value, field)
    elif isinstance(data, list):
        for value in data:
            yield from _request_values(value, name)
    else:
        yield from ((name, text) for text in PLACEHOLDER.split(str(data))[::2])


def _forms(value: str) -> set[str]:
    """The value as it may come back: plain, or with the escapes of a URL, of JSON or of Python."""
    escaped = json.dumps(value), json.dumps(value, ensure_ascii=False), repr(value)
    return {value, unquote(value), quote(value, errors="replace"), *(it[1:-1] for it in escaped)}


def _is_music(value: str) -> bool:
    """Whether it is a key, a chord or the end of one. Hiding those would change the answers."""
    is_key = any(map(key_named, (value, f"C {value}", f"C {value} major")))
    return is_key or bool(parse_symbol(value) or (len(value) < _LONG and parse_symbol(f"C{value}")))
