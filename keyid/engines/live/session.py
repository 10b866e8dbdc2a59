"""One connection to an engine: a question goes in, and its reply or a fault comes out."""

from abc import ABC, abstractmethod
from typing import NotRequired, TypedDict


class Request(TypedDict):
    """What an engine is sent. `chords` or `symbol` is there for an engine that takes it."""

    question: str
    chords: NotRequired[list[str]]
    symbol: NotRequired[str]


class Session(ABC):
    """A connection. Making one does not wait for the engine, so that many can start at once."""

    def prepare(self) -> None:  # noqa: B027 (not every kind has something to do)
        """Waits until a question can be asked. A mistake in the target raises KeyidError."""

    def check_silence(self) -> None:  # noqa: B027
        """Raises an EngineFault if the engine has spoken since its last answer."""

    @abstractmethod
    def ask(self, request: Request) -> object:
        """The reply, as JSON data of any shape."""

    def hang_up(self) -> None:  # noqa: B027
        """Tells the engine that no more questions will come, so that it may finish its work."""

    @abstractmethod
    def stop(self) -> None:
        """Ends the session, from any thread. A question that is waiting fails at once."""

    def stderr_tail(self) -> str:
        """The end of the engine's standard error, once it has been stopped."""
        return ""
