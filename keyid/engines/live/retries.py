"""What a server's failure means, and how long one that may pass is waited out."""

import json
import re
import threading
import time
from collections.abc import Callable, Mapping
from contextlib import suppress
from email.utils import mktime_tz, parsedate_tz
from typing import TypeVar

from keyid.engines.live.fault import Declined, EngineFault, Refused, ServerTrouble, closed

_T = TypeVar("_T")

_BAD_REQUEST = 400, 413, 422
_UNAUTHORISED = 401, 403
_BUSY = 429, 502, 503, 504, 529
# In seconds, for a server that does not say how long. The three questions that it takes to give
# a busy one up outlast a limit by the minute. Any other failure may be the question's own doing.
BUSY_WAITS = 1.0, 2.0, 4.0, 8.0, 8.0
OTHER_WAITS = 0.25, 0.5, 1.0
_MOST_WAITS = 8
_LONGEST_WAIT = 120.0  # seconds in all, for one request
_GEMINI_DELAY = re.compile(r'"retryDelay"\s*:\s*"(\d+(?:\.\d+)?)s"')


def http_fault(status: int, headers: Mapping[str, str], body: str = "") -> EngineFault:
    """The fault that a response means. Those that may pass are the ones that OpenAI retries."""
    reason = f"answered with HTTP status {status}"
    message = _error_in(body)
    if status in _BAD_REQUEST:
        return Refused(reason, message) if message else Declined(reason, body)
    if status in (408, 409, 429) or status >= 500:
        return ServerTrouble(reason, message or body, status in _BUSY, delay_asked(headers, body))
    # A server that refuses a key often quotes a part of it.
    return EngineFault(reason, "" if status in _UNAUTHORISED else message or body)


def _error_in(body: str) -> str | None:
    """The message of an error. OpenAI's errors are objects, and Ollama's own are text."""
    with suppress(ValueError, RecursionError):
        match json.loads(body):
            case {"error": {"message": str(message)}} | {"error": str(message)}:
                return message
    return None


def delay_asked(headers: Mapping[str, str], body: str) -> float | None:
    """The seconds that a server asks us to wait, if it says."""
    with suppress(KeyError, ValueError):
        return max(0.0, float(headers["retry-after-ms"]) / 1000)
    with suppress(KeyError, ValueError, OverflowError):
        date = parsedate_tz(headers["retry-after"])
        return max(0.0, mktime_tz(date) - time.time() if date else float(headers["retry-after"]))
    delay = _GEMINI_DELAY.search(body)
    # Gemini rounds down, so its `0s` does not mean at once.
    return float(delay[1]) if delay and float(delay[1]) else None


class Retrier:
    """Sends a request again while the server's trouble may pass. `on_wait` hears of each wait."""

    def __init__(self, on_wait: Callable[[ServerTrouble, float], None]) -> None:
        self._on_wait = on_wait
        self._stopped = threading.Event()

    def call(self, attempt: Callable[[], _T]) -> _T:
        waits: list[float] = []
        while True:
            try:
                return attempt()
            except ServerTrouble as trouble:
                seconds = _next_wait(trouble, waits)
                if seconds is None:
                    raise
                waits.append(seconds)
                self._on_wait(trouble, seconds)
            self.wait(seconds)

    def wait(self, seconds: float) -> None:
        if self._stopped.wait(seconds):
            raise closed()

    def stop(self) -> None:
        """Cuts a wait short, from any thread."""
        self._stopped.set()


def _next_wait(trouble: ServerTrouble, waits: list[float]) -> float | None:
    """The seconds before the next attempt, or None if there have been enough."""
    if trouble.delay is None:
        ours = BUSY_WAITS if trouble.is_busy else OTHER_WAITS
        return ours[len(waits)] if len(waits) < len(ours) else None
    is_bearable = len(waits) < _MOST_WAITS and sum(waits) + trouble.delay <= _LONGEST_WAIT
    return trouble.delay if is_bearable else None
