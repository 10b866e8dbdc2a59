"""No token, header or URL reaches a message, a report or a saved run."""

import json
import re
import shlex
from urllib.parse import quote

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
        said = f"C major. {server.url}{call.path} {call.headers} {call.body}"
        return [
            completion(said) | {"text": said, "route": said},
            completion(said, "length") | {"error": said},
            Response({"error": {"message": said}}, 400),
            completion(said) | {"top": [call.headers["X-Key"]]},
            Response(said),
        ][len(server.calls) % 5]

    server = serve(repeat)
    monkeypatch.setenv("MY_TOKEN", f"{SECRET}\n")
    headers = {"X-Auth": "Bearer ${MY_TOKEN}", "X-Key": "written-here"}
    target = kind + server.url.replace("//", "//me:open%20sesame@") + "/private/v1?key=in%2Fquery"
    request = {"tenant": {"ids": ["swordfish"]}}
    write_engine_file(folder / "a.toml", target=target, headers=headers, request=request)
    (folder / "q.txt").write_text("".join(f"{root} G :: C major\n" for root in "ABCDEFG"))
    assert keyid_report(["q.txt", "-e", "a.toml", "-o", "out"]) == 0
    assert server.calls[0].headers["X-Auth"] == f"Bearer {SECRET}"
    written = [path.read_text(encoding="utf-8") for path in (folder / "out").iterdir()]
    everything = "".join([*capsys.readouterr(), *written])
    assert "[hidden]" in everything
    basic = server.calls[0].headers["Authorization"].removeprefix("Basic ")
    for secret in (
        SECRET,
        "written-here",
        "127.0.0.1",
        "/private",
        "in%2Fquery",
        "swordfish",
        basic,
    ):
        assert secret not in everything


@pytest.mark.parametrize("secret", ["swordfish", "sk-a1/b2+c3=", "pä\\ss{word}"])
@pytest.mark.parametrize(
    "command",
    [
        "a.py X",
        "a.py --key X",
        "a.py --licence=X",
        "curl -H 'Authorization: Bearer X'",
        "curl -H 'X-Tenant: X'",
        "curl -u me:X",
        "curl https://example.org/?sig=X",
        """curl -d '{"id": "X"}'""",
        "env ANY=X a.py",
        "sh -c 'exec a.py --id X --verbose'",
    ],
)
def test_any_value_of_a_command_is_hidden_however_it_comes_back(command, secret):
    words = [word.replace("X-", "x-").replace("X", secret) for word in shlex.split(command)]
    hide = hider(Settings(f"cmd:{shlex.join(words)}"))
    for echo in (secret, " ".join(words), json.dumps(words), repr(words), quote(secret)):
        assert not re.search("sword|a1|b2|word", hide(echo))


@pytest.mark.parametrize("value", ["swordfish", "id=swordfish {question}", ["swordfish"]])
def test_any_value_of_a_request_is_hidden(value):
    hide = hider(Settings("https://example.org", request={"a": {"b": value}}))
    assert "swordfish" not in hide("I got id=swordfish C G, or swordfish.")


def test_files_options_and_sentences_stay_readable(folder):
    (folder / "adapter.py").touch()
    request = {"system": "Name the key of the progression {question}. The key is what matters."}
    settings = Settings("cmd:env python3 adapter.py --verbose --mode dorian", request=request)
    said = "adapter.py: unknown --verbose. The key of this progression is D dorian."
    assert hider(settings)(said) == said


def test_hiding_changes_no_key_and_spans_follow_it(live, serve):
    server = serve({"text": "The relative minor is A minor. It is in C major."})
    answer = live(server.url, request={"style": "relative minor is"}).identify("C")
    assert answer.reply.text == "The [hidden] A minor. It is in C major."
    assert (answer.top, answer.reply.text[slice(*answer.reply.spans[0])]) == (
        ("C major",),
        "C major",
    )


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
