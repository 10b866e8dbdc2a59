"""What a live engine is: the fields of an engine file."""

import os
from contextlib import suppress
from pathlib import Path
from typing import Annotated, Any, Literal
from urllib.parse import SplitResult, urlsplit

from msgspec import Meta, Struct

from keyid.engines.engine import Skip
from keyid.errors import KeyidError

DEFAULT_TOOL = "ga_key_identify"

_Word = Annotated[str, Meta(min_length=1)]


class Fields(Struct, frozen=True, forbid_unknown_fields=True):
    """The fields, as an engine file gives them."""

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
    """The fields, with the folder that their paths start from and the variables' values."""

    folder: Path = Path()
    variables: tuple[str, ...] = ()

    @property
    def kind(self) -> str:
        """The target's name in `KINDS`."""
        prefix = self.target.partition(":")[0].lower()
        return "http" if prefix == "https" else prefix

    @property
    def address(self) -> str:
        """The command, function, path or URL."""
        return (self.target if self.kind == "http" else self.target.partition(":")[2]).strip()

    @property
    def has_url(self) -> bool:
        return self.address.lower().startswith(("http://", "https://"))

    def url(self) -> SplitResult:
        """The address as a URL. A malformed one raises KeyidError."""
        with suppress(ValueError):
            url = urlsplit(self.address)
            if url.hostname and url.port != 0 and len(self.address.split()) == 1:
                return url
        raise KeyidError("the URL needs a host, no spaces, and a port below 65536 if it has one")


def resolved(path: str, folder: Path = Path()) -> Path:
    """A path as written in a file of that folder."""
    return folder / os.path.expanduser(path)  # noqa: PTH111 (Path's raises for an unknown user)
