import json
from pathlib import Path

import pytest
from hypothesis import given, settings
from hypothesis import strategies as st

from keyid.reading.replies import keys_in
from keyid.theory import KEYS

CASES = Path(__file__).parents[1] / "data" / "cases"
REPLIES = [
    json.loads(line)
    for path in sorted(CASES.glob("*replies.jsonl"))
    for line in path.read_text(encoding="utf-8").splitlines()
]
PIECES = [
    *' \n,.:-()[]{}"|?\\', "C", "A minor", "la", "Bb", " key ", " is ", " in ", " or ", " not ",
    '{"key":', '"chords":', "<think>", "</think>", r"\u266d", r"\ud83c",
]  # fmt: skip


@pytest.mark.parametrize("reply", REPLIES, ids=lambda reply: reply["text"][:40])
def test_replies(reply):
    assert [str(found.key) for found in keys_in(reply["text"])] == reply["top"]


@pytest.mark.parametrize(
    ("text", "marked"),
    [
        ("🎸 It is in **B♭ major**, not G minor.", ["B♭ major"]),
        ("<think>F major?</think> C major or A minor", ["C major", "A minor"]),
        (r'{"result": "Well.\nIt\u2019s in B\u266d major."}', [r"B\u266d major"]),
        ("C'est en re\u0301 mineur.", ["re\u0301 mineur"]),
        ("The key is E, that is, E minor.", ["E minor"]),
    ],
)
def test_spans_count_in_the_text_as_given(text, marked):
    assert [text[slice(*found.span)] for found in keys_in(text)] == marked


@pytest.mark.parametrize(
    "text",
    [
        "<|channel|>analysis<|message|>The key is F major.<|end|>"
        "<|start|>assistant<|channel|>final<|message|>G major<|return|>",
        "The key is F major.<|end|><|start|>assistant<|channel|>final<|message|>G major",
        "analysisThe key is F major.assistantfinalG major",
        "◁think▷The key is F major.◁/think▷G major",
        "<seed:think>The key is F major.</seed:think>G major",
        "[THINK]The key is F major.[/THINK]G major",
        "The key is F major.</think>G major",
    ],
)
def test_thinking_is_not_the_answer(text):
    assert [text[slice(*found.span)] for found in keys_in(text)] == ["G major"]


@pytest.mark.parametrize("key", KEYS, ids=str)
def test_any_key_is_told_from_its_relative(key):
    text = f"Its relative is {key.relative}, but the song is in {key}."
    assert [found.key for found in keys_in(text)] == [key]


@given(st.sampled_from([it for it in REPLIES if not set(it["text"]) & set("{<")]), st.booleans())
def test_json_and_thinking_around_a_reply_change_nothing(reply, is_ascii):
    fields = {"evidence": ["The key is Cb major."], "result": reply["text"]}
    text = f"<think>The key is A# minor.</think>{json.dumps(fields, ensure_ascii=is_ascii)}"
    assert [str(found.key) for found in keys_in(text)] == reply["top"]


@settings(max_examples=50)
@given(
    st.lists(st.sampled_from(PIECES) | st.text("aB♭é1\u0301\t", max_size=3), max_size=30).map(
        "".join
    )
)
def test_any_text_gives_distinct_keys_with_spans_inside_it(text):
    found = keys_in(text)
    assert len({it.key for it in found}) == len(found)
    assert all(0 <= start < stop <= len(text) for _, (start, stop) in found)
