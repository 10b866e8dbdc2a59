"""What a live engine is: the fields of an engine file, and which of them go together."""

import os
import re
from pathlib import Path
from typing import Annotated, Any, Literal

from msgspec import Meta, Struct

from keyid.engines.engine import SKIPS, Skip, Traits
from keyid.engines.registry import LIVE_TARGET

DEFAULT_TOOL = "ga_key_identify"
NAME_RULE = "a live engine's name is 1 to 40 letters, digits, spaces or . + @ _ -"
TARGET_RULE = "a target begins with cmd:, py:, mcp:, run:, llm:, http:// or https://"

_Word = Annotated[str, Meta(min_length=1)]
_EVERY_KIND = {"target", "name", "version"}
_ASKED = {"takes", "gives", "jobs", "timeout", "skip", "reproduce"}
_FIELDS_OF_KIND = {
    "run": set(),
    "cmd": _ASKED,
    "py": _ASKED,
    "mcp": _ASKED | {"tool", "argument", "headers"},
    "http": _ASKED | {"headers", "request", "reply", "engine"},
    "llm": _ASKED | {"headers", "request", "model", "surface", "engine", "prompt"},
}
_REPLY_FIELDS = "top", "text", "chords", "partial", "ranking", "error", "route", "tokens"
_PARSER_FIELDS = "root", "bass", "notes", "text", "error"


class Fields(Struct, frozen=True, forbid_unknown_fields=True):
    """As an engine file gives them."""

    target: str
    name: str = ""
    version: Annotated[str, Meta(max_length=100)] | None = None
    takes: Literal["question", "chords", "symbol"] = "question"
    gives: Literal["both", "key", "chords"] | None = None
    skip: tuple[Skip, ...] = ()
    reproduce: _Word | None = None
    jobs: Annotated[int, Meta(ge=1, le=64)] = 1
    timeout: Annotated[float, Meta(ge=0.001, le=86_400)] | None = None
    tool: _Word = DEFAULT_TOOL
    argument: _Word = "query"
    model: _Word | None = None
    surface: Literal["bare", "skill", "tool"] | None = None
    engine: _Word | None = None
    prompt: _Word | None = None
    headers: dict[str, str] = {}
    request: dict[str, Any] = {}
    reply: dict[str, _Word] = {}


class Settings(Fields, frozen=True):
    """Relative paths start from `folder`. `variables` are the values that the environment gave."""

    folder: Path = Path()
    variables: tuple[str, ...] = ()

    @property
    def kind(self) -> str:
        return self.target.partition(":")[0].lower().replace("https", "http")

    @property
    def address(self) -> str:
        """The command, function, path or URL."""
        return (self.target if self.kind == "http" else self.target.partition(":")[2]).strip()

    @property
    def path(self) -> str:
        return str(resolved(self.address, self.folder)) if self.address else ""

    @property
    def has_url(self) -> bool:
        return self.address.lower().startswith(("http://", "https://"))

    def traits(self, behind: str | None = None) -> Traits:
        is_model = self.kind == "llm" or "text" in self.reply
        gives = self.gives or ("key" if is_model and "chords" not in self.reply else "both")
        return Traits(
            is_live=True,
            version=self.version,
            takes=self.takes,
            gives="chords" if self.takes == "symbol" else gives,
            skip=tuple(name for name in SKIPS if name in self.skip),
            reproduce=self.reproduce,
            jobs=self.jobs,
            is_model=is_model,
            behind=behind,
            offers_tool=self.surface == "tool",
        )


def resolved(path: str, folder: Path = Path()) -> Path:
    """A path as written in a file of that folder."""
    return folder / os.path.expanduser(path)  # noqa: PTH111 (Path's raises for an unknown user)


def is_name(text: str) -> bool:
    """A word that starts with a dash is a command's option, and its value may be a secret."""
    return bool(re.fullmatch(r"\w[\w.+@ -]{0,39}", text)) and not re.search(r" -\S", text)


def mistake_in(settings: Settings, given: set[str]) -> tuple[str, str] | None:
    """The first of the `given` fields that is wrong, and why. No value is quoted."""
    if not LIVE_TARGET.match(settings.target):
        return "target", TARGET_RULE
    if not is_name(settings.name):
        return "name", NAME_RULE
    for field in sorted(given - _EVERY_KIND - _FIELDS_OF_KIND[settings.kind]):
        kinds = ", ".join(f"{kind}:" for kind, its in _FIELDS_OF_KIND.items() if field in its)
        return field, f"`{field}` is only for these targets: {kinds}"
    if settings.kind == "llm" and not settings.has_url:
        return "target", "expected llm:URL, with http:// or https:// before the server's name"
    for field in ("gives", "surface", "engine") if settings.takes == "symbol" else ():
        if field in given:
            return field, f'`{field}` does not go with takes = "symbol"'
    if settings.gives == "chords" and (settings.takes == "chords" or settings.kind == "llm"):
        return "gives", 'gives = "chords" is for a parser, which takes the question and lists them'
    if settings.headers and not settings.has_url:
        return "headers", "`headers` needs a URL as the target"
    for name, value in settings.headers.items():
        if not (re.fullmatch(r"[\w-]+", name, re.ASCII) and value.isascii()):
            return "headers", "a header is plain ASCII, and its name is one word"
        if not value.strip().isprintable():
            return name, "a header's value is one line"
    known = _PARSER_FIELDS if settings.takes == "symbol" else _REPLY_FIELDS
    for field in settings.reply:
        if field not in known:
            return field, f"[reply] has no field `{field}`; it has {', '.join(known)}"
    for field in ("messages", "stream") if settings.kind == "llm" else ():
        if settings.request.get(field):
            return field, f"[request] cannot set `{field}`"
    return None
