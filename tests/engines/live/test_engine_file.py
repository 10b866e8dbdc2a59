import json
from contextlib import contextmanager

import pytest

from keyid.engines import Traits
from keyid.engines.answer import NO_CHORDS
from keyid.errors import KeyidError
from keyid.lineup import open_engines
from report.cli import main as keyid_report
from tests.engines.live.fakes.faults import SECRET
from tests.engines.live.support import FUNCTION, PROGRAM, PYTHON, write_engine_file
from tests.support import run_of

ECHO = """\
import json, sys
def ask(given): return {"top": [], "error": json.dumps(given)}
if __name__ == "__main__":
    for line in sys.stdin: print(json.dumps(ask(json.loads(line))), flush=True)
"""
ALWAYS_RIGHT = """\
import keyid
def key(given): return keyid.identify(given if isinstance(given, str) else " ".join(given)).key
def music21(given): return {"top": [key(given)[0] + key(given)[1:].replace("b ", "- ")]}
def modal(given): return {"top": [key(given).replace("major", "lydian").replace("minor", "dorian")]}
def prose(given): return {"text": f"It is in **{key(given)}**."}
"""


@contextmanager
def opened(spec):
    with open_engines([str(spec)], timeout=60, on_trouble=print) as [engine]:
        yield engine


def test_the_fields_become_traits(live):
    engine = live(PROGRAM, version="1.4.0", takes="chords", gives="key", jobs=2)
    assert engine.traits == Traits(True, version="1.4.0", takes="chords", gives="key", jobs=2)


def test_skip_is_a_set_and_reproduce_stays_as_written(live, monkeypatch):
    monkeypatch.setenv("TOKEN", SECRET)
    call = "get(`${TOKEN} ${unset}`, {input})"
    traits = live(PROGRAM, skip=["german", "prose", "german"], reproduce=call).traits
    assert (traits.skip, traits.reproduce) == (("prose", "german"), call)


def test_the_name_is_the_stem_unless_the_file_or_the_command_gives_one(folder):
    write_engine_file(folder / "stem.toml", target=PROGRAM)
    write_engine_file(folder / "named.toml", target=PROGRAM, name="inner")
    specs = ["stem.toml", "named.toml", "outer=named.toml", f"plain={PROGRAM} --config a.toml"]
    with open_engines(specs, timeout=60, on_trouble=print) as engines:
        assert [it.name for it in engines] == ["stem", "inner", "outer", "plain"]
    with pytest.raises(KeyidError, match="two engines are named 'inner'"):
        open_engines(["named.toml", f"inner={PROGRAM}"], timeout=60, on_trouble=print).__enter__()


def test_only_a_spec_that_can_hold_no_secret_is_kept(folder):
    write_engine_file(folder / "a.toml", target=PROGRAM)
    specs = ["fixed", "a.toml", "b=a.toml", f"c={FUNCTION}", f"d={PROGRAM}"]
    with open_engines(specs, timeout=60, on_trouble=print) as engines:
        assert [it.spec for it in engines] == [*specs[:-1], None]


def test_the_fingerprint_follows_whatever_decides_the_answers(live, tmp_path, port):
    def fingerprint(user="", **fields):
        return live(f"llm:http://{user}127.0.0.1:{port.getsockname()[1]}", **fields).fingerprint

    (tmp_path / "p.txt").write_text("Be brief.")
    same = [{"jobs": 2, "name": "b"}, {"user": "me:pw@", "headers": {"X-Api-Key": "new"}}]
    assert len({fingerprint(jobs=1), *(fingerprint(**it) for it in same)}) == 1
    others = [{"jobs": 1}, {"model": "b"}, {"request": {"seed": 1}}, {"prompt": "p.txt"}]
    prints = {fingerprint(**it) for it in others}
    (tmp_path / "p.txt").write_text("Be thorough.")
    assert len(prints | {fingerprint(prompt="p.txt")}) == 5


@pytest.mark.parametrize("target", ["cmd:cat mine.py", "py:mine:ask"])
def test_the_fingerprint_follows_the_engines_code(live, folder, target):
    (folder / "mine.py").write_text("ask = print")
    before = live(target).fingerprint
    (folder / "mine.py").write_text("ask = repr")
    assert live(target).fingerprint != before


def test_a_files_timeout_beats_the_commands(folder):
    with opened(write_engine_file(folder / "a.toml", target=PROGRAM, timeout=0.1)) as engine:
        assert engine.identify("hang").error == "The engine timed out after 0.1 s."


def test_values_come_from_the_environment(live, monkeypatch):
    monkeypatch.setenv("BUILD", "abc1234")
    monkeypatch.setenv("JOBS", "2")
    traits = live(PROGRAM, version="v-${BUILD}", jobs="${JOBS}").traits
    assert (traits.version, traits.jobs) == ("v-abc1234", 2)


