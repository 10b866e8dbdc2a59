"""A process and its descendants, which end together and never later than we do."""

import os
import signal
import subprocess
import sys
import threading
from contextlib import suppress
from pathlib import Path
from subprocess import DEVNULL, PIPE

if sys.platform == "win32":

    class Group:
        """A process tree."""

        def __init__(self, command: list[str], folder: Path, stdin: int) -> None:
            flags = subprocess.CREATE_NEW_PROCESS_GROUP
            self.process = subprocess.Popen(
                command, cwd=folder, stdin=stdin, stdout=PIPE, stderr=PIPE, creationflags=flags
            )

        def terminate(self) -> None:
            self.kill()

        def kill(self) -> None:
            if self.process.poll() is None:
                command = ["taskkill", "/F", "/T", "/PID", str(self.process.pid)]
                subprocess.run(command, stdout=DEVNULL, stderr=DEVNULL, check=False)

else:
    # Waits for the end of a pipe that only we hold open, then kills its own process group.
    _GUARD = ["/bin/sh", "-c", "trap '' HUP INT TERM; read _; kill -s KILL 0"]

    class Group:
        """A process group, led by a guard that ends it if we die, even by SIGKILL."""

        def __init__(self, command: list[str], folder: Path, stdin: int) -> None:
            self._lock = threading.Lock()
            self._guard = subprocess.Popen(
                _GUARD, stdin=PIPE, stdout=DEVNULL, stderr=DEVNULL, process_group=0
            )
            try:
                self.process = subprocess.Popen(
                    command,
                    cwd=folder,
                    stdin=stdin,
                    stdout=PIPE,
                    stderr=PIPE,
                    process_group=self._guard.pid,
                )
            except BaseException:
                self._guard.communicate()
                raise

        def terminate(self) -> None:
            with self._lock:
                self._send(signal.SIGTERM)

        def kill(self) -> None:
            with self._lock:
                self._send(signal.SIGKILL)
                self.process.kill()  # It may have left the group.
                if self._guard.returncode is None:
                    self._guard.communicate()

        def _send(self, number: int) -> None:
            # Until the guard is reaped, no stranger can be given the group's id.
            if self._guard.returncode is None:
                with suppress(ProcessLookupError, PermissionError):
                    os.killpg(self._guard.pid, number)
