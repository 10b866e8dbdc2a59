"""Fitting the weights that choose a text's chords."""

import json

import pytest

from keyid.fit import __main__ as command
from keyid.fit import reading
from keyid.reading.text.choice import WEIGHTS_FILE, parse_weights, shipped_weights
from keyid.reading.text.rules import Reading
from tests.support import DATA

POST = (
    "I have been fiddling about with this idea all week long and still cannot make up my mind.\n"
    "The verse goes {}, but someone says {} instead."
)
LISTS = ["C Am F G", "D Bm G A", "E C#m A B", "F Dm Bb C", "G Em C D"]


@pytest.fixture
def folder(tmp_path):
    """Posts with perverse labels: only the list that someone suggests is played."""
    pairs = [(first, second) for first in LISTS for second in LISTS if first != second]
    posts = [{"question": POST.format(*pair), "chords": pair[1]} for pair in pairs]
    (tmp_path / "posts.jsonl").write_text("\n".join(map(json.dumps, posts)), encoding="utf-8")
    return tmp_path


def test_the_reader_learns_what_the_cases_teach(folder):
    assert command.main(["reader", str(folder), "-o", str(folder)]) == 0
    weights = parse_weights((folder / WEIGHTS_FILE).read_text(encoding="utf-8"))
    chart = Reading(POST.format("A F#m D E", "Eb Cm Ab Bb")).chart(weights)
    assert [*map(str, chart.chords)] == ["Eb", "Cm", "Ab", "Bb"]


def test_no_post_is_read_with_weights_that_were_fitted_on_it(folder, monkeypatch):
    fitted = []
    monkeypatch.setattr(reading, "_choice_weights", lambda it: fitted.append([*it]) or {})
    cases = reading.load_cases(folder)
    trials = reading.cross_validate(cases)
    assert sorted(trial.case.text for trial in trials) == sorted(case.text for case in cases)
    assert not any(trial.case in fitted[trial.fold] for trial in trials)


def test_the_table_counts_a_post_that_no_choice_reads_rightly(folder, capsys):
    unreadable = {"question": "C F G", "chords": "D G A"}
    (folder / "posts-2.jsonl").write_text(json.dumps(unreadable), encoding="utf-8")
    assert command.main(["reader-accuracy", str(folder)]) == 0
    rows = [line.strip("| ").split(" | ")[1:] for line in capsys.readouterr().out.splitlines()]
    first, second, both = rows[2:]
    assert first[:3] == ["20", "100.0%", "0.0%"]
    assert second == ["1", "0.0%", "100.0%", "0.0%"]
    assert both[:3] == ["21", "95.2%", "4.8%"]


def test_a_folder_without_cases_is_refused(tmp_path):
    assert command.main(["reader", str(tmp_path), "-o", str(tmp_path)]) == 2
    assert not (tmp_path / WEIGHTS_FILE).exists()


def test_the_shipped_weights_for_choices_are_those_that_the_cases_give():
    fitted = reading._choice_weights(reading.load_cases(DATA / "cases"))
    shipped = {key: it for key, it in shipped_weights().items() if not key[0].endswith("text")}
    for key in fitted.keys() | shipped.keys():
        assert shipped.get(key, 0) == pytest.approx(fitted.get(key, 0), abs=0.05), key
