"""A process that we exchange lines with. Whatever it does, no call blocks or hoards memory."""

import os
import select
import threading
import time
from collections.abc import Callable
from contextlib import suppress
from io import BufferedReader
from pathlib import Path
from queue import Empty, Queue
from typing import cast

from keyid.engines.live.fault import MAX_BYTES, EngineFault, closed, exited, flooded
from keyid.engines.live.process.group import Group

GRACE = 1.0  # seconds to leave in, once asked to
_BACKLOG = 2  # unread lines; with one question at a time, the second is already one too many
_TAIL = 32_000  # bytes of standard error
_CAN_POLL = hasattr(select, "poll")  # Windows cannot look into a pipe.


class Child:
    """A running command. Each pipe has a thread, the one way to a time limit on every system."""

    def __init__(self, command: list[str], folder: Path) -> None:
        its_end, our_end = os.pipe()
        # Both ends stay open here, so that `wait_until_started` can look into the pipe.
        self._unread = os.fdopen(its_end, "rb", buffering=0)
        self._stdin = os.fdopen(our_end, "wb")
        try:
            self._group = Group(command, folder, stdin=its_end)
        except BaseException:
            self._unread.close()
            self._stdin.close()
            raise
        self._process = self._group.process
        # Not SimpleQueue: on CPython 3.11 and 3.12, a very short wait on one can last for ever.
        self._outbox: Queue[bytes | None] = Queue()
        self._inbox: Queue[bytes | EngineFault] = Queue()
        self._written = threading.Event()
        self._exited = threading.Event()
        self._spared_until = 0.0
        self._tail = b""
        self._stderr_reader = _in_background(self._read_stderr)
        for job in (self._write_stdin, self._read_stdout, self._reap):
            _in_background(job)

    def send(self, line: bytes) -> None:
        self._outbox.put(line + b"\n")

    def receive(self, timeout: float) -> bytes | None:
        """The next line that is not blank, or None if none came in time."""
        try:
            line = self._inbox.get(timeout=min(timeout, threading.TIMEOUT_MAX))
        except Empty:
            return None
        if isinstance(line, EngineFault):
            self._inbox.put(line)  # The output has ended, for later calls too.
            raise line
        return line

    def wait_until_started(self, timeout: float) -> bool:
        """Waits until it reads what was sent, prints or ends. False if it is seen to do none."""
        deadline = time.monotonic() + timeout
        while self._inbox.empty() and not self._took_its_input():
            if time.monotonic() > deadline:
                return not _CAN_POLL
            time.sleep(0.005)
        return True

    def hang_up(self) -> None:
        """Ends its input, and gives it a moment from now to finish before `stop` ends it."""
        self._outbox.put(None)
        self._spared_until = time.monotonic() + GRACE

    def stop(self) -> None:
        """Ends the process and its descendants."""
        self._inbox.put(closed())
        try:
            if not self._exited.wait(max(0, self._spared_until - time.monotonic())):
                self._group.terminate()
                self._exited.wait(GRACE)
        finally:
            self._group.kill()
            self._outbox.put(None)
            self._unread.close()  # Frees a write that is stuck.
        self._exited.wait(GRACE)

    def stderr_tail(self) -> str:
        """The end of its standard error, once it has been stopped."""
        self._stderr_reader.join(GRACE)
        # A line whose start is lost could begin in the middle of a secret.
        tail = self._tail.partition(b"\n")[2] if len(self._tail) == _TAIL else self._tail
        return tail.decode(errors="replace")

    def _took_its_input(self) -> bool:
        if not _CAN_POLL:
            return False
        pipe = select.poll()
        with suppress(ValueError):  # stopped meanwhile
            pipe.register(self._unread, select.POLLIN)
        return self._written.is_set() and not pipe.poll(0)

    def _write_stdin(self) -> None:
        with suppress(OSError), self._stdin:
            for line in iter(self._outbox.get, None):
                self._stdin.write(line)
                self._stdin.flush()
                self._written.set()

    def _read_stdout(self) -> None:
        with cast(BufferedReader, self._process.stdout) as stdout:
            while line := stdout.readline(MAX_BYTES + 1):
                if len(line) > MAX_BYTES or self._inbox.qsize() >= _BACKLOG:
                    self._inbox.put(flooded())
                    return
                if line.strip():
                    self._inbox.put(line)
        self._exited.wait()
        self._inbox.put(exited(self._process.returncode))

    def _read_stderr(self) -> None:
        with cast(BufferedReader, self._process.stderr) as stderr:
            while chunk := stderr.read1():
                self._tail = (self._tail + chunk)[-_TAIL:]

    def _reap(self) -> None:
        self._process.wait()
        self._group.kill()  # A descendant could keep the pipes open, and hide the exit.
        self._exited.set()


def _in_background(job: Callable[[], None]) -> threading.Thread:
    thread = threading.Thread(target=job, name=f"live{job.__name__}", daemon=True)
    thread.start()
    return thread
