"""A live engine: restarted after a fault, and given up after a few in a row."""

import atexit
import threading
from collections import Counter
from collections.abc import Callable

from keyid.engines.answer import NO_CHORDS, Answer, Reply
from keyid.engines.engine import Engine
from keyid.engines.live.chat import Chat
from keyid.engines.live.fault import Declined, EngineFault, Raised
from keyid.engines.live.parsed import read_parsed
from keyid.engines.live.placeholders import chords_in
from keyid.engines.live.pool import Pool, Seat
from keyid.engines.live.secrets import hider
from keyid.engines.live.session import Request
from keyid.engines.live.settings import Settings
from keyid.engines.live.shape import read_answer
from keyid.engines.live.targets import starter
from keyid.engines.live.trouble import described, plain
from keyid.errors import KeyidError

_MOST_REMARKS = 3  # of one kind, on what does not stop the engine


class LiveEngine(Engine):
    """Starts the engine at once. A mistake in the settings raises KeyidError.

    `timeout` is in seconds per question, unless the settings have their own. `on_trouble` is told
    of faults, in words that may quote the engine: they are for the screen, never for a report.
    """

    def __init__(
        self, settings: Settings, *, timeout: float, on_trouble: Callable[[str], None]
    ) -> None:
        self.name = settings.name
        self._settings = settings
        self._on_trouble = on_trouble
        self._hide = hider(settings)
        self._remarks: Counter[str] = Counter()
        self._changing = threading.Lock()
        try:
            behind = Chat(settings).behind if settings.kind == "llm" else settings.engine
            self.traits = settings.traits(behind)
            self._start = starter(settings, settings.timeout or timeout, self._waiting)
            self._pool = Pool(self._start, settings.jobs)
            atexit.register(self.close)
            self._warm_up()
        except KeyidError as error:
            raise KeyidError(f"engine {self.name}: {plain(self._hide(str(error)))}") from None

    def prompt(self, question: str) -> str | None:
        if self._settings.kind != "llm":
            return None
        try:
            return Chat(self._settings).prompt(self._request(question)["question"])
        except KeyidError as error:  # The prompt's file has gone since the start.
            return str(error)

    def restart(self) -> None:
        """New sessions start as questions come. A question in flight is asked again."""
        with self._changing:
            if (old := self._pool).is_closed:
                return
            self._pool = Pool(self._start, self.traits.jobs)
            self.is_given_up = False
            self._remarks.clear()
            old.close()

    def close(self) -> None:
        """End the engine's processes. A question that is waiting fails at once."""
        with self._changing:
            self._pool.close()
        atexit.unregister(self.close)

    def _warm_up(self) -> None:
        """Every session starts now, and the first shows whether the target is sound."""
        seats = self._pool.seats
        try:
            first, *_ = [seat.started() for seat in seats]
            first.prepare()
        except EngineFault as fault:
            self._fail(self._pool, seats[0], -1, fault)  # The turn before the first question's.
        except BaseException:
            self.close()
            raise

    def _request(self, question: str) -> Request:
        if self.traits.takes == "question":
            return {"question": question}
        if self.traits.takes == "symbol":
            return {"question": question, "symbol": question}
        chords = chords_in(question)
        return {"question": " ".join(chords), "chords": chords}

    def _identify(self, question: str) -> Answer:
        """The engine's answer, or a failed one that gives the reason."""
        request = self._request(question)
        if request.get("chords") == []:
            return Answer(question, self.name, error=NO_CHORDS, lists_chords=False)
        while True:
            pool = self._pool
            answer = self._answer(pool, question, request)
            if pool is self._pool:
                return answer

    def _answer(self, pool: Pool, question: str, request: Request) -> Answer:
        with pool.turn() as (seat, turn):
            if pool.given_up:
                return self._failed(question, pool.given_up)
            try:
                reply = self._ask(seat, request)
                if self.traits.takes == "symbol":
                    return read_parsed(reply, question, self.name, self._hide)
                return read_answer(reply, question, self.name, self.traits, self._hide)
            except Declined as fault:
                self._remark(fault.reason.partition(":")[0], fault.reason, fault.detail)
                return self._failed(question, fault.reason, fault.tokens)
            except EngineFault as fault:
                self._fail(pool, seat, turn, fault)
                return self._failed(question, fault.reason)
            except BaseException:
                seat.vacate()  # The reply may still come, and would pass for the next one.
                raise

    def _ask(self, seat: Seat, request: Request) -> object:
        try:
            if session := seat.session:
                session.check_silence()
        except EngineFault as fault:
            self._tell(fault.reason, fault.detail, seat.vacate())  # Not this question's doing.
        try:
            session = seat.started()
            session.prepare()
            return session.ask(request)
        except KeyidError as error:
            raise EngineFault("could not be restarted", str(error)) from None
        except RecursionError:
            raise EngineFault("answered with data that is nested too deeply") from None

    def _fail(self, pool: Pool, seat: Seat, turn: int, fault: EngineFault) -> None:
        is_news = not (pool.is_closed or pool.given_up)
        if is_news:
            pool.count_failure(turn, fault)
            self.is_given_up = self._pool.given_up is not None
        if isinstance(fault, Raised) and not pool.given_up:
            self._remark(fault.reason, fault.reason, fault.detail)
            return
        headline = pool.given_up or fault.reason
        stderr = seat.vacate()
        if is_news:
            self._tell(headline, fault.detail, stderr)

    def _waiting(self, seconds: float) -> None:
        if seconds >= 1:
            self._remark("busy", f"is busy, and will be asked again in {seconds:.0f} s")

    def _remark(self, kind: str, headline: str, detail: str = "") -> None:
        self._remarks[kind] += 1
        if self._remarks[kind] <= _MOST_REMARKS:
            self._tell(headline, detail)

    def _tell(self, headline: str, detail: str, stderr: str = "") -> None:
        quoted = self._hide(detail), self._hide(stderr)
        self._on_trouble(described(f"Engine {self.name} {headline}.", *quoted))

    def _failed(self, question: str, reason: str, tokens: int | None = None) -> Answer:
        reply = Reply(tokens=tokens) if tokens else None
        return Answer(question, self.name, error=f"The engine {reason}.", failed=True, reply=reply)
