"""Each way in which a gate could pass a broken engine."""

import shlex
import sys

import pytest
from msgspec.structs import replace

from keyid.bench import question
from keyid.bench.baselines import compare
from keyid.bench.files import load
from keyid.bench.gates import gates_for
from keyid.bench.question import QuestionFile
from keyid.bench.runner import Runner, run_file
from keyid.bench.saved import dump, load_saved
from keyid.engines import Answer
from report.cli import main
from tests.support import Altered, questions_in, run_of

LINES = [
    "C F G C :: C major; C F G C",
    "Am Dm E Am :: A minor",
    "G C D G :: G major",
    "D G A D :: D",
]
CONTENT = "\n".join(LINES)


def dead(answer):
    return Answer(answer.question, "mine", error="The engine raised KeyError.", failed=True)


def objections(folder, before, after, floor=None):
    (folder / "old.json").write_text(dump(before, ""))
    gates = gates_for(after, [compare(after, load_saved(folder / "old.json"))], floor)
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
        (LINES[0], Altered(), ["unpaired"]),
        (CONTENT + "\n@major {I V}", Altered(), ["unpaired"]),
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
    wrong = Altered(lambda it: replace(it, top=("F# major",)))
    assert objections(folder, run_of(CONTENT, Altered(dead)), run_of(CONTENT, wrong)) == [
        "dead baseline"
    ]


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
    assert objections(folder, before, run_of(CONTENT, Altered(**traits))) == []
    if not traits:
        wrong = Altered(lambda it: replace(it, top=("F# major",)) if "Am" in it.question else it)
        assert objections(folder, before, run_of(CONTENT, wrong)) == ["worse"]


def test_songs_pair_by_file_though_their_chords_now_read_otherwise(folder):
    def run(chords):
        (folder / "songs").mkdir(exist_ok=True)
        (folder / "songs/a.cho").write_text(f"{{title: A}}\n{{key: C}}\n{chords}\n")
        return run_file(load("songs"), [Runner(Altered())])

    assert objections(folder, run("[C]la [F]la [G]la [C]la"), run("[D]la [G]la [A]la [D]la")) == []


def test_an_engine_that_was_given_up_fails_though_it_was_renamed(folder, capsys):
    main(["examples", "-e", "fixed", "--format", "json"])
    renamed = f"renamed=cmd:{shlex.quote(sys.executable)} -c pass"
    assert main(["examples", "-e", "fixed", "-e", renamed, "--baseline", "out/examples.json"]) == 1
    assert capsys.readouterr().out.splitlines()[-1].startswith("Gate failed: renamed was given up")


def replay(name, engine, *options):
    main(["textbook", "-e", engine, "--format", "json", "-o", engine])
    return main(["textbook", "-e", f"{name}=run:{engine}", "--format", "json", *options])


def test_every_baseline_of_a_file_is_used(folder):
    replay("mine", "a826864", "-o", "first")
    replay("mine", "fixed", "-o", "second")
    assert replay("mine", "6baf32e", "--baseline", "first/textbook.json") == 0
    assert (
        replay("mine", "6baf32e", "--baseline", "first/textbook.json", "--baseline", "second") == 1
    )


def test_a_pass_lists_what_was_mended_and_removes_the_failed_run(folder, capsys):
    replay("mine", "6baf32e")
    assert replay("mine", "a826864", "--baseline", "out") == 1
    assert (folder / "out/textbook.failed.json").exists()
    capsys.readouterr()
    assert replay("mine", "fixed", "--baseline", "out") == 0
    assert "mended    ~ → =  What key is Cb Fb Gb Cb in?" in capsys.readouterr().out
    assert not (folder / "out/textbook.failed.json").exists()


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
    wrong = Altered(lambda it: it if "Am" in it.question else replace(it, top=("F# major",)))
    assert objections(folder, run_of(CONTENT, patchy), run_of(CONTENT, wrong)) == ["dead baseline"]


def test_a_pass_names_what_it_did_not_compare(folder, capsys):
    def verdict(chords, *words):
        (folder / "a.cho").write_text(f"{{title: A}}\n{{key: C}}\n{chords}\n")
        assert main(["a.cho", "-e", "fixed", "--format", "json", *words]) == 0
        return capsys.readouterr().out.splitlines()[-1]

    verdict("[C]la [F]la [G]la", "-o", "old")
    assert verdict("[D]la [G]la", "-e", "keyid", "--baseline", "old").endswith(
        "nothing was compared for keyid and 1 question whose chords now read otherwise."
    )
    assert verdict("[D]la [G]la", "examples", "--baseline", "old").endswith(
        "nothing was compared for examples; not all was compared in a."
    )


def test_a_share_under_the_floor_is_never_shown_as_the_floor(folder, capsys):
    (folder / "q.txt").write_text("C F G C :: C\n" * 2 + "C F G C :: D")
    assert main(["q.txt", "-e", "fixed", "--format", "json", "--fail-under", "66.67"]) == 1
    assert "(66.66%); the floor is 66.67%" in capsys.readouterr().out
