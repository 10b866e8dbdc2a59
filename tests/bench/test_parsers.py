import json
import re
from importlib.resources import files

import pytest

from keyid.bench.parsers.expected import described
from keyid.bench.parsers.failures import misreadings
from keyid.bench.parsers.suite import chord_suite
from keyid.bench.runner import Runner, run_file
from keyid.bench.saved import dump, load_saved
from keyid.engines import Answer, Engine, Traits, load_engine
from keyid.engines.answer import Parsed
from keyid.engines.engine import SKIPS
from keyid.engines.parsers import parse_with_own
from questions.chord_suite import suite

QUESTIONS = {question.text: question for question in chord_suite().questions}


class Parser(Engine):
    """Reads each symbol as our grammar reads what `respell` makes of it."""

    name = "parser"

    def __init__(self, respell=str, skip=()):
        self.respell = respell
        self.traits = Traits(is_live=True, takes="symbol", gives="chords", skip=skip)

    def _identify(self, question):
        return parse_with_own(self.respell(question))


class Saying(Parser):
    def __init__(self, parsed):
        super().__init__()
        self.parsed = parsed

    def _identify(self, question):
        return Answer(question, self.name, parsed=self.parsed, lists_chords=False)


def results_of(engine):
    return run_file(chord_suite(), [Runner(engine)]).results[engine.name]


def test_the_shipped_file_is_what_the_definitions_give():
    assert (files("questions") / "chords.json").read_text(encoding="utf-8") == suite()


def test_each_symbol_has_one_row_and_each_notation_has_some():
    rows = json.loads(suite())["symbols"]
    assert len(rows) == len(QUESTIONS)
    used = {name for row in rows for name in row["notation"]}
    assert used == set(SKIPS) - {"prose", "sheets", "punctuation", "harte"}


@pytest.mark.parametrize(
    ("symbol", "expected"),
    [
        ("C6/9", "C E (G) A D"),
        ("Bb13b9", "Bb D (F) Ab Cb (Eb) G"),
        ("F#dim7", "F# A C Eb"),
        ("Csus", "C F G"),
        ("Ab/Bb", "Ab C Eb over Bb"),
        ("B♭m7", "Bb Db F Ab"),
        ("Cm7(5-)", "C Eb Gb Bb"),
        ("Chorus", "no chord"),
    ],
)
def test_some_rows(symbol, expected):
    assert str(QUESTIONS[symbol].symbol) == expected


def test_our_grammar_reads_every_symbol_rightly():
    results = results_of(load_engine("keyid"))
    assert [text for text, it in zip(QUESTIONS, results, strict=True) if it.mark != "="] == []


@pytest.mark.parametrize(
    ("symbol", "root", "bass", "notes", "mark", "words"),
    [
        ("Bb7", "A#", None, "A# D F G#", "=", "A# D F G#"),
        ("C9", "C", "C", "C E Bb D", "=", "C E Bb D"),
        ("C/D", "C", "D", "C E G", "=", "C E G over D"),
        ("C/E", "C", "E", "C G", "=", "C G over E"),
        ("C/E", None, None, "E G C", "=", "E G C"),
        ("Cm7", "C", None, None, "=", "root C"),
        ("Csus", "C", "C", "C G", "r", "C G"),
        ("C7b5", "C", "C", "C E Gb G Bb", "r", "C E Gb G Bb"),
        ("C/E", "C", "C", "C E G", "r", "C E G over C"),
        ("C", "C", "E", "C E G", "r", "C E G over E"),
        ("C6", "A", None, "C E G A", "r", "C E G A on A"),
        ("B♭", "B", "B", None, "r", "root B"),
        ("Chorus", "C", None, None, "r", "root C"),
        ("Chorus", None, None, None, "=", "refused"),
        ("C", None, None, None, "x", "refused"),
    ],
)
def test_only_what_a_parser_gives_is_judged_by_pitch(symbol, root, bass, notes, mark, words):
    parsed = Parsed(root, bass, notes and tuple(notes.split())) if root or notes else None
    result = Runner(Saying(parsed)).result(QUESTIONS[symbol])
    assert (result.mark, described(QUESTIONS[symbol].symbol, result.parsed)) == (mark, words)


def test_an_engine_that_gives_no_notes_is_not_asked():
    assert {it.mark for it in results_of(load_engine("6baf32e"))} == {"-"}


def test_a_skipped_notation_is_not_asked():
    marks = dict(zip(QUESTIONS, results_of(Parser(skip=("slash", "german"))), strict=True))
    assert [marks[it].mark for it in ("C/E", "H7", "C6/9", "Hello")] == ["-", "-", "=", "="]


@pytest.mark.parametrize(
    ("old", "new", "cause"),
    [
        ("6/9", "6", "The ninth is missing"),
        ("13b9", "13", "An altered note is read as natural"),
        ("dim7", "m7b5", "The diminished seventh is missing"),
        ("add4", "", "An added note is missing"),
        ("add6", "7add6", "The minor seventh is wrongly added"),
        ("♭", "", "A symbol with ♭ or ♯ is misread"),
        ("/E$", "", "A chord with a slash bass is misread"),
        ("^Db", "D", "A chord is misread on some roots"),
        ("Sol", "La", "The root is misread"),
        ("Chorus", "C", "Text that is no chord is accepted"),
    ],
)
def test_one_planted_fault_has_one_cause(old, new, cause):
    parser = Parser(lambda symbol: re.sub(old, new, symbol))
    found = misreadings(chord_suite().questions, results_of(parser))
    assert {it.cause for it in found.values()} == {cause}


def test_a_saved_run_keeps_the_notes(tmp_path):
    run = run_file(chord_suite(), [Runner(Parser(lambda symbol: symbol.replace("9", "7")))])
    (path := tmp_path / "chords.json").write_text(dump(run, ""), encoding="utf-8")
    saved = load_saved(path)
    assert (saved.questions, saved.results) == (run.questions, run.results)
