"""As many sessions as may have a question in flight, and when to give them all up."""

import itertools
import threading
from collections.abc import Callable, Iterator
from contextlib import ExitStack, contextmanager
from queue import LifoQueue

from keyid.engines.live.fault import EngineFault, NeverStarted, Raised, closed
from keyid.engines.live.session import Session

_MOST_FAILURES = 3  # in a row
_MOST_EXCEPTIONS = 25  # in a row, from an engine that has worked before; they cost no time


class Slot:
    """Holds one session, which is started when needed and replaced after a fault."""

    def __init__(self, start: Callable[[], Session]) -> None:
        self._start = start
        self._lock = threading.Lock()  # never held while waiting, so `close` always gets it
        self._is_closed = False
        self.session: Session | None = None
        self.is_busy = False

    def open_session(self) -> Session:
        """The session, which is started if there is none."""
        with self._lock:
            if self._is_closed:
                raise closed()
            self.session = self.session or self._start()
            return self.session

    def stop_session(self) -> str:
        """Stops the session, if there is one, and returns the end of its standard error."""
        if not (session := self.session):
            return ""
        try:
            session.stop()
        finally:
            self.session = None
        return session.stderr_tail()

    def close(self) -> Session | None:
        """Lets no other session start, and returns the present one for the caller to stop."""
        with self._lock:
            self._is_closed = True
            return self.session


class Pool:
    """The slots of one engine. `given_up` is the reason, once it has been given up."""

    def __init__(self, start: Callable[[], Session], size: int) -> None:
        self.slots = [Slot(start) for _ in range(size)]
        self.is_closed = False
        self.given_up: str | None = None
        self._free: LifoQueue[Slot] = LifoQueue()
        for slot in reversed(self.slots):
            self._free.put(slot)
        self._turns = itertools.count()
        self._failed_turns: set[int] = set()

    @contextmanager
    def turn(self) -> Iterator[tuple[Slot, int]]:
        """A free slot, and the question's place in the order of asking."""
        slot = self._free.get()
        slot.is_busy = True
        try:
            yield slot, next(self._turns)
        finally:
            slot.is_busy = False
            self._free.put(slot)

    def count_failure(self, turn: int, fault: EngineFault) -> None:
        """Counts in the order of asking, so quick failures do not bunch ahead of slow answers."""
        self._failed_turns.add(turn)
        has_worked = not self._failed_turns.issuperset(range(_MOST_FAILURES))
        most = _MOST_EXCEPTIONS if isinstance(fault, Raised) and has_worked else _MOST_FAILURES
        rows = (range(first, first + most) for first in range(turn - most + 1, turn + 1))
        if isinstance(fault, NeverStarted):
            self.given_up = f"was given up: it {fault.reason}"
        elif any(map(self._failed_turns.issuperset, rows)):
            self.given_up = f"was given up after {most} failures in a row; last it {fault.reason}"

    def close(self) -> None:
        """Stops every session. The idle ones first get a moment to finish, all at once."""
        self.is_closed = True
        with ExitStack() as stops:
            for slot in self.slots:
                if session := slot.close():
                    stops.callback(session.stop)
                    if not slot.is_busy:
                        session.hang_up()
