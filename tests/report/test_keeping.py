"""keyid replaces or deletes only what keyid wrote, and never the only copy of live answers."""

import json
import random
import shutil
from contextlib import suppress
from pathlib import Path

import pytest
from msgspec.structs import replace

from keyid.bench.files import append_question, question_from
from keyid.bench.journal import Journal
from keyid.bench.runner import Runner
from tests.report.commands import dead, files_in, keyid_report, summary, wrong
from tests.support import DATA, Altered

EVERY_FORMAT = "--format=html,md,json,issues,failures,junit"
JSON = "--format=json"
RELEASED = DATA / "output-5c3771f"
QUESTIONS = "C D G C :: C major\nAm Dm E Am :: A minor\n"
OTHER_QUESTIONS = "G C D G :: G major\nF Bb C F :: F major\n"


@pytest.fixture(autouse=True)
def questions(folder):
    Path("q.txt").write_text(QUESTIONS)
    Path("r.txt").write_text(OTHER_QUESTIONS)
    Path("out").mkdir()


def stopping_after(calls, alter=lambda answer: answer, **traits):
    """An engine whose user presses Ctrl+C."""

    def answer(given):
        if len(engine.calls) > calls:
            raise KeyboardInterrupt
        return alter(given)

    engine = Altered(answer, **traits)
    return engine


@pytest.mark.parametrize(
    ("name", "content"),
    [
        ("q.md", "# My setlist\n"),
        ("q.md", "## keyid report on `q`\n\nis what I should write one day.\n"),
        ("q.html", "<!doctype html><title>My keyid report</title></html>"),
        ("q.json", '{"format": 1, "questions": []}'),
        ("q.json", '{"format": 2}'),
        ("q.xml", '<?xml version="1.0"?>\n<testsuites name="pytest tests"/>'),
        ("q-failures.txt", QUESTIONS),
        ("q-issues", "not a folder"),
        ("index.html", "<h1>My band</h1>"),
        ("summary.md", ""),
    ],
)
def test_a_users_file_is_refused_before_anything_is_asked(name, content, capsys):
    Path("out", name).write_text(content)
    assert keyid_report("q.txt", "r.txt", engine := Altered(), EVERY_FORMAT) == 2
    assert name in capsys.readouterr().err
    assert (engine.calls, files_in("out")) == ([], {name: content.encode()})


def test_a_link_to_a_users_file_is_refused():
    Path("out/q.md").symlink_to(Path("r.txt").resolve())
    assert keyid_report("q.txt", "-e", "fixed") == 2
    assert Path("r.txt").read_text() == OTHER_QUESTIONS


def test_a_song_in_the_folder_that_is_read_is_not_overwritten():
    Path("book").mkdir()
    Path("book/a.cho").write_text("{key: C}\n[C]la [F]la [G]la\n")
    Path("book/book.xml").write_text('<score-partwise version="4.0"/>')
    before = files_in("book")
    assert keyid_report("book", "-e", "fixed", "-o", "book", "--format=junit") == 2
    assert files_in("book") == before


@pytest.mark.parametrize("name", ["q.md", "q.html", "q.xml", "q-failures.txt", "summary.md"])
def test_a_report_that_someone_edited_is_theirs(name):
    command = "q.txt", "r.txt", "-e", "6baf32e", EVERY_FORMAT
    keyid_report(*command)
    first, _, rest = Path("out", name).read_bytes().partition(b"\n")
    Path("out", name).write_bytes(first + b"\nMy note\n" + rest)
    assert keyid_report(*command) == 2
    assert b"My note" in Path("out", name).read_bytes()


def test_a_question_saved_among_the_failures_is_kept():
    keyid_report("q.txt", "-e", "6baf32e", "--format=failures")
    append_question(Path("out/q-failures.txt"), question_from("F G Am", "A minor", group="Mine"))
    assert keyid_report("q.txt", "-e", "6baf32e", "--format=failures") == 2


