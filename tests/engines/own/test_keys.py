"""Naming the key."""

import pytest
from msgspec.structs import astuple

from keyid.engines.answer import NO_CHORDS, Reading
from keyid.engines.own import OwnEngine, was_fitted_on
from keyid.engines.own.scoring.model import Model
from keyid.reading import parse_symbol
from keyid.reading.numerals import parse_numeral
from keyid.theory import keys_of
from tests.support import rows

identify = OwnEngine().identify

TEXTBOOK = {
    "major": ["I IV V I", "I II V I", "ii7 V7 Imaj7"],
    "minor": ["i iv V i", "iiø7 V7 i", "i VI III VII"],
}


@pytest.mark.parametrize(
    ("mode", "numerals"), [(mode, each) for mode, rows in TEXTBOOK.items() for each in rows]
)
def test_the_textbook_in_all_fifteen_keys(mode, numerals):
    for key in keys_of(mode):
        symbols = " ".join(str(parse_numeral(numeral, key)) for numeral in numerals.split())
        assert identify(f"What key is {symbols} in?").key == str(key)


def test_nearly_all_sample_progressions():
    cases = rows("cases/progressions.tsv")
    wrong = [
        case for case in cases if identify(case["question"]).key not in case["key"].split(" | ")
    ]
    assert len(wrong) <= 0.05 * len(cases), wrong


@pytest.mark.parametrize(
    ("question", "top"),
    [
        ("Am F C G", ("A minor", "C major")),
        ("C F G7 C", ("C major",)),
        ("Bm7b5 E7 Am", ("A minor",)),
    ],
)
def test_top_holds_only_real_rivals(question, top):
    answer = identify(question)
    assert answer.top == top
    assert answer.partial == tuple(ranked.key for ranked in answer.ranking[len(top) :][:3])


@pytest.mark.parametrize(
    ("question", "key"),
    [
        ("F# B C#7 F#", "F# major"),
        ("Gb Cb Db7 Gb", "Gb major"),
        ("G# C# D#7 G#", "G# major"),
        ("F A# C7 F", "F major"),
        ("A# Gm D# F A#", "A# major"),
        ("Dbm Gbm Ab7 Dbm", "Db minor"),
        ("Abm7 Db7", "Gb major"),
        ("G#m7 C#7", "F# major"),
    ],
)
def test_a_key_is_spelled_as_the_chords_are(question, key):
    assert key in identify(question).top


def test_a_loop_that_leads_back_to_its_first_chord_is_not_in_that_chord_s_key():
    assert set(identify("Dbmaj7 C7 Fm7 Ebm7 Ab7").top[:2]) == {"Ab major", "F minor"}


def test_a_ranked_key_counts_distinct_chords():
    ranking = {it.key: astuple(it) for it in identify("Am Dm E7 Am Am Bb").ranking}
    assert ranking["A minor"][:4] == ("A minor", "C major", 3, 4)
    assert ranking["C major"][:4] == ("C major", "A minor", 2, 4)


def test_chords_and_readings():
    answer = identify("Is D-7 G7/B CΔ7 major?")
    assert answer.chords == ("Dm7", "G7/B", "Cmaj7")
    assert answer.readings[1] == Reading((7, 11), "G", "major", "minor", "B")


def test_text_without_chords_gets_no_key():
    answer = identify("Am I too old to learn guitar?")
    assert (answer.error, answer.key, answer.ranking, answer.numerals) == (NO_CHORDS, None, (), ())
    assert [item.text for item in answer.ignored] == ["Am"]


def test_ties_go_upwards_from_the_first_chord():
    ranking = OwnEngine(Model("")).identify("D G").ranking
    assert [ranked.key for ranked in ranking[:3]] == ["D major", "D minor", "Eb major"]


def test_a_column_of_weights_is_a_degree_of_the_key():
    on_the_fifth_of_minor = " ".join("500" if column == 12 + 7 else "0" for column in range(24))
    engine = OwnEngine(Model(f"any\tlast root\t{on_the_fifth_of_minor}"))
    assert engine.identify("C E").top == ("A minor",)


@pytest.mark.parametrize(
    ("symbols", "fitted"),
    [("C F G C", True), ("F# F# B C# F#", True), ("C F#m7 Bbaug Ebsus2 A6", False)],
)
def test_it_knows_what_it_was_fitted_on(symbols, fitted):
    assert was_fitted_on([parse_symbol(symbol) for symbol in symbols.split()]) is fitted
