"""Several questions in flight at once."""

import threading
from concurrent.futures import ThreadPoolExecutor

from tests.engines.live.fakes.web import Response
from tests.engines.live.support import PROGRAM, eventually

KEY = {"top": ["C major"]}


def test_each_job_has_a_process(live, tmp_path):
    place = tmp_path / "8"
    place.mkdir()
    with ThreadPoolExecutor(8) as threads:
        answers = threads.map(live(PROGRAM, jobs=8).identify, [f"meet {place}"] * 8)
    assert [answer.key for answer in answers] == ["C major"] * 8


def test_more_threads_than_jobs_get_their_own_answers(live):
    questions = [f"C{number}" if number % 50 else "exit" for number in range(200)]
    with ThreadPoolExecutor(8) as threads:
        answers = threads.map(live(PROGRAM, jobs=3).identify, questions)
    assert ["exit" if it.failed else it.chords[0] for it in answers] == questions


def test_quick_failures_between_slow_answers_are_not_in_a_row(live, serve):
    go = threading.Event()

    def script(call):
        return Response(status=404) if call.body["question"] == "bad" else go.wait() and KEY

    server = serve(script)
    engine = live(server.url, jobs=8)
    with ThreadPoolExecutor(4) as threads:
        for asked in (1, 3, 5, 7):
            threads.submit(engine.identify, "slow")
            eventually(lambda: len(server.calls) == asked)  # noqa: B023 (called at once)
            assert engine.identify("bad").failed
        go.set()
    assert not engine.is_given_up


def test_a_dead_engine_is_given_up_once(live, screen):
    engine = live("cmd:false", jobs=4)
    with ThreadPoolExecutor(4) as threads:
        assert all(answer.failed for answer in threads.map(engine.identify, "C" * 100))
    assert engine.is_given_up
    assert sum("was given up" in message for message in screen) == 1


def test_a_question_in_flight_is_asked_again_after_a_restart(live, serve, screen):
    server = serve("hang", KEY)
    engine = live(server.url)
    with ThreadPoolExecutor(1) as threads:
        waiting = threads.submit(engine.identify, "C")
        eventually(lambda: server.calls)
        engine.restart()
        assert waiting.result().key == "C major"
    assert screen == []


def test_a_closed_engine_is_not_restarted(live):
    engine = live(PROGRAM)
    engine.close()
    engine.restart()
    assert engine.identify("C").error == "The engine was closed."
