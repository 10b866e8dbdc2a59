import json
import threading
import time

import pytest

from tests.support import Altered
from tests.tui.driving import (
    EDITABLE,
    EDITABLE_QUESTIONS,
    Model,
    script_engine,
    started,
)
from tui.notices import tell

# Where no file has a grid, that view is left out.
TO_CHANGES_WITHOUT_GRID = ("ctrl+t",) * 2
TO_FINDINGS_WITHOUT_GRID = ("ctrl+t",) * 3

HELD_BACK = """\
import json, pathlib, sys, time
for line in sys.stdin:
    chord = json.loads(line)["question"]
    pathlib.Path("asked " + chord).touch()
    while len(chord) == 1 and not pathlib.Path("answer " + chord).exists():
        time.sleep(0.01)
    print(json.dumps({"chords": [chord[0]], "top": [chord[0] + " major"]}), flush=True)
"""

FRAGILE = """\
import os, sys
for line in sys.stdin:
    assert os.path.exists("mended")
    print('{"chords": ["C"], "top": ["C major"]}', flush=True)
"""


async def test_a_slow_engine_neither_freezes_nor_shows_a_stale_answer(folder):
    def asked(chord):
        return (folder / f"asked {chord}").exists

    (folder / "few.txt").write_text("C G")
    async with started("few.txt", *script_engine(HELD_BACK)) as user:
        await user.press_until(asked("D"), "D")
        box = user.app.query_one("QuestionBox")
        await user.press_until(lambda: box.text == "E", "backspace", "E")
        (folder / "answer D").touch()
        await user.settle(asked("E"))
        assert user.text() == "Waiting for mine…"
        (folder / "answer E").touch()
        await user.settle()
        assert "Key E major" in user.text()


async def test_enter_tries_an_engine_again_after_it_was_given_up(folder):
    (folder / "few.txt").write_text("C G")
    async with started("few.txt", *script_engine(FRAGILE)) as user:
        for key in "CDEF":
            await user.press(key)
        assert "given up" in user.text()
        (folder / "mended").touch()
        await user.press("enter")
        assert "Key C major" in user.text()


async def test_one_key_restarts_an_edited_engine_and_shows_what_changed(folder):
    (folder / "few.txt").write_text(EDITABLE_QUESTIONS)
    async with started("few.txt", *script_engine(EDITABLE)) as user:
        await user.paste("F G C")
        assert "mine x wrong F major" in user.text("EngineBoard")
        (folder / "edited").touch()
        await user.press("ctrl+r")
        assert "Key C major Mended mine (before) said F major" in user.text()
        assert "dropped" not in user.text()
        assert "2 mended, 1 worse among 4 questions" in user.told
        await user.press(*TO_CHANGES_WITHOUT_GRID)
        assert "Key E major" in user.text("ChangesView AnswerPane")
        await user.press("ctrl+r")
        assert (
            user.title("QuestionList")
            == "mine (before) → mine: 0 mended, 0 worse among 4 questions"
        )
        assert len(user.app.main.bench.lineup.runners) == 2


async def test_a_typo_in_the_engine_does_not_become_what_it_is_compared_with(folder):
    (folder / "few.txt").write_text(EDITABLE_QUESTIONS)
    async with started("few.txt", *script_engine(EDITABLE)) as user:
        (folder / "mine.py").write_text("a typo")
        await user.press("ctrl+r")
        (folder / "mine.py").write_text(EDITABLE)
        (folder / "edited").touch()
        await user.press("ctrl+r", *TO_CHANGES_WITHOUT_GRID)
        assert user.title("QuestionList").endswith("2 mended, 1 worse among 4 questions")


async def test_a_model_is_asked_on_enter_and_at_no_other_time(folder):
    (folder / "few.txt").write_text(EDITABLE_QUESTIONS)
    async with started("few.txt", "-e", "fixed", also=[model := Model()]) as user:
        await user.press(*"C D G")
        assert "model - Enter asks it" in user.text("EngineBoard")
        await user.press("f3")
        assert user.text("PromptPane").endswith("Name the key: C D G")
        await user.press(*["ctrl+t", "down", "ctrl+y", "escape"] * 3, "ctrl+t", "ctrl+r", "f8")
        await user.fill_in("out")
        assert list(json.loads((folder / "out/few.json").read_text())["summary"]) == [
            "fixed",
            "model (before)",
        ]
        assert model.calls == []
        await user.press("enter", "enter")
        assert model.calls == ["C D G"]
        lines = user.app.query_one("#current").lines
        assert ("G major", "read") in [piece for line in lines for piece in line]
        assert "Reply Not A minor: those chords are in G major." in user.text()
        bench = user.app.main.bench
        assert bench.files[0].marks[bench.lineup.current].totals == {"-": 3, "=": 1}


