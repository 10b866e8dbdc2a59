"""No process outlives its engine, and no engine outlives us."""

import signal
import subprocess
import sys
import threading
from concurrent.futures import ThreadPoolExecutor

import pytest

from keyid.engines.live.process.child import Child
from tests.engines.live.support import KINDS, PROGRAM, all_dead, eventually

OWNER = """
import sys
from keyid.engines.live.engine_file import engine_class, settings_of
settings = settings_of(f"mine={sys.argv[1]}")
engine_class(settings.kind)(settings, timeout=600, on_trouble=print).identify(sys.argv[2])
"""


@pytest.mark.parametrize("kind", ["cmd", "py"])
def test_closing_frees_a_waiting_question_and_ends_the_family(live, screen, tmp_path, kind):
    engine = live(KINDS[kind])
    with ThreadPoolExecutor(1) as pool:
        waiting = pool.submit(engine.identify, f"breed-and-hang {tmp_path}")
        eventually((tmp_path / "bred").exists)
        assert not all_dead(tmp_path)
        engine.close()
        assert waiting.result().error == "The engine was closed."
    eventually(lambda: all_dead(tmp_path))
    engine.close()
    assert engine.identify("C").error == "The engine was closed."
    assert screen == []


def test_a_grandchild_neither_hides_a_crash_nor_survives_it(live, tmp_path):
    answer = live(PROGRAM).identify(f"breed-and-exit {tmp_path}")
    assert answer.error == "The engine exited with status 3."
    eventually(lambda: all_dead(tmp_path))


def test_an_idle_engine_may_finish_its_work(live, tmp_path):
    live(f"{PROGRAM} --farewell {tmp_path / 'saved'}").close()
    assert (tmp_path / "saved").exists()


def test_an_interrupted_question_leaves_no_answer_behind(live, monkeypatch):
    def interrupt(self, timeout):
        raise KeyboardInterrupt

    engine = live(PROGRAM)
    with monkeypatch.context() as patch, pytest.raises(KeyboardInterrupt):
        patch.setattr(Child, "receive", interrupt)
        engine.identify("Am")
    assert engine.identify("C").chords == ("C",)


def test_restarts_leave_no_threads_behind(live):
    before = set(threading.enumerate())
    engine = live(PROGRAM)
    for question in ("exit", "flood", "C"):
        engine.identify(question)
    engine.close()
    eventually(lambda: set(threading.enumerate()) <= before)


def test_an_owner_that_forgets_to_close_leaves_nothing(tmp_path):
    subprocess.run([sys.executable, "-c", OWNER, PROGRAM, f"breed {tmp_path}"], check=True)
    eventually(lambda: all_dead(tmp_path))


@pytest.mark.parametrize(
    ("kind", "name"),
    [("cmd", "SIGINT"), ("cmd", "SIGHUP"), ("py", "SIGTERM"), ("mcp", "SIGKILL")],
)
def test_an_owner_that_is_killed_leaves_nothing(tmp_path, kind, name):
    def heed_signals():  # A background job or nohup would have the owner ignore these.
        signal.signal(signal.SIGINT, signal.SIG_DFL)
        signal.signal(signal.SIGHUP, signal.SIG_DFL)

    command = [sys.executable, "-c", OWNER, KINDS[kind], f"breed-and-hang {tmp_path}"]
    with subprocess.Popen(command, stderr=subprocess.DEVNULL, preexec_fn=heed_signals) as owner:
        try:
            eventually((tmp_path / "bred").exists)
        finally:
            owner.send_signal(signal.Signals[name])
    eventually(lambda: all_dead(tmp_path))
