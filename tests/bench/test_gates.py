"""Each way in which a gate could pass a broken engine."""

from xml.etree import ElementTree

import pytest
from msgspec.structs import replace

from keyid.bench import question
from keyid.bench.baselines import compare
from keyid.bench.gates import gates_for
from keyid.bench.parsers.suite import chord_suite
from keyid.bench.question import QuestionFile
from keyid.bench.runner import Runner, run_file
from keyid.bench.saved import dump, load_saved
from keyid.engines import Answer
from keyid.engines.answer import Parsed
from report.cli import main
from tests.report.commands import dead, keyid_report, summary, wrong
from tests.support import Altered, questions_in, run_of

LINES = [
    "C F G C :: C major; C F G C",
    "Am Dm E Am :: A minor",
    "G C D G :: G major",
    "D G A D :: D",
]
CONTENT = "\n".join(LINES)
HALF_RIGHT = Altered(lambda it: it if "C" in it.question else wrong(it))


def objections(folder, before, after, *engines):
    (folder / "old.json").write_text(dump(before, ""))
    runners = list(map(Runner, engines))
    gates = gates_for(after, [compare(after, load_saved(folder / "old.json"), runners=runners)])
    return [gate.kind for gate in gates if not gate.passed]


@pytest.mark.parametrize(
    ("content", "engine", "kinds"),
    [
        (CONTENT, Altered(), []),
        (CONTENT.replace("; C F G C", ""), Altered(), []),
        (CONTENT.replace(" :: A minor", ""), Altered(), ["loosened"]),
        (CONTENT.replace(":: C major;", ":: ;"), Altered(), ["loosened"]),
        (CONTENT, Altered(lambda it: replace(it, chords=(), lists_chords=False)), ["loosened"]),
        (CONTENT, Altered(takes="chords"), ["loosened"]),
        (CONTENT, Altered(gives="chords"), ["loosened"]),
        (CONTENT, Altered(lambda it: replace(it, was_asked="Am" not in it.question)), ["loosened"]),
        ("\n".join(LINES[:2]), Altered(), []),
        (LINES[0], Altered(), ["too few"]),
        (CONTENT + "\n@major {I V}", Altered(), ["too few"]),
        (CONTENT, Altered(dead), ["given up", "worse"]),
    ],
)
def test_a_run_against_a_sound_baseline(content, engine, kinds, folder):
    assert objections(folder, run_of(CONTENT, Altered()), run_of(content, engine)) == kinds


def test_by_pitch_is_judging_on_less(folder):
    file = QuestionFile("q", "q", questions_in(CONTENT))
    spelled, by_pitch = (run_file(it, [Runner(Altered())]) for it in (file, file.by_pitch()))
    assert objections(folder, spelled, by_pitch) == ["loosened"]
    assert objections(folder, by_pitch, by_pitch) == objections(folder, by_pitch, spelled) == []


def test_a_baseline_in_which_the_engine_failed_every_question(folder):
    before, after = run_of(CONTENT, Altered(dead)), run_of(CONTENT, Altered(wrong))
    assert objections(folder, before, after) == ["dead baseline"]


def test_a_floor_is_not_met_by_being_judged_on_nothing():
    [gate] = gates_for(run_of("C F G :: ; C F G", Altered(takes="chords")), None, floor=0)
    assert not gate.passed


@pytest.mark.parametrize("traits", [{}, {"takes": "chords"}])
def test_a_change_to_our_reader_fails_nobodys_baseline(traits, folder, monkeypatch):
    before = run_of(CONTENT, Altered(**traits))
    reading = question.own_reading
    monkeypatch.setattr(
        question, "own_reading", lambda text: (*reading(text), "F#7", "B", "F#7", "B")
    )
    for engine, kinds in [(Altered(**traits), []), (Altered(wrong, **traits), ["worse"])]:
        assert objections(folder, before, run_of(CONTENT, engine), engine) == kinds


