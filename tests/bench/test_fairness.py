"""An engine is judged only on what it takes and gives, and asked no more than it must be."""

import itertools
import threading
from collections import Counter

import pytest
from msgspec.structs import replace

from keyid.bench.files import load
from keyid.bench.journal import Journal
from keyid.bench.measures.relay import relayed, routes
from keyid.bench.question import QuestionFile
from keyid.bench.replay import Replay
from keyid.bench.runner import Runner, run_file
from keyid.bench.saved import dump, load_saved
from keyid.engines import Answer
from keyid.engines.answer import Reply
from keyid.errors import KeyidError
from report.model import Report
from report.output import render
from report.renderers.brief import render_markdown
from tests.support import DATA, ROOT, Altered, questions_in, report_of, run_of


def key_alone(answer, name=str):
    return Answer(answer.question, "mine", top=tuple(map(name, answer.top[:1])), lists_chords=False)


def as_music21(key):
    tonic, mode = key.split()
    tonic = tonic[0] + tonic[1:].replace("b", "-")
    return f"{tonic.lower() if mode == 'minor' else tonic} {mode}"


def as_a_mode(key):
    return key.replace("major", "mixolydian").replace("minor", "aeolian")


@pytest.mark.parametrize(
    ("engine", "judged_on"),
    [
        (Altered(key_alone), "key only"),
        (Altered(lambda it: key_alone(it, as_music21)), "key only"),
        (Altered(lambda it: key_alone(it, as_a_mode)), "key only"),
        (
            Altered(
                lambda it: replace(key_alone(it), chords=("C",), lists_chords=True), takes="chords"
            ),
            "key only, given the chords",
        ),
        (Altered(lambda it: Answer(it.question, "mine", it.chords), gives="chords"), "chords only"),
    ],
)
def test_an_engine_that_is_always_right_gets_full_marks_and_no_finding(engine, judged_on):
    report = report_of("textbook", engine)
    assert (report.totals["mine"]["="], report.writeups("mine")) == (90, [])
    assert f"| {judged_on} |" in render_markdown(report)


def test_an_engine_that_takes_chords_gets_the_files_in_plain_symbols():
    engine = Altered(takes="chords")
    run = run_of("Is it B♭Δ7? :: Bb; B♭Δ7 F/A\nAm I old? :: ; none\nDo Fa Sol :: C", engine)
    assert engine.calls == ["Bbmaj7 F/A", "C F G"]
    assert run.results["mine"][1].mark == "·"


def test_by_pitch_a_twin_is_right():
    file = load("textbook")
    for by_pitch, twins in ((file, 13), (file.by_pitch(), 0)):
        assert (
            run_file(by_pitch, [Runner(Replay("old", f"{ROOT}/out/textbook.json#6baf32e"))]).totals(
                "old"
            )["~"]
            == twins
        )


def test_a_live_engine_is_asked_each_distinct_question_once(tmp_path):
    engine = Altered(lambda it: replace(it, top=("C major",)))
    runners = [Runner(engine)]
    for suite in ("textbook", "examples", "textbook"):
        render(Report(run_file(load(suite), runners), runners), "html", tmp_path)
    assert len(engine.calls) > 99 and max(Counter(engine.calls).values()) == 1


def test_jobs_are_in_flight_together_and_change_no_result():
    together = threading.Barrier(3, timeout=30)
    parallel = Altered(lambda it: (together.wait(), it)[1], jobs=3)
    assert dump(run_of("textbook", parallel), "") == dump(run_of("textbook", Altered()), "")


def repeated(keys, times):
    said = itertools.cycle(keys)
    runner = Runner(Altered(lambda it: replace(key_alone(it), top=(next(said),))), times)
    run = run_file(QuestionFile("q", "q", questions_in("C F G C :: C major")), [runner])
    return Report(run, [runner])


