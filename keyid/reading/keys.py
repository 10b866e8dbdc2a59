"""Key names, as people type them."""

import re
from typing import NamedTuple

from keyid.theory import Mode, Note


class KeyName(NamedTuple):
    """A key, or a tonic alone when `mode` is None."""

    tonic: Note
    mode: Mode | None

    def __str__(self) -> str:
        return f"{self.tonic} {self.mode}" if self.mode else str(self.tonic)


def parse_key(text: str) -> KeyName | None:
    """The key that a whole text names, or None if it names none."""
    match = re.fullmatch(r"([A-G](?:#*|b*))(?: (major|minor))?", text.strip())
    if not match:
        return None
    mode: Mode | None = None if not match[2] else "major" if match[2] == "major" else "minor"
    return KeyName(Note.named(match[1]), mode)
