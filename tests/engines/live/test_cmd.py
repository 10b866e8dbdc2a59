import shlex
import threading
from concurrent.futures import ThreadPoolExecutor
from contextlib import ExitStack

import pytest
from msgspec.structs import replace

from keyid.engines import load_engine
from keyid.engines.answer import Answer
from keyid.engines.live.kinds import cmd
from keyid.engines.live.process import child, session
from keyid.engines.live.process.child import Child
from keyid.errors import KeyidError
from tests.engines.live.fakes.faults import SECRET
from tests.engines.live.support import PROGRAM, eventually, installed
from tests.support import rows


def test_chords_and_top_are_enough(live, screen):
    answer = live(PROGRAM).identify("C G")
    assert answer == Answer("C G", "mine", chords=("C", "G"), top=("C major",))
    assert screen == []


def test_one_process_answers_every_question(live):
    engine = live(PROGRAM)
    assert engine.identify("pid") == engine.identify("pid")


def test_any_text_is_one_line_on_the_wire(live):
    assert live(PROGRAM).identify("B♭\nF♯\u2028\ud800").chords == ("B♭", "F♯", "\ufffd")


def test_blank_lines_a_bom_and_crlf_are_not_noise(live):
    assert live(PROGRAM).identify('say \n\ufeff{"chords": ["C"], "top": []}\r\n').chords == ("C",)


def test_threads_get_their_own_answers(live):
    questions = [f"C{number}" for number in range(200)]
    with ThreadPoolExecutor(8) as pool:
        answers = pool.map(live(PROGRAM).identify, questions)
    assert [answer.chords[0] for answer in answers] == questions


@pytest.mark.parametrize("name", ["6baf32e", "keyid"])
def test_our_own_command_answers_as_the_built_in_engine_does(live, name):
    built_in, mine = load_engine(name), live(f"cmd:{installed('keyid')} -e {name} --jsonl")
    cases = rows("recorded/6baf32e.jsonl")[::20] + rows("cases/sheets.jsonl")[::3]
    for question in [case["question"] for case in cases] + [""]:
        assert mine.identify(question) == replace(built_in.identify(question), engine="mine")


@pytest.mark.parametrize(
    ("question", "reason"),
    [
        ("exit", "exited with status 3"),
        ("kill", "was killed by signal 9"),
        ("noise", "printed something other than a line of JSON"),
        ("say \udcff", "printed something other than a line of JSON"),
        pytest.param(
            "say " + "[" * 50_000, "printed something other than a line of JSON", id="nesting"
        ),
        ("flood", "flooded its output"),
        ("say []", "answered with something other than an object"),
        ('say {"chords": ["C"]}', 'answered without a list of strings in "top"'),
        ('say {"question": "Am", "chords": [], "top": []}', "answered another question"),
    ],
)
def test_a_fault_costs_one_question(live, screen, question, reason):
    engine = live(PROGRAM)
    failure = Answer(question, "mine", error=f"The engine {reason}.", failed=True)
    assert engine.identify(question) == failure
    assert engine.identify("C G").chords == ("C", "G")
    assert [message.splitlines()[0] for message in screen] == [f"Engine mine {reason}."]


def test_standard_error_is_shown_short_and_harmless(live, screen):
    live(PROGRAM).identify("exit")
    assert screen[0].endswith(f"\n  | last words: {SECRET}")
    assert len(screen[0]) < 2200


def test_the_error_of_a_node_program_is_shown_above_its_stack(live, screen, folder):
    frames = "".join(f"    at Module._load (node:internal/modules:{it}:1)\n" for it in range(40))
    fields = "".join(f"    '/app/file{it}.js',\n" for it in range(12))
    crash = (
        f"throw err;\n^\n\nError: Cannot find module 'tonal'\n{frames}{fields}}}\n\nNode.js v20\n"
    )
    (folder / "crash.txt").write_text(crash)
    live("cmd:sh -c 'cat crash.txt >&2; exit 1'").identify("C")
    assert "\n  | Error: Cannot find module 'tonal'\n" in screen[0]
    assert screen[0].endswith("\n  | Node.js v20")


@pytest.mark.parametrize("question", ["hang", "mute"])
def test_a_hang_is_cut_short(live, question):
    answer = live(PROGRAM, timeout=0.05).identify(question)
    assert answer.error == "The engine timed out after 0.05 s."


def test_an_engine_that_ignores_sigterm_is_killed(live, monkeypatch):
    monkeypatch.setattr(child, "GRACE", 0.05)
    engine = live(PROGRAM)
    assert [engine.identify(it).failed for it in ("stubborn", "C")] == [True, False]


def test_an_engine_that_never_reads_cannot_block_a_long_question(live, monkeypatch):
    monkeypatch.setattr(session, "STARTUP", 0)
    assert live("cmd:sleep 600", timeout=0.05).identify("C♯" * 50_000).failed


