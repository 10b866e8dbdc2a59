import io
import json
import os
import socket
import subprocess
import sys

import pytest

import keyid
from keyid.cli import main
from keyid.engines.answer import EXPLANATIONS
from tests.support import command


def run(*arguments, stdin=b"", **environment):
    return subprocess.run(
        [command("keyid"), *arguments],
        input=stdin,
        capture_output=True,
        env=os.environ | environment,
        check=False,
    )


@pytest.fixture
def piped(monkeypatch, capsysbinary):
    """Runs the command in this process with some standard input, and gives its output."""

    def run_piped(*arguments, stdin=b""):
        monkeypatch.setattr("sys.stdin", io.TextIOWrapper(io.BufferedReader(io.BytesIO(stdin))))
        assert main(arguments) == 0
        return capsysbinary.readouterr().out.decode("ascii")

    return run_piped


def test_the_public_api():
    assert keyid.__all__ == ["Answer", "KeyidError", "identify"]
    assert keyid.identify("C D G C", engine="6baf32e").top == ("G major", "E minor")
    assert keyid.identify("Do Lam Fa Sol7").chords == ("C", "Am", "F", "G7")
    assert "limit" in keyid.identify("C " * 50_001).error
    with pytest.raises(keyid.KeyidError):
        keyid.identify("C", engine="mine=cmd:anything")


def test_json_is_one_line_per_engine(capsys):
    assert main(["-e", "6baf32e", "--json", "What key is C D G C in?", "-e", "keyid"]) == 0
    ga, own = map(json.loads, capsys.readouterr().out.splitlines())
    assert ga["readings"][0] == {"span": [12, 13], "root": "C", "quality": "major"}
    assert ga["ranking"][0] == {
        "key": "G major",
        "relative": "E minor",
        "matches": 3,
        "total": 3,
        "score": 5,
    }
    assert (ga["partial"], ga["error"]) == (["C major", "D major", "A minor"], None)
    assert own.keys() - ga.keys() == set(EXPLANATIONS)


def test_no_chords_is_status_1(capsys):
    assert main(["Am I too old to learn guitar?"]) == 1
    assert "No chords" in capsys.readouterr().out


def test_the_circle_of_fifths_appears_where_there_is_room(capsys, monkeypatch):
    for columns, has_circle in (("80", False), ("120", True)):
        monkeypatch.setenv("COLUMNS", columns)
        main(["C F G C"])
        output = capsys.readouterr().out
        assert ("Db Bbm" in output) == has_circle
        assert max(map(len, output.splitlines())) <= int(columns)


@pytest.mark.parametrize(
    ("arguments", "message"),
    [
        ([], "ask a question"),
        (["-e", "nope", "C"], "the engines are"),
        (["--file", "missing.cho"], "missing.cho: there is no such file"),
        (["--jsonl", "C"], "only one of"),
        (["--jsonl", "-e", "fixed", "-e", "keyid"], "one engine"),
        (["--to", "Q", "C G"], "name a key"),
        (["--to", "D", "--json", "C G"], "print a sheet"),
        (["--nashville", "-e", "fixed", "C G"], "print a sheet"),
        (["--as-list", "C"], "for GA's engines"),
        (["--timeout", "nan", "C"], "not a number"),
        (["--key", "Q", "C"], "is not a key"),
        (["--key", "C", "-e", "fixed", "C"], "only our own engine"),
        (["-e", "fixed", "-e", "fixed", "C"], "two engines are named"),
        (["C " * 50_001], "limit of 100,000"),
    ],
)
def test_bad_usage_is_one_line_and_status_2(arguments, message, capsys):
    assert main(arguments) == 2
    output, errors = capsys.readouterr()
    assert (output, errors.count("\n")) == ("", 1)
    assert message in errors


@pytest.mark.parametrize("encoding", ["utf-8-sig", "utf-16", "cp1252"])
def test_a_sheet_in_any_encoding_from_a_file_or_a_pipe(encoding, folder, piped):
    sheet = "{title: Café}\r\n[G]Rain on the [D]window\r\n[Em]Kettle [C]on\r\n".encode(encoding)
    (folder / "song.cho").write_bytes(sheet)
    for output in (piped("--json", "--file", "song.cho"), piped("--json", "-", stdin=sheet)):
        assert json.loads(output)["chords"] == ["G", "D", "Em", "C"]


def test_a_bad_jsonl_line_gets_an_error_line_and_the_stream_goes_on(piped):
    good = b'{"question": "C G"}'
    bad = [b"nope", b"", b"[1]", b'{"question": 1}', b"\xff", b"[" * 50_000, b"x" * 3_000_000]
    bad.append(json.dumps({"question": "C" * 100_001}).encode())
    output = piped("--jsonl", stdin=b"\n".join([b"\xef\xbb\xbf" + good, *bad, good]))
    answers = list(map(json.loads, output.splitlines()))
    assert [bool(it["error"]) for it in answers] == [False, *[True] * len(bad), False]
    assert (answers[1]["top"], answers[1]["error"][:7]) == ([], "line 2:")


