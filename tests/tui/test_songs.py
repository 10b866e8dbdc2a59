from pathlib import Path

from keyid.bench.files import load
from keyid.bench.tags import verdict
from keyid.display.song import answer_song
from report.cli import main as report
from tests.tui.driving import BAND_BOOK, started, write_songs


def listed(user):
    return [position.question.title for position in user.app.query_one("QuestionList").positions]


def issue_on_sharps(songs, engine):
    """The issue as `keyid-report` writes it, without its checksum."""
    report([songs, "-e", engine, "--format", "issues", "-o", "out"])
    [path] = Path("out").glob("*/*-a-sharp-*.md")
    lines = path.read_text(encoding="utf-8").splitlines(keepends=True)
    return "".join(line for line in lines if not line.startswith("[//]"))


async def test_a_band_leader_finds_a_song_checks_its_tag_and_changes_its_key(folder):
    write_songs(BAND_BOOK)
    async with started("songs") as user:
        assert user.text("TopBar").startswith("Ask Browse Findings")
        assert user.in_sight("QuestionList").startswith("Title Artist Tag Key found Doubt ")
        await user.press("slash", *"zoe", "enter")
        assert listed(user) == ["Old Mill Road"]
        await user.press("enter")
        assert "Tag F major: doubted" in user.in_sight("#sheet")
        assert "Verse G C D7 G I IV V7 I Dust on the road to the mill" in user.in_sight("#sheet")
        await user.press("plus", "plus", "plus", "minus")
        assert "Verse A D E7 A Dust on the road" in user.in_sight("#sheet")
        await user.press("n", "ctrl+y", "enter")
        assert "Verse 1 4 5(7) 1 Dust" in " ".join(user.app.clipboard.split())
        assert Path("sheet.txt").read_text() == user.app.clipboard
        await user.press("ctrl+n")
        assert "F major, which keyid doubts" in user.text("EngineBoard")
        assert "fixed x differs G major" in user.text("EngineBoard")
        await user.press("ctrl+b")
        assert user.title("#sheet") == "Old Mill Road · Zoë Marsh"
        await user.press("escape")
        assert user.app.focused is user.app.query_one("QuestionList")


async def test_a_paste_on_a_zoomed_sheet_becomes_the_question(folder):
    write_songs()
    async with started("songs") as user:
        await user.press("enter", "f6")
        await user.paste("Dm7 G7 Cmaj7")
        assert user.in_sight().startswith("Key C major")
        assert user.app.focused.text == "Dm7 G7 Cmaj7"


async def test_songs_are_sorted_by_key_and_by_mouse(folder):
    write_songs(BAND_BOOK)
    async with started("songs") as user:
        as_filed = listed(user)
        await user.press("s")
        assert listed(user) == sorted(as_filed)
        await user.click("Doubt")
        assert listed(user)[:3] == ["Old Mill Road", "Either Way", "No Tag"]
        await user.press("s")
        assert listed(user) == as_filed


async def test_a_song_has_one_verdict_in_every_view(folder):
    write_songs(BAND_BOOK)
    songs = load("songs").questions
    standings = [verdict(song, answer_song(song)).standing for song in songs]
    assert set(standings) == {"agrees", "near tie", "doubted", "untagged"}
    async with started("songs", "-e", "fixed", "-e", "keyid") as user:
        assert user.title("QuestionList").endswith("1 tag doubted, 1 near tie")
        for song, standing in zip(songs, standings, strict=True):
            assert standing in user.row(song.title)
            assert user.title("BrowseView AnswerPane") == f"keyid  {standing}"
            await user.press("down")
        await user.press("ctrl+n")
        for song, standing in zip(songs, standings, strict=True):
            assert standing in user.row(song.title)
        await user.press("ctrl+n", "ctrl+t")
        assert "agrees" in user.row("Two Halves")
        await user.press("ctrl+t")
        assert user.title("FindingsView OptionList").startswith("keyid doubts 1 of 5 key tags")


async def test_a_held_arrow_answers_only_the_song_where_it_stops(folder, monkeypatch):
    write_songs()
    async with started("songs") as user:
        with monkeypatch.context() as patch:
            patch.setattr("tui.views.view._REST", 3600)
            songs = user.app.query_one("QuestionList")
            await user.press_until(lambda: songs.cursor == 2, "down", "down")
            assert user.text("BrowseView AnswerPane").startswith("Key E major")
        await user.press("down")
        assert user.text("BrowseView AnswerPane").startswith("Key A minor")


async def test_from_a_folder_to_an_issue_about_one_song(folder):
    write_songs()
    async with started("examples") as user:
        await user.press("ctrl+o", "enter", "enter")
        assert user.title("QuestionList").startswith("4 of 4 songs")
        await user.press("down", "ctrl+n", "ctrl+n", "enter")
        assert "Cause A sharp at the end of a chord is lost" in user.text()
        assert user.title("QuestionBox") == "The Lantern"
        await user.press("ctrl+y")
        assert user.app.clipboard == issue_on_sharps("songs", "6baf32e")
        await user.press("escape", "escape", "end", "enter")
        assert user.title("QuestionBox") == "No Tag"
        assert "keyid's own answer: A minor" in user.text("EngineBoard")


async def test_findings_has_the_doubted_tags_with_their_reasons_and_the_unread_files(folder):
    write_songs()
    mill = load("songs/mill.cho").questions[0]
    async with started("songs") as user:
        assert "Findings has 1 note" in user.told
        await user.press("ctrl+t")
        assert user.title("FindingsView OptionList").startswith("keyid doubts 1 of 3 key tags")
        assert "tagged F major, chords say G major" in user.text("#details")
        assert verdict(mill, answer_song(mill)).why in user.text("#details")
        await user.press("down")
        assert user.text("#details") == "words.cho"
        await user.press("up", "enter")
        assert user.title("#sheet") == "Old Mill Road"


async def test_a_capo_explains_why_a_key_other_than_the_tag_is_right(folder):
    (folder / "capo.cho").write_text("{title: Up}\n{key: A}\n{capo: 2}\n[G]a [C]b [D]c [G]d\n")
    async with started("capo.cho") as user:
        assert "shapes in G major, sounding A major" in user.text("BrowseView AnswerPane")
        await user.press("ctrl+b")
        assert "so G major sounds as A major" in user.text("BrowseView AnswerPane")


async def test_two_misreadings_of_one_chord_lead_the_causes_and_give_an_issue(folder):
    song = "{title: Lamp}\n{key: E}\n[E]a [B/D#]b [C#m]c [A]d [E/G#]e [F#m7]f [B7]g [E]h\n"
    (folder / "lamp.cho").write_text(song)
    async with started("lamp.cho") as user:
        await user.press("ctrl+n")
        assert "Cause A sharp at the end" in user.text("BrowseView AnswerPane")
        await user.press("ctrl+y")
        assert user.app.clipboard == issue_on_sharps("lamp.cho", "a826864")
        assert "causes no wrong answer" not in user.app.clipboard
