"""`llm:`, against servers that answer as OpenAI's and Ollama's documents say."""

import json

import pytest

from keyid.engines import load_engine
from keyid.engines.answer import NO_CHORDS, Answer, Reply
from keyid.engines.messages import prompt_data, tool_result
from tests.engines.live.fakes.web import Response, completion

QUESTION = "What key is F# B C# F# in?"
ASKED = {"role": "user", "content": QUESTION}
RIGHT = completion("It is in F# major.")


def calling(*arguments, name="ga_key_identify"):
    calls = [
        {"id": f"call_{place}", "type": "function", "function": {"name": name, "arguments": it}}
        for place, it in enumerate(arguments)
    ]
    return completion(None, "tool_calls", tool_calls=calls)


@pytest.fixture
def model(live, serve):
    """An engine, and the calls that its server gets."""

    def start(*script, **fields):
        server = serve(*script)
        return live(f"llm:{server.url}/v1", model="tiny", **fields), server.calls

    return start


def test_a_bare_model_gets_the_question_alone(model):
    engine, calls = model(RIGHT, request={"temperature": 0})
    reply = Reply("It is in F# major.", ((9, 17),), tokens=10)
    expected = Answer(QUESTION, "mine", top=("F# major",), reply=reply, lists_chords=False)
    assert engine.identify(QUESTION) == expected
    assert [it.body for it in calls] == [{"model": "tiny", "messages": [ASKED], "temperature": 0}]
    traits = engine.traits
    assert (traits.is_model, traits.gives, traits.behind) == (True, "key", None)


@pytest.mark.parametrize("path", ["/v1", "/v1/", "/v1/chat/completions"])
def test_the_url_may_be_the_base_or_the_endpoint(live, serve, path):
    server = serve(RIGHT)
    live(f"llm:{server.url}{path}?api-version=1").identify(QUESTION)
    assert server.calls[0].path == "/v1/chat/completions?api-version=1"


@pytest.mark.parametrize("behind", ["6baf32e", "a826864+sharps", "keyid"])
def test_the_skill_hands_over_an_engines_data(model, behind):
    engine, calls = model(RIGHT, surface="skill", engine=behind)
    assert engine.identify(QUESTION).key == "F# major"
    system, user = calls[0].body["messages"]
    answer = load_engine(behind).identify(QUESTION)
    parts = [QUESTION, f"[{', '.join(answer.chords)}]", "no guesses", prompt_data(answer), "JSON"]
    places = list(map(system["content"].index, parts))
    assert places == sorted(places)
    assert (system["role"], user, engine.traits.behind) == ("system", ASKED, behind)
    assert calls[0].body.keys() == {"model", "messages"}


def test_the_skill_calls_no_model_without_a_key(model):
    engine, calls = model(RIGHT, surface="skill")
    answer = engine.identify("Hello")
    assert (answer.top, answer.error, answer.failed, calls) == ((), NO_CHORDS, False, [])
    assert engine.prompt("Hello") == f"The model would not be asked. {NO_CHORDS}"


def test_a_prompt_of_ones_own_is_read_again_at_a_restart(model, tmp_path):
    (tmp_path / "p.txt").write_text('{question} | {chords} | {"key": "{x}"}\n{data}\n')
    engine, calls = model(RIGHT, prompt="p.txt", engine="6baf32e")
    engine.identify("C G {data}")
    (tmp_path / "p.txt").write_text("Be brief.")
    engine.restart()
    engine.identify("C G")
    data = prompt_data(load_engine("6baf32e").identify("C G"))
    systems = [it.body["messages"][0]["content"] for it in calls]
    assert systems == [f'C G {{data}} | C, G | {{"key": "{{x}}"}}\n{data}', "Be brief."]


@pytest.mark.parametrize("surface", ["bare", "skill", "tool"])
def test_the_prompt_is_shown_whole_without_a_call(model, surface):
    engine, calls = model(RIGHT, surface=surface)
    shown = engine.prompt(QUESTION)
    assert calls == []
    engine.identify(QUESTION)
    assert all(f"[{it['role']}]\n{it['content']}" in shown for it in calls[0].body["messages"])
    assert ('"name": "ga_key_identify"' in shown) == (surface == "tool")


