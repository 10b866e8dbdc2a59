"""What the fake engines share: a question names the way to misbehave."""

import fcntl
import os
import signal
import subprocess
import sys
import time
from pathlib import Path

SECRET = "hunter2"


def misbehave(question):
    match question.split(" ", 1):
        case ["hang"]:
            time.sleep(600)
        case ["exit"]:
            print(
                f"{'boring ' * 50_000}\n\x1b[31mlast words: {SECRET}", file=sys.stderr, flush=True
            )
            os._exit(3)
        case ["kill"]:
            os.kill(os.getpid(), signal.SIGKILL)
        case ["noise"]:
            print(f"token {SECRET}", flush=True)
        case ["flood"]:
            while True:
                os.write(1, b"x" * 65536)
        case ["breed", folder]:
            breed(Path(folder))
        case ["breed-and-exit", folder]:
            breed(Path(folder))
            os._exit(3)
        case ["breed-and-hang", folder]:
            breed(Path(folder))
            time.sleep(600)


def breed(folder):
    """Start a grandchild that ignores SIGTERM. The file is locked until we and it are dead."""
    lock = os.open(folder / "lock", os.O_CREAT | os.O_WRONLY)
    fcntl.flock(lock, fcntl.LOCK_EX)
    handler = signal.signal(signal.SIGTERM, signal.SIG_IGN)
    subprocess.Popen(["sleep", "600"], pass_fds=[lock])
    signal.signal(signal.SIGTERM, handler)
    (folder / "bred").touch()
