"""In one file, a progression should get one answer, in any key and in any phrasing."""

from collections import Counter
from collections.abc import Hashable, Iterable, Iterator, Sequence
from functools import lru_cache
from typing import NamedTuple

from keyid.bench.diagnosis.blame import plausible_keys
from keyid.bench.diagnosis.causes import cause_named
from keyid.bench.diagnosis.failures import Contrast, Failure, Gist
from keyid.bench.marks import key_mark
from keyid.bench.question import Question, chart_of, own_reading
from keyid.bench.run import Result
from keyid.engines import Traits
from keyid.engines.answer import key_named
from keyid.reading import parse_symbol
from keyid.theory import Note


class Member(NamedTuple):
    """An answered question with its chords, and the first one's `root`."""

    question: Question
    root: Note
    result: Result
    place: int

    @property
    def key(self) -> str:
        return self.result.top[0] if self.result.top else "no key"

    @property
    def verdict(self) -> Hashable:
        """The first key by pitch, as if the progression began on C."""
        key = key_named(self.key)
        return key and ((key.tonic.pitch - self.root.pitch) % 12, key.mode)

    @property
    def is_right(self) -> bool:
        """Whether its key is the file's or, failing that, one that our engine finds likely."""
        keys = self.question.keys or plausible_keys(self.question.chords or ())
        return key_mark(self.question._replace(keys=keys, by_pitch=True), self.result.top) == "="


# The questions about one progression.
Family = list[Member]


def _sure_chords(question: Question) -> tuple[str, ...]:
    """The file's chords for a question, or else our reader's; none if our reader is unsure."""
    if question.chords is not None:
        return () if question.is_doubted else question.chords
    return () if chart_of(question.text).is_doubted else own_reading(question.text)


def by_chords(questions: Sequence[Question], results: Sequence[Result]) -> list[Family]:
    """The file's answered questions, in families that have the same chords."""
    families: dict[tuple[str, ...], dict[str, Member]] = {}
    for place, (question, result) in enumerate(zip(questions, results, strict=False)):
        chords = _sure_chords(question)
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


def odd_ones(family: Family) -> Iterator[tuple[Member, Member]]:
    """Each wrong member that differs from a right one, or else from the commonest, and that one."""
    verdicts = Counter(member.verdict for member in family)
    if len(verdicts) > 1:
        usual = min(family, key=lambda it: (not it.is_right, -verdicts[it.verdict]))
        for member in family:
            if member.verdict != usual.verdict and not member.is_right:
                yield member, usual


def disagreement(odd: Member, usual: Member, change: str, traits: Traits) -> Failure:
    return Failure(
        cause_named("inconsistent", traits),
        odd.question,
        Gist(odd.question.text, "gives", odd.key),
        f"agreement with the same progression {change}",
        odd.key,
        contrast=Contrast(usual.question, f"for the same progression {change}", "gives", usual.key),
    )
