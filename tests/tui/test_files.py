import json

from textual.widgets import Input, Select

from keyid.bench.files import load
from report.cli import main as report
from tests.tui.driving import (
    TO_6BAF32E,
    TO_BROWSE,
    TO_CHANGES,
    TO_FINDINGS,
    started,
    write_songs,
)
from tui.views.grid import GridTable
from tui.widgets.question_box import QuestionBox
from tui.widgets.question_list import QuestionList


async def test_a_grid_cell_is_previewed_and_opened():
    async with started() as user:
        await user.press("ctrl+t", "down", "right")
        assert "Chords G A D G" in user.text("GridView AnswerPane")
        await user.pilot.click(GridTable, offset=(35, 1))
        await user.settle()
        await user.press("enter")
        assert user.app.query_one(QuestionBox).text == "What key is Cb Fb Gb Cb in?"


async def test_browse_filters():
    async with started() as user:
        await user.press(*TO_6BAF32E, *TO_BROWSE)
        questions = user.app.query_one(QuestionList)
        counts = [len(questions.positions)]
        await user.click("Engines disagree")
        counts.append(len(questions.positions))
        for name, value in (("mark", "r"), ("group", (user.app.main.bench.files[0], "i iv V i"))):
            user.app.query_one(f"#{name}", Select).value = value
            await user.settle()
            counts.append(len(questions.positions))
        await user.press("slash", *"bm")
        assert [*counts, len(questions.positions)] == [90, 78, 16, 6, 2]


async def test_changes_lists_what_got_worse_first():
    async with started() as user:
        await user.press(*TO_6BAF32E, "ctrl+b", *TO_CHANGES)
        assert user.title("ChangesView QuestionList").startswith("6baf32e → a826864: 0 mended, ")
        assert "Worse" in (await opened(user))


async def opened(user):
    await user.press("enter")
    return user.text()


async def test_a_finding_is_explained_opened_patched_and_copied(folder):
    async with started() as user:
        await user.press(*TO_6BAF32E, *TO_FINDINGS)
        assert user.title("FindingsView OptionList").endswith("findings, 40 wrong answers")
        assert "The pattern for a chord ends at a word boundary" in user.text("#details")
        await user.press("ctrl+y")
        assert user.app.clipboard.startswith("# A sharp at the end of a chord is lost")
        await user.fill_in("issue.md")
        assert (folder / "issue.md").read_text() == user.app.clipboard
        await user.press("ctrl+y")
        await user.fill_in("issue.md")
        assert "exists already" in user.text("#refusal")
        await user.press("escape")
        assert "F# read as F" in await opened(user)
        await user.press("escape", "ctrl+f", "end")
        assert user.title("FindingsView OptionList").startswith("6baf32e+sharps in textbook")
        await user.press("end")
        assert "not the textbook's ✗ 6 of 30" in user.text("#details")


async def test_the_picker_completes_and_goes_into_folders(folder):
    write_songs()
    async with started() as user:
        await user.press("ctrl+o", *"so", "tab", *"MILL", "tab")
        assert user.app.screen.query_one(Input).value == "songs/mill.cho"
        await user.press("x", "enter", "backspace", "enter")
        assert user.title("QuestionList").startswith("1 of 1 song ")


async def test_a_saved_run_brings_its_questions_and_replays_its_answers(folder):
    (folder / "old.txt").write_text("C F G C :: C major")
    report(["old.txt", "-e", "keyid", "-e", "6baf32e", "--format", "json", "-o", "."])
    async with started("old.json", "-e", "fixed") as user:
        assert "keyid (saved) - not asked Replayed from" in user.text("EngineBoard")
        await user.press("ctrl+n")
        assert user.text().startswith("Not asked")
        await user.paste("C F G C")
        assert "keyid (saved) = right C major" in user.text("EngineBoard")


async def test_saving_appends_in_a_group_of_its_own(folder):
    (folder / "mine.txt").write_text("== Row\nC G :: C major")
    async with started() as user:
        await user.paste("Am F\nC G")
        await user.press("ctrl+s")
        await user.fill_in("Q minor", "", "Saved", "mine.txt")
        assert "'Q minor' is not a key" in user.text("#refusal")
        await user.fill_in("a minor", "", "Saved", "mine.txt")
        assert "the file mine, which expects A minor" in user.text("EngineBoard")
    saved = [(it.group, it.text, it.expected_keys) for it in load("mine.txt").questions]
    assert saved == [("Row", "C G", "C major"), ("Saved", "Am F\nC G", "A minor")]


async def test_a_bad_file_is_a_notice_and_a_good_one_opens(folder):
    (folder / "bad.txt").write_text("C :: [/]")
    (folder / "[good].csv").write_text("question,group\n[/] C G,[b]\n")
    async with started("bad.txt") as user:
        assert "bad.txt:1: '[/]' is not a key" in user.told
        await user.press("ctrl+t", "down", "enter", *["ctrl+t"] * 3, "f8", "ctrl+y", "ctrl+o")
        await user.fill_in("[good].csv")
        assert "Chords C G" in user.text("BrowseView AnswerPane")


async def test_export_includes_the_patched_engine(folder):
    async with started() as user:
        await user.press(*TO_6BAF32E, "f4", "space", "f8")
        await user.fill_in("reports")
    summary = json.loads((folder / "reports/textbook.json").read_text())["summary"]
    assert summary["6baf32e+sharps"] == {"=": 60, "~": 15, "x": 15, "r": 0}
    assert (folder / "reports/textbook.html").exists()


async def test_two_files_with_one_stem_are_not_exported(folder):
    (folder / "examples.txt").write_text("C G")
    async with started("examples", "examples.txt") as user:
        await user.press("f8", "enter")
        assert "would write the same reports" in user.text("#refusal")
    assert not (folder / "out").exists()


async def test_the_question_just_typed_is_saved_and_only_once(folder):
    async with started("lesson") as user:
        await user.burst(*"Em C G D", "ctrl+s", "enter", "enter")
        await user.burst(*"A D E", "ctrl+s", *"A major", "enter")
    saved = load("my-questions.txt").questions
    assert [it.text for it in saved] == ["Em C G D", "A D E"]
    assert saved[1].expected_keys == "A major"


async def test_keys_wait_for_the_folder_that_they_are_meant_for(folder):
    write_songs()
    async with started("lesson") as user:
        await user.burst("ctrl+o", *"songs", "enter", "down", "enter", "ctrl+n", "end", *" E")
        assert user.app.query_one(QuestionBox).text == "B E F# B E"
