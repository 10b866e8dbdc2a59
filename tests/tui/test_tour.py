from keyid.bench.files import load
from tests.tui.driving import started
from tui.tour import STEPS

# For each step, what must be in sight at 80×24, and where.
POINTS = [
    {"#compared": ["Key A# minor"], "#current": ["Top C# major 3/3, Db major 3/3"]},
    {"#current": ["Key G major", "Chords C D G Reading C dropped as a repeat"]},
    {"#compared": ["Chords F# Reading", "Top A# minor 1/1"], "#current": ["Chords F#m7 B7 Emaj7"]},
    {"#compared": ["C# read as C"], "#current": ["Key F# minor", "C# read as C"]},
    {"#current": ["contradict", "Top B minor 1/3", "Partial G# minor 2/3"]},
    {"#totals": ["16 misreadings mended: 10 now =, 2 now ~, 4 now x"]},
    {"#compared": ["G major 3/3 is not listed"], "#current": ["Top C major 2/3 Partial G major"]},
    {"#compared": ["Relative Ab minor for B major"], "#current": ["Relative G# minor for B major"]},
    {"#compared": ["Key C# major"], "#current": ["Key Db major"]},
]


async def test_each_steps_point_is_in_sight():
    async with started("examples", "-e", "keyid") as user:
        for step, points in zip(STEPS, POINTS, strict=True):
            await user.press("f7")
            assert user.in_sight("TourBar").endswith(step.text)
            for pane, phrases in points.items():
                for phrase in phrases:
                    assert phrase in user.in_sight(pane), step.title
        await user.press(*"C# F# G# C#", "ctrl+f")
        assert user.in_sight().startswith("Key C# major")
        await user.press("f7")
        assert not user.app.query_one("TourBar").display


async def test_the_menu_opens_any_step_and_esc_ends_the_tour():
    async with started() as user:
        await user.press("ctrl+x", *"question 5", "enter")
        assert user.title("#compared") == "a826864 (pinned)  r misread"
        assert user.title("#current") == "6baf32e (main)  = right, but"
        await user.press("f7", "f7", "shift+f7")
        assert user.text("TourBar").startswith("Exercise 1")
        assert len(user.app.main.bench.lineup.runners) == 5
        await user.press("escape")
        assert not user.app.query_one("TourBar").display


async def test_esc_ends_the_tour_after_a_question_of_ones_own():
    async with started() as user:
        await user.press("f7", *"C G", "escape", "escape")
        assert not user.app.query_one("TourBar").display


async def test_songs_opened_during_the_tour_get_our_verdicts(folder):
    (folder / "song.cho").write_text("{title: Rain}\n{key: G}\n[G]Rain [C]on [D]the [G]roof")
    async with started() as user:
        await user.press("f7", "ctrl+o", *"song.cho", "enter")
        assert not user.app.query_one("TourBar").display
        assert user.app.main.bench.lineup.current.name == "keyid"


async def test_a_file_that_hides_the_suite_is_named(folder):
    (folder / "textbook").write_text("C G")
    async with started("examples") as user:
        await user.press("f7")
        assert "a file of that name hides" in user.told


def test_the_tour_asks_the_questions_of_the_suite_lesson():
    assert [it.expected_chords for it in load("lesson").questions] == [
        step.chords for step in STEPS[:5]
    ]
