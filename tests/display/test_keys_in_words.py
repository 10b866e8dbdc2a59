"""What the card says first, and what it leaves unsaid."""

import json

import pytest
from mcp import Client
from msgspec.structs import replace

from keyid import identify
from keyid.cli import main
from keyid.display.card import card
from keyid.display.styled import plain
from keyid.engines import Answer, Traits, load_engine
from keyid.engines.answer import Parsed
from keyid.engines.messages import tool_result
from keyid.mcp_server import build_server


def rows(answer, **traits):
    """The card's rows as labels and texts, each on one line."""
    lines = map(plain, card(Traits(is_own=True, **traits), answer, 96))
    found = {}
    for line in lines:
        label = line[:9].strip() or list(found)[-1]
        found[label] = f"{found.get(label, '')} {line[9:].strip()}".strip()
    return found


def test_a_piece_in_two_keys_gets_their_shares_and_no_percentage():
    shown = rows(identify("C F G C A7 D G A D"))
    assert shown["Overall"].startswith("4 chords in C major, 5 in D major")
    assert "%" not in str(shown)


def test_a_rejected_key_is_not_left_out_and_gets_no_numerals_unless_they_were_asked_for():
    assert {"Reading", "In C"}.isdisjoint(rows(identify("Is G C D7 G in the key of C?")))
    assert "In C" in rows(identify("Analyse G C D7 G in the key of C"))


def test_a_stated_key_that_the_chords_agree_with_leads():
    shown = rows(identify("Am F C G", key="C"))
    assert shown["Key"].startswith("C major") and shown["Or"].startswith("A minor")
    assert shown["Numerals"].split() == ["vi", "IV", "I", "V"]
    assert shown["Scale"].startswith("C major")


def test_the_mode_is_in_the_headline():
    answer = identify("Am7 D9 vamp")
    assert rows(answer)["Key"].startswith("A dorian")
    assert "A dorian" in tool_result(answer)["answer"]


@pytest.mark.parametrize(
    ("question", "labels"),
    [
        ("Transpose G Em C D to A", ["Answer", "Key", "Chords", "Numerals"]),
        ("Is Am in the key of C?", ["Answer"]),
        ("1 5 6 4 in Eb", ["Answer"]),
    ],
)
def test_what_was_asked_is_answered_first(question, labels):
    answer = identify(question)
    shown, result = rows(answer), tool_result(answer)
    assert (list(shown), shown["Answer"]) == (labels, answer.asked.text)
    assert next(iter(result.items())) == ("answer", answer.asked.text)
    assert "error" not in result


@pytest.mark.parametrize(
    ("kind", "question"),
    [
        ("why", "Why does Bb work in C Bb F C?"),
        ("scale", "What do I solo with over Am F C G?"),
        ("transpose", "Transpose G Em C D to the key of A"),
        ("capo", "Where do I put the capo for Bb Gm Eb F?"),
        ("numbers", "Nashville numbers for D D/F# G A"),
        ("chords", "¿Qué acordes tiene Mi mayor?"),
        ("belongs", "Is Am in the key of C?"),
        ("keys", "Which key has three sharps?"),
    ],
)
async def test_the_command_and_the_tool_lead_with_each_kind_of_ask(kind, question, capsys):
    async with Client(build_server(load_engine("keyid"))) as client:
        result = await client.call_tool("ga_key_identify", {"query": question})
    fields = json.loads(result.content[0].text)
    asked = fields["asked"]
    assert (asked["kind"], next(iter(fields.values()))) == (kind, asked["text"])
    assert main([question]) == 0
    printed = " ".join(capsys.readouterr().out.split())
    assert printed.startswith(f"Answer {asked['text'][:30]}") and "disagree" not in printed


def test_a_stated_key_that_has_all_the_chords_is_not_told_that_they_disagree():
    shown = rows(identify("Bb F Gm Eb", key="Gm"))
    assert "Bb major" in shown["Stated"] and "disagree" not in shown["Stated"]
    assert "G minor" not in shown["Why"]


def test_nothing_is_said_that_tells_nothing():
    assert "Next" not in rows(identify("Am G F E"))
    assert rows(identify("A7 D7 A7 E7 D7 A7"))["Why"].count("I7 in A major") == 1
    assert "only chords" not in rows(identify("C F G C D G A D"))["Why"]
    assert rows(identify("C A7 Dm D7 G7 Db7 C Fm Bb7 C E7 Am G7 C"))["Scale"].count("Over") == 2


def test_a_question_with_no_chords_and_no_ask_is_told_what_can_be_asked():
    answer = identify("Which strings should I buy?")
    assert "capo" in rows(answer)["Try"] and "capo" in tool_result(answer)["answer"]


@pytest.mark.parametrize(("probability", "is_doubted"), [(0.69, True), (0.7, False)])
def test_a_doubted_reading_is_said_beside_the_key_with_its_stretch(probability, is_doubted):
    answer = replace(identify("C F G7 C"), reading_probability=probability, doubt=(2, 6))
    shown, first = rows(answer), tool_result(answer)["answer"]
    assert ("misread" in shown["Key"]) == ("“F G7”" in shown.get("Doubt", "")) == is_doubted
    assert ("“F G7”" in first) == is_doubted


def test_a_chord_parser_gets_no_word_of_keys():
    parsed = Answer("C/E", "mine", parsed=Parsed("C", None, ("C", "E", "G")))
    assert rows(parsed, takes="symbol") == {"Root": "C", "Notes": "C E G"}
    assert rows(Answer("Q", "mine", error="No."), takes="symbol") == {"Refused": "No."}
