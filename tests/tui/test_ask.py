import json

import pytest
from textual import events

from keyid.engines.answer import MAY_BE_MISREAD
from keyid.engines.own import OwnEngine
from tests.tui.driving import TO_6BAF32E, started
from tui.keys import KEYS
from tui.paint import STYLES
from tui.state.history import History
from tui.widgets.question_box import QuestionBox


def styles_of(user, key):
    panes = user.app.query("EngineBoard, #current")
    pieces = (piece for pane in panes for line in pane.lines for piece in line)
    return {STYLES[style] for words, style in pieces if words.strip("* ").startswith(key)}


async def test_every_engine_answers_at_each_keystroke():
    async with started() as user:
        assert "6baf32e x wrong G major" in user.text("EngineBoard")
        await user.press(*"C D", *TO_6BAF32E, *" G")
        assert user.app.query_one(QuestionBox).text == "C D G"
        assert "a826864 ~ not first E minor" in user.text("EngineBoard")
        assert "G major outscores E minor, with the cadence D G" in user.text()
        assert "a826864 said E minor" in user.text()
        await user.click("fixed")
        await user.press("ctrl+b")
        assert user.app.main.bench.lineup.previous.name == "fixed"


async def test_only_a_key_that_a_file_calls_right_is_green():
    async with started() as user:
        await user.press(*TO_6BAF32E)
        assert STYLES["="] in styles_of(user, "C major")
        assert not any("success" in it for it in styles_of(user, "G major"))
        await user.paste("C D G C")
        assert not any("success" in it for key in "CG" for it in styles_of(user, f"{key} major"))


async def test_key_numerals_and_scale_come_before_what_was_left_out():
    async with started() as user:
        await user.paste("I play Dm7 G7 Cmaj7, and the G7 has a B in it. Is the key F major?")
        places = [user.text().index(it) for it in ("Key C", "Numerals", "Scale", "left out")]
        assert places == sorted(places)
        assert "ii7──V7" in user.text().replace("───", "──")


async def test_a_tie_between_different_keys_is_not_blamed_on_spelling(folder):
    (folder / "blues.txt").write_text("C7 F7 G7 :: C major\nDb Gb Ab Db :: Db major")
    async with started("blues.txt", "-e", "6baf32e") as user:
        await user.paste("C7 F7 G7")
        assert "spell" not in user.text()
        await user.paste("")
        await user.press("escape", *"Db Gb Ab Db")
        assert "Cause A key is named by its enharmonic twin" in user.text()


async def test_one_key_applies_the_patch_that_mends_and_the_grid_follows():
    async with started() as user:
        await user.press(*TO_6BAF32E)
        assert "Patch repeats" in user.text()
        await user.press("ctrl+f")
        assert "Key C major 2/3 Mended 6baf32e said G major" in user.text()
        assert user.text("TopBar").endswith(" textbook: 8 better, 0 worse than 6baf32e")
        await user.press("ctrl+t")
        assert "6baf32e+repeats = 58" in user.text("#totals")


async def test_patches_switch_on_and_off_by_key_and_by_mouse():
    async with started() as user:
        lineup = user.app.main.bench.lineup
        assert not user.app.query_one("PatchBar").display
        await user.press(*TO_6BAF32E, "f4", "space", "right", "space")
        assert (lineup.current.name, lineup.compared.name) == ("6baf32e+sharps+repeats", "6baf32e")
        await user.press("space", "escape")
        await user.click("● sharps")
        assert lineup.current is lineup.runners[1]
        assert isinstance(user.app.focused, QuestionBox)


async def test_typing_goes_on_when_the_patch_bar_goes():
    async with started() as user:
        await user.press(*TO_6BAF32E, "f4", "ctrl+n", "ctrl+n", "G")
        assert user.app.query_one(QuestionBox).text == "G"


async def test_comparing_keeps_one_side_and_a_right_answer_is_copied_as_a_table():
    async with started() as user:
        await user.paste("B E F# B")
        await user.press(*TO_6BAF32E, "f2", "ctrl+n")
        assert "F# read as F" in user.text("#compared")
        await user.press("ctrl+y")
        assert "No wrong answer is on show" in user.title(".dialog")
        assert "Marked against the answer of keyid: `B major`" in user.app.clipboard
        assert "| `a826864` | `r` | `B E F` |" in user.app.clipboard
        assert "| `fixed` | `=` | `B E F# B` |" in user.app.clipboard


