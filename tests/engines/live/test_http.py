"""HTTP targets, and what `llm:` shares with them."""

import sys
import threading
import time
from concurrent.futures import ThreadPoolExecutor
from email.utils import formatdate

import pytest

from keyid.engines.answer import Answer, Reply
from keyid.engines.live.retries import delay_asked
from keyid.errors import KeyidError
from tests.engines.live.fakes.web import Response
from tests.engines.live.support import eventually

KEY = {"top": ["C major"]}
CHATBOT = {
    "request": {"message": "{question}"},
    "reply": {"text": "naturalLanguageAnswer", "route": "agentId"},
}


def busy(retry_after=None, status=429):
    return Response(status=status, headers={"Retry-After": retry_after} if retry_after else {})


def test_a_service_speaks_the_fields_of_cmd(live, serve):
    server = serve({"chords": ["C", "G"], **KEY})
    engine = live(f"{server.url}/key?x=1")
    assert server.calls == []
    assert engine.identify("C G") == Answer("C G", "mine", ("C", "G"), top=("C major",))
    [call] = server.calls
    assert (call.path, call.body) == ("/key?x=1", {"question": "C G"})
    assert call.headers["Content-Type"] == "application/json"
    assert not engine.traits.is_model


def test_a_chatbot(live, serve):
    text = "That is in G major."
    server = serve({"naturalLanguageAnswer": text, "agentId": "theory", "top": 3, "chords": []})
    engine = live(server.url, engine="6baf32e", **CHATBOT)
    reply = Reply(text, ((11, 18),), "theory")
    expected = Answer('"G" {chords}', "mine", top=("G major",), reply=reply, lists_chords=False)
    assert engine.identify('"G" {chords}') == expected
    assert server.calls[0].body == {"message": '"G" {chords}'}
    assert (engine.traits.is_model, engine.traits.gives) == (True, "key")
    assert engine.traits.behind == "6baf32e"


@pytest.mark.parametrize(
    ("template", "body"),
    [
        ({"n": 1}, {"question": "Is it C G?", "n": 1}),
        ({"a": {"b": ["Q: {question}"]}}, {"a": {"b": ["Q: Is it C G?"]}}),
        ({"list": "{chords}", "text": "[{chords}]"}, {"list": ["C", "G"], "text": "[C G]"}),
    ],
)
def test_the_request(live, serve, template, body):
    server = serve(KEY)
    live(server.url, request=template).identify("Is it C G?")
    assert server.calls[0].body == body


@pytest.mark.parametrize(
    ("path", "top"),
    [
        ("best", ("D minor",)),
        ("none", ()),
        ("data.keys.name", ("C major", "A minor")),
        ("data.keys.1.name", ("A minor",)),
        ("data.keys.-2.name", ("C major",)),
    ],
)
def test_dotted_paths(live, serve, path, top):
    keys = [{"name": "C major"}, {"name": "A minor"}]
    server = serve({"best": "D minor", "none": None, "data": {"keys": keys}, "chords": ["C"]})
    answer = live(server.url, reply={"top": path}).identify("C")
    assert (answer.top, answer.chords, answer.failed) == (top, ("C",), False)


@pytest.mark.parametrize(
    ("step", "reason"),
    [
        (Response(status=500), "answered with HTTP status 500"),
        (Response(status=307, headers={"Location": "/there"}), "answered with HTTP status 307"),
        (Response("<html>"), "answered with something other than JSON"),
        ({"error": "The backend is down."}, "answered with nothing at the path of `text`"),
        ({"naturalLanguageAnswer": None}, "answered with nothing at the path of `text`"),
        ({"naturalLanguageAnswer": " "}, "answered with no text"),
        ("drop", "closed the connection"),
        ("cut", "closed the connection"),
        ("flood", "flooded its output"),
    ],
)
def test_a_fault_costs_one_question(live, serve, waits, step, reason):
    server = serve(step)
    engine = live(server.url, **CHATBOT)
    assert engine.identify("C") == Answer("C", "mine", error=f"The engine {reason}.", failed=True)
    server.script[:] = [{"naturalLanguageAnswer": "C major"}]
    assert engine.identify("C").key == "C major"