def test_issues_are_renewed_around_a_users_notes_and_edits():
    keyid_report("q.txt", "-e", "6baf32e", "--format=issues")
    edited, *others = sorted(Path("out/q-issues").iterdir())
    edited.write_bytes(edited.read_bytes() + b"Filed as 771.\n")
    Path("out/q-issues/09-my-notes.md").write_text("Mine")
    theirs = {name: files_in("out/q-issues")[name] for name in (edited.name, "09-my-notes.md")}
    assert keyid_report("q.txt", "-e", "6baf32e", "--format=issues") == 0
    assert len(files_in("out/q-issues")) == len(others) + 3
    assert keyid_report("q.txt", "-e", "keyid", "--format=issues") == 0
    assert files_in("out/q-issues") == theirs


def test_a_file_that_appears_during_the_run_is_kept_too():
    def answer(given):
        Path("out/q.json").write_text("Mine")
        return given

    assert keyid_report("q.txt", Altered(answer), JSON) == 0
    [beside] = Path("out").glob("q.kept-*.json")
    assert (Path("out/q.json").read_text(), summary(beside)["mine"]["="]) == ("Mine", 2)


@pytest.mark.parametrize("newline", [b"\n", b"\r\n"])
@pytest.mark.parametrize("is_released", [True, False])
def test_our_own_reports_are_renewed_without_a_word(is_released, newline, capsys):
    command = "q.txt", "r.txt", "-e", "keyid", EVERY_FORMAT
    if is_released:
        leftovers = shutil.ignore_patterns("q.txt", "*.jsonl")
        shutil.copytree(RELEASED, "out", dirs_exist_ok=True, ignore=leftovers)
    else:
        keyid_report("q.txt", "r.txt", "-e", "6baf32e", EVERY_FORMAT)
    for name, data in files_in("out").items():
        Path("out", name).write_bytes(data.replace(b"\n", newline))
    assert keyid_report(*command) == keyid_report(*command, "-o", "fresh") == 0
    assert files_in("out") == files_in("fresh")
    assert not capsys.readouterr().err


@pytest.mark.parametrize("target", ["out/q.json#paid", "out#paid", "link.json"])
def test_a_run_that_is_replayed_is_an_input(target):
    keyid_report("q.txt", Altered(name="paid"), JSON)
    Path("link.json").symlink_to("out/q.json")
    before = files_in("out")
    assert keyid_report("q.txt", "-e", f"then=run:{target}", "-e", "fixed") == 2
    assert files_in("out") == before


@pytest.mark.parametrize("left_out", ["6baf32e", Altered(name="other")])
def test_a_pass_does_not_drop_an_engine_from_its_baseline(left_out):
    other = ["-e", left_out] if isinstance(left_out, str) else [left_out]
    keyid_report("q.txt", Altered(), *other, JSON)
    before = Path("out/q.json").read_bytes()
    assert keyid_report("q.txt", Altered(), "--baseline=out", JSON) == 0
    assert Path("out/q.json").read_bytes() == before
    regressed = Altered(wrong, name=getattr(left_out, "name", left_out))
    assert keyid_report("q.txt", regressed, "--baseline=out", JSON) == 1


def test_a_dead_server_fails_and_leaves_the_good_answers_in_place():
    keyid_report("q.txt", Altered(), JSON)
    assert keyid_report("q.txt", Altered(dead), JSON) == 1
    assert summary("out/q.json")["mine"]["="] == summary("out/q.failed.json")["mine"]["!"] == 2
    assert keyid_report("q.txt", Altered(), JSON) == 0
    assert list(files_in("out")) == ["q.json"]


