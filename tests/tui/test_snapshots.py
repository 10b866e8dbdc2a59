"""`make snapshots` renews these. Look at each picture that changes."""

import pytest

from tests.tui.driving import TO_6BAF32E, paste, settle
from tui.cli import build_app

SIZES = {"80x24": (80, 24), "wide": (150, 40)}
SCENES = {
    "ask": (None, []),
    "ask-misread": ("What key is E F# B E in?", TO_6BAF32E),
    "compare": ("C D G C", [*TO_6BAF32E, "ctrl+f", "f2"]),
    "model": ("Db Gb Ab Db", ["ctrl+n", "f3", "f4"]),
    "grid": (None, [*TO_6BAF32E, "ctrl+t", "down"]),
    "browse": (None, [*TO_6BAF32E, "ctrl+t", "ctrl+t", "down"]),
    "audits": (None, [*TO_6BAF32E, "ctrl+t", "ctrl+t", "ctrl+t"]),
    "help": (None, ["f1"]),
}
STATES = {
    "empty-question": ("textbook", None, ["escape"]),
    "no-chords": ("textbook", "Am I too old? [/] \x1b[31m", []),
    "no-grid": ("examples", None, ["ctrl+t"]),
    "missing-file": ("missing.txt", None, ["ctrl+t", "ctrl+t"]),
    "save-refused": ("textbook", None, ["ctrl+s", "Q", "enter"]),
}


@pytest.fixture
def looks_as_before(snap_compare):
    def compare(file, question, keys, size=SIZES["80x24"]):
        async def act(pilot):
            await settle(pilot)
            if question:
                await paste(pilot, question)
            await pilot.press(*keys)
            await settle(pilot)

        with build_app([file]) as app:
            return snap_compare(app, run_before=act, terminal_size=size)

    return compare


@pytest.mark.parametrize("size", SIZES)
@pytest.mark.parametrize("scene", SCENES)
def test_view(scene, size, looks_as_before):
    assert looks_as_before("textbook", *SCENES[scene], SIZES[size])


@pytest.mark.parametrize("state", STATES)
def test_state(state, looks_as_before):
    assert looks_as_before(*STATES[state])


@pytest.mark.parametrize(("name", "value"), [("TEXTUAL_THEME", "textual-light"), ("NO_COLOR", "1")])
def test_colours(name, value, looks_as_before, monkeypatch):
    monkeypatch.setenv(name, value)
    assert looks_as_before("textbook", *SCENES["grid"])
