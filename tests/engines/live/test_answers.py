import json

import pytest
from hypothesis import given, settings
from hypothesis import strategies as st
from msgspec.structs import replace

from keyid.engines.answer import (
    NO_CHORDS,
    Answer,
    Capo,
    ChordScale,
    RankedKey,
    Reading,
    Reply,
    Scale,
    Section,
    Stated,
)
from keyid.engines.engine import Traits
from keyid.engines.live.answers import read_answer
from keyid.engines.live.fault import Declined, EngineFault
from keyid.reading.found import Ignored

FULL = Answer(
    "A G7/B",
    "mine",
    chords=("G7/B",),
    readings=(Reading((2, 6), "G", "major", "minor", "B"),),
    top=("C major",),
    partial=("G major",),
    ranking=(RankedKey("C major", "A minor", 1, 1, -2.5, 0.75),),
    numerals=("V7/3",),
    mode=Scale("mixolydian", "G mixolydian", ("G", "A")),
    reasons=("It is the dominant.",),
    ignored=(Ignored((0, 1), "A", "an article"),),
    sections=(Section("C major", 0, 1),),
    capo=Capo(2, "C major", "D major"),
    roles=("diatonic",),
    scales=(ChordScale("G mixolydian", ("G", "A"), ("G7/B",)),),
    stated=Stated("C major", True, ("V7/3",), ("diatonic",)),
    is_gathered=True,
)


def read(reply):
    return read_answer(reply, FULL.question, "mine")


def test_every_field_is_read():
    assert read(FULL.to_dict()) == FULL


@pytest.mark.parametrize(
    ("field", "part", "value"),
    [
        ("readings", "span", [2, 7]),
        ("readings", "span", [3, 2]),
        ("readings", "span", [-1, 2]),
        ("readings", "span", [0.5, 2]),
        ("readings", "root", "H"),
        ("ranking", "score", float("nan")),
        ("ranking", "score", 10**400),
        ("ranking", "matches", True),
        ("ranking", "matches", 2),
        ("ranking", "probability", 75),
        ("ignored", "why", None),
        ("sections", "stop", 2),
    ],
    ids=lambda value: str(value)[:12],
)
def test_a_malformed_extra_is_left_out_and_the_rest_kept(field, part, value):
    reply = FULL.to_dict()
    reply[field][0][part] = value
    assert read(reply) == replace(FULL, **{field: ()})


def test_numerals_come_one_to_a_chord():
    assert read(FULL.to_dict() | {"numerals": ["I", "V"]}).numerals is None
    assert read(FULL.to_dict() | {"roles": [], "two_fives": [0]}) == replace(FULL, roles=())


def test_matches_stand_in_for_a_missing_score():
    reply = {"chords": ["C"], "top": [], "ranking": [{"key": "C major", "matches": 1, "total": 2}]}
    assert read(reply).ranking == (RankedKey("C major", None, 1, 2, 1),)


def test_a_whole_number_may_be_written_with_a_point():
    reply = FULL.to_dict()
    reply["readings"][0]["span"] = [2.0, 6.0]
    assert read(reply) == FULL


def test_keys_are_enough():
    assert read({"top": ["B- major", "G mixolydian"]}) == Answer(
        FULL.question, "mine", top=("B- major", "G mixolydian"), lists_chords=False
    )


def test_chords_are_enough_for_a_parser():
    parser = Traits(gives="chords")
    assert read_answer({"chords": ["G"]}, "G", "mine", parser) == Answer("G", "mine", ("G",))
    with pytest.raises(EngineFault, match='"chords"'):
        read_answer({"top": ["G major"]}, "G", "mine", parser)


def test_keys_are_read_from_text_unless_there_is_a_top():
    text = "It is in C major, whose relative minor is A minor."
    answer = read({"text": text, "route": "keys", "tokens": 9})
    assert answer.top == ("C major",)
    assert answer.reply == Reply(text, ((9, 16),), "keys", tokens=9)
    assert read({"text": text, "top": ["G major"]}).top == ("G major",)
    assert read({"text": "No idea."}).error is None


@pytest.mark.parametrize(
    "text",
    [" ", "<think>C major?", "<think>C major</think>", "<|channel|>analysis<|message|>C major"],
)
def test_thinking_alone_is_no_answer(text):
    with pytest.raises(Declined, match="answered with no text"):
        read({"text": text})


def test_a_key_that_cannot_be_read_is_a_fault_that_says_so():
    with pytest.raises(Declined, match="named a key that cannot be read: 'the people'"):
        read({"top": ["C major", "the people"]})


def test_a_key_is_listed_once():
    answer = read({"top": ["C major", "A minor"] * 5000, "partial": ["G major"] * 10_000})
    assert (answer.top, answer.partial) == (("C major", "A minor"), ("G major",))


def test_spans_in_a_list_of_chords_are_not_spans_in_the_question():
    answer = read_answer(FULL.to_dict(), FULL.question, "mine", Traits(takes="chords"))
    assert answer == replace(FULL, readings=(), ignored=())


def test_no_chords_always_has_a_reason():
    assert read({"chords": [], "top": []}).error == NO_CHORDS


@pytest.mark.parametrize(
    "reply",
    [
        {},
        {"chords": "C G", "top": []},
        {"chords": ["C"], "top": [1]},
        {"chords": ["C"], "top": None, "error": "Oops."},
        {"error": {"code": 500}},
    ],
)
def test_chords_and_top_must_be_right(reply):
    with pytest.raises(EngineFault):
        read(reply)


def places(value):
    """Each (container, index) in JSON data."""
    if isinstance(value, dict | list):
        for index in value if isinstance(value, dict) else range(len(value)):
            yield value, index
            yield from places(value[index])


JUNK = st.recursive(
    st.none() | st.booleans() | st.integers() | st.floats() | st.text("C\ud800"),
    lambda junk: st.lists(junk, max_size=3) | st.dictionaries(st.text("ab"), junk, max_size=2),
    max_leaves=4,
)


@settings(max_examples=30)
@given(JUNK)
def test_junk_in_any_place_gives_a_fault_or_an_answer_that_can_be_saved(junk):
    reply = FULL.to_dict()
    for container, index in list(places(reply)):
        original, container[index] = container[index], junk
        try:
            json.dumps(read(reply).to_dict(), allow_nan=False, ensure_ascii=False).encode()
        except EngineFault:
            assert index in ("chords", "top") or container in (reply["chords"], reply["top"])
        container[index] = original
