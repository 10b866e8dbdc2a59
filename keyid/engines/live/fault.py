"""The ways in which a live engine fails."""

MAX_BYTES = 16 << 20  # of one reply


class Fault(Exception):
    """`reason` goes into reports: it is the same on every run, and quotes nothing that the engine
    or its command holds, since that may be a secret. `detail` may, and is for the screen only."""

    def __init__(self, reason: str, detail: str = "") -> None:
        super().__init__(reason)
        self.reason = reason
        self.detail = detail


class NeverStarted(Fault):
    """The whole allowance for starting went by, so waiting for it again would be no use."""


def closed() -> Fault:
    return Fault("was closed")


def flooded() -> Fault:
    return Fault("flooded its output")


def noise(line: bytes, expected: str) -> Fault:
    return Fault(f"printed something other than {expected}", line[:200].decode(errors="replace"))


def ended(status: int | None) -> Fault:
    """The engine's output ended; `status` is None if its process still runs."""
    if status is None:
        return Fault("closed its output")
    if status < 0:
        return Fault(f"was killed by signal {-status}")
    return Fault(f"exited with status {status}")
