import json

import pytest

from keyid.engines.answer import Answer, RankedKey
from keyid.engines.live.answers import read_answer
from keyid.engines.live.fault import EngineFault
from keyid.engines.live.kinds.mcp.result import as_reply

C = {"key": "C major", "relativeKey": "A minor", "matchCount": 2, "totalChords": 2}
F = {"key": "F major", "matchCount": 1, "totalChords": 2, "probability": 0.25}
CAMEL = {"recognizedChords": ["C", "G"], "topCandidates": [C], "partialMatches": [F, C]}


def pascal(value):
    if isinstance(value, dict):
        return {name[0].upper() + name[1:]: pascal(field) for name, field in value.items()}
    return list(map(pascal, value)) if isinstance(value, list) else value


def read(structured, *texts):
    return read_answer(as_reply(structured, list(texts)), "C G", "mine")


@pytest.mark.parametrize(
    "result",
    [
        [CAMEL, "It is in C major."],
        [pascal(CAMEL)],
        [{"result": CAMEL}],
        [{"result": json.dumps(CAMEL)}, json.dumps(CAMEL)],
        [None, json.dumps(CAMEL)],
        [None, json.dumps(pascal(CAMEL | {"error": None}))],
    ],
)
def test_every_form_of_a_result_reads_the_same(result):
    assert read(*result) == Answer(
        "C G",
        "mine",
        chords=("C", "G"),
        top=("C major",),
        partial=("F major", "C major"),
        ranking=(
            RankedKey("C major", "A minor", 2, 2, 2),
            RankedKey("F major", None, 1, 2, 1, 0.25),
        ),
    )


def test_a_refusal_may_leave_its_lists_out():
    assert read(None, '{"Error": "Too long."}') == Answer(
        "C G", "mine", error="Too long.", lists_chords=False
    )


def test_keys_without_counts_are_not_ranked():
    answer = read({"recognizedChords": ["C"], "topCandidates": [{"key": "C major"}]})
    assert (answer.top, answer.ranking) == (("C major",), ())


@pytest.mark.parametrize(
    "result",
    [
        [{"topCandidates": [{"key": "C major"}]}],
        [{"top": ["C major"]}],
        [None, '{"Top": ["C major"]}'],
        [None, "It is in C major."],
        [{"result": "C major"}, "C major"],
    ],
)
def test_a_tool_may_give_keys_alone(result):
    answer = read(*result)
    assert (answer.top, answer.lists_chords) == (("C major",), False)


@pytest.mark.parametrize(
    "result",
    [
        [None],
        [None, "[" * 200_000],
        [{"key": "C major"}, '{"key": "C major"}'],
        [{"recognizedChords": ["C"]}],
        [{"recognizedChords": "C", "topCandidates": []}],
        [{"recognizedChords": ["C"], "topCandidates": [{"key": ["C major"]}]}],
    ],
)
def test_other_shapes_are_faults(result):
    with pytest.raises(EngineFault):
        read(*result)