@pytest.mark.parametrize("traits", [{}, {"takes": "chords"}])
@pytest.mark.parametrize("chords", ["[C]la [F]la [G7]la [C]la", "[D]la [G]la [A]la [D]la"])
def test_an_edited_song_is_still_compared(chords, traits, folder):
    song, command = folder / "a.cho", ["a.cho", "--format=json", "--baseline=old"]
    song.write_text("{title: A}\n{key: C}\n[C]la [F]la [G]la [C]la\n")
    keyid_report("a.cho", Altered(**traits), "--format=json", "-o", "old")
    song.write_text(f"{{title: A}}\n{{key: C}}\n{chords}\n")
    assert keyid_report(*command, Altered(**traits)) == 0
    assert keyid_report(*command, Altered(wrong, **traits)) == 1


def test_an_answer_that_the_file_has_come_to_expect_may_not_be_lost(folder):
    for expected in ("", " :: G major"):
        before = run_of(f"C F G C{expected}", Altered())
        after = run_of("C F G C :: C major", Altered(wrong))
        assert objections(folder, before, after) == ["worse"]


@pytest.mark.parametrize("gate", ["--baseline=old", "--fail-under=90"])
def test_repeated_calls_hide_no_crash(gate, folder):
    (folder / "q.txt").write_text(CONTENT)
    command = "q.txt", "--repeat=3", "--format=json"
    keyid_report(*command, Altered(), "-o", "old")
    flaky = Altered(lambda it: it if len(flaky.calls) % 3 else dead(it))
    assert keyid_report(*command, Altered(), gate) == 0
    assert keyid_report(*command, flaky, gate) == 1
    assert summary("out/q.json")["mine"]["="] == 4
    assert keyid_report("q.txt", "-e", "mine=run:out", "-o", "again", "--format=json", gate) == 1


def test_skipping_more_is_being_judged_on_less_and_skipping_less_is_not(folder):
    content = "C F G C :: C\nC/E F G C :: C\nG/B C D G :: G\nD/F# G A D :: D"
    whole, part = (run_of(content, Altered(skip=skip)) for skip in ((), ("slash",)))
    assert objections(folder, whole, part) == ["loosened"]
    assert objections(folder, part, whole) == objections(folder, part, part) == []


@pytest.mark.parametrize("gate", ["--baseline=old", "--fail-under=90"])
def test_a_file_that_is_skipped_whole_neither_fails_nor_passes(gate, folder):
    (folder / "plain.txt").write_text("C F G C :: C")
    (folder / "slash.txt").write_text("C/E F G C :: C")
    command = Altered(skip=("slash",)), "--format=json"
    assert keyid_report("plain.txt", "slash.txt", *command, "-o", "old") == 0
    assert keyid_report("plain.txt", "slash.txt", *command, gate) == 0
    assert keyid_report("slash.txt", *command, gate) == 2


def test_a_baseline_that_mostly_crashed_proves_nothing(folder):
    crashing = Altered(lambda it: it if "Am" in it.question else dead(it))
    mostly_wrong = Altered(lambda it: it if "Am" in it.question else wrong(it))
    before, after = run_of(CONTENT, crashing), run_of(CONTENT, mostly_wrong)
    assert objections(folder, before, after) == ["too few"]


def test_a_renamed_engine_does_not_pass_on_a_built_in_ones_answers(folder):
    before = run_of(CONTENT, "fixed", Altered())
    after = run_of(CONTENT, "fixed", Altered(wrong, name="renamed"))
    assert objections(folder, before, after) == ["no engine"]


