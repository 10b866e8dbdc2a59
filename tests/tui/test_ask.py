import json

import pytest
from textual import events

from tests.tui.driving import TO_6BAF32E, paste, press, settle, started, text, title, told
from tui.keys import KEYS
from tui.paint import STYLES
from tui.state.history import History
from tui.widgets.question_box import QuestionBox


def styles_of(pilot, key):
    panes = pilot.app.query("EngineBoard, #current")
    pieces = (piece for pane in panes for line in pane.lines for piece in line)
    return {STYLES[style] for words, style in pieces if words.strip("* ").startswith(key)}


async def test_every_engine_answers_at_each_keystroke():
    async with started() as pilot:
        assert "6baf32e x wrong G major GuitarAlchemist's" in text(pilot, "EngineBoard")
        await press(pilot, *"C D", *TO_6BAF32E, *" G")
        assert pilot.app.query_one(QuestionBox).text == "C D G"
        assert "a826864 ~ not first E minor" in text(pilot, "EngineBoard")
        assert "G major outscores E minor, with the cadence D G" in text(pilot)
        assert "a826864 said E minor" in text(pilot)
        await pilot.click("EngineBoard", offset=(4, 3))
        await press(pilot, "ctrl+b")
        assert pilot.app.main.bench.lineup.previous.name == "fixed"


async def test_only_a_key_that_a_file_calls_right_is_green():
    async with started() as pilot:
        await press(pilot, *TO_6BAF32E)
        assert STYLES["="] in styles_of(pilot, "C major")
        assert not any("success" in it for it in styles_of(pilot, "G major"))
        await paste(pilot, "C D G C")
        assert not any("success" in it for key in "CG" for it in styles_of(pilot, f"{key} major"))


async def test_key_numerals_and_scale_come_before_what_was_left_out():
    async with started() as pilot:
        await paste(pilot, "I play Dm7 G7 Cmaj7, and the G7 has a B in it. Is the key F major?")
        places = [text(pilot).index(it) for it in ("Key C", "Numerals", "Scale", "left out")]
        assert places == sorted(places)
        assert "ii7──V7" in text(pilot).replace("───", "──")


async def test_a_tie_between_different_keys_is_not_blamed_on_spelling(folder):
    (folder / "blues.txt").write_text("C7 F7 G7 :: C major\nDb Gb Ab Db :: Db major")
    async with started("blues.txt", "-e", "6baf32e") as pilot:
        await paste(pilot, "C7 F7 G7")
        assert "spell" not in text(pilot)
        await paste(pilot, "")
        await press(pilot, "escape", *"Db Gb Ab Db")
        assert "Cause A key is named by its enharmonic twin" in text(pilot)


async def test_one_key_applies_the_patch_that_mends_and_the_grid_follows():
    async with started() as pilot:
        await press(pilot, *TO_6BAF32E)
        assert "Patch repeats" in text(pilot)
        await press(pilot, "ctrl+f")
        assert "Key C major 2/3 Mended 6baf32e said G major" in text(pilot)
        assert text(pilot, "#status") == "textbook: 8 better, 0 worse than 6baf32e"
        await press(pilot, "ctrl+t")
        assert "6baf32e+repeats = 58" in text(pilot, "#totals")


async def test_patches_switch_on_and_off_by_key_and_by_mouse():
    async with started() as pilot:
        lineup = pilot.app.main.bench.lineup
        assert not pilot.app.query_one("PatchBar").display
        await press(pilot, *TO_6BAF32E, "f4", "space", "right", "space")
        assert (lineup.current.name, lineup.compared.name) == ("6baf32e+sharps+repeats", "6baf32e")
        await press(pilot, "space", "escape")
        await pilot.click("PatchBar", offset=(15, 0))
        assert lineup.current is lineup.runners[1]
        assert isinstance(pilot.app.focused, QuestionBox)


async def test_typing_goes_on_when_the_patch_bar_goes():
    async with started() as pilot:
        await press(pilot, *TO_6BAF32E, "f4", "ctrl+n", "ctrl+n", "G")
        assert pilot.app.query_one(QuestionBox).text == "G"


async def test_comparing_keeps_one_side_and_a_right_answer_is_copied_as_a_table():
    async with started() as pilot:
        await paste(pilot, "B E F# B")
        await press(pilot, *TO_6BAF32E, "f2", "ctrl+n")
        assert "F# read as F" in text(pilot, "#compared")
        await press(pilot, "ctrl+y")
        assert "No wrong answer is on show" in title(pilot, ".dialog")
        assert "Marked against the answer of keyid: `B major`" in pilot.app.clipboard
        assert "| `a826864` | `r` | `B E F` |" in pilot.app.clipboard
        assert "| `fixed` | `=` | `B E F# B` |" in pilot.app.clipboard


