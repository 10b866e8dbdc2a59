import json
import os
import shlex
import subprocess
import sys
from xml.etree import ElementTree

import pytest

from keyid import identify
from keyid.engines import Answer, Engine, Traits
from report.cli import main
from tests.report.commands import files_in, keyid_report, summary
from tests.support import ROOT, Altered, command

LIVE = f"cmd:{shlex.quote(command('keyid'))} --jsonl -e"


def test_the_committed_reports_are_fresh(tmp_path):
    """In another process, so that hash order would show. `make report` renews them."""
    arguments = [command("keyid-report"), "questions/textbook.txt", "-o", tmp_path]
    subprocess.run(arguments, cwd=ROOT, check=True, capture_output=True)
    fresh = files_in(tmp_path)
    assert len(fresh) == 3
    assert [name for name, it in fresh.items() if it != (ROOT / "out" / name).read_bytes()] == []


def test_a_suite_by_name_prints_grids_totals_and_paths(folder, capsys):
    assert main(["textbook", "--format", "json,md"]) == 0
    output = capsys.readouterr().out
    assert "I IV V I      6baf32e  ~  ~  ~  =  =  =  =  =  =  =  =  =  r  r  r" in output
    assert "6baf32e  = 50  ~ 13  x 11  r 16" in output
    assert f"Wrote out{os.sep}textbook.md" in output
    assert sorted(files_in(folder / "out")) == ["textbook.json", "textbook.md"]
    assert summary(folder / "out/textbook.json")["6baf32e"] == {"=": 50, "~": 13, "x": 11, "r": 16}


def test_the_stated_command_regenerates_the_same_bytes(folder):
    (folder / "my songs.csv").write_text("question,key\nC D G C,C\n")
    main([str(folder / "my songs.csv"), "-e", "6baf32e+repeats", "-o", "first"])
    stated = json.loads((folder / "first/my songs.json").read_text())["command"]
    assert stated == "keyid-report 'my songs.csv' -e 6baf32e+repeats"
    main(shlex.split(stated)[1:])
    assert files_in(folder / "out") == files_in(folder / "first")
    assert not any(str(folder).encode() in it for it in files_in(folder / "out").values())


@pytest.mark.parametrize(
    ("arguments", "message"),
    [
        (["q.txt", "missing.txt"], "missing.txt: there is no such file"),
        (["textbok"], "the suites are textbook"),
        (["q.txt", "bad.txt"], "bad.txt:2: 'X' is not a key"),
        (["q.txt", "out/q.md", "-o", "other"], "would write the same reports"),
        (["out/q.md"], "would overwrite this input"),
        (["q.txt", "-o", "q.txt/reports"], "q.txt is not a folder"),
        (["q.txt", "--format", "pdf"], "unknown format 'pdf'"),
        (["q.txt", "--fail-under", "101"], "from 0 to 100"),
        (["unmarked.txt", "--fail-under", "50"], "needs questions that expect"),
        (["q.txt", "--baseline", "q.txt"], "q.txt:1: this is not valid JSON"),
        (["q.txt", "--baseline", "out/q.json", "-e", "keyid"], "shares no engine"),
        (["textbook", "--baseline", "out/q.json"], "shares no question"),
    ],
)
def test_bad_input_is_one_message_and_leaves_reports_whole(arguments, message, folder, capsys):
    (folder / "q.txt").write_text("C G :: C major\n")
    (folder / "bad.txt").write_text("C G\nC G :: X\n")
    (folder / "unmarked.txt").write_text("C G\n")
    main(["q.txt", "-e", "fixed"])
    (folder / "out/q.md").write_text("C G\n")
    before = files_in(folder / "out")
    capsys.readouterr()
    assert main(arguments) == 2
    errors = capsys.readouterr().err
    assert message in errors
    assert errors.count("\n") == 1
    assert files_in(folder / "out") == before


def test_a_live_engine_gets_the_same_marks_and_no_report_has_its_command(folder):
    assert main(["lesson", "-e", "6baf32e", "-e", f"mine={LIVE} 6baf32e"]) == 0
    totals = summary(folder / "out/lesson.json")
    assert totals["mine"] == totals["6baf32e"]
    for report in files_in(folder / "out").values():
        assert command("keyid").encode() not in report