def test_the_clock_does_not_run_while_a_program_starts(live, tmp_path, monkeypatch):
    asked = []
    monkeypatch.setattr(cmd.ProcessSession, "_receive", lambda *args: asked.append(go.exists()))
    go = tmp_path / "go"
    engine = live(f"{PROGRAM} --wait-for {go}")
    threading.Timer(0.1, go.touch).start()
    engine.identify("C")
    assert asked == [True]


def test_where_pipes_cannot_be_polled_a_first_hang_is_only_a_timeout(live, monkeypatch):
    monkeypatch.setattr(child, "_CAN_POLL", False)
    monkeypatch.setattr(session, "STARTUP", 0)
    engine = live(PROGRAM, timeout=0.05)
    assert engine.identify("hang").error == "The engine timed out after 0.05 s."
    assert not engine.is_given_up


def test_the_shortest_waits_end(tmp_path):
    """With a SimpleQueue, CPython 3.11 and 3.12 sleep for ever in one of these."""

    def ask_often():
        for nanoseconds in range(1, 5000, 10):
            cat.send(b"x")
            assert (cat.receive(60), cat.receive(nanoseconds * 1e-9)) == (b"x\n", None)

    cat = Child(["cat"], tmp_path)
    with ThreadPoolExecutor(1) as thread, ExitStack() as stack:
        stack.callback(cat.stop)
        thread.submit(ask_often).result(timeout=60)


def test_an_engine_that_never_starts_is_not_waited_for_twice(live, monkeypatch):
    monkeypatch.setattr(session, "STARTUP", 0.1)
    engine = live("cmd:sleep 600", timeout=0.1)
    assert engine.identify("C").error == "The engine did not start within 0.2 s."
    assert engine.identify("C").error == "The engine was given up: it did not start within 0.2 s."


def test_a_second_line_fails_its_own_question(live, monkeypatch):
    monkeypatch.setattr(cmd, "LINGER", 60)
    assert live(PROGRAM).identify("twice").error == "The engine printed more than one line."


def test_a_late_line_is_not_taken_for_the_next_answer(live, screen, tmp_path):
    engine = live(PROGRAM)
    assert not engine.identify(f"afterthought {tmp_path}").failed
    (tmp_path / "go").touch()
    eventually(lambda: not engine._pool.slots[0].session._child._inbox.empty())
    assert engine.identify("C G").chords == ("C", "G")
    assert screen[0].startswith("Engine mine printed more than one line.")


def test_three_failures_in_a_row_end_it(live, screen):
    engine = live(PROGRAM)
    questions = ["exit", "exit", "C", "exit", "exit", "C", "exit", "exit", "kill"]
    assert [engine.identify(each).failed for each in questions] == [q != "C" for q in questions]
    reason = "was given up after 3 failures in a row; last it was killed by signal 9."
    assert engine.identify("C").error == f"The engine {reason}"
    assert engine.is_given_up
    assert screen[6:] == [f"Engine mine {reason}"]


def test_refusals_are_not_failures(live, screen):
    engine = live(PROGRAM)
    for _ in range(4):
        answer = engine.identify('say {"question": "", "error": "Too hard."}')
        assert (answer.failed, answer.chords, answer.error) == (False, (), "Too hard.")
    assert screen == []


def test_a_program_that_vanishes_cannot_be_restarted(live, tmp_path):
    program = tmp_path / SECRET
    program.write_text('#!/bin/sh\nrm "$0"\n')
    program.chmod(0o755)
    engine = live(f"cmd:{shlex.quote(str(program))}")
    assert engine.identify("C").error == "The engine exited with status 0."
    assert engine.identify("C").error == "The engine could not be restarted."


def test_there_is_no_shell(live):
    reply = '{"chords": ["%s", "%s", "%s"], "top": []}\\n'
    assert live(f"cmd:printf '{reply}' $HOME ; #").identify("C").chords == ("$HOME", ";", "#")


def test_our_commands_are_found_off_the_path(live, monkeypatch):
    monkeypatch.setenv("PATH", "")
    assert live("cmd:keyid -e 6baf32e --jsonl").identify("C F G C").key == "C major"


@pytest.mark.parametrize(
    ("target", "message"),
    [
        ("cmd: ", "the command is empty"),
        ("mcp:", "the command is empty"),
        (f"cmd:echo '{SECRET}", "cannot read the command: no closing quotation"),
        (f"cmd:no-such-engine {SECRET}", "command not found, or not executable: 'no-such-engine'"),
        (f"cmd:TOKEN={SECRET} cat", "the command runs without a shell"),
        ("cmd:cat \0", "cannot run"),
        ("py:module", "expected py:MODULE:ATTRIBUTE"),
    ],
)
def test_a_mistake_in_the_target_is_bad_usage(live, target, message):
    with pytest.raises(KeyidError) as caught:
        live(target)
    assert str(caught.value).startswith(f"engine mine: {message}")
    assert SECRET not in str(caught.value)
