"""What a symbol should be read as, and how a parser's reading differs from that."""

from collections.abc import Sequence
from typing import NamedTuple

from msgspec import Struct

from keyid.engines.answer import Parsed
from keyid.engines.engine import Skip
from keyid.engines.parsers import pitch_named


class Expected(Struct, frozen=True):
    """A reading holds all of `notes` and any of `optional`. With no `root`, it is no chord.

    `degrees` defines the chord, as in `1 3 (5) b7 9`, with brackets around what is optional.
    """

    root: str | None
    bass: str | None
    degrees: str
    notes: tuple[str, ...]
    optional: tuple[str, ...]
    notation: tuple[Skip, ...]

    def __str__(self) -> str:
        """`C E (G) Bb D over E`, where a note in brackets may be absent."""
        if not self.root:
            return "no chord"
        notes, optional = iter(self.notes), iter(self.optional)
        words = [f"({next(optional)})" if "(" in it else next(notes) for it in self.degrees.split()]
        return " ".join(words) + (f" over {self.bass}" if self.bass != self.root else "")


class Difference(NamedTuple):
    """`missing` are degrees, and `extra` are notes as the parser named them."""

    has_other_root: bool = False
    has_other_bass: bool = False
    missing: tuple[str, ...] = ()
    extra: tuple[str, ...] = ()


def difference(expected: Expected, parsed: Parsed) -> Difference:
    """By pitch, and only in what the parser gave. Its bass may stand in for one of its notes."""
    has_other_root = _differs(parsed.root, expected.root)
    has_other_bass = _differs(parsed.bass, expected.bass)
    if not parsed.notes:
        return Difference(has_other_root, has_other_bass)
    heard = {pitch_named(note) for note in (*parsed.notes, parsed.bass) if note}
    allowed = set(map(pitch_named, expected.notes + expected.optional))
    degrees = (it for it in expected.degrees.split() if "(" not in it)
    needed = zip(degrees, expected.notes, strict=True)
    return Difference(
        has_other_root,
        has_other_bass,
        missing=tuple(degree for degree, note in needed if pitch_named(note) not in heard),
        extra=tuple(note for note in parsed.notes if pitch_named(note) not in allowed),
    )


def is_right(expected: Expected, parsed: Parsed) -> bool:
    return bool(expected.root) and not any(difference(expected, parsed))


def described(expected: Expected | None, parsed: Parsed | None) -> str:
    """A parser's reading. Its root and bass are named only where the notes would mislead."""
    if not parsed:
        return "refused"
    root, bass, notes = parsed.root, parsed.bass, parsed.notes
    words = list(notes or ())
    if root and (not notes or _differs(root, expected.root if expected else notes[0])):
        words.append(f"on {root}" if notes else f"root {root}")
    is_slash = bool(expected and expected.bass != expected.root)
    if bass and (is_slash or _differs(bass, root or (expected and expected.root) or bass)):
        words.append(f"over {bass}")
    return " ".join(words)


def wanted(expected: Expected, parsed: Parsed | None) -> str:
    """What was expected, in the terms of a parser that may give no notes."""
    if parsed and not parsed.notes and expected.root:
        return described(expected, Parsed(expected.root, expected.bass))
    return str(expected)


def fields_given(readings: Sequence[Parsed | None]) -> list[str]:
    """Which of the root, the bass and the notes a parser tells."""
    names = Parsed.__struct_fields__
    return [name for name in names if any(it and getattr(it, name) for it in readings)]


def _differs(note: str | None, other: str | None) -> bool:
    return bool(note and other and pitch_named(note) != pitch_named(other))