async def test_a_wrong_answer_that_no_file_holds_is_copied_as_an_issue():
    async with started("examples") as user:
        await user.paste("what key is F# B C# F# in?")
        await user.press(*TO_6BAF32E, "ctrl+y")
        issue = user.app.clipboard
        assert issue.startswith("# A sharp at the end of a chord is lost")
        assert "keyid -e 6baf32e 'what key is F# B C# F# in?'" in issue
        assert "the answer of keyid, which may be wrong too" in issue
        assert "keyid-report" not in issue


async def test_a_long_question_is_answered_only_when_the_typing_pauses(monkeypatch):
    async with started("examples") as user:
        with monkeypatch.context() as patch:
            patch.setattr("tui.views.ask._PAUSE", 3600)
            user.app.post_message(events.Paste("and so on " * 300))
            await user.press_until(lambda: user.app.query_one(QuestionBox).text[-1] == "G", *"C G")
            assert user.text() == "Waiting for a pause in the typing…"
        await user.press(*" C")
        assert "Key C major" in user.text()


async def test_the_prompt_and_the_list_experiment():
    async with started() as user:
        await user.press(*TO_6BAF32E, "f3")
        assert "TOP MATCHES (all tied at the highest score) ── • G" in user.text("PromptPane")
        await user.press("f3", "ctrl+l")
        assert '"recognizedChords": [ "C", "D", "G", "C" ]' in user.text("PromptPane")
        assert user.title("#current") == "6baf32e, given a list  = right, but"


async def test_earlier_questions_come_back_also_at_the_next_start():
    async def recalled(user, *keys):
        for key in keys:
            await user.press(key)
            yield user.app.query_one(QuestionBox).text

    async with started() as user:
        await user.press("C", "enter", "D", "enter", "E")
        seen = [it async for it in recalled(user, "up", "up", "up", "down", "down")]
        assert seen == ["D", "C", "C", "D", "E"]
    async with started() as user:
        assert [it async for it in recalled(user, "up", "up", "up")] == ["E", "D", "C"]


def test_a_history_of_the_first_release_is_read(state):
    state.mkdir()
    (state / "history.json").write_bytes(rb'["C G", "B\u266d F\nGm"]')
    assert History().questions == ["C G", "B♭ F\nGm"]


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
    async with started() as user:
        await user.press(*TO_6BAF32E)
        await user.paste("[Am] [/] \x1b[31m\r\n[F] [G]")
        assert user.app.query_one(QuestionBox).text == "[Am] [/] ␛[31m\n[F] [G]"
        await user.paste(" [Am]")
        assert "[Am] [/] ␛[31m [F] [G] [Am]" in user.text()
        await user.paste("C" * 100_000)
        assert "limit of 100,000" in user.told


async def test_page_down_scrolls_the_answer_and_a_new_question_starts_at_the_top():
    async with started() as user:
        pane = user.app.query_one("#current")
        await user.press("pagedown")
        assert pane.scroll_y > 0
        await user.press("G")
        assert pane.scroll_y == 0


async def test_the_menu_has_every_action_for_a_terminal_that_keeps_keys():
    async with started() as user:
        await user.press("ctrl+x")
        listed = " ".join(str(it.prompt) for it in user.app.screen.query_one("OptionList").options)
        assert [key.key for key in KEYS if key.tooltip not in listed] == ["ctrl+x"]
        await user.press(*"use 6b", "enter", "ctrl+x", *"mend", "enter")
        assert user.app.main.bench.lineup.current.name == "6baf32e+repeats"
        await user.press("C", "ctrl+x", *"new line", "enter", "G")
        assert user.app.query_one(QuestionBox).text == "C\nG"


async def test_the_bars_take_the_mouse():
    async with started() as user:
        await user.click("Browse")
        await user.click("fixed")
        assert user.title("BrowseView AnswerPane") == "fixed  = right"
        await user.click("F1 Help")
        assert user.title(".dialog") == "Help"