async def test_a_model_gets_a_whole_file_once_its_cost_is_accepted(folder):
    (folder / "few.txt").write_text(EDITABLE_QUESTIONS)
    async with started("few.txt", "-e", "fixed", also=[model := Model()]) as user:
        await user.press(*TO_FINDINGS_WITHOUT_GRID, "enter")
        assert "It will get 4 calls" in user.text(".hint")
        await user.press("escape")
        assert model.calls == []
        await user.press("enter", "enter")
        assert user.title("FindingsView OptionList").endswith("3 wrong answers")
        await user.press("ctrl+y", "escape", "f8")
        await user.fill_in("out")
        assert len(model.calls) == 4


async def test_trying_a_model_again_keeps_the_answers_that_were_paid_for():
    async with started("examples", "-e", "fixed", also=[model := Model()]) as user:
        await user.press("C", "enter")
        model.is_down = True
        await user.press("D", "enter")
        assert "model ! failed" in user.text("EngineBoard")
        model.is_down = False
        await user.press("enter", "C", "enter")
        assert model.calls == ["C", "D", "D"]


async def test_a_hunt_is_started_read_and_copied():
    async with started("examples", "-e", "fixed", "-e", "6baf32e") as user:
        await user.press("ctrl+n", "f9")
        await user.fill_in("many", "0")
        assert "Questions: 'many' is not a whole number" in user.text("#refusal")
        await user.fill_in("300", "1")
        assert user.title("FindingsView OptionList").startswith("6baf32e in hunt: ")
        await user.press("ctrl+y")
        assert "keyid-report -e 6baf32e --hunt 300 --seed 1" in user.app.clipboard
        await user.press("escape", "ctrl+n")
        assert user.title("FindingsView OptionList") == "fixed has not been hunted"


@pytest.fixture
def endless_hunt(monkeypatch):
    """A hunt that ends only when it is stopped. The event is set once it is under way."""
    has_begun = threading.Event()

    def hunt(*arguments, step):
        while True:
            has_begun.set()
            step(0)
            time.sleep(0.005)

    monkeypatch.setattr("keyid.bench.hunt.hunt", hunt)
    return has_begun


@pytest.mark.parametrize(
    ("before", "key", "notice"),
    [
        ((), "f9", "The hunt was stopped."),
        ((), "ctrl+r", "The hunt was stopped, since mine was restarted."),
        (
            ("ctrl+n", "f4", "space", "right"),
            "space",
            "The hunt was stopped, since 6baf32e+sharps was replaced.",
        ),
    ],
)
async def test_a_hunt_stops_on_request_or_when_its_engine_goes(
    before, key, notice, folder, endless_hunt
):
    (folder / "few.txt").write_text(EDITABLE_QUESTIONS)
    async with started("few.txt", "-e", "6baf32e", also=[Altered()]) as user:
        await user.press(*before, "f9")
        await user.press_until(endless_hunt.is_set, "enter")
        await user.press(key)
        assert notice in user.notices
        assert "Hunt" not in user.text("TopBar")
        assert len(user.app.main.bench.files) == 1


async def test_an_engines_trouble_replaces_only_its_last_trouble():
    async with started("examples") as user:
        for news in ("Stopped.", "Restarted."):
            tell(user.app, news)
            user.app.troubles.report(f"Trouble after: {news}")
        await user.settle()
        standing = [it.message for it in user.app._notifications if it.timeout]
        assert standing == ["Stopped.", "Restarted.", "Trouble after: Restarted."]


async def test_an_engine_that_never_answers_is_reported_in_every_view(folder):
    async with started("examples", *script_engine(FRAGILE)) as user:
        await user.press(*TO_FINDINGS_WITHOUT_GRID)
        assert "The engine fails" in user.title("#details")
        await user.press("f9", *"50", "enter", "f8", "enter")
        assert "Engine mine" in user.told and "Wrote" in user.told
    assert (folder / "out/hunt.md").exists()
