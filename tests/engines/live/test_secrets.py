"""No token, header or URL reaches a message, a report or a saved run."""

import shlex

import pytest

from keyid.cli import main as keyid
from keyid.engines.live.secrets import hider
from keyid.engines.live.settings import Settings
from report.cli import main as keyid_report
from tests.engines.live.fakes.faults import SECRET
from tests.engines.live.fakes.web import Response, completion
from tests.engines.live.support import write_engine_file


@pytest.mark.parametrize("command", [keyid, keyid_report])
@pytest.mark.parametrize(
    ("typed", "message"),
    [
        ("-e 'python a.py --token X'", "unknown engine; the engines are"),
        ("-e 'python a.py --token X' -e 'python a.py --token X'", "unknown engine;"),
        ("-e 'python a.py --token=X'", "expected NAME=TARGET"),
        ("-e 'python a.py X --retries=2'", "expected NAME=TARGET"),
        ("-e 'python a.py --token X --then=cmd:cat'", "name is 1 to 40"),
        ("-e 'python a.py --token X --config b.toml'", "there is no such engine file"),
        ("-e 'mine=python a.py --token X'", "expected NAME=TARGET"),
        ("-e 'mine=comand:python a.py X'", "expected NAME=TARGET"),
        ("-e '6baf32e+python a.py X'", "unknown patch;"),
        ("-e sk-live-X", "unknown engine;"),
        ("-e 'cmd:python a.py --token X'", "needs a name, as in mine=cmd:…"),
        ("-e 'https://me:X@127.0.0.1/'", "needs a name"),
        ("-e '=cmd:cat X'", "name is 1 to 40"),
        ("""-e 'mine=cmd:"python a.py --token X"'""", "command not found"),
        ("-e 'mine=mcp:127.0.0.1:80/mcp?token=X'", "command not found"),
        ("-e 'mine=py:a:b --token X'", "expected py:MODULE:ATTRIBUTE"),
        ("-e 'mine=http://me:X@127.0.0.1:port/'", "the URL needs a host"),
        ("-e 'mine=llm:127.0.0.1/X'", "expected llm:URL"),
        ("-e mine=cmd:python a.py --token X", "such as --token (put quotes around"),
        ("-e python a.py --token=X", "unrecognized arguments"),
        ("-e mine=cmd:python a.py -tX", "unrecognized arguments"),
        ("-e mine=cmd:python a.py --timeout X", "--timeout: that value is not a number"),
        ("-e mine=cmd:python a.py --version=X", "ignored explicit argument that value"),
        ("--engin 'mine=cmd:python a.py --token X'", "a live engine goes after -e"),
        ("'--engin=mine=cmd:python a.py --token X'", "a live engine goes after -e"),
        ("'my engine=cmd:python a.py --token X'", "a live engine goes after -e"),
        ("'cmd:python a.py --token X'", "a live engine goes after -e"),
    ],
)
def test_a_mistyped_engine_is_not_echoed(command, typed, message, folder, capsys):
    assert command(["textbook", *shlex.split(typed.replace("X", SECRET))]) == 2
    printed = capsys.readouterr()
    assert message in printed.err
    assert SECRET not in printed.out + printed.err


def test_a_mistake_beside_built_in_engines_is_quoted(capsys):
    assert keyid(["-e", "6baf32e+sharps", "--timeout", "soon", "C"]) == 2
    assert "'soon' is not a number" in capsys.readouterr().err


def test_a_program_that_prints_its_token(live, screen):
    live(f"""cmd:sh -c 'echo "unknown: $1" >&2' --token {SECRET}""").identify("C")
    assert screen[0].endswith("| unknown: [hidden]")


@pytest.mark.parametrize("kind", ["", "llm:"])
def test_a_server_that_repeats_everything(kind, serve, folder, monkeypatch, capsys):
    def repeat(call):
        said = f"C major. {server.url}{call.path} {call.headers}"
        return [
            completion(said) | {"text": said, "route": said},
            completion(said, "length") | {"error": said},
            Response({"error": {"message": said}}, 400),
            completion(said) | {"top": [call.headers["X-Key"]]},
            Response(said),
        ][len(server.calls) % 5]

    server = serve(repeat)
    monkeypatch.setenv("no_proxy", "127.0.0.1")
    monkeypatch.setenv("MY_TOKEN", f"{SECRET}\n")
    headers = {"Authorization": "Bearer ${MY_TOKEN}", "X-Key": "written-here"}
    target = f"{kind}{server.url}/private/v1?key=in%2Fquery"
    write_engine_file(folder / "a.toml", target=target, headers=headers)
    (folder / "q.txt").write_text("".join(f"{root} G :: C major\n" for root in "ABCDEFG"))
    assert keyid_report(["q.txt", "-e", "a.toml", "-o", "out"]) == 0
    assert server.calls[0].headers["Authorization"] == f"Bearer {SECRET}"
    written = [path.read_text(encoding="utf-8") for path in (folder / "out").iterdir()]
    everything = "".join([*capsys.readouterr(), *written])
    assert "[hidden]" in everything
    for secret in (SECRET, "written-here", "127.0.0.1", "/private", "in%2Fquery"):
        assert secret not in everything


@pytest.mark.parametrize(
    "fields",
    [
        {"target": "cmd:python a.py --token s3c"},
        {"target": "https://me:s3c@example.org/"},
        {"target": "https://example.org/?api_key=s3c"},
        {"target": "https://example.org/", "headers": {"Authorization": "Bearer s3c"}},
        {"target": "https://example.org/", "request": {"password": "s3c"}},
    ],
)
def test_a_short_secret_is_hidden_where_it_stands_alone(fields):
    assert hider(Settings(**fields))("me: 's3c', not s3cond") == "me: '[hidden]', not s3cond"


@pytest.mark.parametrize("secret", ["", "C", "7", "F#", "m7", "minor", "flat"])
def test_hiding_changes_no_answer_and_no_ordinary_setting(secret):
    headers = {"X-Key": secret, "Accept": "json"}
    settings = Settings("https://example.org/v1?n=2", headers=headers, variables=("on", "1234"))
    said = "1. On C F#m7 F#7, json of /v1 says 2 keys, and on B flat minor"
    assert hider(settings)(f"{said} 1234") == f"{said} [hidden]"