@pytest.mark.parametrize("arguments", ['{"query": "F# B C#"}', {"query": "F# B C#"}])
def test_the_tool_is_offered_and_its_call_answered(model, arguments):
    engine, calls = model(calling(arguments), RIGHT, surface="tool", engine="6baf32e")
    answer = engine.identify(QUESTION)
    assert (answer.key, answer.reply.called_tool, answer.reply.tokens) == ("F# major", True, 20)
    first, second = (call.body for call in calls)
    assert [it["function"]["name"] for it in first["tools"]] == ["ga_key_identify"]
    assert (first["tool_choice"], second.get("tool_choice")) == ("required", None)
    *opening, call, result = second["messages"]
    assert opening == first["messages"]
    assert (call["role"], call["tool_calls"][0]["id"]) == ("assistant", "call_0")
    assert (result["role"], result["tool_call_id"]) == ("tool", "call_0")
    assert json.loads(result["content"]) == tool_result(load_engine("6baf32e").identify("F# B C#"))


def test_a_model_that_refuses_to_be_forced_is_only_offered_the_tool(model):
    def thinking_model(call):
        if "tool_choice" in call.body:
            return Response({"error": {"message": "Not in thinking mode."}}, 400)
        return RIGHT if call.body["messages"][-1]["role"] == "tool" else calling('{"query": "C"}')

    engine, calls = model(thinking_model, surface="tool")
    assert [engine.identify(QUESTION).reply.called_tool for _ in range(2)] == [True, True]
    assert ["tool_choice" in call.body for call in calls] == [True, False, False, False, False]


def test_a_request_that_fails_either_way_is_forced_again(model):
    engine, calls = model(Response(status=400), Response(status=400), RIGHT, surface="tool")
    assert [engine.identify(QUESTION).failed for _ in range(2)] == [True, False]
    assert calls[-1].body["tool_choice"] == "required"


def test_only_the_request_that_met_trouble_is_sent_again(model, waits):
    engine, calls = model(calling('{"query": "C"}'), Response(status=529), RIGHT, surface="tool")
    assert engine.identify(QUESTION).reply.tokens == 20
    assert calls[1].body == calls[2].body


def test_a_call_that_was_not_made_is_noted(model):
    engine, _ = model(RIGHT, surface="tool")
    assert engine.identify(QUESTION).reply.called_tool is False
    assert engine.traits.offers_tool


def test_each_wrong_call_gets_an_error(model):
    script = calling("{", '{"chords": "C"}', None), calling("{}", name="search"), RIGHT
    engine, calls = model(*script, surface="tool")
    assert engine.identify(QUESTION).key == "F# major"
    results = [it["content"] for it in calls[-1].body["messages"] if it["role"] == "tool"]
    assert [list(json.loads(it)) for it in results] == [["error"]] * 4


def test_a_model_that_only_calls_is_stopped(model):
    engine, calls = model(calling('{"query": "C"}'), surface="tool")
    answer = engine.identify(QUESTION)
    assert answer.error == "The engine was still calling the tool after 4 requests."
    assert (len(calls), answer.reply.tokens) == (4, 40)


@pytest.mark.parametrize(
    ("body", "top"),
    [
        (completion("F# major", reasoning="It may be B major."), ("F# major",)),
        (completion("<think>It is in B major.</think>F# major"), ("F# major",)),
        (completion([{"type": "thinking"}, {"type": "text", "text": "F# major"}]), ("F# major",)),
        (completion("F# major", "eos"), ("F# major",)),
        (completion("F# major", "STOP"), ("F# major",)),
        (completion(None, refusal="I cannot help with that."), ()),
        ({"choices": [{"message": {"content": "F# major"}}]}, ("F# major",)),
    ],
)
def test_the_forms_of_a_message(model, body, top):
    answer = model(body)[0].identify(QUESTION)
    assert (answer.top, answer.failed) == (top, False)


@pytest.mark.parametrize(
    ("step", "reason"),
    [
        (completion("It is in F", "length"), "was cut off at its limit of tokens"),
        (completion("It is in F", "content_filter"), "was cut off by a content filter"),
        (completion("It is in F", "model_length"), "was cut off at its limit of tokens"),
        (completion("It is in F", "aborted"), "was cut off by its server"),
        (completion("It is in F", "a_new_reason"), "was cut off by its server"),
        (completion("<think>It is in F major"), "answered with no text"),
        (completion(""), "answered with no text"),
        (Response({"error": {"message": "Too long."}}, 400), "answered with HTTP status 400"),
    ],
)
def test_an_unfinished_reply_fails_but_gives_no_engine_up(model, screen, step, reason):
    engine, _ = model(step)
    answers = {engine.identify(QUESTION) for _ in range(5)}
    assert [(it.failed, it.top, it.error) for it in answers] == [
        (True, (), f"The engine {reason}.")
    ]
    assert (engine.is_given_up, len(screen)) == (False, 3)


@pytest.mark.parametrize("body", [{"error": "out of memory"}, {"choices": []}, [], {"top": []}])
def test_anything_else_is_a_fault(model, body):
    answer = model(body)[0].identify(QUESTION)
    assert answer.error == "The engine answered with something other than a chat completion."