@pytest.mark.parametrize(
    ("keys", "mark"), [(["C major", "G major", "C major"], "="), (["C major", "G major"], "x")]
)
def test_with_repeat_the_mark_is_the_commonest_and_unsteadiness_is_one_finding(keys, mark):
    report = repeated(keys, len(keys))
    [writeup] = report.writeups("mine")
    assert report.run.results["mine"][0].mark == mark
    assert writeup.finding.example.gist == ("C F G C", "gets", "C major or G major")
    assert len(report.runners[0].engine.calls) == len(keys)


def test_a_replay_gives_the_saved_marks_and_is_not_blamed_for_what_it_never_saw(folder):
    old = Replay("old", f"{DATA / 'released/run.json'}#mine")
    content = (DATA / "released/questions.txt").read_text() + "Em C G D :: E minor"
    report = report_of(content, "6baf32e", old)
    assert "".join(it.mark for it in report.run.results["old"]) == "====!·-"
    assert [it.subset.places for it in report.writeups("old") if it.subset.places] == [[4]]
    assert not report.diagnosis("old").audits.symbols.checked
    assert report.diffs[0].moves.total() == 6
    (folder / "again.json").write_text(dump(report.run, ""))
    assert dump(load_saved(folder / "again.json"), "") == dump(report.run, "")


@pytest.mark.parametrize(
    ("ending", "message"), [("", "several engines"), ("#x", "no engine named")]
)
def test_a_replay_of_several_engines_needs_one_picked(ending, message):
    with pytest.raises(KeyidError, match=f"{message}.*6baf32e, keyid, mine"):
        Replay("old", f"{DATA / 'released/run.json'}{ending}")


def test_an_interrupted_run_is_taken_up_where_it_stopped(folder):
    def stop_at_the_fifth(answer):
        if len(first.calls) == 5:
            raise KeyboardInterrupt
        return answer

    first, second = Altered(stop_at_the_fifth, is_model=True), Altered(is_model=True)
    interrupted = Journal(runner := Runner(first), folder, resume=False)
    with pytest.raises(KeyboardInterrupt):
        run_file(load("examples"), [runner])
    interrupted.close()
    with pytest.raises(KeyidError, match="add --resume"):
        Journal(Runner(second), folder, resume=False)
    with pytest.raises(KeyidError, match="another version"):
        Journal(Runner(Altered(is_model=True, version="2")), folder, resume=True)
    journal = Journal(runner := Runner(second), folder, resume=True)
    assert run_file(load("examples"), [runner]).results == run_of("examples", Altered()).results
    journal.finish()
    assert (len(second.calls), list(folder.iterdir())) == (9 - 4, [])


def test_what_a_model_made_of_its_engine_and_its_routes():
    said = {
        "C F G C :: C major": ("C major", "both right"),
        "C D G C :: C major": ("G major", "repeated"),
        "F G C F :: F major": ("F major", "put right"),
        "G C D G :: G major": ("D minor", "spoiled"),
        "D E A D :: D major": ("Eb major", "both wrong"),
        "A D E A :: A major": (None, "no key"),
    }
    keys = {line.partition(" ::")[0]: key for line, (key, _) in said.items()}

    def reply(answer):
        key = keys[answer.question]
        extras = Reply("…", route="keys" if key else "chat", called_tool=bool(key))
        return replace(key_alone(answer), top=(key,) if key else (), reply=extras)

    model = Altered(reply, is_model=True, behind="6baf32e")
    report = report_of("\n".join(said), model)
    expected = {outcome: [place] for place, (_, outcome) in enumerate(said.values())}
    assert relayed(report.run, "mine") == expected | {"no call": [5]}
    taken = routes(report.run, "mine")
    assert {route: sorted(it.values()) for route, it in taken.items()} == {
        "keys": [*"==xxx"],
        "chat": ["x"],
    }
    assert "| The engine was right, and the model spoiled it | 1 |" in render_markdown(report)
    assert len(model.calls) == len(said)


def test_engines_are_compared_only_on_what_both_are_judged_on():
    parser = Altered(lambda it: Answer(it.question, "parser", it.chords), "parser", gives="chords")
    [diff] = report_of("B E F# B :: B major", Altered(key_alone), "6baf32e+roots", parser).diffs
    assert (diff.after, diff.moves) == ("6baf32e+roots", {("=", "="): 1})