@pytest.mark.parametrize("step", ["hang", "trickle"])
def test_the_time_limit_is_for_the_whole_reply(live, serve, step):
    answer = live(serve(step).url, timeout=0.05).identify("C")
    assert answer.error == "The engine timed out after 0.05 s."


def test_a_dead_server_is_given_up(live, port, waits):
    engine = live(f"http://127.0.0.1:{port.getsockname()[1]}")
    assert {engine.identify("C").error for _ in range(3)} == {"The engine could not be reached."}
    assert engine.is_given_up


@pytest.mark.parametrize(
    ("step", "shown"),
    [
        (Response({"error": {"message": "No such model.", "code": None}}, 404), "No such model."),
        (Response({"error": "model 'x' not found"}, 404), "model 'x' not found"),
        (Response({"error": {"message": "Incorrect API key: sk-ab***cd"}}, 401), None),
    ],
)
def test_a_servers_error_is_shown_unless_it_is_about_the_key(live, serve, screen, step, shown):
    live(serve(step).url).identify("C")
    assert screen[0].splitlines()[1:] == ([f"  | {shown}"] if shown else [])


def gemini(delay):
    return Response([{"error": {"code": 429, "details": [{"retryDelay": delay}]}}], 429)


@pytest.mark.parametrize(
    ("script", "expected", "is_answered"),
    [
        ([busy("20"), busy("0.5", 503), KEY], [20, 0.5], True),
        ([busy("soon"), busy(), KEY], [1, 2], True),
        ([*[busy(status=529)] * 3, busy(status=502), KEY], [1, 2, 4, 8], True),
        ([Response("", 429, {"retry-after-ms": 250, "Retry-After": 1}), KEY], [0.25], True),
        ([gemini("37s"), gemini("0s"), gemini("1.5s"), KEY], [37, 2, 1.5], True),
        ([busy(status=408), busy(status=409), busy(status=500), KEY], [0.25, 0.5, 1], True),
        (["drop", "cut", KEY], [0.25, 0.5], True),
        ([busy()], [1, 2, 4, 8, 8], False),
        ([busy(status=500)], [0.25, 0.5, 1], False),
        ([busy("3600")], [], False),
        ([busy("50")], [50, 50], False),
        ([busy("-1")], [0] * 8, False),
        ([busy("1", 400), KEY], [], False),
        ([busy("1", 401), KEY], [], False),
    ],
)
def test_passing_trouble_is_waited_out(live, serve, waits, script, expected, is_answered):
    answer = live(serve(*script).url).identify("C")
    assert (waits, answer.failed) == (expected, not is_answered)


def test_a_long_wait_is_announced(live, serve, waits, screen):
    live(serve(busy("0.1"), busy("2"), KEY).url).identify("C")
    assert screen == ["Engine mine is busy, and will be asked again in 2 s."]


def test_retry_after_may_be_a_date():
    in_a_day = formatdate(time.time() + 86_400, usegmt=True)
    assert 80_000 < delay_asked({"retry-after": in_a_day}, "") <= 86_400
    assert delay_asked({"retry-after": "Wed, 21 Oct 2015 07:28:00 GMT"}, "") == 0


@pytest.mark.parametrize("step", ["hang", busy("100")])
def test_closing_frees_a_waiting_question(live, serve, step):
    server = serve(step)
    engine = live(server.url)
    with ThreadPoolExecutor(1) as threads:
        waiting = threads.submit(engine.identify, "C")
        eventually(lambda: server.calls)
        engine.close()
        assert waiting.result().error == "The engine was closed."


def test_no_thread_is_left_behind(live, serve):
    server = serve(Response(status=404), KEY)
    before = set(threading.enumerate())
    engine = live(server.url, jobs=2)
    assert [engine.identify("C").failed for _ in range(2)] == [True, False]
    engine.close()
    eventually(lambda: set(threading.enumerate()) <= before)


def test_without_the_extra_one_message_says_how_to_get_it(live, serve, monkeypatch):
    monkeypatch.setitem(sys.modules, "httpx", None)
    with pytest.raises(KeyidError, match=r"pip install '\.\[http\]'"):
        live(serve(KEY).url)
