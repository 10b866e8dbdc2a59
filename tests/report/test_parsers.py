"""A real chord parser on the bench, with the engine file that the project ships."""

import json
import re
import subprocess
import sys
import tomllib

import pytest

from report.cli import main
from tests.support import ROOT

LIBRARIES = ROOT / "docs" / "libraries"
PYCHORD = str(LIBRARIES / "parsers" / "pychord.toml")


@pytest.fixture(scope="module")
def out(tmp_path_factory):
    folder = tmp_path_factory.mktemp("out")
    formats = "html,md,json,junit,issues"
    assert main(["all", "-e", PYCHORD, "-o", str(folder), "--format", formats]) == 0
    return folder


def issues(out):
    return [it.read_text(encoding="utf-8") for it in sorted(out.glob("chords-issues/*.md"))]


def test_all_is_the_one_suite(out):
    assert [it.name for it in out.glob("*.json")] == ["chords.json"]


def test_one_issue_for_its_bug_and_one_for_its_gaps(out):
    bug, gaps = issues(out)
    assert bug.startswith("# The ninth is missing: `C6/9` is read as `E G A C`\n")
    assert "| `Cm6/9` | `C Eb (G) A D` | `Eb G A C` |" in bug
    assert re.search(r"(?m)^\| jazz \| .*`C-7` ", gaps)
    assert "`F#-7`" not in gaps


def test_an_issue_can_be_checked_without_keyid(out):
    call = re.search(r"```\w*\n(.*?)\n```", issues(out)[0], re.DOTALL)[1]
    done = subprocess.run([sys.executable, "-c", call], capture_output=True, text=True)
    assert done.stdout == "['E', 'G', 'A', 'C']\n"


def test_nothing_speaks_of_keys(out):
    for path in filter(lambda it: it.suffix in (".md", ".html", ".xml"), out.rglob("*")):
        text = re.sub(r"(?s)<(script|style).*?</\1>", "", path.read_text(encoding="utf-8"))
        assert re.findall(r"(?i).{0,20}\bkeys?\b", text) == [], path


def test_each_cell_of_the_matrix_leads_to_its_symbols(out):
    page = (out / "chords.html").read_text(encoding="utf-8")
    cells = re.findall(r'href="#(m1-\d+)"', page)
    assert len(cells) == 18
    assert [it for it in cells if f'id="{it}"' not in page] == []
    assert "| Sixths | 115 | `r` 40 / 69 / 6 |" in (out / "chords.md").read_text(encoding="utf-8")


@pytest.mark.parametrize(
    ("change", "status"),
    [
        ("pass", 0),
        ("if symbol == 'Csus': reply['notes'] = ['C', 'G']", 1),
        ("if symbol == 'Csus': raise ValueError", 1),
    ],
)
def test_the_gate(out, folder, change, status):
    engine = (LIBRARIES / "parsers" / "pychord.toml").read_text(encoding="utf-8")
    adapter = (LIBRARIES / "parsers" / "pychord_adapter.py").read_text(encoding="utf-8")
    adapter = adapter.replace("return", "reply =") + f"    {change}\n    return reply\n"
    (folder / "pychord.toml").write_text(engine)
    (folder / "pychord_adapter.py").write_text(adapter)
    arguments = ["chords", "-e", "pychord.toml", "--format", "json", "--baseline", str(out)]
    assert main(arguments) == status


@pytest.mark.parametrize("path", sorted(LIBRARIES.glob("parsers/*.toml")), ids=lambda it: it.stem)
def test_each_engine_file_names_the_release_that_is_installed(path):
    pins = dict(it.split("==") for it in (LIBRARIES / "requirements.txt").read_text().split())
    pins |= json.loads((LIBRARIES / "package.json").read_text())["dependencies"]
    assert tomllib.loads(path.read_text(encoding="utf-8"))["version"] == pins[path.stem]
