import json
import tomllib

import pytest

from report.cli import main
from tests.support import ROOT

LIBRARIES = ROOT / "docs" / "libraries"
PLANTED = """
import keyid

def identify(question):
    with open("calls", "a") as calls:
        calls.write(".")
    if "\\t" in question:
        raise ValueError("a tab")
    return keyid.identify(question).to_dict()
"""


def summary(path):
    return json.loads(path.read_text(encoding="utf-8"))["summary"]


def test_a_hunt_needs_no_file_and_its_failures_fail_again(folder, capsys):
    assert main(["--hunt", "300", "--seed", "4", "-e", "6baf32e", "--format", "json,issues"]) == 0
    assert "findings for 6baf32e" in capsys.readouterr().out
    issue = min((folder / "out/hunt-issues").iterdir()).read_text(encoding="utf-8")
    assert "keyid-report -e 6baf32e --hunt 300 --seed 4" in issue
    assert main(["out/hunt-failures.txt", "-e", "6baf32e", "--format", "json"]) == 0
    hunted, again = (
        summary(folder / f"out/{it}.json")["6baf32e"] for it in ("hunt", "hunt-failures")
    )
    assert again == hunted | {"=": 0} and again["r"]


def test_a_live_engine_is_told_its_calls_and_survives_its_crashes(folder, capsys):
    (folder / "planted.py").write_text(PLANTED)
    engines = ["-e", "6baf32e", "-e", "mine=py:planted:identify"]
    assert main(["--hunt", "400", *engines, "--format", "html,md,junit"]) == 0
    output = capsys.readouterr()
    assert "mine will get up to 400 calls in the hunt." in output.err
    [crash] = [line for line in output.out.splitlines() if "gets no answer" in line]
    assert r"C\tAm\tF\tG" in crash
    assert 300 < len((folder / "calls").read_text()) <= 400


def test_a_hunt_goes_with_files_and_gates(folder, capsys):
    words = ["examples", "--hunt", "100", "-e", "6baf32e"]
    assert main([*words, "-o", "saved"]) == 0
    assert {"index.html", "hunt.html", "examples.html", "hunt-failures.txt"} <= {
        it.name for it in (folder / "saved").iterdir()
    }
    assert main([*words, "--baseline", "saved"]) == 0
    assert main([*words[1:], "--fail-under", "100"]) == 1


@pytest.mark.parametrize(
    ("words", "message"),
    [
        ([], "give a FILE"),
        (["textbook", "--seed", "1"], "--seed needs --hunt"),
        (["--hunt", "0"], "not a whole number from 1 to 20,000"),
        (["--hunt", "1,5"], "'1,5' is not a whole number"),
        (["--hunt", "2,000", "--repeat", "3"], "--repeat is for files"),
        (["--hunt", "9", "--repeat", "3"], "--repeat is for files"),
        (["hunt.txt", "--hunt", "9"], "hunt.txt and --hunt would write the same reports"),
        (["out/hunt-failures.txt", "--hunt", "9"], "would overwrite this input"),
    ],
)
def test_bad_usage(words, message, folder, capsys):
    (folder / "out").mkdir()
    for name in ("hunt.txt", "out/hunt-failures.txt"):
        (folder / name).write_text("C F G :: C major\n")
    try:
        status = main(words)
    except SystemExit as stop:
        status = stop.code
    assert status == 2 and message in capsys.readouterr().err


@pytest.mark.parametrize("path", sorted(LIBRARIES.glob("keys/*.toml")), ids=lambda it: it.stem)
def test_each_key_finders_file_names_the_pinned_release(path):
    pins = dict(it.split("==") for it in (LIBRARIES / "requirements.txt").read_text().split())
    pins |= json.loads((LIBRARIES / "package.json").read_text())["dependencies"]
    assert tomllib.loads(path.read_text(encoding="utf-8"))["version"] == pins[path.stem]
