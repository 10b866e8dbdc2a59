from contextlib import ExitStack

import pytest

from keyid.engines.live import connect, session


@pytest.fixture
def screen():
    """What the engines' troubles would put on the screen."""
    return []


@pytest.fixture
def live(screen, monkeypatch):
    """Connects to a target. Limits are long unless a test is about them: machines can be busy."""
    monkeypatch.setattr(session, "STARTUP", 60)
    with ExitStack() as stack:

        def start(target, timeout=60):
            engine = connect("mine", target, timeout=timeout, on_trouble=screen.append)
            stack.callback(engine.close)
            return engine

        yield start
