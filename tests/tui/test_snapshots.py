"""`make snapshots` renews these. Look at each picture that changes."""

from pathlib import Path

import pytest
from pytest_textual_snapshot import SVGImageExtension

from tests.tui.driving import (
    BAND_BOOK,
    EDITABLE,
    EDITABLE_QUESTIONS,
    TO_6BAF32E,
    Model,
    parser_engine,
    script_engine,
    started,
    write_songs,
)

NARROW, WIDE = (80, 24), (150, 40)
at_both_sizes = pytest.mark.parametrize("size", [NARROW, WIDE], ids=["80x24", "wide"])


@pytest.fixture
def look(snapshot, folder):
    """Compares the screen with its picture of that name."""
    pictures = snapshot.use_extension(SVGImageExtension)

    def compare(user, name):
        assert user.app.export_screenshot(title="keyid-tui") == pictures(name=name)

    return compare


@at_both_sizes
async def test_lesson(size, look):
    async with started(size=size) as user:
        look(user, "start")
        await user.press("ctrl+x", *"question 5", "enter", "f3")
        look(user, "question")
        await user.press("f6")
        look(user, "zoomed")
        await user.press("f7")
        look(user, "exercise")
        await user.press("escape", "ctrl+b", "ctrl+t", "ctrl+t")
        look(user, "changes")
        await user.press("ctrl+t")
        look(user, "findings")


@at_both_sizes
async def test_songs(size, look):
    write_songs(BAND_BOOK)
    async with started("songs", size=size) as user:
        await user.click("Doubt")
        look(user, "list")
        await user.press("enter")
        look(user, "sheet")
        await user.press("plus", "plus")
        look(user, "transposed")


@at_both_sizes
async def test_questions(size, look, doubted_question):
    async with started("lesson", size=size) as user:
        await user.paste("Where do I put the capo for Eb Bb Cm Ab?")
        look(user, "ask")
        await user.press("escape")
        await user.paste(doubted_question)
        look(user, "doubt")


@at_both_sizes
async def test_parser(size, look, few_symbols):
    async with started(*parser_engine(), "-e", "keyid", size=size) as user:
        await user.press(*"Bb7")
        look(user, "ask")
        await user.press("ctrl+t")
        look(user, "browse")


async def test_dialogs(look):
    async with started("lesson") as user:
        await user.press(*TO_6BAF32E)
        for key, name in {"f1": "help", "ctrl+x": "menu", "ctrl+y": "issue", "f9": "hunt"}.items():
            await user.press(key)
            look(user, name)
            await user.press("escape")


async def test_live_engines(look):
    Path("few.txt").write_text(EDITABLE_QUESTIONS)
    async with started("few.txt", *script_engine(EDITABLE), also=[Model()]) as user:
        await user.paste("F G C")
        Path("edited").touch()
        await user.press("ctrl+r")
        look(user, "restarted")
        await user.press("ctrl+n", "enter")
        look(user, "model")


@pytest.mark.parametrize(("name", "value"), [("TEXTUAL_THEME", "textual-light"), ("NO_COLOR", "1")])
async def test_colours(name, value, look, monkeypatch):
    monkeypatch.setenv(name, value)
    async with started("lesson") as user:
        await user.press(*TO_6BAF32E, "ctrl+t", "down")
        look(user, "browse")
