"""A stated key, and what else a chart says."""

import pytest
from msgspec.structs import replace

import keyid
from keyid.engines.answer import Capo
from keyid.engines.own import OwnEngine
from keyid.reading import parse_key, read


def answer_with(chords, key=None, **fields):
    chart = replace(read(chords), key=key and parse_key(key), **fields)
    return OwnEngine().answer_chart(chords, chart)


def test_no_key_is_stated_by_default():
    assert keyid.identify("C F G C").to_dict()["stated"] is None


def test_a_disagreement_is_plain_and_comes_with_the_analysis():
    answer = keyid.identify("G C D7 G", key="C")
    assert answer.to_dict()["stated"] == {
        "key": "C major",
        "agrees": False,
        "numerals": ["V", "I", "V7/V", "V"],
        "roles": ["diatonic", "diatonic", "secondary dominant", "diatonic"],
        "two_fives": [],
        "shape_key": None,
        "mode": None,
        "scale": None,
        "scales": [],
        "is_wanted": True,
    }
    assert answer.reasons[0] == "The chords point to G major rather than the stated key, C major."


def test_a_stated_key_that_the_chords_agree_with_leads_but_is_not_ranked_first():
    answer = keyid.identify("Am F C G", key="C")
    assert (answer.key, answer.leading_key) == ("A minor", "C major")
    assert answer.leading_mode.scale == answer.stated.scales[0].scale == "C major"


@pytest.mark.parametrize(
    ("chords", "key", "named", "agrees"),
    [
        ("C F G7 C", "C", "C major", True),
        ("Cm Fm G7 Cm", "C", "C minor", True),
        ("Cm Fm G7 Cm", "C major", "C major", False),
        ("Gb Cb Db7 Gb", "F#", "F# major", True),
        ("Am F C G", "C", "C major", True),
    ],
)
def test_agreement(chords, key, named, agrees):
    stated = keyid.identify(chords, key=key).stated
    assert (stated.key, stated.agrees) == (named, agrees)


@pytest.mark.parametrize(
    ("key", "agrees", "shape_key"), [("G", True, None), ("A", True, "G major"), ("C", False, None)]
)
def test_with_a_capo_a_key_may_be_that_of_the_shapes_or_of_the_sound(key, agrees, shape_key):
    stated = answer_with("G C D7 G", key, capo=2).stated
    assert (stated.key, stated.agrees, stated.shape_key) == (f"{key} major", agrees, shape_key)
    assert (stated.numerals[0] == "I") == agrees


def test_a_signature_may_mean_the_relative_minor():
    stated = answer_with("Am Dm E7 Am", "C major", is_signature=True).stated
    assert (stated.key, stated.agrees) == ("A minor", True)


@pytest.mark.parametrize(
    ("question", "key"),
    [("Is C D G in the key of C?", "C major"), ("Analyse Dm7 G7 Em7 A7 in D major", "D major")],
)
def test_a_key_that_the_question_states(question, key):
    assert keyid.identify(question).stated.key == key


def test_the_argument_overrides_the_text():
    assert keyid.identify("{key: G}\n[G]la [C]la [D]la", key="Em").stated.key == "E minor"


@pytest.mark.parametrize(("engine", "key"), [("keyid", "Q major"), ("keyid", ""), ("fixed", "C")])
def test_a_key_that_cannot_be_used(engine, key):
    with pytest.raises(keyid.KeyidError):
        keyid.identify("C F G", engine, key)


def test_the_sounding_key_follows_a_shift_and_a_capo():
    assert answer_with("G C D7 G", shift=-2).capo == Capo(0, "G major", "F major", -2)
    assert answer_with("G C D7 G", capo=3, shift=-1).capo == Capo(3, "G major", "A major", -1)


def test_gathered_chords_are_said_to_be_so_and_have_no_cadence():
    answer = answer_with("C F G7 C", is_gathered=True)
    assert answer.is_gathered
    assert answer.reasons[0].endswith("gathered from its prose.")
    assert not [it for it in answer.reasons if "starts" in it or "ends" in it]
