"""The manual's examples, run as a reader would run them."""

import doctest
import os
import re
import subprocess
import sys
from pathlib import Path

import pytest

import keyid
from keyid.engines.ga import PATCHES
from tests.support import ROOT, questions_in
from tui.keys import KEYS

PAGES = {page.name: page for page in [ROOT / "README.md", *sorted(ROOT.glob("docs/*.md"))]}


def text_of(name):
    return PAGES[name].read_text(encoding="utf-8")


def blocks(name, language):
    return re.findall(rf"(?ms)^```{language}\n(.*?)^```", text_of(name))


def shell(command):
    path = f"{Path(sys.executable).parent}{os.pathsep}{os.environ['PATH']}"
    environment = os.environ | {"PATH": path, "COLUMNS": "80", "PYTHONUTF8": "1"}
    options = {"stdout": subprocess.PIPE, "stderr": subprocess.STDOUT, "encoding": "utf-8"}
    return subprocess.run(command, shell=True, env=environment, check=False, **options)


@pytest.mark.parametrize("name", [name for name in PAGES if blocks(name, "console")])
def test_console_examples(name, folder):
    for command, shown in re.findall(
        r"(?m)^\$ (.*)\n((?:(?!\$ ).*\n)*)", "".join(blocks(name, "console"))
    ):
        lines = ("(?:.*\n)*" if it == "..." else re.escape(it) + "\n" for it in shown.splitlines())
        output = shell(command).stdout
        assert re.fullmatch("".join(lines), output), f"$ {command}\n{output}"


@pytest.mark.parametrize("name", [name for name in PAGES if blocks(name, "pycon")])
def test_python_examples(name):
    examples = doctest.DocTestParser().get_doctest(
        "\n".join(blocks(name, "pycon")), {}, name, name, 0
    )
    failed, attempted = doctest.DocTestRunner().run(examples)
    assert attempted and not failed


def test_the_packages_own_example():
    assert doctest.testmod(keyid) == (0, 2)


def test_the_example_question_file():
    assert len(questions_in(blocks("question-files.md", "text")[0])) == 5 + 15


def test_the_commands_that_regenerate_the_lesson(folder):
    commands = set(re.findall(r"\| `(keyid[ -][^`]*)` \|", text_of("lesson.md")))
    assert len(commands) == 6
    assert [command for command in commands if shell(command).returncode] == []


def write_engine(folder, body):
    (folder / "mine.toml").write_text('target = "py:mine:identify"')
    (folder / "mine.py").write_text(f"import keyid\ndef identify(question):\n    {body}\n")


def test_the_ci_recipe(folder):
    write_engine(folder, 'return keyid.identify(question, "6baf32e").to_dict()')
    steps = re.findall(r"run: ((?:keyid-report|cat) .*)", blocks("gates.md", "yaml")[0])
    assert shell(blocks("gates.md", "sh")[0]).returncode == 0
    done = shell(" && ".join(["GITHUB_STEP_SUMMARY=step.md", *steps]))
    assert done.stdout.endswith("Gate passed: 5 of 5 suites passed.\n")
    assert "**Gate passed:**" in (folder / "step.md").read_text()


def test_the_bisect_recipe_skips_a_dead_engine(folder, monkeypatch):
    _, script, commands = blocks("gates.md", "sh")
    save, *bisect = commands.replace("BAD GOOD", "HEAD HEAD~4").splitlines()
    (folder / "bisect.sh").write_text(script)
    (folder / "engine").mkdir()
    monkeypatch.chdir(folder / "engine")
    monkeypatch.setenv("PYTHONDONTWRITEBYTECODE", "1")
    shell("git init && git config user.name test && git config user.email test@example.org")
    answer = 'return keyid.identify(question, "{}").to_dict()'.format
    history = [answer("fixed"), "return 1 +", "raise OSError", answer("fixed"), answer("6baf32e")]
    for number, body in enumerate(history):
        write_engine(folder / "engine", body)
        shell(f"git add -A && git commit -m 'change {number}'" + f" && {save}" * (number == 0))
    output = shell(" && ".join(bisect)).stdout
    assert re.search(r"(?s)is the first '?bad'? commit.*change 4", output), output


@pytest.mark.parametrize("name", PAGES)
def test_links_lead_somewhere(name):
    for target, _, anchor in (
        it.partition("#") for it in re.findall(r"\]\((\S+?)\)", text_of(name))
    ):
        if not target.startswith("http"):
            path = PAGES[name].parent / (target or name)
            assert path.exists(), target
            headings = (
                re.findall(r"(?m)^#+ (.*)", path.read_text(encoding="utf-8")) if anchor else []
            )
            slugs = [re.sub(r"[^\w -]", "", it).lower().replace(" ", "-") for it in headings]
            assert not anchor or anchor in slugs, anchor


def test_every_key_and_patch_is_in_the_manual():
    assert [it.key for it in KEYS if f"| {it.key.title()} |" not in text_of("tui.md")] == []
    assert [patch for patch in PATCHES if f"| `{patch}` |" not in text_of("lesson.md")] == []
