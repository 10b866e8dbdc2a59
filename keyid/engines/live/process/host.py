"""A process of ours around a `py:` or `mcp:` engine, where a hang or an exit harms nobody.

Each line to the host gets one line back. The first holds the arguments that open the engine, and
is sent again until it has opened. Each later line is a request.
"""

import json
import os
import sys
from collections.abc import Callable, Iterator, Mapping
from contextlib import AbstractContextManager, ExitStack, contextmanager
from functools import partial
from pathlib import Path
from typing import TextIO

from keyid.engines.live.fault import (
    Declined,
    EngineFault,
    Raised,
    Refused,
    ServerTrouble,
    timed_out,
)
from keyid.engines.live.process.session import ProcessSession
from keyid.engines.live.retries import Retrier
from keyid.engines.live.session import Request
from keyid.errors import KeyidError

Identify = Callable[[Request], object]

_FAULTS = {it.__name__: it for it in (EngineFault, Declined, Raised, Refused, ServerTrouble)}


class HostSession(ProcessSession):
    """Our side of a host, which calls `open_engine(**arguments)` of a module.

    A host that keeps the time limit itself gets `grace` seconds more, to say that it ran out.
    """

    def __init__(
        self,
        module: str,
        arguments: Mapping[str, object],
        folder: Path,
        timeout: float,
        retrier: Retrier,
        grace: float = 0,
    ) -> None:
        search_path = [str(Path(it).absolute()) for it in sys.path]
        code = (
            f"import sys; sys.path[:] = {search_path!a}; "
            f"from {__name__} import serve; from {module} import open_engine; serve(open_engine)"
        )
        # The arguments go through the pipe, since any user can read a command line.
        super().__init__([sys.executable, "-c", code], folder, timeout)
        self._arguments = arguments
        self._retrier = retrier
        self._grace = grace
        self._is_open = False

    def prepare(self) -> None:
        if not self._is_open:
            opening = partial(self._exchange, self._arguments, self._startup, self._never_started())
            self._retrier.call(opening)
            self._is_open = True

    def ask(self, request: Request) -> object:
        asking = partial(self._exchange, request, self._grace, timed_out(self._timeout))
        return self._retrier.call(asking)

    def stop(self) -> None:
        self._retrier.stop()
        super().stop()

    def _exchange(
        self, message: Mapping[str, object], extra_time: float, if_silent: EngineFault
    ) -> object:
        self._send(message)
        match self._receive(self._timeout + extra_time, if_silent):
            case {"value": value}:
                return value
            case {"mistake": str(mistake)}:
                raise KeyidError(mistake)
            case {"fault": str(kind), "fields": dict(fields)} if kind in _FAULTS:
                raise _FAULTS[kind](**fields)
        raise EngineFault("printed something other than an answer")


def serve(open_engine: Callable[..., AbstractContextManager[Identify]]) -> None:
    """The host's side. It stays after a fault, so that its leaving adds nothing to stderr."""
    identify: Identify | None = None
    with _private_pipes() as (requests, replies), ExitStack() as stack:
        for line in requests:
            try:
                if identify:
                    reply = _as_json(identify(json.loads(line)))
                else:
                    identify = stack.enter_context(open_engine(**json.loads(line)))
                    reply = _as_json(None)
            except KeyidError as error:
                reply = json.dumps({"mistake": str(error)})
            except EngineFault as fault:
                reply = json.dumps({"fault": type(fault).__name__, "fields": vars(fault)})
            print(reply, file=replies, flush=True)


def _as_json(value: object) -> str:
    try:
        return json.dumps({"value": value})
    except (TypeError, ValueError, RecursionError) as error:
        raise EngineFault("answered with something that JSON cannot hold", str(error)) from None


@contextmanager
def _private_pipes() -> Iterator[tuple[TextIO, TextIO]]:
    """Our input and output, out of the engine's reach: it reads nothing and prints to stderr."""
    with os.fdopen(os.dup(0)) as requests, os.fdopen(os.dup(1), "w") as replies:
        nothing = os.open(os.devnull, os.O_RDONLY)
        os.dup2(nothing, 0)
        os.close(nothing)
        os.dup2(2, 1)
        sys.stdout = sys.stderr
        yield requests, replies
