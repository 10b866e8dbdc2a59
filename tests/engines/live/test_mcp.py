"""Each start imports the SDK, which takes a second, so a test asks as much as it can of one."""

import json
import socket
import sys
import threading
from contextlib import suppress
from http.server import BaseHTTPRequestHandler, ThreadingHTTPServer

import pytest
import uvicorn

from keyid.engines import load_engine
from keyid.engines.answer import Answer, RankedKey
from keyid.errors import KeyidError
from keyid.mcp_server import build_server
from tests.engines.live.fakes.faults import SECRET
from tests.engines.live.fakes.plain_server import respond
from tests.engines.live.support import SERVER, eventually


@pytest.fixture(autouse=True)
def no_proxy(monkeypatch):
    monkeypatch.setenv("no_proxy", "127.0.0.1")


@pytest.fixture
def port():
    """A loopback port that is ours, and refuses connections until a test listens on it."""
    with socket.socket() as reserved:
        reserved.bind(("127.0.0.1", 0))
        yield reserved


def url(port):
    return f"mcp:http://127.0.0.1:{port.getsockname()[1]}/mcp?token={SECRET}"


class Handler(BaseHTTPRequestHandler):
    def do_POST(self):
        request = json.loads(self.rfile.read(int(self.headers["Content-Length"])))
        query = request.get("params", {}).get("arguments", {}).get("query")
        if query == "drop":
            return
        self.send_response(401 if query == "deny" else 200 if "id" in request else 202)
        self.send_header("Content-Type", "application/json")
        self.end_headers()
        with suppress(ConnectionError):
            while query == "flood":
                self.wfile.write(b" " * 65536)
            if "id" in request and query != "deny":
                self.wfile.write(respond(request).encode())

    def log_message(self, *args):
        pass


@pytest.fixture
def plain_url():
    with ThreadingHTTPServer(("127.0.0.1", 0), Handler) as server:
        threading.Thread(target=server.serve_forever, args=[0.01]).start()
        yield url(server.socket)
        server.shutdown()


def test_a_server_like_one_in_c_sharp(live, screen, monkeypatch):
    monkeypatch.setenv("FAKE_SETTING", "inherited")
    engine = live(SERVER)
    ranking = (RankedKey("C major", "A minor", 2, 2, 2),)
    expected = Answer("C G", "mine", chords=("C", "G"), top=("C major",), ranking=ranking)
    assert engine.identify("C G") == expected
    assert engine.identify("env").chords == ("inherited",)
    assert engine.identify("B♭ \ud800").chords == ("B♭", "\ufffd")
    assert screen == []


def test_the_sdks_server_over_http(live, port):
    own = load_engine("keyid")
    app = build_server(own).streamable_http_app()
    server = uvicorn.Server(uvicorn.Config(app, log_config=None))
    thread = threading.Thread(target=server.run, args=[[port]])
    thread.start()
    try:
        eventually(lambda: server.started)
        engine = live(url(port))
        answer, expected = engine.identify("Dm7 G7 C"), own.identify("Dm7 G7 C")
        engine.close()
    finally:
        server.should_exit = True
        thread.join()
    for field in ("chords", "top", "partial", "numerals", "mode", "reasons", "sections"):
        assert getattr(answer, field) == getattr(expected, field)
    assert answer.ranking[0].probability == expected.ranking[0].probability


def test_faults_on_stdio(live, screen, capfd):
    engine = live(SERVER)
    for question, reason in {
        "exit": "exited with status 3",
        "noise": "printed something other than MCP messages",
        "flood": "flooded its output",
        "tool-error": "reported a tool error",
        "rpc-error": "answered with MCP error -32603",
        "prose": 'answered without "recognizedChords"',
    }.items():
        assert engine.identify("C G").chords == ("C", "G")
        assert engine.identify(question).error == f"The engine {reason}."
    assert screen[0].endswith(f"last words: {SECRET}")
    assert "Traceback" not in "".join(screen)
    assert capfd.readouterr() == ("", "")


def test_faults_over_http(live, screen, plain_url):
    engine = live(plain_url)
    for question, reason in {
        "deny": "answered with HTTP status 401",
        "drop": "closed the connection",
        "flood": "flooded its output",
    }.items():
        assert engine.identify("C G").chords == ("C", "G")
        assert engine.identify(question).error == f"The engine {reason}."
    assert SECRET not in "".join(screen)


def test_a_hang_is_cut_short(live):
    assert live(SERVER, timeout=0.1).identify("hang").error == "The engine timed out after 0.1 s."


def test_a_server_that_is_down(live, screen, port):
    live(url(port))
    assert screen[0].startswith("Engine mine could not be reached.")
    assert SECRET not in screen[0]


def test_a_missing_tool_lists_the_others(live):
    with pytest.raises(KeyidError, match=r"no tool ga_key_identify; its tools are: tune, strum$"):
        live(f"{SERVER} tune strum")


def test_a_command_that_is_no_server(live, screen):
    live("mcp:yes")
    assert screen[0].startswith("Engine mine printed something other than MCP messages.")


def test_a_url_needs_a_host(live):
    with pytest.raises(KeyidError, match="the URL needs a host"):
        live("mcp:http://")


def test_without_the_extra_one_message_says_how_to_get_it(live, monkeypatch):
    monkeypatch.setitem(sys.modules, "mcp", None)
    with pytest.raises(KeyidError, match=r"pip install '\.\[mcp\]'"):
        live(SERVER)
