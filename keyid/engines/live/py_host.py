"""`py:MODULE:ATTRIBUTE`, inside its host: a function, or an object with `identify`."""

import importlib
import sys
import traceback
from collections.abc import Callable, Iterator
from contextlib import contextmanager
from functools import partial, reduce
from importlib.machinery import PathFinder
from importlib.util import module_from_spec
from typing import Any

from keyid.engines.answer import Answer
from keyid.engines.live.fault import EngineFault, Raised
from keyid.engines.live.host import Identify, Say
from keyid.engines.live.session import Request
from keyid.errors import KeyidError

_OUR_PLAIN_NAMES = "questions", "report", "tui"


@contextmanager
def open_engine(say: Say, module: str, attribute: str, folders: list[str]) -> Iterator[Identify]:
    sys.path[:0] = folders
    # Compiled code is dated to the second, so it could hide an edit from a restart.
    sys.dont_write_bytecode = True
    _prefer_its_own(_OUR_PLAIN_NAMES, folders)
    engine = _load(module, attribute)
    identify = getattr(engine, "identify", engine)
    if not callable(identify):
        raise KeyidError(
            f"{module}:{attribute} is neither a function nor an object with identify()"
        )
    yield partial(_ask, identify)


def _prefer_its_own(names: tuple[str, ...], folders: list[str]) -> None:
    """A folder without `__init__.py` would lose to our package of that name, wherever that is."""
    for name in names:
        spec = PathFinder.find_spec(name, folders)
        if spec and spec.origin is None:
            sys.modules[name] = module_from_spec(spec)


def _load(module: str, attribute: str) -> Any:
    try:
        found: Any = reduce(getattr, attribute.split("."), importlib.import_module(module))
        return found() if isinstance(found, type) else found
    except Exception as error:
        cause = f"{type(error).__name__}: {error}"
        raise KeyidError(f"cannot load {module}:{attribute}: {cause}") from None


def _ask(identify: Callable[[object], object], request: Request) -> object:
    try:
        reply = identify(request.get("chords", request["question"]))
    except Exception as error:
        if "symbol" in request:  # This is how a library refuses a symbol.
            return {"error": "".join(traceback.format_exception_only(error)).splitlines()[0]}
        its_frames = error.__traceback__ and error.__traceback__.tb_next
        places = traceback.extract_tb(its_frames)[-1:]
        where = "".join(f"{place.filename}, line {place.lineno}: " for place in places)
        raise Raised(f"raised {type(error).__name__}", f"{where}{error}") from None
    if not isinstance(reply, Answer):
        return reply
    if reply.failed:
        raise EngineFault("reported a failure", reply.error or "")
    return reply.to_dict()
