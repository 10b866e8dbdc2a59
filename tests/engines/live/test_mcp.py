"""`mcp:`. A host takes a second to import the SDK, so most tests run its client in this process."""

import json
import logging
import sys
import threading
from contextlib import ExitStack
from pathlib import Path

import pytest
import uvicorn

from keyid.engines import load_engine
from keyid.engines.answer import Answer, RankedKey
from keyid.engines.live.answers import read_answer
from keyid.engines.live.fault import EngineFault, ServerTrouble
from keyid.engines.live.kinds.mcp import client
from keyid.engines.live.process.session import runnable
from keyid.errors import KeyidError
from keyid.mcp_server import build_server
from tests.engines.live.fakes.faults import SECRET
from tests.engines.live.fakes.plain_server import respond
from tests.engines.live.fakes.web import Response
from tests.engines.live.support import SERVER, eventually


def url(port):
    return f"mcp:http://127.0.0.1:{port.getsockname()[1]}/mcp?token={SECRET}"


class Sessions:
    """The plain server over HTTP. A question may name what the server does before it answers."""

    def __init__(self):
        self.session, self.seen = 1, set()

    def __call__(self, call):
        query = call.body.get("params", {}).get("arguments", {}).get("query")
        is_new = query not in self.seen
        self.seen.add(query)
        self.session += query == "expire" and is_new
        if call.headers.get("Mcp-Session-Id", str(self.session)) != str(self.session):
            return Response(status=404)
        if query == "busy" and is_new:
            return Response(status=429, headers={"Retry-After": "3"})
        if query in ("flood", "hang") or (query == "drop" and is_new):
            return query
        if query == "deny" or "id" not in call.body:
            return Response(status=401 if query else 202)
        return Response(respond(call.body), headers={"Mcp-Session-Id": self.session})


@pytest.fixture
def connect(monkeypatch):
    """Opens a target with the host's client, and gives a function from a request to its reply."""
    monkeypatch.setattr(client, "CANCELLING", 60)
    with ExitStack() as stack:
        stack.callback(logging.disable, logging.NOTSET)

        def start(target, tool="ga_key_identify", argument="query", takes="question", timeout=60):
            address = target.removeprefix("mcp:")
            server = address if address.startswith("http") else runnable(address, Path())
            return stack.enter_context(
                client.open_engine(server, {}, tool, argument, takes, timeout)
            )

        yield start


def fault_of(ask, question):
    with pytest.raises(EngineFault) as caught:
        ask({"question": question})
    return caught.value.reason


def test_a_server_like_one_in_c_sharp(live, screen, monkeypatch, capfd):
    monkeypatch.setenv("FAKE_SETTING", "inherited")
    engine = live(SERVER)
    ranking = (RankedKey("C major", "A minor", 2, 2, 2),)
    expected = Answer("C G", "mine", chords=("C", "G"), top=("C major",), ranking=ranking)
    assert engine.identify("C G") == expected
    assert engine.identify("env").chords == ("inherited",)
    assert engine.identify("B♭ \ud800").chords == ("B♭", "\ufffd")
    assert screen == []

    for question, reason in {
        "tool-error": "reported a tool error",
        "invalid": "answered with MCP error -32602",
        "rpc-error": "answered with MCP error -32603",
    }.items():
        assert {engine.identify(question).error for _ in range(5)} == {f"The engine {reason}."}
    assert engine.identify("C G") == expected

    assert engine.identify("exit").error == "The engine exited with status 3."
    assert screen[-1].endswith(f"last words: {SECRET}")
    assert capfd.readouterr() == ("", "")


def test_passing_trouble_over_http_and_an_expired_session(live, serve, waits):
    sessions = Sessions()
    server = serve(Response(status=502), Response(status=502), sessions)
    engine = live(url(server.socket), headers={"Authorization": f"Bearer {SECRET}"})
    assert waits
    waits.clear()
    for question in ("C", "expire", "busy", "drop"):
        assert engine.identify(question).chords == (question,)
    assert waits == [3, 0.25]
    assert {call.headers["Authorization"] for call in server.calls} == {f"Bearer {SECRET}"}


def test_the_sdks_server_over_http(connect, port):
    own = load_engine("keyid")
    app = build_server(own).streamable_http_app()
    server = uvicorn.Server(uvicorn.Config(app, log_config=None, timeout_graceful_shutdown=0))
    thread = threading.Thread(target=server.run, args=[[port]])
    thread.start()
    try:
        eventually(lambda: server.started)
        reply = connect(url(port))({"question": "Dm7 G7 C"})
    finally:
        server.should_exit = True
        thread.join()
    answer, expected = read_answer(reply, "Dm7 G7 C", "mine"), own.identify("Dm7 G7 C")
    for field in ("chords", "top", "partial", "numerals", "mode", "reasons", "sections"):
        assert getattr(answer, field) == getattr(expected, field)
    assert answer.ranking[0].probability == expected.ranking[0].probability