async def test_a_wrong_answer_that_no_file_holds_is_copied_as_an_issue():
    async with started("examples") as pilot:
        await paste(pilot, "what key is F# B C# F# in?")
        await press(pilot, *TO_6BAF32E, "ctrl+y")
        issue = pilot.app.clipboard
        assert issue.startswith("# A sharp at the end of a chord is lost")
        assert "keyid -e 6baf32e 'what key is F# B C# F# in?'" in issue
        assert "the answer of keyid, which may be wrong too" in issue
        assert "keyid-report" not in issue


async def test_a_long_question_is_answered_only_when_the_typing_pauses(monkeypatch):
    async with started("examples") as pilot:
        with monkeypatch.context() as patch:
            patch.setattr("tui.views.ask._PAUSE", 3600)
            pilot.app.post_message(events.Paste("and so on " * 300))
            await pilot.press(*"C G")
            assert text(pilot) == "Waiting for a pause in the typing…"
        await press(pilot, *" C")
        assert "Key C major" in text(pilot)


async def test_the_prompt_and_the_list_experiment():
    async with started() as pilot:
        await press(pilot, *TO_6BAF32E, "f3")
        assert "TOP MATCHES (all tied at the highest score) ── • G" in text(pilot, "PromptPane")
        await press(pilot, "f3", "ctrl+l")
        assert '"recognizedChords": [ "C", "D", "G", "C" ]' in text(pilot, "PromptPane")
        assert "6baf32e = right C major" in text(pilot, "EngineBoard")


async def test_earlier_questions_come_back_also_at_the_next_start():
    async def recalled(pilot, *keys):
        for key in keys:
            await press(pilot, key)
            yield pilot.app.query_one(QuestionBox).text

    async with started() as pilot:
        await press(pilot, "C", "enter", "D", "enter", "E")
        seen = [it async for it in recalled(pilot, "up", "up", "up", "down", "down")]
        assert seen == ["D", "C", "C", "D", "E"]
    async with started() as pilot:
        assert [it async for it in recalled(pilot, "up", "up", "up")] == ["E", "D", "C"]


@pytest.mark.parametrize("damage", [b"", b"\xff[", b'{"C": 1}', b"[1]"])
def test_a_damaged_history_is_started_afresh(damage, state):
    state.mkdir()
    (state / "history.json").write_bytes(damage)
    History().add("C G")
    assert History().questions == ["C G"]


def test_two_windows_share_the_history_and_an_unwritable_one_does_no_harm(state):
    one, other = History(), History()
    one.add("C")
    other.add("D")
    assert json.loads((state / "history.json").read_text()) == ["C", "D"]
    (state / "history.json").unlink()
    (state / "history.json").mkdir()
    one.add("E")
    assert one.questions == ["C", "E"]


async def test_pasted_lines_markup_and_escapes_stay_text():
    async with started() as pilot:
        await press(pilot, *TO_6BAF32E)
        await paste(pilot, "[Am] [/] \x1b[31m\r\n[F] [G]")
        assert pilot.app.query_one(QuestionBox).text == "[Am] [/] ␛[31m\n[F] [G]"
        assert "[Am] [/] ␛[31m [F] [G]" in text(pilot)
        await paste(pilot, "C" * 100_000)
        assert "limit of 100,000" in told(pilot)


async def test_page_down_scrolls_the_answer_and_a_new_question_starts_at_the_top():
    async with started() as pilot:
        pane = pilot.app.query_one("#current")
        await press(pilot, "pagedown")
        assert pane.scroll_y > 0
        await press(pilot, "G")
        assert pane.scroll_y == 0


async def test_the_menu_has_every_action_for_a_terminal_that_keeps_keys():
    async with started() as pilot:
        await press(pilot, "ctrl+x")
        listed = " ".join(str(it.prompt) for it in pilot.app.screen.query_one("OptionList").options)
        assert [key.key for key in KEYS if key.tooltip not in listed] == ["ctrl+x"]
        await press(pilot, *"use 6b", "enter", "ctrl+x", *"mend", "enter")
        assert pilot.app.main.bench.lineup.current.name == "6baf32e+repeats"
        await press(pilot, "C", "ctrl+x", *"new line", "enter", "G")
        assert pilot.app.query_one(QuestionBox).text == "C\nG"


async def test_a_question_mark_asks_for_help_unless_it_ends_a_question():
    async with started() as pilot:
        await press(pilot, "?")
        assert "GuitarAlchemist (GA) is" in text(pilot, "Static")
        await press(pilot, "escape", "C", "?")
        assert pilot.app.query_one(QuestionBox).text == "C?"


@pytest.mark.parametrize("size", [(4, 24), (80, 1), (1, 1)])
async def test_every_view_outlives_a_tiny_window(size):
    async with started(size=size) as pilot:
        await press(pilot, *TO_6BAF32E, "f3", *["ctrl+t", "down"] * 5, "ctrl+y", "escape")
        await press(pilot, "ctrl+x", "pagedown", "pageup", "up")
        await pilot.resize_terminal(80, 24)
        await settle(pilot)
        assert pilot.app.is_running
