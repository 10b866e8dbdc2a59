import pytest

from keyid.engines.own import OwnEngine
from keyid.engines.own.scoring.model import Model
from keyid.fit import __main__ as command
from keyid.fit import training, trials
from keyid.fit.examples import load_corpora, parse_idioms
from keyid.fit.keys import fit_keys


@pytest.fixture
def few_idioms(monkeypatch):
    monkeypatch.setattr(command, "load_idioms", lambda: list(parse_idioms("minor x9: i iv V i")))


def test_the_engine_learns_what_the_examples_teach_in_every_key():
    perverse = list(parse_idioms("minor x50: III VI VII III\nmajor x50: vi ii III vi"))
    engine = OwnEngine(Model(fit_keys(perverse)))
    assert engine.identify("D G A D").top == ("B minor",)
    assert engine.identify("Em Am B Em").top == ("G major",)


def test_probabilities_follow_the_examples_weights():
    torn = list(parse_idioms("minor x300: i VI\nmajor x100: vi IV"))
    first, second, *_ = OwnEngine(Model(fit_keys(torn))).identify("Am F").ranking
    assert (first.key, second.key) == ("A minor", "C major")
    assert first.probability == pytest.approx(0.75, abs=0.04)


def test_no_piece_is_asked_of_a_model_that_was_fitted_on_it(corpora, monkeypatch):
    fitted = []
    for fit in ("fit_keys", "fit_changes"):
        monkeypatch.setattr(training, fit, lambda it: fitted.append({e.piece for e in it}) or "")
    examples = load_corpora(corpora)
    for trial_run in (trials.cross_validate, trials.leave_each_corpus_out):
        asked = []
        for trial in trial_run(examples, seed=1):
            assert trial.example.piece not in fitted[-2] | fitted[-1]
            asked.append(trial.example)
        assert sorted(map(id, asked)) == sorted(map(id, examples))


def test_calibration_error():
    honest = [(0.75, True)] * 3 + [(0.75, False)]
    boastful = [(1.0, True), (1.0, False)] * 2
    assert trials.calibration_error(honest) == 0
    assert trials.calibration_error(honest + boastful) == 0.25


def test_weights_writes_the_same_files_each_time(corpora, tmp_path, few_idioms):
    for folder in "ab":
        assert command.main(["weights", str(corpora), "-o", str(tmp_path / folder)]) == 0
    for name in ("weights.tsv", "changes.tsv", "fingerprints.txt"):
        assert (tmp_path / "a" / name).read_bytes() == (tmp_path / "b" / name).read_bytes()
    engine = OwnEngine(Model((tmp_path / "a" / "weights.tsv").read_text()))
    assert engine.identify("E C#m7 A B7 E").top == ("E major",)


def test_accuracy_prints_tables(corpora, few_idioms, capsys):
    assert command.main(["accuracy", str(corpora), "--no-peers"]) == 0
    lines = capsys.readouterr().out.splitlines()
    assert lines[0] == "| Sections | Mean | folk (15) | rock (15) |"
    assert lines[2] == "| **`keyid`**, cross-validated | 100.0 | 100.0 | 100.0 |"
    assert "| The first chord | 100.0 | 100.0 |" in lines
    assert "| Cross-validated | Mean | folk (60) |" in lines
    assert "| Changes found | 100.0 | 100.0 |" in lines
    assert "| One-key pieces given a change | 0.0 | 0.0 |" in lines


def test_weights_that_would_find_no_change_are_not_written(corpora, tmp_path, capsys):
    (corpora / "more" / "folk-changes.tsv").unlink()
    assert command.main(["weights", str(corpora), "-o", str(tmp_path / "out")]) == 2
    assert "no *-changes.tsv rows" in capsys.readouterr().err
    assert not (tmp_path / "out").exists()


def test_a_folder_without_corpora_is_one_message(tmp_path, capsys):
    assert command.main(["weights", str(tmp_path)]) == 2
    kinds = "*-sections.tsv, *-songs.tsv or *-changes.tsv"
    assert capsys.readouterr().err == f"error: {tmp_path}: no {kinds} rows\n"


def test_music21_names_a_plain_cadence():
    pytest.importorskip("music21")
    from keyid.fit import peers

    question = "Eb Ab Bb7 Eb"
    keys = [peers.music21_key(question)]
    keys += peers.music21_keys(question).values()
    assert list(map(str, keys)) == ["Eb major"] * 6
