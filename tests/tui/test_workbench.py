from msgspec.structs import replace

from keyid.bench.files import load
from keyid.bench.runner import Runner
from keyid.display.styled import plain
from tests.support import Altered
from tui.lines.answers import answer_lines
from tui.state.loaded_file import LoadedFile
from tui.state.workbench import Answered, Position, Workbench


def marked(*engines):
    bench, loaded = Workbench(list(map(Runner, engines))), LoadedFile(load("textbook"), None)
    bench.add_file(loaded)
    for runner in bench.lineup.runners:
        loaded.marks[runner].record(runner.results(loaded.questions))
    return bench, loaded


def test_a_misreading_is_not_worse_than_an_engine_whose_reading_is_not_judged():
    deaf = Altered(lambda it: replace(it, chords=it.chords[:1], readings=(), numerals=None), "deaf")
    bench, loaded = marked(deaf, Altered(gives="key"))
    assert str(bench.changes()) == "0 mended, 0 worse among 90 questions"
    case = Position(loaded, 0).case
    before, now = (Answered(it, it.answer_to(case.question)) for it in bench.lineup.sides)
    text = "\n".join(map(plain, answer_lines(case, now, case.assess(*now), before, False, 80)))
    assert "Before" in text and "Worse" not in text


def test_an_exported_run_says_which_engine_was_given_up():
    bench, loaded = marked(engine := Altered())
    engine.is_given_up = True
    assert loaded.report(bench.lineup.runners).run.given_up == ("mine",)
