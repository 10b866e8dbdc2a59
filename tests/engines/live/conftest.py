import socket
from contextlib import ExitStack

import pytest

from keyid.engines.live.kinds import cmd
from keyid.engines.live.process import child, session
from keyid.engines.live.retries import Retrier
from keyid.lineup import open_engines
from tests.engines.live.fakes.web import serving
from tests.engines.live.support import write_engine_file


@pytest.fixture
def screen():
    """What the engines' troubles would put on the screen."""
    return []


@pytest.fixture(autouse=True)
def no_timing(monkeypatch):
    """Limits are long unless a test is about them, since machines can be busy."""
    monkeypatch.setenv("no_proxy", "127.0.0.1")
    monkeypatch.setattr(session, "STARTUP", 60)
    monkeypatch.setattr(child, "GRACE", 60)
    monkeypatch.setattr(cmd, "LINGER", 0)


@pytest.fixture
def waits(monkeypatch):
    """The waits for a server that were asked for, none of which takes any time."""
    seconds = []
    monkeypatch.setattr(Retrier, "wait", lambda self, wait: seconds.append(wait))
    return seconds


@pytest.fixture
def live(screen, tmp_path):
    """Opens a target, through an engine file if it has fields."""
    with ExitStack() as stack:

        def start(target, timeout=60, **fields):
            spec = f"mine={target}"
            if fields:
                spec = write_engine_file(tmp_path / "mine.toml", target=target, **fields)
            engines = open_engines([spec], timeout=timeout, on_trouble=screen.append)
            return stack.enter_context(engines)[0]

        yield start


@pytest.fixture
def serve():
    """Starts a server on loopback that follows a script."""
    with ExitStack() as stack:
        yield lambda *script: stack.enter_context(serving(*script))


@pytest.fixture
def port():
    """A loopback port that is ours, and refuses connections until a test listens on it."""
    with socket.socket() as reserved:
        reserved.bind(("127.0.0.1", 0))
        yield reserved
