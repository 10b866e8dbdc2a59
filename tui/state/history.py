"""Earlier questions, kept in the user's state folder from one start to the next."""

import json
from contextlib import suppress
from pathlib import Path

import msgspec
from platformdirs import user_state_path

from keyid.errors import KeyidError
from keyid.textfile import write_all

_MOST_KEPT = 200


def history_path() -> Path:
    return user_state_path("keyid", appauthor=False) / "history.json"


def _with(questions: list[str], question: str) -> list[str]:
    return [*(it for it in questions if it != question), question][-_MOST_KEPT:]


class History:
    """Oldest first. Where the file cannot be read or written, it lasts only for this run."""

    def __init__(self) -> None:
        self._path = history_path()
        self.questions = self._stored()

    def _stored(self) -> list[str]:
        try:
            return msgspec.convert(json.loads(self._path.read_bytes()), list[str])
        except (OSError, ValueError, RecursionError):
            return []

    def add(self, question: str) -> None:
        if not question.strip() or question in self.questions[-1:]:
            return
        self.questions = _with(self.questions, question)
        # Another window may have added its own meanwhile.
        with suppress(KeyidError):
            write_all({self._path: json.dumps(_with(self._stored(), question)).encode()})
