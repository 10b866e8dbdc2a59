import pytest

from keyid.engines.answer import Answer
from keyid.errors import KeyidError
from tests.engines.live.fakes.faults import SECRET
from tests.engines.live.support import FUNCTION, FUNCTIONS


@pytest.mark.parametrize("attribute", ["identify", "Engine", "engine.identify"])
def test_functions_objects_and_classes_serve(live, attribute):
    answer = live(f"{FUNCTIONS}:{attribute}").identify("C G")
    assert answer == Answer("C G", "mine", chords=("C", "G"), top=("C major",))


def test_a_module_may_take_longer_to_load_than_a_question_may(live, folder, screen):
    (folder / "nearby.py").write_text("import time\ntime.sleep(0.05)\nask = print")
    assert not live("py:nearby:ask", timeout=0.001).is_given_up
    assert screen == []


def test_the_standard_streams_are_not_the_protocol(live, screen, capfd):
    engine = live(FUNCTION)
    assert [engine.identify(word).chords for word in ("noise", "pry")] == [("noise",), ("pry",)]
    assert (screen, *capfd.readouterr()) == ([], "", "")


def test_a_fault_costs_one_question(live):
    engine = live(FUNCTION)
    for question, reason in {
        "raise": "raised LookupError",
        "quit": "exited with status 0",
        "none": "answered with something other than an object",
        "set": "answered with something that JSON cannot hold",
        "failed": "reported a failure",
    }.items():
        failure = Answer(question, "mine", error=f"The engine {reason}.", failed=True)
        assert engine.identify(question) == failure
        assert engine.identify("C G").chords == ("C", "G")


def test_a_function_that_has_worked_may_raise_many_times_in_a_row(live, screen):
    engine = live(FUNCTION)
    questions = ["C", *["raise"] * 24, "C", *["raise"] * 24]
    assert [engine.identify(it).failed for it in questions] == [it != "C" for it in questions]
    assert (engine.is_given_up, len(screen)) == (False, 3)
    engine.identify("raise")
    assert screen[-1].startswith("Engine mine was given up after 25 failures in a row")


def test_an_exception_is_shown_with_its_place(live, screen):
    live(FUNCTION).identify("raise")
    assert "functions.py, line" in screen[0]
    assert SECRET in screen[0]


@pytest.mark.parametrize("question", ["hang", "flood"])
def test_a_call_that_never_returns_is_cut_short(live, question):
    answer = live(FUNCTION, timeout=0.1).identify(question)
    assert answer.error == "The engine timed out after 0.1 s."


@pytest.mark.parametrize(
    ("target", "message"),
    [
        ("py:nowhere:identify", "No module named 'nowhere'"),
        (f"{FUNCTIONS}:nothing", "has no attribute 'nothing'"),
        (f"{FUNCTIONS}:SECRET", "neither a function nor an object with identify"),
        (f"py:{__file__}:identify", "is a file; name its module"),
    ],
)
def test_a_mistake_in_the_target_is_bad_usage(live, target, message):
    with pytest.raises(KeyidError, match=message):
        live(target)


def test_its_own_folders_may_be_named_like_ours(live, folder):
    for file in ("questions/mine.py", "report/mine.py", "tui/mine.py", "tui/__init__.py"):
        (folder / file).parent.mkdir(exist_ok=True)
        (folder / file).write_text("def ask(text): return {'top': ['D major']}")
    (folder / "nearby.py").write_text(
        "import questions.mine, report.mine\nfrom tui.mine import ask"
    )
    assert live("py:nearby:ask").identify("C").key == "D major"


def test_a_restart_loads_an_edited_engine_afresh(live, folder, screen):
    def edit(body):
        (folder / "nearby.py").write_text(f"def ask(text): {body}")
        engine.restart()

    (folder / "nearby.py").write_text("def ask(text): raise ValueError")
    engine = live("py:nearby:ask")
    assert all(engine.identify("C").failed for _ in range(3)) and engine.is_given_up
    for key in ("C major", "D major"):
        edit(f"return {{'top': ['{key}']}}")
        assert (engine.identify("C").key, engine.is_given_up) == (key, False)
    edit("oops(")
    assert engine.identify("C").error == "The engine could not be restarted."
    assert "SyntaxError" in screen[-1]
