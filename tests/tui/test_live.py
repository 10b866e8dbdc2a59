import asyncio
import json

from tests.tui.driving import (
    EDITABLE,
    EDITABLE_QUESTIONS,
    TO_6BAF32E,
    TO_CHANGES,
    TO_FINDINGS,
    Model,
    fill_in,
    paste,
    press,
    script_engine,
    settle,
    started,
    text,
    title,
    told,
)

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
    async def asked(chord):
        async with asyncio.timeout(60):
            while not (folder / f"asked {chord}").exists():
                await asyncio.sleep(0.01)

    (folder / "few.txt").write_text("C G")
    async with started("few.txt", *script_engine(HELD_BACK)) as pilot:
        await pilot.press("D")
        await asked("D")
        await pilot.press("backspace", "E")
        (folder / "answer D").touch()
        await asked("E")
        assert text(pilot) == "Waiting for mine…"
        (folder / "answer E").touch()
        await settle(pilot)
        assert "Key E major" in text(pilot)


async def test_enter_tries_an_engine_again_after_it_was_given_up(folder):
    (folder / "few.txt").write_text("C G")
    async with started("few.txt", *script_engine(FRAGILE)) as pilot:
        for key in "CDEF":
            await press(pilot, key)
        assert "given up" in text(pilot)
        (folder / "mended").touch()
        await press(pilot, "enter")
        assert "Key C major" in text(pilot)


async def test_one_key_restarts_an_edited_engine_and_shows_what_changed(folder):
    (folder / "few.txt").write_text(EDITABLE_QUESTIONS)
    async with started("few.txt", *script_engine(EDITABLE)) as pilot:
        await paste(pilot, "F G C")
        assert "mine x wrong F major" in text(pilot, "EngineBoard")
        (folder / "edited").touch()
        await press(pilot, "ctrl+r")
        assert "Key C major Mended mine (before) said F major" in text(pilot)
        assert "dropped" not in text(pilot)
        assert "2 mended, 1 worse among 4 questions" in told(pilot)
        await press(pilot, *TO_CHANGES)
        assert "Key E major" in text(pilot, "ChangesView AnswerPane")
        await press(pilot, "ctrl+r")
        assert (
            title(pilot, "ChangeList")
            == "mine (before) → mine: 0 mended, 0 worse among 4 questions"
        )
        assert len(pilot.app.main.bench.lineup.runners) == 2


async def test_a_typo_in_the_engine_does_not_become_what_it_is_compared_with(folder):
    (folder / "few.txt").write_text(EDITABLE_QUESTIONS)
    async with started("few.txt", *script_engine(EDITABLE)) as pilot:
        (folder / "mine.py").write_text("a typo")
        await press(pilot, "ctrl+r")
        (folder / "mine.py").write_text(EDITABLE)
        (folder / "edited").touch()
        await press(pilot, "ctrl+r", *TO_CHANGES)
        assert title(pilot, "ChangeList").endswith("2 mended, 1 worse among 4 questions")


async def test_a_model_is_asked_on_enter_and_at_no_other_time(folder):
    (folder / "few.txt").write_text(EDITABLE_QUESTIONS)
    async with started("few.txt", "-e", "fixed", also=[model := Model()]) as pilot:
        await press(pilot, *"C D G", "f3")
        assert "model - Enter asks it" in text(pilot, "EngineBoard")
        assert text(pilot, "PromptPane").endswith("Name the key: C D G")
        await press(pilot, *["ctrl+t", "down", "ctrl+y", "escape"] * 4, "ctrl+t", "ctrl+r", "f8")
        await fill_in(pilot, "out")
        assert list(json.loads((folder / "out/few.json").read_text())["summary"]) == [
            "fixed",
            "model (before)",
        ]
        assert model.calls == []
        await press(pilot, "enter", "enter")
        assert model.calls == ["C D G"]
        lines = pilot.app.query_one("#current").lines
        assert ("G major", "read") in [piece for line in lines for piece in line]
        assert "Reply Not A minor: those chords are in G major." in text(pilot)
        bench = pilot.app.main.bench
        assert bench.files[0].marks[bench.lineup.current].totals == {"-": 3, "=": 1}


async def test_a_model_gets_a_whole_file_once_its_cost_is_accepted(folder):
    (folder / "few.txt").write_text(EDITABLE_QUESTIONS)
    async with started("few.txt", "-e", "fixed", also=[model := Model()]) as pilot:
        await press(pilot, *TO_FINDINGS, "enter")
        assert "It will get 4 calls" in text(pilot, ".hint")
        await press(pilot, "escape")
        assert model.calls == []
        await press(pilot, "enter", "enter")
        assert title(pilot, "FindingsView OptionList").endswith("3 wrong answers")
        await press(pilot, "ctrl+y", "escape", "f8")
        await fill_in(pilot, "out")
        assert len(model.calls) == 4


async def test_trying_a_model_again_keeps_the_answers_that_were_paid_for():
    async with started("examples", "-e", "fixed", also=[model := Model()]) as pilot:
        await press(pilot, "C", "enter")
        model.is_down = True
        await press(pilot, "D", "enter")
        assert "model ! failed" in text(pilot, "EngineBoard")
        model.is_down = False
        await press(pilot, "enter", "C", "enter")
        assert model.calls == ["C", "D", "D"]


async def test_a_hunt_is_started_read_and_copied():
    async with started("examples", "-e", "fixed", "-e", "6baf32e") as pilot:
        await press(pilot, "ctrl+n", "f9")
        await fill_in(pilot, "many", "0")
        assert "Questions: 'many' is not a whole number" in text(pilot, "#refusal")
        await fill_in(pilot, "300", "1")
        assert title(pilot, "FindingsView OptionList").startswith("6baf32e in hunt: ")
        await press(pilot, "ctrl+y")
        assert "keyid-report -e 6baf32e --hunt 300 --seed 1" in pilot.app.clipboard
        await press(pilot, "escape", "ctrl+n")
        assert title(pilot, "FindingsView OptionList") == "fixed has not been hunted"


async def test_a_hunt_can_be_stopped():
    async with started("examples") as pilot:
        await press(pilot, "f9", *"20000")
        await pilot.press("enter", "f9")
        await settle(pilot)
        assert told(pilot) == "The hunt was stopped."
        assert len(pilot.app.main.bench.files) == 1


async def test_a_restart_stops_the_hunt_of_that_engine(folder):
    (folder / "few.txt").write_text(EDITABLE_QUESTIONS)
    async with started("few.txt", *script_engine(EDITABLE)) as pilot:
        await press(pilot, "f9", *"20000")
        await pilot.press("enter", "ctrl+r")
        await settle(pilot)
        assert "The hunt was stopped, since mine was restarted." in told(pilot)
        assert len(pilot.app.main.bench.files) == 1


async def test_a_hunt_stops_when_its_patched_engine_is_replaced():
    async with started("examples") as pilot:
        await press(pilot, *TO_6BAF32E, "f4", "space", "right", "f9", *"20000")
        await pilot.press("enter", "space")
        await settle(pilot)
        assert told(pilot) == "The hunt was stopped, since 6baf32e+sharps was replaced."


async def test_an_engine_that_never_answers_is_reported_in_every_view(folder):
    async with started("examples", *script_engine(FRAGILE)) as pilot:
        await press(pilot, *TO_FINDINGS)
        assert "The engine fails" in title(pilot, "#details")
        await press(pilot, "f9", *"50", "enter", "f8", "enter")
        assert told(pilot).startswith(("Wrote", "Engine mine"))
    assert (folder / "out/hunt.md").exists()
