"""`py:MODULE:ATTRIBUTE`, inside its host: a function, or an object with `identify`."""

import importlib
import sys
import traceback
from collections.abc import Iterator
from contextlib import contextmanager
from functools import partial, reduce
from pathlib import Path
from typing import Any

from keyid.engines.answer import Answer
from keyid.engines.live.fault import Fault
from keyid.engines.live.host import Identify
from keyid.errors import KeyidError


@contextmanager
def open_engine(module: str, attribute: str) -> Iterator[Identify]:
    sys.path.insert(0, str(Path.cwd()))
    engine = _load(module, attribute)
    identify = getattr(engine, "identify", engine)
    if not callable(identify):
        raise KeyidError(
            f"{module}:{attribute} is neither a function nor an object with identify()"
        )
    yield partial(_ask, identify)


def _load(module: str, attribute: str) -> Any:
    if module.endswith(".py") and Path(module).is_file():
        raise KeyidError(f"{module} is a file; name its module, as `import` would")
    try:
        found: Any = reduce(getattr, attribute.split("."), importlib.import_module(module))
        return found() if isinstance(found, type) else found
    except Exception as error:
        cause = f"{type(error).__name__}: {error}"
        raise KeyidError(f"cannot load {module}:{attribute}: {cause}") from None


def _ask(identify: Identify, question: str) -> object:
    try:
        reply = identify(question)
    except Exception as error:
        its_frames = error.__traceback__ and error.__traceback__.tb_next
        places = traceback.extract_tb(its_frames)[-1:]
        where = "".join(f"{place.filename}, line {place.lineno}: " for place in places)
        raise Fault(f"raised {type(error).__name__}", f"{where}{error}") from None
    if not isinstance(reply, Answer):
        return reply
    if reply.failed:
        raise Fault("reported a failure", reply.error or "")
    return reply.to_dict()
