"""The built-in engines by name, the kinds of live engine, and a key stated to our own."""

import re
from collections.abc import Sequence
from functools import lru_cache
from typing import NamedTuple

from keyid.engines.engine import Engine
from keyid.engines.ga import COMMITS, PATCHES, GaEngine
from keyid.engines.ga.versions import FIXED_COMMIT
from keyid.errors import KeyidError
from keyid.reading import parse_key

OWN = "keyid"
DEFAULT_TIMEOUT = 30.0
_LONGEST_ECHO = 40


class Kind(NamedTuple):
    """A kind of live engine. `engine` is its class in `live/kinds`, loaded only when needed."""

    form: str
    summary: str
    engine: str | None


# By the word before the target's colon.
KINDS = {
    "cmd": Kind("cmd:COMMAND", "A program that answers lines of JSON", "cmd:CommandEngine"),
    "py": Kind("py:MODULE:ATTRIBUTE", "A Python function", "py:FunctionEngine"),
    "mcp": Kind("mcp:COMMAND or URL", "A tool of an MCP server", "mcp.engine:ToolEngine"),
    "http": Kind("URL", "A service that answers JSON over HTTP", "http:ServiceEngine"),
    "llm": Kind("llm:URL", "A language model with OpenAI's chat API", "llm.engine:ModelEngine"),
    # Saved runs belong to the bench, so `keyid.lineup` opens this one.
    "run": Kind("run:PATH", "A saved run, replayed", None),
}
LIVE_TARGET = re.compile(
    "|".join("https?://" if kind == "http" else f"{kind}:" for kind in KINDS), re.IGNORECASE
)
LIVE_FORMS = {f"NAME={kind.form}": kind.summary for kind in KINDS.values()}
LIVE_FORMS["FILE.toml"] = "Any of these, with its settings"

ENGINES = {
    "a826864": "GuitarAlchemist at the commit that the lesson pins",
    "6baf32e": "GuitarAlchemist's main when the lesson was written",
    "fixed": f"{FIXED_COMMIT} with every patch",
    OWN: "Our own engine",
}


@lru_cache(maxsize=64)
def load_engine(spec: str) -> Engine:
    """A built-in engine. `keyid.lineup` opens the live ones."""
    engine = _built_in(spec)
    engine.spec = spec
    return engine


def _built_in(spec: str) -> Engine:
    if spec == OWN:
        from keyid.engines.own import OwnEngine

        return OwnEngine()
    if spec == "fixed":
        return GaEngine(FIXED_COMMIT, PATCHES)
    commit, *patches = spec.split("+")
    if commit in ENGINES and commit not in COMMITS:
        raise KeyidError(f"patches apply to {' and '.join(COMMITS)}, not to {commit}")
    if commit not in COMMITS:
        raise KeyidError(
            f"unknown engine{_shown(commit)}; the engines are {', '.join(ENGINES)}, "
            "and live ones such as NAME=cmd:COMMAND or FILE.toml"
        )
    for patch in patches:
        if patch not in PATCHES:
            raise KeyidError(f"unknown patch{_shown(patch)}; the patches are {', '.join(PATCHES)}")
    return GaEngine(commit, patches, name=spec)


def is_live(spec: str) -> bool:
    return "=" in spec or spec.lower().endswith(".toml") or bool(LIVE_TARGET.match(spec))


def _shown(name: str) -> str:
    """A name to quote. Anything but a short word may be a mistyped command with a secret."""
    return f" {name!r}" if re.fullmatch(r"[\w.]{0,12}", name) else ""


def stating(name: str, engines: Sequence[Engine]) -> list[Engine]:
    """The engines, with our own told of the key. The others have no use for one."""
    if not isinstance(name, str) or not (key := parse_key(name)):
        shown = repr(name)[:_LONGEST_ECHO]
        raise KeyidError(f"{shown} is not a key; name one such as 'Bb major', 'F#m' or 'D'")
    if not any(engine.traits.is_own for engine in engines):
        raise KeyidError("only our own engine, keyid, takes a stated key")
    from keyid.engines.own import OwnEngine

    return [OwnEngine(key=key) if engine.traits.is_own else engine for engine in engines]