def test_jsonl_answers_each_line_in_order_and_in_ascii(piped):
    questions = [f"C Bdim Am {text}" for text in ("\ud800", "é", *range(200))]
    lines = "".join(json.dumps({"question": question}) + "\n" for question in questions)
    output = piped("--jsonl", stdin=lines.encode())
    assert [json.loads(line)["question"] for line in output.splitlines()] == questions


def test_a_console_that_is_not_utf8():
    done = run("-e", "fixed", "--show", "prompt", "C G 😀", PYTHONIOENCODING="ascii")
    assert (done.returncode, done.stderr) == (0, b"")
    assert done.stdout.startswith(b"-- TOP MATCHES")


def test_a_closed_pipe_ends_quietly():
    reading, writing = os.pipe()
    os.close(reading)
    done = subprocess.run(
        [command("keyid"), "C G"], stdout=writing, stderr=subprocess.PIPE, check=False
    )
    os.close(writing)
    assert (done.returncode, done.stderr) == (141, b"")


def test_an_answer_imports_no_heavy_library():
    script = "import sys, keyid.cli; keyid.cli.main(['C G']); print(*sys.modules)"
    modules = subprocess.check_output([sys.executable, "-c", script], text=True).split()
    assert "keyid.engines.own" in modules
    assert not {"numpy", "textual", "jinja2", "mcp"} & set(modules)


def test_a_stated_key(piped):
    assert json.loads(piped("--key", "C", "--json", "G C D7 G"))["stated"]["agrees"] is False
    output = piped("--key", "G", "--jsonl", stdin=b'{"question": "G C D7 G"}')
    assert json.loads(output)["stated"]["agrees"] is True


def test_a_symbol_on_the_stream_is_parsed(piped):
    output = piped("--jsonl", stdin=b'{"question": "C/E", "symbol": "C/E"}')
    assert '"bass":"E"' in output and json.loads(output)["top"] == []


@pytest.mark.parametrize(
    ("options", "chords"),
    [
        (["--to", "A"], "A D E7/G# A"),
        (["--nashville"], "1 4 5(7)/7 1"),
        (["--key", "C", "--nashville"], "5 1 2(7)/#4 5"),
    ],
)
def test_a_song_is_rewritten_over_its_words(options, chords, piped):
    song = b"{title: Rain}\n[G]Raining [C]down the [D7/F#]old kitchen [G]wall"
    *_, played, sung = piped(*options, "-", stdin=song).splitlines()
    assert (played.split(), sung) == (chords.split(), "Raining down the old kitchen wall")


def test_a_pattern_that_the_shell_left_is_expanded(folder, piped):
    for name in ("b.abc", "a.abc", "[x].cho"):
        (folder / name).write_text("G C D7 G")
    output = piped("--json", "--file", "*.abc", "[x].cho")
    assert [json.loads(it)["file"] for it in output.splitlines()] == ["a.abc", "b.abc", "[x].cho"]


def test_one_unreadable_file_does_not_stop_the_rest(folder, capsys):
    (folder / "one.cho").write_text("{title: First}\n[G]Rain [C]on [D7]the [G]wall\n")
    (folder / "two.txt").write_text("Am Dm E7 Am\n")
    assert main(["--json", "--file", "one.cho", "missing.cho", "two.txt"]) == 2
    output, errors = capsys.readouterr()
    answers = [
        (it["file"], it["title"], it["top"][0]) for it in map(json.loads, output.splitlines())
    ]
    assert answers == [("one.cho", "First", "G major"), ("two.txt", "two", "A minor")]
    assert errors == "error: missing.cho: there is no such file\n"

    assert main(["--file", "one.cho", "--file", "two.txt"]) == 0
    assert {"First (one.cho)", "two.txt"} <= set(capsys.readouterr().out.splitlines())


def test_a_live_engine_that_names_only_a_key_is_status_0(folder):
    (folder / "mine.py").write_text('def key(question):\n    return {"top": ["C major"]}\n')
    done = run("-e", "mine=py:mine:key", "C F G")
    assert (done.returncode, done.stdout.split()[:3]) == (0, [b"Key", b"C", b"major"])


def test_a_models_prompt_is_shown_without_calling_it(folder, capsys):
    with socket.socket() as unanswered:
        unanswered.bind(("127.0.0.1", 0))
        url = f"http://127.0.0.1:{unanswered.getsockname()[1]}/v1"
        (folder / "model.toml").write_text(f'target = "llm:{url}"\nmodel = "m"\nsurface = "bare"\n')
        assert main(["-e", "model.toml", "--show", "prompt", "Which key is C F G?"]) == 0
        assert "Which key is C F G?" in capsys.readouterr().out
        assert main(["-e", "model.toml", "--show", "tool", "C F G"]) == 2
        assert "offered no tool" in capsys.readouterr().err


def test_a_files_name_without_its_flag_gets_a_hint(folder, capsys):
    (folder / "song.cho").write_text("[C]la [G]la")
    assert main(["song.cho"]) == 1
    assert "put --file before it" in capsys.readouterr().err