async def test_each_pane_is_zoomed_in_turn_and_then_the_typing_goes_on():
    async with started("lesson") as user:
        await user.press(*TO_6BAF32E, "f2", "f3")
        panes = [user.app.query_one(it) for it in ("PromptPane", "#current", "#compared")]
        assert min(pane.size.height for pane in panes) >= 5
        for zoomed in panes:
            await user.press("f6")
            assert [pane for pane in panes if pane.region] == [zoomed]
            assert zoomed.outer_size == (80, 21)
        await user.press("escape", *"Bb F")
        assert all(pane.region for pane in panes)
        assert "Chords Bb F" in user.in_sight()
        await user.press("f6", "f3", "f3", *" C")
        assert "Chords Bb F C" in user.in_sight()


async def test_the_answer_to_an_ask_is_on_the_first_line_and_marks_no_other_engine():
    async with started("lesson") as user:
        await user.paste("Transpose G Em C D to the key of A")
        assert user.text().startswith("Answer ")
        assert "A F#m D E" in user.row("Answer")
        assert "differs" not in user.text("EngineBoard")
        await user.press("escape")
        await user.paste("Is Am in the key of C?")
        assert user.text().startswith("Answer Yes")
        assert "A minor" not in user.text() + user.row("▸ keyid")


async def test_a_doubted_reading_is_said_beside_the_key_and_held_against_nobody(doubted_question):
    answer = OwnEngine().identify(doubted_question)
    async with started("lesson") as user:
        await user.paste(doubted_question)
        assert MAY_BE_MISREAD in user.row(f"Key      {answer.key}")
        assert answer.doubted_text and answer.doubted_text in user.row("Doubt ")
        await user.press("ctrl+n")
        assert user.title("#current") == "a826864 (pinned)"
        assert "Reading" not in user.text()


async def test_a_sheet_pasted_without_brackets_keeps_its_lines():
    sheet = "G     D     Em    C\nRain on the window, and rain on the door\n" * 10 + "G"
    async with started("lesson") as user:
        await user.burst(*("enter" if it == "\n" else it for it in sheet))
        assert user.app.query_one(QuestionBox).text == sheet


async def test_rows_that_say_nothing_new_are_left_out():
    async with started() as user:
        await user.paste("What key is C F G7 in?")
        assert "<1%" not in user.text().partition("Ranking")[2]
        await user.press(*TO_6BAF32E)
        assert "What key" not in user.text()


async def test_the_status_says_than_what_however_long_the_name():
    async with started() as user:
        await user.press(*TO_6BAF32E, "ctrl+f", "ctrl+b")
        assert user.in_sight("TopBar").endswith("Findings 0 better, 11 worse than 6baf32e+repeats")


async def test_a_paste_becomes_the_question_in_every_view():
    async with started() as user:
        for views in range(1, 5):
            await user.press(*["ctrl+t"] * views)
            await user.paste(question := "Am\n" + "E " * views)
            assert user.app.focused.text == question


async def test_a_question_mark_asks_for_help_unless_it_ends_a_question():
    async with started() as user:
        await user.press("?")
        assert "GuitarAlchemist (GA) is" in user.text("Static")
        await user.press("escape", "C", "?")
        assert user.app.query_one(QuestionBox).text == "C?"


@pytest.mark.parametrize("size", [(4, 24), (80, 1), (1, 1)])
async def test_every_view_outlives_a_tiny_window(size):
    async with started(size=size) as user:
        await user.press("f7", "f3", "f6", *["ctrl+t", "down"] * 5, "ctrl+y", "escape")
        await user.press("ctrl+x", "pagedown", "pageup", "up")
        await user.resize((80, 24))
        assert user.app.is_running


async def test_a_new_theme_repaints_the_answer():
    async with started("lesson") as user:
        pane = user.app.query_one("#current")
        user.app.theme = "textual-light"
        await user.settle()
        backgrounds = {segment.style.bgcolor for segment in pane.render_line(0)}
        assert backgrounds == {pane.visual_style.rich_style.bgcolor}
