"""The programs and engine files on the pages about live engines are really run."""

import re

import pytest

from keyid.lineup import open_engines
from tests.engines.live.fakes.web import completion
from tests.engines.live.support import PYTHON
from tests.support import ROOT, run_of

_FILE = re.compile(r"```\w+\n# ([\w-]+\.(?:py|toml))\n(.*?)```", re.DOTALL)


@pytest.fixture(autouse=True)
def files_of_the_pages(folder):
    for page in ("live-engines.md", "models.md"):
        for name, source in _FILE.findall((ROOT / "docs" / page).read_text(encoding="utf-8")):
            (folder / name).write_text(source, encoding="utf-8")


def opened(name):
    return open_engines([name], timeout=60, on_trouble=print)


def point_at(server, file):
    source = file.read_text(encoding="utf-8")
    file.write_text(re.sub(r"https?://[^/]+", server.url, source), encoding="utf-8")


def test_the_adapter(live):
    engine = live(f"cmd:{PYTHON} adapter.py")
    answer = engine.identify("What key is Bm C# F#m in?")
    assert (answer.chords, answer.top) == (("Bm", "C#", "F#m"), ("F#m",))
    assert not engine.identify("Hello").failed


def test_the_function(live):
    assert live("py:my_engine:identify").identify("C Am F G").key == "C major"


def test_music21_gets_the_marks_that_the_page_gives():
    pytest.importorskip("music21")
    with opened("music21.toml") as [engine]:
        assert run_of("textbook", engine).totals("music21") == {"=": 60, "~": 0, "x": 30, "r": 0}


@pytest.mark.parametrize("name", ["llama.toml", "hosted.toml"])
def test_the_models(name, serve, folder, monkeypatch):
    monkeypatch.setenv("API_KEY", "not-a-key")
    server = serve(completion('{"result": "It is in G major."}'))
    point_at(server, folder / name)
    with opened(name) as [engine]:
        assert engine.identify("What key is G C D in?").key == "G major"
    assert server.calls[0].path == "/v1/chat/completions"


def test_the_chatbot(serve, folder):
    server = serve({"naturalLanguageAnswer": "G major.", "agentId": "keys", "routingMethod": "x"})
    point_at(server, folder / "ga-chat.toml")
    with opened("ga-chat.toml") as [engine]:
        answer = engine.identify("G C D")
    assert (answer.key, answer.reply.route) == ("G major", "keys")
    assert (server.calls[0].path, server.calls[0].body) == (
        "/api/chatbot/chat",
        {"message": "G C D"},
    )
