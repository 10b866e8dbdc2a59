"""What every live engine does: it is restarted after a fault, and given up after a few in a row."""

import atexit
import hashlib
import threading
from abc import abstractmethod
from collections import Counter
from collections.abc import Callable, Iterable
from contextlib import suppress
from pathlib import Path
from typing import ClassVar

from keyid.engines.answer import NO_CHORDS, Answer, Reply
from keyid.engines.engine import SKIPS, Engine, Traits
from keyid.engines.live.answers import read_answer
from keyid.engines.live.fault import (
    Declined,
    EngineFault,
    Raised,
    Refused,
    ServerTrouble,
    closed,
    for_screen,
    without_controls,
)
from keyid.engines.live.parsed import read_parsed
from keyid.engines.live.placeholders import chords_in
from keyid.engines.live.pool import Pool, Slot
from keyid.engines.live.retries import Retrier
from keyid.engines.live.secrets import hider, without_credentials
from keyid.engines.live.session import Request, Session
from keyid.engines.live.settings import Settings
from keyid.errors import KeyidError
from keyid.limits import MEGABYTE

# A field of an engine file, and what is wrong with it.
Mistake = tuple[str, str]

_MOST_REMARKS = 3  # of one kind, on what does not stop the engine
_BEFORE_THE_FIRST_TURN = -1
_HASHED_BYTES = 10 * MEGABYTE  # of each file; a model's weights would take too long


