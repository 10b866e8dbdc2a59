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


def test_the_ci_recipe_with_the_documented_adapter(folder):
    (folder / "adapter.py").write_text(blocks("live-engines.md", "python")[0])
    [save] = blocks("reports.md", "sh")
    [check] = re.findall(r"- run: (keyid-report .*)", text_of("reports.md"))
    assert shell(save).returncode == 0
    assert "Gate passed" in shell(check).stdout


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
    assert [patch for patch in PATCHES if f"| `{patch}` |" not in text_of("engines.md")] == []