@pytest.mark.parametrize(
    ("first", "second", "content", "is_kept"),
    [
        (Altered(), Altered(wrong), QUESTIONS + OTHER_QUESTIONS, False),
        (Altered(is_model=True), Altered(is_model=True), QUESTIONS, False),
        (Altered(is_model=True), Altered(wrong, is_model=True), QUESTIONS, True),
        (Altered(), Altered(name="other"), QUESTIONS, True),
        (Altered(), Altered(), OTHER_QUESTIONS, True),
        (Altered(), Altered(lambda it: dead(it) if "Am" in it.question else it), QUESTIONS, True),
        (Altered(), Altered(lambda it: replace(dead(it), failed=False)), QUESTIONS, True),
    ],
)
def test_answers_that_a_run_does_not_renew_are_kept_once(first, second, content, is_kept):
    for _ in range(2):
        Path("q.txt").write_text(QUESTIONS)
        keyid_report("q.txt", first, JSON)
        before = Path("out/q.json").read_bytes()
        Path("q.txt").write_text(content)
        assert keyid_report("q.txt", second, JSON) == 0
        copies = [path.read_bytes() for path in Path("out").glob("q.kept-*.json")]
        assert copies.count(before) == is_kept


def test_a_damaged_run_is_kept():
    keyid_report("q.txt", Altered(), JSON)
    damaged = Path("out/q.json").read_bytes().replace(b'"mark": "="', b'"mark": "?"', 1)
    Path("out/q.json").write_bytes(damaged)
    assert keyid_report("q.txt", Altered(), JSON) == 0
    assert damaged in files_in("out").values()


def test_a_run_with_any_text_is_renewed():
    Path("q.txt").write_text('@json "C F G \\ud800\\u2028\\u0000" :: C')
    for _ in range(2):
        assert keyid_report("q.txt", Altered(), EVERY_FORMAT) == 0
    assert not list(Path("out").rglob("*.kept-*"))


def test_a_kept_run_is_no_baseline():
    keyid_report("q.txt", Altered(is_model=True), JSON)
    keyid_report("q.txt", Altered(wrong, is_model=True), JSON)
    assert keyid_report("q.txt", Altered(wrong, is_model=True), "--baseline=out", JSON) == 0


@pytest.mark.parametrize("options", [["--resume"], []])
def test_an_unfinished_run_outlasts_a_run_of_another_file(options):
    assert keyid_report("q.txt", stopping_after(1), JSON) == 130
    assert keyid_report("r.txt", Altered(), JSON, *options) == 0
    assert keyid_report("q.txt", engine := Altered(), JSON, "--resume") == 0
    assert (engine.calls, sorted(files_in("out"))) == (["Am Dm E Am"], ["q.json", "r.json"])


def test_a_model_must_be_resumed_and_another_model_cannot_take_its_answers(capsys):
    keyid_report("q.txt", stopping_after(1, is_model=True), JSON)
    before = files_in("out")
    other = Altered(wrong, is_model=True)
    other.fingerprint = "another model"
    assert keyid_report("q.txt", Altered(is_model=True), JSON) == 2
    assert keyid_report("q.txt", other, JSON, "--resume", "--fail-under=50") == 2
    assert keyid_report("q.txt", Altered(is_model=True, version="2"), JSON, "--resume") == 2
    assert keyid_report("q.txt", other, JSON, "--fail-under=50") == 1
    assert before.items() <= files_in("out").items()


def test_a_journal_of_the_last_release_is_resumed_but_passes_no_gate():
    shutil.copy(RELEASED / "mine.unfinished.jsonl", "out")
    assert keyid_report("q.txt", Altered(), JSON, "--resume", "--fail-under=50") == 2
    assert keyid_report("q.txt", engine := Altered(), JSON, "--resume") == 0
    assert (engine.calls, list(files_in("out"))) == (["Am Dm E Am"], ["q.json"])
    assert summary("out/q.json")["mine"]["="] == 2


def test_a_journal_that_was_cut_off_loses_only_its_last_answer():
    keyid_report("q.txt", "r.txt", stopping_after(2), JSON)
    journal = Path("out/mine.unfinished.jsonl")
    journal.write_bytes(journal.read_bytes()[:-9])
    keyid_report("q.txt", "r.txt", stopping_after(1), JSON, "--resume")
    assert keyid_report("q.txt", "r.txt", engine := Altered(), JSON, "--resume") == 0
    assert engine.calls == ["G C D G", "F Bb C F"] and not journal.exists()


