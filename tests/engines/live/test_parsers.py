"""`takes = "symbol"`, for each kind of target."""

import json

import pytest

from keyid.engines.answer import Answer, Parsed
from keyid.engines.live.fault import EngineFault
from keyid.engines.live.parsed import read_parsed
from keyid.engines.parsers import pitch_named
from tests.engines.live.fakes.web import Response, completion
from tests.engines.live.support import PROGRAM, SERVER

C_OVER_E = {"root": "C", "bass": "E"}


@pytest.mark.parametrize(
    ("pitch", "names"),
    [
        (10, "Bb bb B- B-4 B♭ A# a#3 Cbb C𝄫 G### Sib"),
        (7, "G g G♮ Fx F𝄪 F## A--5 E#x Sol"),
        (None, "Z 7 # AB Cm C#m C44 C/E"),
    ],
)
def test_the_pitch_of_a_name(pitch, names):
    assert {pitch_named(name) for name in names.split()} == {pitch}


@pytest.mark.parametrize(
    ("reply", "parsed"),
    [
        ({"root": "B-", "bass": None, "notes": ["B-3", "d"]}, Parsed("B-", None, ("B-3", "d"))),
        ({"notes": ["C"], "error": None}, Parsed(notes=("C",))),
        ({"root": "C", "bass": "", "notes": [], "error": ""}, Parsed("C")),
        ({"text": 'Not {"root": "D"}, but\n```json\n{"root": "C"}\n```'}, Parsed("C")),
        ({"error": "No.", "root": "C"}, None),
        ({"error": ""}, None),
        ({"error": {"code": 1}}, None),
        ({"text": '{"error": "not a chord"}'}, None),
    ],
)
def test_a_reply_is_parsed_or_refused(reply, parsed):
    answer = read_parsed(reply, "C", "mine", str)
    assert (answer.parsed, bool(answer.error), answer.failed) == (parsed, not parsed, False)


@pytest.mark.parametrize(
    "reply",
    [[], {}, {"bass": "E"}, {"root": None, "notes": []}, {"root": 0}, {"notes": "C E"},
     {"notes": ["C", "Z"]}, {"notes": [""]}, {"root": "C", "bass": "?"}, {"text": "C, E and G"}],
)  # fmt: skip
def test_any_other_reply_is_a_fault(reply):
    with pytest.raises(EngineFault):
        read_parsed(reply, "C", "mine", str)


def test_a_function_gets_the_symbol_and_refuses_by_raising(live, folder, screen):
    (folder / "parser.py").write_text("def parse(it): return {'root': {'C': 'C'}[it]}")
    engine = live("py:parser:parse", takes="symbol")
    refusal = Answer("no", "mine", error="KeyError: 'no'", lists_chords=False)
    assert {engine.identify("no") for _ in range(30)} == {refusal}
    assert (engine.identify("C").parsed, engine.is_given_up, screen) == (Parsed("C"), False, [])


def test_a_program(live):
    answer = live(PROGRAM, takes="symbol").identify(f"say {json.dumps(C_OVER_E)}")
    assert answer.parsed == Parsed("C", "E")


def test_a_tool_refuses_with_an_error(live, screen):
    engine = live(SERVER, takes="symbol")
    assert engine.identify("C/E").parsed == Parsed("C", "E")
    for refusal in map(engine.identify, ["tool-error", "invalid"]):
        assert (bool(refusal.error), refusal.failed, screen) == (True, False, [])


def test_a_service(live, serve):
    server = serve(C_OVER_E, {"chord": {"tonic": "C"}})
    assert live(server.url, takes="symbol").identify("C/E").parsed == Parsed("C", "E")
    tables = {"request": {"s": "{symbol}"}, "reply": {"root": "chord.tonic"}}
    assert live(server.url, takes="symbol", **tables).identify("C").parsed == Parsed("C")
    assert [it.body for it in server.calls] == [{"question": "C/E", "symbol": "C/E"}, {"s": "C"}]


def test_a_service_may_refuse_with_a_status_but_a_models_server_may_not(live, serve):
    server = serve(Response({"detail": "Bad request."}, 422), Response({"error": "No."}, 422))
    service, model = (live(kind + server.url, takes="symbol") for kind in ("", "llm:"))
    assert [it.identify("Z").failed for it in (service, service, model)] == [True, False, True]


def test_a_model(live, serve):
    server = serve(completion(json.dumps(C_OVER_E)))
    answer = live(f"llm:{server.url}", takes="symbol").identify("C/E")
    assert (answer.parsed, answer.reply.tokens) == (Parsed("C", "E"), 10)
    system, user = server.calls[0].body["messages"]
    assert ('"notes"' in system["content"], user["content"]) == (True, "C/E")
