"""A session with a server that takes and gives JSON over HTTP."""

import json
import threading
from collections.abc import Callable
from concurrent.futures import CancelledError
from contextlib import ExitStack, suppress
from functools import partial

import anyio
import httpx
from anyio.from_thread import BlockingPortal, start_blocking_portal

from keyid import __version__
from keyid.engines.live.fault import (
    MAX_BYTES,
    EngineFault,
    ServerTrouble,
    closed,
    flooded,
    timed_out,
)
from keyid.engines.live.retries import Retrier, http_fault
from keyid.engines.live.session import Request, Session
from keyid.errors import KeyidError

_HEADERS = {"Content-Type": "application/json", "User-Agent": f"keyid/{__version__}"}


class WebSession(Session):
    """Requests run on an event loop of their own, where they can be cancelled at any moment.

    `converse` gets a reply to a request, by calling a function that posts JSON to the URL.
    """

    def __init__(
        self,
        url: str,
        headers: dict[str, str],
        converse: Callable[[Request, Callable[[object], object]], object],
        timeout: float,
        retrier: Retrier,
    ) -> None:
        try:
            self._url = httpx.URL(url)
            self._client = httpx.AsyncClient(headers=_HEADERS, timeout=None)
        except (httpx.InvalidURL, ValueError, ImportError, OSError) as error:
            raise KeyidError(f"cannot use the URL, proxy or certificates: {error}") from None
        self._client.headers.update(headers)
        self._converse = converse
        self._timeout = timeout
        self._retrier = retrier
        self._resources = ExitStack()
        self._portal: BlockingPortal = self._resources.enter_context(start_blocking_portal())
        self._stopping = threading.Lock()

    def ask(self, request: Request) -> object:
        return self._converse(request, lambda body: self._retrier.call(partial(self._post, body)))

    def stop(self) -> None:
        self._retrier.stop()
        with self._stopping, self._resources, suppress(RuntimeError):  # It was stopped before.
            self._portal.call(self._shut_down)

    async def _shut_down(self) -> None:
        with anyio.CancelScope(shield=True):
            await self._portal.stop(cancel_remaining=True)
            await self._client.aclose()

    def _post(self, body: object) -> object:
        try:
            with self._stopping:  # A task that is handed to a loop as it ends may never run.
                task = self._portal.start_task_soon(self._exchange, json.dumps(body, default=str))
            response, content = task.result()
        except (CancelledError, RuntimeError):
            raise closed() from None
        except httpx.ConnectError as error:
            raise ServerTrouble("could not be reached", str(error)) from None
        except (httpx.HTTPError, OSError) as error:
            raise ServerTrouble("closed the connection", str(error)) from None
        text = content.decode(errors="replace")
        if not response.is_success:
            raise http_fault(response.status_code, response.headers, text)
        try:
            return json.loads(content)
        except (ValueError, RecursionError):
            raise EngineFault("answered with something other than JSON", text) from None

    async def _exchange(self, body: str) -> tuple[httpx.Response, bytes]:
        content = bytearray()
        with anyio.move_on_after(self._timeout):
            async with self._client.stream("POST", self._url, content=body) as response:
                async for chunk in response.aiter_bytes():
                    content += chunk
                    if len(content) > MAX_BYTES:
                        raise flooded()
            return response, bytes(content)
        raise timed_out(self._timeout)
