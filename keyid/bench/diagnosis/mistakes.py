"""What is wrong with an answer, told from the answer alone."""

import re
from collections.abc import Callable, Hashable, Iterator
from functools import partial
from operator import attrgetter
from typing import Literal, NamedTuple

from keyid.bench.lists import pair_up
from keyid.bench.marks import WRONG, distinct, identity
from keyid.bench.measures.accuracy import Miss, miss
from keyid.bench.question import Question, chart_of
from keyid.bench.run import Result
from keyid.engines.answer import NO_CHORDS, key_named
from keyid.reading import Span, parse_symbol
from keyid.theory import Note
from keyid.wording import some_of

Stage = Literal[
    "accidental", "bass", "suffix", "respelled", "dropped", "invented", "order",
    "twin", "relative", "parallel", "other", "no key", "refused", "failed",
]  # fmt: skip
# Those in which another key comes first.
KEY_STAGES: tuple[Stage, ...] = ("twin", "relative", "parallel", "other")

_MISSES: dict[Miss | None, Stage] = {None: "twin", "relative": "relative", "parallel": "parallel"}
_MOST_NAMED = 4
_DETAILS: dict[Stage, str] = {
    "dropped": "{expected} dropped",
    "invented": "{actual} invented",
    "order": "the chords are read out of order",
    "twin": "the enharmonic twin, {actual}, is first",
    "relative": "the relative key, {actual}, is first",
    "parallel": "the parallel key, {actual}, is first",
    "other": "another key, {actual}, is first",
    "no key": "no key named",
    "refused": "refused: {actual}",
    "failed": "{actual}",
}


class Mistake(NamedTuple):
    """`expected` and `actual` are a chord each, or keys."""

    stage: Stage
    expected: str = ""
    actual: str = ""

    def __str__(self) -> str:
        return _DETAILS.get(self.stage, "{expected} read as {actual}").format(**self._asdict())


def misreading(expected: str, actual: str) -> Stage | None:
    """What became of one chord; None if it was read rightly. Either may be missing."""
    if identity(expected) == identity(actual):
        return None
    if not expected or not actual:
        return "dropped" if expected else "invented"
    if identity(expected, by_pitch=True) == identity(actual, by_pitch=True):
        return "respelled"
    right, got = parse_symbol(expected), parse_symbol(actual)
    if not right or not got:
        return "suffix"
    if right.root.pitch != got.root.pitch:
        return "accidental"
    if right.tones != got.tones:
        return "suffix"
    return (
        "accidental" if right.bass and got.bass and right.bass.letter == got.bass.letter else "bass"
    )


def _by_root(likeness: Callable[[Note], Hashable]) -> Callable[[str], Hashable]:
    return lambda symbol: likeness(chord.root) if (chord := parse_symbol(symbol)) else object()


_LIKENESSES: list[Callable[[str], Hashable]] = [
    partial(identity, by_pitch=True),
    *(_by_root(it) for it in (str, attrgetter("letter"), attrgetter("pitch"))),
]


def first_span(question: Question, symbol: str) -> Span | None:
    """Where the question first has this chord."""
    chart, wanted = chart_of(question.text), identity(symbol)
    return next(
        (span for span, it in zip(chart.spans, chart.chords, strict=True) if it.identity == wanted),
        None,
    )


def _read_from_a_word(question: Question, symbol: str, chord: str) -> bool:
    """Whether the symbol stands in the text ahead of this chord, as in `Am I right about C Am?`."""
    start, _ = first_span(question, chord) or (0, 0)
    return bool(re.search(rf"(?<!\w){re.escape(symbol)}(?![\w#])", question.text[:start]))


def _in_reading(question: Question, chords: tuple[str, ...]) -> Iterator[Mistake]:
    wanted, got = (distinct(it, question.by_pitch) for it in (question.chords or (), chords))
    missing = [symbol for chord, symbol in wanted.items() if chord not in got]
    extra = [symbol for chord, symbol in got.items() if chord not in wanted]
    # The article in `A song goes Db Ab` is no misreading of a chord further on.
    words = [
        symbol
        for symbol, first in zip(chords[:1], wanted.values(), strict=False)
        if symbol in extra and first not in missing and _read_from_a_word(question, symbol, first)
    ]
    extra = [symbol for symbol in extra if symbol not in words]
    pairs = pair_up(missing, extra, _LIKENESSES)
    taken = set(pairs.values())
    strays = [symbol for place, symbol in enumerate(extra) if place not in taken]
    for place, symbol in enumerate(missing):
        actual = extra[pairs[place]] if place in pairs else ""
        upper, _, bass = symbol.rpartition("/")
        split = next((it for it in strays if upper and it in (bass, bass[:1])), "")
        # `C/E` read as `C` leaves nothing extra to pair with, if the question has a `C` too.
        if not actual and (split or chords.count(upper) > (question.chords or ()).count(upper)):
            actual = got.get(identity(upper, question.by_pitch), "")
        stage = misreading(symbol, actual or split) or "suffix"
        if split:
            strays.remove(split)
            actual = f"{actual} {split}".strip()
        yield Mistake(stage, symbol, actual)
    yield from (Mistake("invented", actual=symbol) for symbol in [*words, *strays])
    if not (missing or extra or words):
        yield _in_the_order(question, chords)


def _in_the_order(question: Question, chords: tuple[str, ...]) -> Mistake:
    """Why the right chords first appear in another order: one too many, one too few, or a swap."""
    expected = question.chords or ()
    wanted, got = (distinct(it, question.by_pitch) for it in (expected, chords))
    due, early = next((wanted[a], got[b]) for a, b in zip(wanted, got, strict=True) if a != b)
    if len(chords) > len(expected) or _read_from_a_word(question, early, early):
        return Mistake("invented", actual=early)
    rest = iter(identity(it, question.by_pitch) for it in expected)
    if all(identity(it, question.by_pitch) in rest for it in chords):  # They are a subsequence.
        return Mistake("dropped", due)
    return Mistake("order", " ".join(wanted.values()), " ".join(got.values()))


def mistakes(question: Question, result: Result) -> list[Mistake]:
    """All that is wrong with the reading or, if that is right, with the key."""
    if result.mark == "!":
        return [Mistake("failed", actual=result.error or "The engine failed.")]
    if result.mark not in WRONG:
        return []
    if result.error and result.error != NO_CHORDS and not result.top and not result.chords:
        return [Mistake("refused", actual=result.error)]
    if result.mark == "r":
        return list(_in_reading(question, result.chords))
    if not result.top:
        return [Mistake("no key", question.expected_keys)]
    kind = miss(key_named(result.top[0]), question.accepted)
    return [Mistake(_MISSES.get(kind, "other"), question.expected_keys, result.top[0])]


def in_words(found: list[Mistake]) -> str:
    return some_of(list(map(str, found)), _MOST_NAMED)