@pytest.mark.parametrize(
    ("before", "after", "kinds"),
    [
        (None, Parsed("C", "C", ("C", "E", "G")), []),
        (None, Parsed("C", "C", ("C", "Eb", "G")), ["worse"]),
        (Parsed("C", "C", ("C", "Eb", "G")), Parsed("C", "C"), ["loosened"]),
    ],
)
def test_a_parser_against_its_baseline(before, after, kinds, folder):
    questions = [it for it in chord_suite().questions if it.text in ("C", "Cm")]

    def run(major):
        replies = {"C": major, "Cm": Parsed("C")}
        parser = Altered(lambda it: replace(it, parsed=replies[it.question]), takes="symbol")
        return run_file(QuestionFile("q", "q", questions), [Runner(parser)])

    assert objections(folder, run(before), run(after)) == kinds


def test_every_baseline_of_a_file_is_used(folder):
    (folder / "q.txt").write_text(CONTENT)
    command = "q.txt", "--format=json"
    keyid_report(*command, Altered(wrong), "-o", "first")
    keyid_report(*command, Altered(), "-o", "second")
    assert keyid_report(*command, Altered(wrong), "--baseline=first/q.json") == 0
    assert keyid_report(*command, Altered(wrong), "--baseline=first", "--baseline=second") == 1


def test_a_pass_names_what_it_did_not_compare(folder, capsys):
    (folder / "q.txt").write_text(CONTENT)
    keyid_report("q.txt", "-e", "fixed", "--format=json", "-o", "old")
    for more, name in [(["-e", "keyid"], "keyid"), (["lesson"], "lesson")]:
        assert keyid_report("q.txt", "-e", "fixed", *more, "--format=json", "--baseline=old") == 0
        assert capsys.readouterr().out.endswith(f"nothing was compared for {name}.\n")


@pytest.mark.parametrize(
    ("engine", "options", "failures", "skipped"),
    [
        (HALF_RIGHT, [], 2, 0),
        (HALF_RIGHT, ["--baseline=old"], 0, 2),
        (HALF_RIGHT, ["--fail-under=50"], 0, 2),
        (HALF_RIGHT, ["--fail-under=51"], 2, 0),
        (Altered(wrong), ["--baseline=old"], 2, 2),
        (Altered(HALF_RIGHT.alter, gives="key"), ["--baseline=old"], 1, 2),
    ],
)
def test_junit_agrees_with_the_gate(engine, options, failures, skipped, folder):
    (folder / "q.txt").write_text(CONTENT)
    keyid_report("q.txt", HALF_RIGHT, "--format=json", "-o", "old")
    status = keyid_report("q.txt", engine, "--format=junit", *options)
    assert status == bool(options and failures)
    [suite] = root = ElementTree.parse("out/q.xml").getroot()
    assert (len(suite.findall("*/failure")), len(suite.findall("*/skipped"))) == (failures, skipped)
    assert (root.get("failures"), suite.get("skipped")) == (str(failures), str(skipped))
    assert {it.get("time") for it in (root, suite, *suite)} == {"0"}


def test_a_file_reworded_throughout_fails_beside_one_that_passes(folder):
    for name, line in (("a", LINES[0]), ("b", LINES[1])):
        (folder / f"{name}.txt").write_text(line)
    files = ["a.txt", "b.txt", "-e", "fixed", "--format", "json"]
    main([*files, "-o", "old"])
    (folder / "b.txt").write_text(f"Which key is {LINES[1]}")
    assert main([*files, "--baseline", "old"]) == 1


def test_an_engine_that_lists_no_chords_may_mend_a_crash(folder):
    def key_alone(answer):
        return replace(answer, chords=(), lists_chords=False)

    crashing = Altered(lambda it: dead(it) if "F" in it.question else key_alone(it))
    assert objections(folder, run_of(CONTENT, crashing), run_of(CONTENT, Altered(key_alone))) == []


def refuse(answer):
    return Answer(answer.question, "mine", error="No idea.", lists_chords=False)


def test_refusals_are_wrong_answers(folder):
    choosy = Altered(lambda it: refuse(it) if "m" in it.question else it)
    assert objections(folder, run_of(CONTENT, Altered()), run_of(CONTENT, choosy)) == ["worse"]
    [gate] = gates_for(run_of("C G :: ; C G\nAm Dm :: ; Am Dm", choosy), None, floor=100)
    assert (gate.passed, gate.number, gate.total) == (False, 1, 2)


