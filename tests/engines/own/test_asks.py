"""What is asked besides the key, and chords that go round."""

import random
import re

import pytest
from hypothesis import given
from hypothesis import strategies as st

from keyid import identify
from keyid.bench.files import SUITES, load
from keyid.bench.hunt import hunt
from keyid.engines.own.asks import wordings
from keyid.reading.numerals import parse_numeral
from keyid.theory import KEYS
from tests.support import Altered, rows, runner

CASES = rows("cases/asks.tsv") + rows("cases/more-asks.tsv")


def choices(field):
    return [it.strip() for it in field.split("|")]


@pytest.mark.parametrize("case", CASES, ids=lambda case: case["question"])
def test_the_cases(case):
    answer = identify(case["question"].replace("\\n", "\n"))
    assert not case["key"] or answer.key in choices(case["key"])
    assert (answer.asked.kind if answer.asked else "") == case["kind"]
    if case["kind"] == "scale":
        assert set(answer.asked.values) & set(choices(case["values"]))
    elif case["kind"]:
        joint = ", " if case["kind"] == "keys" else " "
        assert joint.join(answer.asked.values) in choices(case["values"])


def test_every_wording_compiles():
    patterns = [pattern for lines in wordings.table().values() for _, pattern in lines]
    assert all(map(wordings.compiled, patterns))


@pytest.mark.parametrize("suite", SUITES)
def test_no_question_of_a_suite_is_taken_for_an_ask(suite):
    texts = {question.text for question in load(suite).questions}
    assert [text for text in texts if identify(text).asked] == []


def test_no_question_of_a_hunt_is_taken_for_an_ask():
    engine = Altered()
    hunt([runner(engine)], 1500)
    assert len(engine.calls) > 1000
    # One of the hunt's wordings does ask for a scale.
    others = [text for text in engine.calls if "What scale" not in text]
    assert [text for text in others if identify(text).asked] == []


def test_any_mix_of_the_cases_words_gets_an_answer():
    rng = random.Random(1)
    for _ in range(500):
        one, other = (rng.choice(CASES)["question"].split() for _ in range(2))
        text = " ".join(one[: rng.randint(0, len(one))] + other[rng.randint(0, len(other)) :])
        answer = identify(text)
        assert answer.question == text
        assert bool(answer.top or answer.asked) == (answer.error is None)


# Further out, a chord is respelled to avoid a double sharp or flat, and comes back as its twin.
USUAL_KEYS = [key for key in KEYS if abs(key.signature) <= 5]
NUMERALS = ["I", "i", "ii7", "IVmaj7", "iv", "V7", "Vsus4", "I/3", "v/3", "VI", "V7/IV"]


@given(st.data(), st.sampled_from(USUAL_KEYS), st.lists(st.sampled_from(NUMERALS), min_size=3))
def test_transposing_there_and_back(data, home, numerals):
    away = data.draw(st.sampled_from([key for key in USUAL_KEYS if key.mode == home.mode]))
    chords = tuple(str(parse_numeral(it, home)) for it in numerals)
    there = identify(f"Transpose {' '.join(chords)} from {home} to {away}").asked.values
    assert there == tuple(str(parse_numeral(it, away)) for it in numerals)
    assert identify(f"Transpose {' '.join(there)} from {away} to {home}").asked.values == chords


@pytest.mark.parametrize(
    "question", ["Transpose G Em C D to the key of A", "Is Am in the key of C?"]
)
def test_a_key_that_is_asked_about_is_not_a_stated_one(question):
    answer = identify(question)
    assert (answer.stated, answer.ignored) == (None, ())


def test_the_new_key_is_not_among_the_chords():
    answer = identify("Change Am Dm E7 to C minor")
    assert (answer.chords, answer.key) == (("Am", "Dm", "E7"), "A minor")


def test_the_chord_in_question_is_not_left_out():
    answer = identify("why does Db7 work in Dm7 Db7 Cmaj7")
    assert answer.ignored == ()
    assert "G7" in answer.asked.text


@pytest.mark.parametrize(
    ("chords", "first"),
    [
        ("A7 D7 E7", "A minor pentatonic"),
        ("E G A", "E minor pentatonic"),
        ("G D Em C", "G major pentatonic"),
        ("Dm7 G7 Cmaj7", "C major"),
        ("E F E F", "E phrygian dominant"),
    ],
)
def test_the_first_scale_is_the_one_that_a_player_would_try(chords, first):
    assert identify(f"What scale do I play over {chords}?").asked.values[0] == first


@pytest.mark.parametrize("question", ["Am7 D9 vamp", "Am7 D9 Am7 D9", "I loop C Am F G"])
def test_chords_that_go_round_have_no_ending(question):
    answer = identify(question)
    assert answer.key == ("C major" if "loop" in question else "A minor")
    assert not re.search("cadence|ends", " ".join(answer.reasons))


def test_a_vamp_is_heard_as_the_same_chords_typed_twice():
    assert identify("Am7 D9").key == "G major"
    assert identify("Am7 D9 vamp").mode == identify("Am7 D9 Am7 D9").mode


@pytest.mark.parametrize("chords", ["Dm7 Ebm7 Dm7", "Dm C"])
def test_a_note_that_the_chords_leave_open_is_not_asserted(chords):
    mode = identify(chords).mode
    assert {"B", "Bb"}.isdisjoint(mode.notes) and ("Bb", "B") in mode.undecided
    assert {"D natural minor", "D dorian"} <= set(identify(f"What mode is {chords}?").asked.values)


@pytest.mark.parametrize(
    ("question", "said"),
    [
        ("Transpose G Em C D to A", "up a whole tone"),
        ("Why is the B major in Em C B?", "D#"),
        ("2 5 1 in C minor", "G7"),
        ("Is F# in the key of G?", "diminished"),
        ("Can I use E minor pentatonic over G C D?", "Yes"),
        ("Can I use E minor pentatonic over E A B?", "bluesy"),
        ("Does A dorian work over Am F G?", "F#"),
    ],
)
def test_the_answer_has_what_a_teacher_would_point_out(question, said):
    assert said in identify(question).asked.text


def test_a_numeral_has_one_slash_at_most():
    assert identify("C C7/E F G7/B C").numerals == ("I", "V7/IV", "IV", "V7/3", "I")