class LiveEngine(Engine):
    """An engine outside this process. It starts at once; a mistake in its target raises KeyidError.

    A kind of target is a subclass with `_open_session`, and with the `fields` that it takes.

    `timeout` is in seconds per question, unless the settings have their own. `on_trouble` is told
    of faults, in words that may quote the engine: they are for the screen, never for a report.
    """

    fields: ClassVar[tuple[str, ...]] = ("takes", "gives", "skip", "reproduce", "jobs", "timeout")

    def __init__(
        self, settings: Settings, *, timeout: float, on_trouble: Callable[[str], None]
    ) -> None:
        self.name = settings.name
        self._settings = settings
        self._timeout = settings.timeout or timeout
        self._on_trouble = on_trouble
        self._hide = hider(settings)
        self._remarks: Counter[str] = Counter()
        self._changing = threading.Lock()
        try:
            self.traits = self._traits()
            self.fingerprint = self._fingerprint()
            self._pool = Pool(self._open_session, settings.jobs)
            atexit.register(self.close)
            self._warm_up()
        except KeyidError as error:
            cause = without_controls(self._hide(str(error)))
            raise KeyidError(f"engine {self.name}: {cause}") from None

    @abstractmethod
    def _open_session(self) -> Session:
        """A new session. A mistake in the target raises KeyidError."""

    @classmethod
    def mistakes(cls, settings: Settings) -> Iterable[Mistake]:
        """What is wrong with the settings for this kind of target. No value is quoted."""
        return ()

    def _files(self) -> Iterable[Path]:
        """The files that may hold the engine's code or its prompt. They need not exist."""
        return ()

    def _traits(self) -> Traits:
        settings = self._settings
        return Traits(
            is_live=True,
            version=settings.version,
            takes=settings.takes,
            gives="chords" if settings.takes == "symbol" else settings.gives or "both",
            jobs=settings.jobs,
            skip=tuple(name for name in SKIPS if name in settings.skip),
            reproduce=settings.reproduce,
        )

    def _fingerprint(self) -> str:
        """A digest of whatever decides the engine's answers, as far as we can see it."""
        settings = without_credentials(self._settings)
        harmless = "name", "jobs", "timeout", "skip", "reproduce", "folder", "variables"
        deciding = [
            getattr(settings, it) for it in settings.__struct_fields__ if it not in harmless
        ]
        digest = hashlib.sha256(ascii(deciding).encode())
        for path in self._files():
            with suppress(OSError, ValueError):
                if path.is_file():
                    with path.open("rb") as file:
                        digest.update(file.read(_HASHED_BYTES))
        return digest.hexdigest()[:16]

    def _retrier(self) -> Retrier:
        """What a session waits a server's trouble out with."""

        def on_wait(trouble: ServerTrouble, seconds: float) -> None:
            if seconds >= 1:
                state = "is busy" if trouble.is_busy else trouble.reason
                self._remark("waiting", f"{state}, and will be asked again in {seconds:.0f} s")

        return Retrier(on_wait)

    def restart(self) -> None:
        """Ends the sessions. New ones start as questions come, and one in flight is asked again."""
        with self._changing:
            if (old := self._pool).is_closed:
                return
            self._pool = Pool(self._open_session, self.traits.jobs)
            self.is_given_up = False
            self._remarks.clear()
            old.close()

    def close(self) -> None:
        """Ends the sessions for good. A question that is waiting fails at once."""
        with self._changing:
            self._pool.close()
        atexit.unregister(self.close)

    def _warm_up(self) -> None:
        """Starts every session. The first shows whether the target is sound."""
        slots = self._pool.slots
        try:
            sessions = [slot.open_session() for slot in slots]
            sessions[0].prepare()
        except EngineFault as fault:
            self._handle(fault, self._pool, slots[0], _BEFORE_THE_FIRST_TURN)
        except BaseException:
            self.close()
            raise

    def _request(self, question: str) -> Request:
        if self.traits.takes == "symbol":
            return {"question": question, "symbol": question}
        if self.traits.takes == "chords":
            chords = chords_in(question)
            return {"question": " ".join(chords), "chords": chords}
        return {"question": question}

    def _identify(self, question: str) -> Answer:
        """The engine's answer, or a failed one that gives the reason."""
        request = self._request(question)
        if request.get("chords") == []:
            return Answer(question, self.name, error=NO_CHORDS, lists_chords=False)
        while True:
            pool = self._pool
            answer = self._answer(pool, question, request)
            if pool is self._pool:  # Otherwise the engine was restarted meanwhile.
                return answer

    def _answer(self, pool: Pool, question: str, request: Request) -> Answer:
        with pool.turn() as (slot, turn):
            if pool.given_up:
                return self._failed(question, pool.given_up)
            try:
                reply = self._ask(slot, request)
                if self.traits.takes == "symbol":
                    return read_parsed(reply, question, self.name, self._hide)
                return read_answer(reply, question, self.name, self.traits, self._hide)
            except Declined as fault:
                self._remark(fault.reason.partition(":")[0], fault.reason, fault.detail)
                return self._failed(question, fault.reason, fault.tokens)
            except EngineFault as fault:
                # Closing breaks a session in many ways, none of them the engine's doing.
                reason = closed().reason if pool.is_closed else fault.reason
                self._handle(fault, pool, slot, turn)
                return self._failed(question, reason)
            except BaseException:
                slot.stop_session()  # The reply may still come, and would pass for the next one.
                raise

    def _ask(self, slot: Slot, request: Request) -> object:
        try:
            if session := slot.session:
                session.check_silence()
        except EngineFault as fault:  # It is not this question's doing.
            self._tell(fault.reason, fault.detail, slot.stop_session())
        try:
            session = slot.open_session()
            session.prepare()
            return session.ask(request)
        except Refused as refusal:
            # A model's server refuses the request, and not the symbol.
            if self.traits.takes == "symbol" and not self.traits.is_model:
                return {"error": refusal.detail}
            raise
        except KeyidError as error:
            raise EngineFault("could not be restarted", str(error)) from None
        except RecursionError:
            raise EngineFault("answered with data that is nested too deeply") from None

    def _handle(self, fault: EngineFault, pool: Pool, slot: Slot, turn: int) -> None:
        """Counts a fault towards giving up, stops the session if it is broken, and tells of it."""
        if pool.is_closed or pool.given_up:
            slot.stop_session()
            return
        pool.count_failure(turn, fault)
        self.is_given_up = self._pool.given_up is not None
        if isinstance(fault, Raised) and not pool.given_up:
            self._remark(fault.reason, fault.reason, fault.detail)
        else:
            self._tell(pool.given_up or fault.reason, fault.detail, slot.stop_session())

    def _remark(self, kind: str, headline: str, detail: str = "") -> None:
        """Tells of something that may recur, the first few times."""
        self._remarks[kind] += 1
        if self._remarks[kind] <= _MOST_REMARKS:
            self._tell(headline, detail)

    def _tell(self, headline: str, detail: str, stderr: str = "") -> None:
        headline = f"Engine {self.name} {headline}."
        self._on_trouble(for_screen(headline, self._hide(detail), self._hide(stderr)))

    def _failed(self, question: str, reason: str, tokens: int | None = None) -> Answer:
        reply = Reply(tokens=tokens) if tokens else None
        return Answer(question, self.name, error=f"The engine {reason}.", failed=True, reply=reply)
