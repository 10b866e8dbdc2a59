"""One progression should get one answer, in any key and in any phrasing. Keys go by pitch."""

from collections import Counter
from collections.abc import Hashable, Iterable, Iterator, Sequence
from functools import lru_cache
from typing import NamedTuple

from keyid.bench.diagnosis.blame import plausible_keys
from keyid.bench.diagnosis.causes import cause_named
from keyid.bench.diagnosis.failures import Contrast, Failure, Gist, failures_of
from keyid.bench.marks import key_mark
from keyid.bench.question import Question, own_reading
from keyid.bench.run import Result, result_of
from keyid.bench.runner import Runner
from keyid.engines.answer import key_named
from keyid.reading import parse_symbol
from keyid.theory import Note

_REPHRASED_PROGRESSIONS = 6
_MOST_REPHRASED_CHORDS = 12
_PHRASINGS = [
    ("What key is {} in?", " "),
    ("{}", " "),
    ("Which key is this: {}?", ", "),
    ("A song goes {}. What is its key?", " - "),
    ("¿En qué tonalidad está {}?", " "),
    ("Quelle est la tonalité de {} ?", " | "),
]
MOST_PROBES = _REPHRASED_PROGRESSIONS * len(_PHRASINGS)


class Member(NamedTuple):
    """A question with its chords, and the first one's `root`. Only the file's have a `place`."""

    question: Question
    root: Note
    result: Result
    place: int | None = None

    @property
    def key(self) -> str:
        return self.result.top[0] if self.result.top else "no key"

    @property
    def verdict(self) -> Hashable:
        """The first key, as if the progression began on C."""
        key = key_named(self.result.top[0]) if self.result.top else None
        return key and ((key.tonic.pitch - self.root.pitch) % 12, key.mode)

    @property
    def is_right(self) -> bool:
        """Whether its key is the file's or, failing that, one that our engine finds likely."""
        keys = self.question.keys or plausible_keys(self.question.chords or ())
        return key_mark(self.question._replace(keys=keys, by_pitch=True), self.result.top) == "="

    @property
    def oddness(self) -> tuple[int, int]:
        return len(self.question.text), abs(self.root.fifths)


# The questions about one progression.
Family = list[Member]


def by_chords(questions: Sequence[Question], results: Sequence[Result]) -> list[Family]:
    """The file's answered questions, in families that have the same chords."""
    families: dict[tuple[str, ...], dict[str, Member]] = {}
    for place, (question, result) in enumerate(zip(questions, results, strict=False)):
        chords = own_reading(question.text) if question.chords is None else question.chords
        if len(chords) > 1 and result.is_answer and (first := parse_symbol(chords[0])):
            asked = question if question.chords else question._replace(chords=chords)
            member = Member(asked, first.root, result, place)
            families.setdefault(chords, {})[question.text] = member
    return [list(members.values()) for members in families.values()]


@lru_cache(maxsize=4096)
def _from_root(symbol: str, root: Note) -> Hashable:
    chord = parse_symbol(symbol)
    return chord and chord.shifted(-root.fifths).identity


def by_shape(families: Iterable[Family]) -> list[Family]:
    """The first of each family, in new families that are transpositions of each other."""
    shapes: dict[Hashable, Family] = {}
    for first, *_ in families:
        shape = tuple([_from_root(symbol, first.root) for symbol in first.question.chords or ()])
        shapes.setdefault(shape, []).append(first)
    return list(shapes.values())


def _in_other_words(original: Question) -> Iterator[Question]:
    symbols = (original.chords or ())[:_MOST_REPHRASED_CHORDS]
    keys = original.keys if symbols == original.chords else ()
    chords = tuple(str(parse_symbol(symbol) or symbol) for symbol in symbols)
    for sentence, separator in _PHRASINGS:
        text = sentence.format(separator.join(chords))
        yield original._replace(text=text, keys=keys, chords=chords)


def rephrased(runner: Runner, shapes: Sequence[Family]) -> list[Family]:
    """New families, from asking about the first few progressions in other words."""
    families = []
    for shape in shapes[:_REPHRASED_PROGRESSIONS]:
        original = min(shape, key=lambda member: member.oddness)
        questions = list(_in_other_words(original.question))
        family = [
            Member(question, original.root, result_of(question, answer, runner.traits))
            for question, answer in zip(questions, runner.probe(questions), strict=True)
            if answer.was_asked
        ]
        families.append(family)
    return families


def odd_ones(family: Family) -> Iterator[tuple[Member, Member]]:
    """Each wrong member that differs from a right one, or else from the commonest, and that one."""
    answered = [member for member in family if member.result.is_answer]
    yield from ((member, member) for member in family if not member.result.is_answer)
    verdicts = Counter(member.verdict for member in answered)
    if len(verdicts) > 1:
        usual = min(answered, key=lambda it: (not it.is_right, -verdicts[it.verdict], it.oddness))
        for member in answered:
            if member.verdict != usual.verdict and not member.is_right:
                yield member, usual


def failures(runner: Runner, odd: Member, usual: Member, change: str) -> list[Failure]:
    """Those of a wrong answer, unless the disagreement is all that is known."""
    question, traits = odd.question, runner.traits
    found = failures_of(question, result_of(question, runner.answer_to(question), traits), traits)
    if not found:
        failure = Failure(
            cause_named("inconsistent", traits),
            question,
            Gist(question.text, "gives", odd.key),
            f"agreement with the same progression {change}",
            odd.key,
            why="The music is the same.",
            contrast=Contrast(usual.question, change, "gives", usual.key),
        )
        found = [failure]
    return [failure._replace(place=odd.place) for failure in found]
