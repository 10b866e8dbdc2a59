"""What is asked besides the key, and chords that go round."""

import random
import re

import pytest

from keyid import identify
from keyid.bench.files import SUITES, load
from keyid.engines.own.asks import wordings
from keyid.theory import keys_of
from tests.support import rows

CASES = rows("cases/asks.tsv")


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


def test_any_mix_of_the_cases_words_gets_an_answer():
    rng = random.Random(1)
    for _ in range(500):
        one, other = (rng.choice(CASES)["question"].split() for _ in range(2))
        text = " ".join(one[: rng.randint(0, len(one))] + other[rng.randint(0, len(other)) :])
        answer = identify(text)
        assert answer.question == text
        assert bool(answer.top or answer.asked) == (answer.error is None)


@pytest.mark.parametrize("key", keys_of("major")[1:-1], ids=str)
def test_transposing_there_and_back(key):
    chords = "D A/C# Bm7 F#7 G Em7 A7sus4"
    there = identify(f"Transpose {chords} from D to {key.tonic}").asked.values
    back = identify(f"Transpose {' '.join(there)} from {key.tonic} to D").asked.values
    assert " ".join(back) == chords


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
