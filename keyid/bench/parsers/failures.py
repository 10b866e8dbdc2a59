"""A chord parser's failures: its wrong readings by cause, and its refusals as one gap."""

from collections.abc import Sequence
from typing import NamedTuple

from keyid.bench.diagnosis.causes import GAP, Cause, cause_named
from keyid.bench.diagnosis.failures import Contrast, Failure, Gist, unsteady
from keyid.bench.parsers.expected import Expected, described, difference, wanted
from keyid.bench.question import Question
from keyid.bench.run import Result
from keyid.engines import Traits
from keyid.engines.answer import Parsed
from keyid.engines.parsers import pitch_named

_DEGREES = {
    "1": "root", "b9": "flat ninth", "2": "second", "9": "ninth", "#9": "sharp ninth",
    "b3": "minor third", "3": "major third", "4": "fourth", "11": "eleventh",
    "#11": "sharp eleventh", "b5": "flat fifth", "5": "perfect fifth", "#5": "sharp fifth",
    "b6": "flat sixth", "b13": "flat thirteenth", "6": "sixth", "13": "thirteenth",
    "bb7": "diminished seventh", "b7": "minor seventh", "7": "major seventh",
}  # fmt: skip
# What an extra note is called, by its semitones above the root, in the order that chords stack.
_EXTRAS = {
    4: "3", 3: "b3", 7: "5", 6: "b5", 8: "#5", 10: "b7", 11: "7", 2: "9", 1: "b9", 5: "11", 9: "13"
}  # fmt: skip
# The semitones above the root of each alteration's natural degree.
_NATURALS = {"b5": 7, "#5": 7, "b9": 2, "#9": 2, "#11": 5, "b13": 9}
_ASCII_SIGNS = str.maketrans("♭♯", "b#")


class Misreading(NamedTuple):
    """`plainest` is the place of the plainest symbol with this cause, which may be its own.

    `contrast` is the place of one that is plainer still and is read rightly, after some `change`.
    """

    cause: str
    plainest: int
    contrast: int | None = None
    change: str = ""


class _Plainer(NamedTuple):
    """A symbol after one `change`, and the `cause` if that mends its reading."""

    symbol: str
    change: str
    cause: str


def misreadings(questions: Sequence[Question], results: Sequence[Result]) -> dict[int, Misreading]:
    """Each wrong reading, by its place. Those with one cause have the same words for it."""
    places = {question.text: place for place, question in enumerate(questions)}

    def trace(place: int) -> Misreading:
        question, parsed = questions[place], results[place].parsed
        assert question.symbol and parsed
        own = Misreading(_symptom(question.text, question.symbol, parsed), place)
        plainer = _plainer(question.text, question.symbol)
        if not plainer or (other := places.get(plainer.symbol)) is None:
            return own
        if results[other].mark == "=":
            return Misreading(plainer.cause, place, other, plainer.change)
        if results[other].mark != "r":
            return own
        further = trace(other)
        return further if further.change or further.cause == own.cause else own

    return {place: trace(place) for place, result in enumerate(results) if result.mark == "r"}


def _plainer(text: str, expected: Expected) -> _Plainer | None:
    if (in_ascii := text.translate(_ASCII_SIGNS)) != text:
        return _Plainer(in_ascii, "with b or # for the sign", "A symbol with ♭ or ♯ is misread")
    if expected.bass != expected.root:
        upper = text.rpartition("/")[0]
        return _Plainer(upper, "without the bass", "A chord with a slash bass is misread")
    if (plain := on_c(text, expected)) != text:
        return _Plainer(plain, "on C", "A chord is misread on some roots")
    return None


def on_c(text: str, expected: Expected) -> str:
    """The symbol with C for its root, if that is a letter and there is no bass."""
    root = expected.root
    if root and root == expected.bass and text.startswith(root):
        return "C" + text.removeprefix(root)
    return text


def _symptom(text: str, expected: Expected, parsed: Parsed) -> str:
    """The most basic thing that is wrong with a reading."""
    if not expected.root:
        return "Text that is no chord is accepted"
    found = difference(expected, parsed)
    if found.has_other_root or "1" in found.missing:
        return "The root is misread"
    extra = {_semitones(expected.root, note) for note in found.extra}
    if found.missing and all(_NATURALS.get(degree) in extra for degree in found.missing):
        return "An altered note is read as natural"
    if not extra and len(found.missing) == 1 and f"add{found.missing[0]}" in _compound(text):
        return "An added note is missing"
    if found.missing:
        return f"The {_DEGREES[found.missing[0]]} is missing"
    for semitones, degree in _EXTRAS.items():
        if semitones in extra:
            return f"The {_DEGREES[degree]} is wrongly added"
    return "The bass is misread"


def _compound(text: str) -> str:
    """`add2` is `add9`, and `add4` is `add11`, as the suite's degrees have them."""
    return text.replace("add2", "add9").replace("add4", "add11")


def _semitones(root: str, note: str) -> int:
    return ((pitch_named(note) or 0) - (pitch_named(root) or 0)) % 12


def parser_failures(
    questions: Sequence[Question], results: Sequence[Result], traits: Traits
) -> list[Failure]:
    """One for each symbol that is not right. A misreading is given in its plainest form."""

    def got(place: int) -> str:
        return results[place].error or described(questions[place].symbol, results[place].parsed)

    def failure(cause: Cause, place: int, verb: str, what: str = "") -> Failure:
        question = questions[place]
        assert question.symbol
        expected = wanted(question.symbol, results[place].parsed)
        return Failure(cause, question, Gist(question.text, verb, what), expected, got(place))

    def misread(found: Misreading) -> Failure:
        wrong = failure(Cause(found.cause), found.plainest, "is read as", got(found.plainest))
        if (sound := found.contrast) is None:
            return wrong
        contrast = Contrast(questions[sound], found.change, "rightly gives", got(sound))
        return wrong._replace(contrast=contrast)

    failures = {place: misread(it) for place, it in misreadings(questions, results).items()}
    for place, result in enumerate(results):
        if result.variants:
            failures[place] = unsteady(questions[place], result.variants, traits)
        elif result.mark == "!":
            failures[place] = failure(cause_named("failed", traits), place, "gets no answer")
        elif result.mark == "x":
            failures[place] = failure(GAP, place, "is refused")
    return [it._replace(place=place) for place, it in failures.items()]