def test_a_dying_engines_last_words_reach_the_screen_and_no_report(folder, capsys):
    (folder / "dies.py").write_text("import sys\ninput()\nsys.exit('my secret')")
    assert main(["examples", "-e", f"mine=cmd:{shlex.quote(sys.executable)} dies.py"]) == 1
    assert "my secret" in capsys.readouterr().err
    assert summary(folder / "out/examples.json")["mine"]["!"] == 9
    assert not any(b"secret" in report for report in files_in(folder / "out").values())


QUESTIONS = [
    "C D G C :: C major",
    "C D G C :: G major",
    "Db Gb Ab :: Db major",
    "Am Dm E :: A minor",
]


def live(engine):
    """A built-in engine, as if it were someone's own."""
    return Altered(lambda it: identify(it.question, engine))


def gate(folder, lines, engine, *options):
    (folder / "q.txt").write_text("\n".join(lines))
    return keyid_report("q.txt", live(engine), *options)


def test_known_failures_stay_green_in_a_reordered_and_grown_file(folder):
    gate(folder, QUESTIONS, "6baf32e")
    grown = ["F# B :: F# major", "== New group", *reversed(QUESTIONS)]
    assert gate(folder, grown, "6baf32e+spelling", "--baseline", "out/q.json") == 0
    assert summary(folder / "out/q.json")["mine"] == {"=": 3, "~": 0, "x": 1, "r": 1}
    assert "1 question new since the baseline" in (folder / "out/q.md").read_text()


def test_a_worse_mark_fails_the_gate_and_leaves_the_baseline_alone(folder, capsys):
    gate(folder, QUESTIONS, "6baf32e")
    baseline = (folder / "out/q.json").read_bytes()
    assert gate(folder, QUESTIONS, "fixed", "--baseline", str(folder / "out/q.json")) == 1
    assert capsys.readouterr().out.splitlines()[-1].startswith("Gate failed: 1 mark")
    assert (folder / "out/q.json").read_bytes() == baseline
    assert summary(folder / "out/q.failed.json")["mine"]["="] == 3
    assert "**Gate failed:** 1 mark got worse" in (folder / "out/q.md").read_text()


@pytest.mark.parametrize(("floor", "status"), [("55.5", 0), ("55.6", 1)])
def test_the_floor_is_the_last_engines(floor, status, folder):
    assert main(["textbook", "-e", "fixed", "-e", "6baf32e", "--fail-under", floor]) == status
    assert len(files_in(folder / "out")) == 3


def test_a_run_saved_in_format_1_opens_whole(folder, capsys):
    """tests/data/format-1 must never be rewritten: it stands for the files that users keep."""
    kept = ROOT / "tests/data/format-1"
    arguments = [str(kept / "questions.txt"), "-e", "6baf32e", "--format", "json"]
    assert main([*arguments, "--baseline", str(kept / "questions.json")]) == 0
    assert "0 mended, 0 worse, 0 otherwise changed" in capsys.readouterr().out
    saved, fresh = (
        json.loads((it / "questions.json").read_bytes()) for it in (kept, folder / "out")
    )
    for old, new in zip(saved["questions"], fresh["questions"], strict=True):
        assert old.pop("answers")["6baf32e"].items() <= new.pop("answers")["6baf32e"].items()
        assert old == new


@pytest.mark.parametrize(
    ("content", "message"),
    [
        ('{"format": 2}', "newer than this keyid's"),
        ("[]", "not a run"),
        pytest.param('{"format": ' + "9" * 5000 + "}", "not valid JSON", id="long number"),
        ('{"format": 1, "questions": [], "engines": {"a": {"takes": "\\ud800"}}}', "damaged"),
        ('{"format": 1, "questions": [{"answers": {"a": {"mark": "\\ud800"}}}]}', "question 1 "),
        ('{"format": 1, "questions": [{"question": "C", "answers": {"a": 1}}]}', "question 1 "),
    ],
)
def test_a_bad_baseline(content, message, folder, capsys):
    (folder / "old.json").write_text(content)
    assert main(["examples", "--baseline", "old.json"]) == 2
    assert message in capsys.readouterr().err