@pytest.mark.parametrize("target", [f"cmd:{PYTHON} echo.py", "cmd:./echo.sh", "py:echo:ask"])
def test_paths_start_from_the_files_folder(folder, target):
    engines = folder / "my engines"
    engines.mkdir()
    (engines / "echo.py").write_text(ECHO)
    (engines / "echo.sh").write_text(f"#!/bin/sh\nexec {PYTHON} echo.py")
    (engines / "echo.sh").chmod(0o755)
    write_engine_file(engines / "a.toml", target=target)
    with opened("my engines/a.toml") as engine:
        assert "C G" in engine.identify("C G").error


def test_a_saved_run_is_found_from_the_files_folder(folder):
    keyid_report(["textbook", "-e", "6baf32e", "--format", "json", "-o", "runs"])
    write_engine_file(folder / "runs" / "old.toml", target="run:textbook.json", version="1")
    with opened("runs/old.toml") as engine:
        assert (engine.traits.is_replay, engine.traits.version) == (True, "1")
        assert engine.identify("What key is C F G C in?").key == "C major"


def test_an_engine_that_takes_chords_gets_a_list(live, folder):
    (folder / "echo.py").write_text(ECHO)
    function = live("py:echo:ask", takes="chords")
    program = live(f"cmd:{PYTHON} echo.py", takes="chords")
    cases = {"A CM7 A": "A CM7 A", "A": "A", "A song goes B♭, F♯m7 and C.": "Bb F#m7 C"}
    for question, symbols in cases.items():
        assert json.loads(function.identify(question).error) == symbols.split()
        answer = program.identify(question)
        assert json.loads(answer.error) == {"question": symbols, "chords": symbols.split()}
        assert answer.question == question


def test_an_engine_that_takes_chords_is_not_handed_an_empty_list(live):
    assert live("cmd:false", takes="chords").identify("Hello there").error == NO_CHORDS


@pytest.mark.parametrize(
    ("function", "takes"),
    [("music21", "chords"), ("modal", "chords"), ("prose", "question")],
)
def test_an_engine_that_is_always_right_gets_full_marks(live, folder, function, takes):
    (folder / "right.py").write_text(ALWAYS_RIGHT)
    engine = live(f"py:right:{function}", takes=takes)
    assert run_of("textbook", engine).totals("mine")["="] == 90


@pytest.mark.parametrize(
    ("source", "message"),
    [
        ("", "a.toml: `target` is missing"),
        (f"target = {SECRET}", "a.toml: this is not valid TOML: Invalid value (at line 1"),
        (f'target = "python a.py {SECRET}"', "a.toml:1: a target begins with cmd:, py:"),
        (f'target = "llm:{SECRET}"', "a.toml:1: expected llm:URL"),
        ('target = "cmd:cat"\n\njob = 4', "a.toml:3: unknown field `job`; the fields are target,"),
        ('target = "cmd:cat"\nfolder = "/"', "a.toml:2: unknown field `folder`"),
        ('target = "cmd:cat"\njobs = 0', "a.toml:2: `jobs` must be a whole number from 1 to 64"),
        ('target = "cmd:cat"\ntimeout = nan', "a.toml:2: `timeout` must be a number of seconds"),
        ('target = "cmd:cat"\nversion = 1.4', "a.toml:2: `version` must be text in quotes"),
        ('target = "cmd:cat"\ntakes = "list"', 'a.toml:2: `takes` must be "question", "chords" or'),
        (
            'target = "cmd:cat"\nskip = ["solfa"]',
            "a.toml:2: `skip` must be a list of these names: p",
        ),
        (
            'target = "cmd:cat"\ntakes = "symbol"\ngives = "key"',
            "a.toml:3: `gives` does not go with",
        ),
        ('target = "cmd:cat"\nname = "a/b"', "a.toml:2: a live engine's name is 1 to 40"),
        ('target = "cmd:cat"\nmodel = "m"', "a.toml:2: `model` is only for these targets: llm:"),
        ('target = "cmd:cat"\ntakes = "chords"\ngives = "chords"', "a.toml:3: gives ="),
        ('#\ntarget = "cmd:cat ${UNSET_}"', "a.toml:2: the environment variable UNSET_ is not set"),
        ('target = "mcp:cat"\n[headers]\nA = "b"', "a.toml:2: `headers` needs a URL"),
        (f'target = "{{url}}"\n[headers]\nA = "{SECRET}\\nb"', "a.toml:3: a header's value is one"),
        (f'target = "{{url}}"\n[headers]\nA = "{SECRET}é"', "a.toml:2: a header is plain ASCII"),
        ('target = "{url}"\n[reply]\nkey = "a"', "a.toml:3: [reply] has no field `key`"),
        ('target = "llm:{url}"\n[request]\nstream = true', "a.toml:3: [request] cannot set"),
        ('target = "llm:{url}"\nengine = "mine"', "a.toml:2: `engine` must be built in"),
        ('target = "llm:{url}"\nprompt = "p.txt"', "engine a: p.txt: there is no such file"),
    ],
)
def test_a_mistake_names_its_line_and_cause(folder, port, source, message):
    url = f"http://127.0.0.1:{port.getsockname()[1]}"
    (folder / "a.toml").write_text(source.replace("{url}", url), encoding="utf-8")
    with pytest.raises(KeyidError) as caught, opened("a.toml"):
        pass
    assert str(caught.value).startswith(message)
    assert SECRET not in str(caught.value)
