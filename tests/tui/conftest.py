import asyncio
import gc

import pytest


@pytest.fixture(autouse=True)
def state(tmp_path_factory, monkeypatch):
    """The folder of the history, which is never the developer's own."""
    folder = tmp_path_factory.mktemp("state")
    monkeypatch.setattr("tui.state.history.user_state_path", lambda name, appauthor: folder / name)
    monkeypatch.setenv("XDG_STATE_HOME", str(folder))
    return folder / "keyid"


@pytest.fixture(autouse=True)
def no_waiting(monkeypatch):
    """Textual's pilot sleeps until the process seems idle, and the app until the typing pauses."""

    async def yield_once(*seconds):
        await asyncio.sleep(0)

    for module in ("textual.app", "textual.pilot"):
        monkeypatch.setattr(f"{module}.wait_for_idle", yield_once)
    for pause in (
        "actions.asker._PAUSE",
        "actions.background._QUIET_AFTER_INPUT",
        "actions.background._QUIET_FOR_CALLS",
        "views.ask._PAUSE",
        "views.view._REST",
    ):
        monkeypatch.setattr(f"tui.{pause}", 0)


@pytest.fixture(autouse=True)
def fewer_collections():
    """An app makes so many objects that collecting them again and again is much of a test."""
    usual = gc.get_threshold()
    gc.set_threshold(200_000)
    yield
    gc.set_threshold(*usual)