@pytest.mark.parametrize(
    ("question", "reason"),
    [
        ("kill", "was killed by signal 9"),
        ("noise", "printed something other than MCP messages"),
        ("flood", "flooded its output"),
        ("other-json", 'answered without "topCandidates", "top" or plain text'),
    ],
)
def test_faults_on_stdio(connect, question, reason):
    assert fault_of(connect(SERVER), question) == reason


@pytest.mark.parametrize(
    ("question", "reason"),
    [
        ("deny", "answered with HTTP status 401"),
        ("drop", "closed the connection"),
        ("flood", "flooded its output"),
    ],
)
def test_faults_over_http(connect, serve, question, reason):
    assert fault_of(connect(url(serve(Sessions()).socket)), question) == reason


def test_a_timeout_cancels_the_call_over_http(connect, serve):
    server = serve(Sessions())
    ask = connect(url(server.socket), timeout=0.05)
    # On a busy machine, the time may be up before there is a call to cancel.
    eventually(lambda: fault_of(ask, "hang") and "notifications/cancelled" in str(server.calls))


def test_a_timeout_cancels_the_call_on_stdio(connect, capfd):
    ask = connect(SERVER, timeout=0.05)
    eventually(lambda: fault_of(ask, "ignore") and "was cancelled" in capfd.readouterr().err)


def test_a_server_that_takes_no_cancellation_in_is_not_waited_for(connect, monkeypatch):
    monkeypatch.setattr(client, "CANCELLING", 0)
    monkeypatch.setattr("keyid.engines.live.kinds.mcp.transports._GRACE", 0)
    assert fault_of(connect(SERVER, timeout=0.05), "hang") == "timed out after 0.05 s"


@pytest.mark.parametrize(
    ("declared", "sent"),
    [
        ({"type": "string"}, "Bb F"),
        ({"type": ["string", "null"]}, "Bb F"),
        ({"type": "array"}, ["Bb", "F"]),
        ({"type": ["array", "null"]}, ["Bb", "F"]),
        ({"anyOf": [{"type": "null"}, {"type": "array"}]}, ["Bb", "F"]),
        ({"oneOf": [{"$ref": "#/$defs/Chords"}]}, ["Bb", "F"]),
        ({"$ref": "#/$defs/Loop"}, "Bb F"),
        (True, "Bb F"),
    ],
)
def test_chords_are_sent_as_the_schema_asks(declared, sent):
    definitions = {"Chords": {"type": "array"}, "Loop": {"$ref": "#/$defs/Loop"}}
    schema = {"properties": {"song": declared}, "$defs": definitions}
    request = {"question": "Bb F", "chords": ["Bb", "F"]}
    assert client.arguments_for(request, "song", schema) == {"song": sent}


def test_a_tool_without_a_schema_gets_every_form():
    request = {"question": "Bb F", "chords": ["Bb", "F"]}
    assert client.arguments_for(request, "song", {}) == {"song": "Bb F", "chords": ["Bb", "F"]}


def test_another_tool_and_argument(connect):
    ask = connect(f"{SERVER} of_text", tool="of_text", argument="progression")
    assert json.loads(ask({"question": "Bb F"})["error"]) == {"progression": "Bb F"}


def test_a_missing_argument_or_tool_lists_the_others(connect):
    with pytest.raises(KeyidError, match=r"no argument query; its arguments are: progression$"):
        connect(f"{SERVER} of_text", tool="of_text")
    with pytest.raises(KeyidError, match=r"no tool ga_key_identify; its tools are: tune, strum$"):
        connect(f"{SERVER} tune strum")


def test_a_server_that_is_down(connect, port):
    with pytest.raises(ServerTrouble, match="could not be reached"):
        connect(url(port))


def test_a_command_that_is_no_server(connect):
    with pytest.raises(EngineFault, match="printed something other than MCP messages"):
        connect("mcp:yes")


def test_a_url_needs_a_host(live):
    with pytest.raises(KeyidError, match="the URL needs a host"):
        live("mcp:http://")


def test_without_the_extra_one_message_says_how_to_get_it(live, monkeypatch):
    monkeypatch.setitem(sys.modules, "mcp", None)
    with pytest.raises(KeyidError, match=r"pip install '\.\[mcp\]'"):
        live(SERVER)
