"""One connection to an engine: a question goes in, and its reply or a fault comes out."""

from abc import ABC, abstractmethod
from collections.abc import Callable
from typing import NotRequired, TypedDict


class Request(TypedDict):
    """`chords` or `symbol` is there for an engine that takes it."""

    question: str
    chords: NotRequired[list[str]]
    symbol: NotRequired[str]


Post = Callable[[object], object]
# Gets a reply to the request by posting JSON to a server, as often as it needs to.
Conversation = Callable[[Request, Post], object]


class Session(ABC):
    """Making one does not wait for the engine, so that many can start at once."""

    def prepare(self) -> None:  # noqa: B027 (not every kind has something to do)
        """Wait until a question can be asked. A mistake in the target raises KeyidError."""

    def check_silence(self) -> None:  # noqa: B027
        """Raise an EngineFault if the engine has spoken since its last answer."""

    @abstractmethod
    def ask(self, request: Request) -> object:
        """The reply, as JSON data of any shape."""

    def hang_up(self) -> None:  # noqa: B027
        """No more questions will come, so the engine may finish in its own way."""

    @abstractmethod
    def stop(self) -> None:
        """From any thread. A question that is waiting fails at once."""

    def last_words(self) -> str:
        """The end of the engine's standard error, once it has been stopped."""
        return ""
