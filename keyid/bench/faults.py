"""The stage at fault in a wrong answer, told from the answer alone."""

from collections.abc import Callable, Hashable
from typing import Literal, NamedTuple

from keyid.bench.marks import distinct
from keyid.bench.question import Question
from keyid.bench.run import Result
from keyid.engines.answer import key_named
from keyid.reading import KeyName, parse_symbol
from keyid.theory import Key, Note
from keyid.wording import some_of

Stage = Literal["misread", "dropped", "invented", "order", "twin", "relative", "other", "failed"]

STAGES: dict[Stage, str] = {
    "misread": "a chord is misread",
    "dropped": "a chord is dropped",
    "invented": "a chord is invented",
    "order": "the chords are read out of order",
    "twin": "an enharmonic twin is first",
    "relative": "the relative key is first",
    "other": "another key is first, or none",
    "failed": "the engine failed",
}

_MOST_NAMED = 4


class Fault(NamedTuple):
    stage: Stage
    detail: str


def sounds_like(key: Key, name: KeyName) -> bool:
    return key.tonic.pitch == name.tonic.pitch and name.mode in (None, key.mode)


def _pair_up(missing: list[str], extra: list[str]) -> dict[str, str]:
    """Each missing chord with the extra one that it was probably read as."""
    pairs: dict[str, str] = {}
    likenesses: list[Callable[[Note], Hashable]] = [
        lambda root: root,
        lambda root: root.letter,
        lambda root: root.pitch,
    ]
    for likeness in likenesses:
        taken = set(pairs.values())
        free: dict[Hashable, list[str]] = {}
        for symbol in reversed(extra):
            if symbol not in taken and (chord := parse_symbol(symbol)):
                free.setdefault(likeness(chord.root), []).append(symbol)
        for symbol in missing:
            chord = parse_symbol(symbol)
            if symbol not in pairs and chord and (alike := free.get(likeness(chord.root))):
                pairs[symbol] = alike.pop()
    return pairs


def _reading_fault(expected: tuple[str, ...], read: tuple[str, ...]) -> Fault:
    wanted, got = distinct(expected), distinct(read)
    missing = [symbol for chord, symbol in wanted.items() if chord not in got]
    extra = [symbol for chord, symbol in got.items() if chord not in wanted]
    pairs = _pair_up(missing, extra)
    taken = set(pairs.values())
    faults = [
        *(Fault("misread", f"{it} read as {pairs[it]}") for it in missing if it in pairs),
        *(Fault("dropped", f"{it} dropped") for it in missing if it not in pairs),
        *(Fault("invented", f"{it} invented") for it in extra if it not in taken),
    ] or [Fault("order", STAGES["order"])]
    return Fault(faults[0].stage, some_of([fault.detail for fault in faults], _MOST_NAMED))


def _key_fault(accepted: tuple[KeyName, ...], top: tuple[str, ...]) -> Fault:
    if not top:
        return Fault("other", "no key named")
    if key := key_named(top[0]):
        if any(sounds_like(key, name) for name in accepted):
            return Fault("twin", f"the enharmonic twin, {top[0]}, is first")
        if any(sounds_like(key.relative, name) for name in accepted):
            return Fault("relative", f"the relative key, {top[0]}, is first")
    return Fault("other", f"another key, {top[0]}, is first")


def fault(question: Question, result: Result) -> Fault | None:
    if result.mark == "!":
        return Fault("failed", result.error or STAGES["failed"])
    if result.mark == "r":
        return _reading_fault(question.chords or (), result.chords)
    return _key_fault(question.keys, result.top) if result.mark in ("~", "x") else None