def test_a_users_file_is_not_taken_for_a_journal():
    Path("out/mine.unfinished.jsonl").write_text('{"question": "C F G"}\n')
    keyid_report("q.txt", stopping_after(1), JSON)
    assert keyid_report("q.txt", Altered(), JSON, "--resume") == 0
    assert sorted(files_in("out")) == ["mine.unfinished.jsonl", "q.json"]


def test_two_runs_at_once_each_keep_their_answers():
    first = Journal(running := Runner(Altered()), Path("out"), resume=False)
    running.answer("C D G C")
    assert keyid_report("q.txt", Altered(wrong), JSON, "--resume") == 0
    running.answer("Am Dm E Am")
    assert list(first.close().values()) == [2]
    assert keyid_report("q.txt", engine := Altered(), JSON, "--resume") == 0
    assert (engine.calls, summary("out/q.json")["mine"]["="]) == ([], 2)


def test_no_earlier_pass_is_left_standing_after_a_failure():
    keyid_report("q.txt", "r.txt", Altered(), JSON, "-o", "saved")
    assert keyid_report("q.txt", "r.txt", Altered(), "--baseline=saved") == 0
    assert keyid_report("q.txt", Altered(wrong), "--baseline=saved", JSON) == 1
    passing = [name for name, data in files_in("out").items() if b"Gate passed" in data]
    assert sorted(passing) == ["r.html", "r.md"]
    assert b"Gate failed" in Path("out/summary.md").read_bytes()


def answers_in(folder):
    """Each (engine, question, first key) in a saved run or a journal."""
    found = set()
    for name, data in files_in(folder).items():
        with suppress(ValueError):  # A user's file.
            if name.endswith(".jsonl"):
                answers = map(json.loads, data.splitlines()[1:])
                found |= {(name.split(".")[0], it["question"], it["top"][0]) for it in answers}
            elif name.endswith(".json"):
                for line in json.loads(data)["questions"]:
                    tops = {engine: it["top"] for engine, it in line["answers"].items()}
                    found |= {(it, line["question"], top[0]) for it, top in tops.items() if top}
    return found


def random_command(chance):
    alterations = [lambda answer: answer, wrong, dead]
    engines = []
    for name in chance.sample(["tool", "model", "fixed", "replay"], chance.randint(1, 2)):
        if name == "fixed":
            engines += ["-e", name]
        elif name == "replay":
            engines += ["-e", f"then=run:{chance.choice(['out', 'out/q.json'])}#model"]
        else:
            calls, alter = chance.choice([1, 999, 999]), chance.choice(alterations)
            engine = stopping_after(calls, alter, name=name, is_model=name == "model")
            engine.fingerprint = str(alterations.index(alter))
            engines.append(engine)
    files = chance.choice([["q.txt"], ["r.txt"], ["q.txt", "r.txt"], ["other/q.txt"]])
    options = [it for it in ("--resume", "--baseline=out") if chance.random() < 0.4]
    return [*files, *engines, *options, chance.choice([JSON, "--format=json,junit,failures"])]


@pytest.mark.parametrize("seed", range(12))
def test_no_sequence_of_commands_loses_a_users_file_or_a_live_answer(seed):
    chance = random.Random(seed)
    Path("other").mkdir()
    Path("other/q.txt").write_text("D G A D :: D major\nC D G C :: C major\n")
    names = ["q.xml", "r-failures.txt", "summary.md", "q.failed.json", "tool.unfinished.jsonl"]
    theirs, answers = {}, set()
    for _ in range(20):
        if chance.random() < 0.1:
            with Path("out", name := chance.choice(names)).open("a") as file:
                file.write("" if name.endswith(".jsonl") and file.tell() else "My note")
            if not name.endswith(".jsonl") or Path("out", name).read_text() == "My note":
                theirs[name] = Path("out", name).read_bytes()
            answers = answers_in("out")
        command = random_command(chance)
        keyid_report(*command)
        assert theirs.items() <= files_in("out").items(), command
        before, answers = answers, answers_in("out")
        assert {it for it in before if it[0] == "model"} <= answers, command
        assert {it[:2] for it in before if it[0] == "tool"} <= {it[:2] for it in answers}, command
