"""How an answer stands against what was expected."""

from collections.abc import Hashable, Iterable
from functools import lru_cache
from typing import Literal, get_args

from keyid.bench.parsers.expected import Expected, is_right
from keyid.bench.question import Question
from keyid.engines import Traits
from keyid.engines.answer import Answer, Parsed, key_named
from keyid.reading import KeyName, parse_symbol
from keyid.theory import Key

Mark = Literal["=", "~", "x", "r", "·", "!", "-"]
MARKS: tuple[Mark, ...] = get_args(Mark)
USUAL_MARKS = MARKS[:4]
WRONG: tuple[Mark, ...] = ("~", "x", "r")
FAILING = "".join([*WRONG, "!"])

MEANINGS: dict[Mark, str] = {
    "=": "right",
    "~": "expected key in the top list, not first",
    "x": "expected key not in the top list",
    "r": "a chord dropped, invented or misread",
    "·": "nothing expected",
    "!": "the engine failed",
    "-": "not asked",
}
PARSER_MEANINGS: dict[Mark, str] = {
    "=": "right",
    "x": "refused",
    "r": "wrong",
    "!": "the engine failed",
    "-": "skipped",
}

STANDINGS: dict[Mark, int] = {"=": 3, "·": 3, "-": 3, "~": 2, "x": 1, "r": 1, "!": 0}

_JUDGED_ON_ALL = Traits()


def is_worse(before: Mark, after: Mark) -> bool:
    """An unmarked question can get worse only by failing."""
    if before == "-" or (before == "·" and after != "!"):
        return False
    return STANDINGS[after] < STANDINGS[before]


@lru_cache(maxsize=16384)
def identity(symbol: str, by_pitch: bool = False) -> Hashable:
    """What two spellings of a chord share. A symbol that is no chord is only itself."""
    if not (chord := parse_symbol(symbol)):
        return symbol
    root, tones, bass = chord.identity
    return (root.pitch, tones, bass.pitch) if by_pitch else chord.identity


def distinct(symbols: Iterable[str], by_pitch: bool = False) -> dict[Hashable, str]:
    """Each chord once, in order, as it was first spelled."""
    first: dict[Hashable, str] = {}
    for symbol in dict.fromkeys(symbols):
        first.setdefault(identity(symbol, by_pitch), symbol)
    return first


def same_chords(these: tuple[str, ...], those: tuple[str, ...], by_pitch: bool = False) -> bool:
    return these == those or list(distinct(these, by_pitch)) == list(distinct(those, by_pitch))


def sounds_like(key: Key, name: KeyName) -> bool:
    return key.tonic.pitch == name.tonic.pitch and name.mode in (None, key.mode)


def accepts(question: Question, name: str) -> bool:
    """Whether an engine's name for a key is one that the question expects."""
    if not (key := key_named(name)):
        return False
    if question.by_pitch:
        return any(sounds_like(key, it) for it in question.accepted)
    return any(key.tonic == tonic and mode in (None, key.mode) for tonic, mode in question.accepted)


def judged(question: Question, traits: Traits, lists_chords: bool = True) -> Question:
    """The question, expecting only what this engine can be held to.

    Chords that our reader doubts are no standard for a reading, and no fair input for a key.
    """
    is_read = lists_chords and traits.reads_chords and not question.is_doubted
    if question.chords is not None and not is_read:
        question = question._replace(chords=None)
    if traits.gives == "chords" or (question.is_doubted and traits.takes == "chords"):
        question = question._replace(keys=())
    return question


def mark(question: Question, answer: Answer, traits: Traits = _JUDGED_ON_ALL) -> Mark:
    if answer.failed:
        return "!"
    if question.symbol:
        return _parser_mark(question.symbol, answer.parsed) if answer.was_asked else "-"
    expected = judged(question, traits, answer.lists_chords)
    if not answer.was_asked:
        return "·" if question.is_marked and not expected.is_marked else "-"
    chords = expected.chords
    if chords is not None and not same_chords(chords, answer.chords, question.by_pitch):
        return "r"
    if not expected.keys:
        return "·" if chords is None else "="
    return key_mark(question, answer.top)


def _parser_mark(expected: Expected, parsed: Parsed | None) -> Mark:
    if parsed:
        return "=" if is_right(expected, parsed) else "r"
    return "x" if expected.root else "="


def key_mark(question: Question, top: tuple[str, ...]) -> Mark:
    """The mark that the keys alone would get."""
    if top and accepts(question, top[0]):
        return "="
    return "~" if any(accepts(question, key) for key in top[1:]) else "x"