def test_an_engine_that_refuses_everything_is_dead(folder):
    mute = run_of(CONTENT, Altered(refuse))
    assert objections(folder, mute, mute) == ["given up", "dead baseline"]


def test_a_right_key_lost_behind_a_misreading_fails(folder):
    def misreads(top):
        return run_of(CONTENT, Altered(lambda it: replace(it, chords=("B",), top=top or it.top)))

    assert objections(folder, misreads(None), misreads(("F# major",))) == ["worse"]


def test_a_baseline_by_pitch_is_compared_by_pitch(folder):
    file = QuestionFile("q", "q", questions_in("Db Gb Ab :: Db major"))
    sharp = Altered(lambda it: replace(it, chords=("C#", "F#", "G#"), top=("C# major",)))
    by_pitch, spelled = (run_file(it, [Runner(sharp)]) for it in (file.by_pitch(), file))
    assert objections(folder, by_pitch, spelled) == []


@pytest.mark.parametrize("is_replay", [False, True])
def test_only_a_replay_is_held_to_the_questions_that_it_was_not_asked(is_replay):
    patchy = Altered(lambda it: replace(it, was_asked="Am" not in it.question), is_replay=is_replay)
    [gate] = gates_for(run_of(CONTENT, patchy), None, floor=100)
    assert gate.passed != is_replay


def test_a_reading_that_neither_of_our_readers_had_is_worse(folder, monkeypatch):
    before = run_of(CONTENT, Altered())
    reading = question.own_reading
    monkeypatch.setattr(question, "own_reading", lambda text: (*reading(text), "F#7"))
    deaf = Altered(lambda it: replace(it, chords=("B",)) if "Am" in it.question else it)
    assert objections(folder, before, run_of(CONTENT, deaf)) == ["worse"]


def test_a_change_to_our_reader_fails_no_parser(folder, monkeypatch):
    parser = Altered(lambda it: Answer(it.question, "mine", it.chords), gives="chords")
    before = run_of(CONTENT, parser)
    reading = question.own_reading
    monkeypatch.setattr(question, "own_reading", lambda text: (*reading(text), "F#7"))
    assert objections(folder, before, run_of(CONTENT, parser)) == []


def test_a_baseline_whose_engine_was_asked_few_of_its_questions(folder):
    patchy = Altered(lambda it: replace(it, was_asked="Am" in it.question))
    after = run_of(CONTENT, Altered(lambda it: it if "Am" in it.question else wrong(it)))
    assert objections(folder, run_of(CONTENT, patchy), after) == ["too few"]


def test_a_share_under_the_floor_is_never_shown_as_the_floor(folder, capsys):
    (folder / "q.txt").write_text("C F G C :: C\n" * 2 + "C F G C :: D")
    assert main(["q.txt", "-e", "fixed", "--format", "json", "--fail-under", "66.67"]) == 1
    assert "(66.66%); the floor is 66.67%" in capsys.readouterr().out


@pytest.mark.parametrize(("traits", "marks"), [({}, "x"), ({"takes": "chords"}, "·")])
def test_a_reading_that_we_doubt_is_held_against_no_engine(traits, marks, folder, monkeypatch):
    content = "\n".join(LINES[1:])
    before = run_of(content, Altered(**traits))
    chart_of = question.chart_of
    monkeypatch.setattr(question, "chart_of", lambda it: replace(chart_of(it), probability=0.5))
    other_reader = Altered(lambda it: replace(it, chords=("F#7", "B")), **traits)
    after = run_of(content, other_reader)
    assert "r" not in {result.mark for result in after.results["mine"]}
    assert objections(folder, before, after, other_reader) == []
    assert {it.mark for it in run_of(content, Altered(wrong, **traits)).results["mine"]} == {marks}
