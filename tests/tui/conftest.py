import asyncio
import gc
from collections import defaultdict

import pytest

from keyid.bench.files import load
from tests.tui.driving import PATIENCE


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
        "state.asker._PAUSE",
        "state.background._QUIET_AFTER_INPUT",
        "state.background._QUIET_FOR_CALLS",
        "views.ask._PAUSE",
        "views.view._REST",
    ):
        monkeypatch.setattr(f"tui.{pause}", 0)


@pytest.fixture(autouse=True)
def no_deadlines(monkeypatch):
    """However slow the machine, no notice expires and no key stops waiting for the one before."""
    monkeypatch.setattr("tui.notices._SECONDS", defaultdict(lambda: 3600))
    monkeypatch.setattr("tui.input_queue._LONGEST_WAIT", PATIENCE)


@pytest.fixture
def doubted_question(monkeypatch):
    """A question whose reading is doubted, however the reader's weights are fitted."""
    for module in ("reading.found", "reading.text.rules", "engines.answer"):
        monkeypatch.setattr(f"keyid.{module}.DOUBTED_BELOW", 1)
    return "My song goes G D then maybe Em C or I tried A7 Dm but A friend said B F"


@pytest.fixture
def few_symbols(monkeypatch):
    """Five rows of the suite `chords` stand in for all of it."""
    suite = load("chords")
    rows = [it for it in suite.questions if it.text in ("C7", "Bb7", "C7b9", "C/E", "Chorus")]
    files = {"chords": suite._replace(questions=rows)}
    monkeypatch.setattr("tui.actions.files.load", files.__getitem__)


@pytest.fixture(autouse=True)
def fewer_collections():
    """An app makes so many objects that collecting them again and again is much of a test."""
    usual = gc.get_threshold()
    gc.set_threshold(200_000)
    yield
    gc.set_threshold(*usual)