def test_a_replay_needs_an_engine_and_ignores_its_jobs(folder, capsys):
    for engines, status in [({}, 2), ({"a": {"jobs": 0}}, 0)]:
        (folder / "old.json").write_text(
            json.dumps({"format": 1, "questions": [], "engines": engines})
        )
        assert main(["examples", "-e", "old=run:old.json", "--format", "md"]) == status
    assert "it has no engine's answers" in capsys.readouterr().err


def test_each_file_is_held_to_its_own_baseline_and_gaps_are_named(folder, capsys):
    for name, line in (("a", "C D G C :: C"), ("b", "C F G :: C"), ("c", "Am Dm :: A")):
        (folder / f"{name}.txt").write_text(line)
    keyid_report("a.txt", "b.txt", live("fixed"), "--format", "json", "-o", "old")
    capsys.readouterr()
    baselines = ["--baseline", "old/a.json", "--baseline", "old/b.json", "--format", "json"]
    assert keyid_report("a.txt", "b.txt", "c.txt", live("6baf32e"), "-e", "fixed", *baselines) == 1
    lines = capsys.readouterr().out.splitlines()
    assert [line.split("  ")[-1] for line in lines[:3]] == [
        "FAILED: 1 mark got worse than in the baseline.",
        "passed",
        "not compared",
    ]
    assert lines[-1] == "Gate failed: 1 of 3 suites failed: a."
    summary = (folder / "out/summary.md").read_text()
    assert "**Gate failed:**" in summary and "Worse for `mine`: `C D G C`" in summary


def test_all_suites_against_a_folder_of_baselines(folder, capsys):
    assert main(["all", "-e", "fixed", "--format", "json", "-o", "saved"]) == 0
    (folder / "saved/package.json").write_text('{"name": "no run"}')
    capsys.readouterr()
    assert main(["all", "-e", "fixed", "--format", "junit", "--baseline", "saved"]) == 0
    lines = capsys.readouterr().out.splitlines()
    assert len(lines) <= 8 and lines[-1] == "Gate passed: 5 of 5 suites passed."
    assert {"index.html", "summary.md", "textbook.xml"} <= set(files_in(folder / "out"))
    assert main(["examples", "-e", "fixed", "--format", "json", "--baseline", "saved"]) == 0


def test_junit_failures_and_issues_are_of_the_engine_that_the_report_opens_on(folder):
    assert main(["textbook", "--format", "junit,failures,issues"]) == 0
    suites = ElementTree.parse("out/textbook.xml").getroot()
    assert [len(suite.findall("*/failure")) for suite in suites] == [78, 40, 0, 0]
    assert (suites.get("tests"), len(files_in(folder / "out/textbook-issues"))) == ("360", 7)
    assert main(["out/textbook-failures.txt", "-e", "6baf32e", "-e", "fixed", "-o", "again"]) == 0
    totals = summary(folder / "again/textbook-failures.json")
    assert (totals["6baf32e"]["="], totals["fixed"]["="]) == (0, 40)


class Parser(Engine):
    name, traits = "parser", Traits(is_live=True, takes="symbol")

    def _identify(self, question):
        return Answer(question, self.name, error="No such chord.")


@pytest.mark.parametrize(
    ("words", "engines"),
    [
        (["all", Parser()], {"chords.json": ["parser"]}),
        (["chords"], {"chords.json": ["keyid"]}),
        (
            ["chords", "lesson", Parser(), "-e", "fixed"],
            {"chords.json": ["parser"], "lesson.json": ["fixed"]},
        ),
        (["lesson", Parser()], {}),
        (["chords", "-e", "fixed"], {}),
        (["chords", "lesson", Parser()], {}),
    ],
)
def test_each_file_goes_to_the_engines_that_can_answer_it(words, engines, folder):
    assert keyid_report(*words, "--format=json") == (0 if engines else 2)
    assert {it.name: list(summary(it)) for it in folder.glob("out/*.json")} == engines
