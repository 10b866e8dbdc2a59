import json

import pytest
from hypothesis import example, given
from hypothesis import strategies as st

import keyid
from keyid.engines.answer import to_json

SHARED = ["question", "engine", "chords", "readings", "top", "partial", "ranking", "error"]
EXPLANATION = ["numerals", "mode", "reasons", "ignored", "sections", "capo"]
EXPLANATION += ["roles", "two_fives", "scales", "stated", "is_gathered"]


@pytest.mark.parametrize(
    ("engine", "explanation", "of_a_reading", "of_a_key"),
    [
        ("6baf32e", ["reading_probability"], [], []),
        (
            "keyid",
            [*EXPLANATION, "reading_probability", "doubt", "asked"],
            ["seventh", "bass"],
            ["probability"],
        ),
    ],
)
def test_only_our_engine_adds_fields(engine, explanation, of_a_reading, of_a_key):
    fields = keyid.identify("C Am F G", engine).to_dict()
    assert list(fields) == [*SHARED, *explanation]
    assert list(fields["readings"][0]) == ["span", "root", "quality", *of_a_reading]
    assert list(fields["ranking"][-1]) == [
        "key",
        "relative",
        "matches",
        "total",
        "score",
        *of_a_key,
    ]


@given(st.text(st.characters(exclude_categories=["Cs"])), st.sampled_from(["keyid", "6baf32e"]))
@example('"\\\x1b\x7f\x85\u2028𝄫', "keyid")
@example("\ud800 é\x7f", "keyid")
def test_a_line_is_printable_ascii_and_holds_the_question_as_typed(text, engine):
    question = f"C Bdim Am {text}"
    line = to_json(keyid.identify(question, engine)).decode()
    assert line.isascii() and line.isprintable()
    assert json.loads(line)["question"] == question
