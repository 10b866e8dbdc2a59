import pytest

import keyid
from keyid.engines.messages import prompt_data, tool_result


def test_the_tools_fields():
    result = tool_result(keyid.identify("Dm G C", "6baf32e"))
    assert list(result) == ["recognizedChords", "topCandidates", "partialMatches", "totalChords"]
    assert result["topCandidates"][0] == {
        "key": "C major",
        "relativeKey": "A minor",
        "matchCount": 3,
        "totalChords": 3,
        "diatonicSet": ["C", "Dm", "Em", "F", "G", "Am", "Bdim"],
    }


@pytest.mark.parametrize("query", ["", "hello", "C G " + "😀" * 127])
def test_gas_tool_fails_with_empty_lists(query):
    result = tool_result(keyid.identify(query, "6baf32e"))
    assert result.pop("error")
    assert not any(result.values())


def test_the_length_limit_is_the_ga_tools_alone():
    assert "error" not in tool_result(keyid.identify("C G " + "😀" * 126, "6baf32e"))
    sheet = "C F G C\n" * 100
    assert keyid.identify(sheet, "6baf32e").key == "C major"
    assert tool_result(keyid.identify(sheet))["numerals"][:4] == ["I", "IV", "V", "I"]


def test_the_prompt_has_no_partial_part_when_every_key_is_on_top():
    assert "PARTIAL" not in prompt_data(keyid.identify("C", "a826864"))


def test_the_prompt_does_not_call_our_engines_rivals_tied():
    prompt = prompt_data(keyid.identify("Am F C G"))
    assert "likeliest first" in prompt
    assert "tied" not in prompt
