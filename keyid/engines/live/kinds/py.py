"""`py:MODULE:ATTRIBUTE`: a function, or an object with `identify`, called inside a host."""

import importlib
import sys
import traceback
from collections.abc import Callable, Iterator
from contextlib import contextmanager
from functools import partial, reduce
from importlib.machinery import PathFinder
from importlib.util import module_from_spec
from pathlib import Path
from typing import Any

from keyid.engines.answer import Answer
from keyid.engines.live.engine import LiveEngine
from keyid.engines.live.fault import EngineFault, Raised
from keyid.engines.live.process.host import HostSession, Identify
from keyid.engines.live.session import Request, Session
from keyid.errors import KeyidError

_OUR_PACKAGES = "questions", "report", "tui"


class FunctionEngine(LiveEngine):
    def _open_session(self) -> Session:
        module, _, attribute = self._settings.address.rpartition(":")
        if module.endswith(".py") and (self._settings.folder / module).is_file():
            raise KeyidError(f"{module} is a file; name its module, as `import` would")
        names = f"{module.replace('-', '_')}.{attribute}".split(".")
        if not all(name and f"_{name}".isidentifier() for name in names):
            raise KeyidError("expected py:MODULE:ATTRIBUTE, such as py:my_engine:identify")
        folders = self._folders()
        arguments = {"module": module, "attribute": attribute, "folders": list(map(str, folders))}
        return HostSession(__name__, arguments, folders[0], self._timeout, self._retrier())

    def _folders(self) -> list[Path]:
        """Where the module is looked for."""
        return list(dict.fromkeys([self._settings.folder.absolute(), Path.cwd()]))

    def _files(self) -> list[Path]:
        stem = self._settings.address.rpartition(":")[0].replace(".", "/")
        names = f"{stem}.py", f"{stem}/__init__.py"
        return [folder / name for folder in self._folders() for name in names]


@contextmanager
def open_engine(module: str, attribute: str, folders: list[str]) -> Iterator[Identify]:
    """Loads the function. This and all below it run inside the host."""
    sys.path[:0] = folders
    # Compiled code is dated to the second, so it could hide an edit from a restart.
    sys.dont_write_bytecode = True
    # The engine's own folder without `__init__.py` would lose to our package of that name.
    for name in _OUR_PACKAGES:
        spec = PathFinder.find_spec(name, folders)
        if spec and spec.origin is None:
            sys.modules[name] = module_from_spec(spec)
    engine = _load(module, attribute)
    identify = getattr(engine, "identify", engine)
    if not callable(identify):
        raise KeyidError(
            f"{module}:{attribute} is neither a function nor an object with identify()"
        )
    yield partial(_ask, identify)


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
        kind = type(error).__name__
        if "symbol" in request:  # This is how a library refuses a symbol.
            return {"error": f"{kind}: {error}".splitlines()[0].rstrip(": ")}
        _, *its_frames = traceback.extract_tb(error.__traceback__)
        place = f"{its_frames[-1].filename}, line {its_frames[-1].lineno}: " if its_frames else ""
        raise Raised(f"raised {kind}", f"{place}{error}") from None
    if not isinstance(reply, Answer):
        return reply
    if reply.failed:
        raise EngineFault("reported a failure", reply.error or "")
    return reply.to_dict()
