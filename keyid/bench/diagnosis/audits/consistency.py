"""One progression should get one answer, in any key and in any phrasing. Keys go by pitch.

A family is a progression's questions in the file. Where the file has no families, its first
progressions are asked again in other keys or other words.
"""

from collections import Counter
from collections.abc import Callable, Hashable, Iterable, Iterator, Sequence
from functools import lru_cache
from typing import NamedTuple

from keyid.bench.diagnosis.audits.audit import MOST_LAPSES, Audit, Lapse, wrong_answer
from keyid.bench.diagnosis.blame import plausible_keys
from keyid.bench.diagnosis.example import Example, Gist
from keyid.bench.marks import key_mark
from keyid.bench.question import Question, own_reading, plain_question
from keyid.bench.run import Result, result_of
from keyid.bench.runner import Runner
from keyid.bench.sampling import fixed_sample
from keyid.engines.answer import key_named
from keyid.reading import KeyName, parse_symbol
from keyid.theory import Chord, Note

_PROBED_PROGRESSIONS = 6
_MOST_PROBED_CHORDS = 12
_PHRASINGS = [
    ("What key is {} in?", " "),
    ("{}", " "),
    ("Which key is this: {}?", ", "),
    ("A song goes {}. What is its key?", " - "),
    ("¿En qué tonalidad está {}?", " "),
    ("Quelle est la tonalité de {} ?", " | "),
]
MOST_PROBES = _PROBED_PROGRESSIONS * (12 + len(_PHRASINGS))


class _Member(NamedTuple):
    """The question has its chords, and `root` is the first one's. A probe has no `place`."""

    question: Question
    root: Note
    result: Result
    place: int | None = None

    @property
    def verdict(self) -> Hashable:
        """The first key, as if the progression began on C."""
        key = key_named(self.result.top[0]) if self.result.top else None
        return key and ((key.tonic.pitch - self.root.pitch) % 12, key.mode)

    @property
    def reference(self) -> Question:
        """With the keys that would be right: the file's, or those that our engine finds likely."""
        keys = self.question.keys or plausible_keys(self.question.chords or ())
        return self.question._replace(keys=keys, by_pitch=True)

    @property
    def is_right(self) -> bool:
        return key_mark(self.reference, self.result.top) == "="

    @property
    def gist(self) -> Gist:
        return Gist(self.question.text, "gives", "".join(self.result.top[:1]) or "no key")

    @property
    def plainness(self) -> tuple[int, int]:
        return len(self.question.text), abs(self.root.fifths)


_Family = list[_Member]


@lru_cache(maxsize=4096)
def _from_root(symbol: str, root: Note) -> Hashable:
    chord = parse_symbol(symbol)
    return chord and chord.shifted(-root.fifths).identity


def _by_chords(questions: Sequence[Question], results: Sequence[Result]) -> list[_Family]:
    families: dict[tuple[str, ...], dict[str, _Member]] = {}
    for place, (question, result) in enumerate(zip(questions, results, strict=False)):
        chords = own_reading(question.text) if question.chords is None else question.chords
        if len(chords) > 1 and result.is_answer and (first := parse_symbol(chords[0])):
            asked = question if question.chords else question._replace(chords=chords)
            member = _Member(asked, first.root, result, place)
            families.setdefault(chords, {})[question.text] = member
    return [list(members.values()) for members in families.values()]


def _by_shape(by_chords: Iterable[_Family]) -> list[_Family]:
    families: dict[Hashable, _Family] = {}
    for first, *_ in by_chords:
        shape = tuple([_from_root(symbol, first.root) for symbol in first.question.chords or ()])
        families.setdefault(shape, []).append(first)
    return list(families.values())


def _in_other_keys(original: Question, chords: list[Chord]) -> Iterator[Question]:
    """Twelve keys, keeping the roots as near to the natural notes as they can be."""
    centre = round(sum(chord.root.fifths for chord in chords) / len(chords))
    for shift in range(-5 - centre, 7 - centre):
        moved = tuple(str(chord.shifted(shift)) for chord in chords)
        keys = tuple(KeyName(tonic.shifted(shift), mode) for tonic, mode in original.accepted)
        yield Question(plain_question(moved), keys, moved, by_pitch=original.by_pitch)


def _in_other_words(original: Question, chords: list[Chord]) -> Iterator[Question]:
    for sentence, separator in _PHRASINGS:
        yield original._replace(text=sentence.format(separator.join(map(str, chords))))


def _probe(
    runner: Runner,
    originals: Iterable[Question],
    vary: Callable[[Question, list[Chord]], Iterator[Question]],
) -> Iterator[_Family]:
    families = []
    for original in originals:
        symbols = (original.chords or ())[:_MOST_PROBED_CHORDS]
        if symbols != original.chords:
            original = original._replace(chords=symbols, keys=())
        families.append(list(vary(original, [it for it in map(parse_symbol, symbols) if it])))
    answers = iter(runner.probe([question for family in families for question in family]))
    for family in families:
        yield [
            _Member(question, first.root, result_of(question, answer, runner.traits))
            for question, answer in zip(family, answers, strict=False)
            if answer.was_asked and (first := parse_symbol((question.chords or ("",))[0]))
        ]


def _odd_ones(family: _Family) -> Iterator[tuple[_Member, _Member]]:
    """Those that differ from a right answer, or else from the commonest. Never a right one."""
    answered = [member for member in family if member.result.is_answer]
    yield from ((member, member) for member in family if not member.result.is_answer)
    verdicts = Counter(member.verdict for member in answered)
    if len(verdicts) > 1:
        usual = min(answered, key=lambda it: (not it.is_right, -verdicts[it.verdict], it.plainness))
        yield from (
            (it, usual) for it in answered if it.verdict != usual.verdict and not it.is_right
        )


def _lapse(runner: Runner, odd: _Member, usual: _Member) -> Lapse:
    """It has the root causes of a wrong answer, unless the disagreement is all that is known."""
    result = result_of(odd.reference, runner.answer_to(odd.question), runner.traits)
    lapse = wrong_answer(
        odd.reference._replace(by_pitch=odd.question.by_pitch), result, runner.traits
    )
    if result.mark in ("r", "!"):
        return lapse
    if not odd.question.keys:
        expected = f"agreement with “{usual.question.text}”, which gets {usual.gist.object}"
        why = "The two questions hold the same progression."
        example = Example(odd.question, odd.gist, expected, odd.gist.object, why)
        lapse = Lapse(odd.question, {"inconsistent": example})
    return lapse._replace(contrast=(odd.gist, usual.gist))


def _places(members: Iterable[_Member]) -> list[int]:
    return [member.place for member in members if member.place is not None]


def audit_consistency(
    runner: Runner, questions: Sequence[Question], results: Sequence[Result], may_probe: bool
) -> Iterator[Audit]:
    by_chords = _by_chords(questions, results) if runner.traits.gives != "chords" else []
    by_shape = _by_shape(by_chords)
    probed = [
        min(it, key=lambda member: member.plainness) for it in by_shape[:_PROBED_PROGRESSIONS]
    ]
    has_words = runner.traits.takes == "question"
    for problem, found, vary, applies in [
        ("the answer does not follow a transposition", by_shape, _in_other_keys, True),
        ("the answer changes with the phrasing", by_chords, _in_other_words, has_words),
    ]:
        families = [family for family in found if len(family) > 1 and applies]
        units = "questions" if families else "extra questions"
        if may_probe and applies and not families:
            families = list(_probe(runner, (member.question for member in probed), vary))
        families = [it for it in families if len(it) > 1 and any(member.verdict for member in it)]
        odd = [pair for family in families for pair in _odd_ones(family)]
        sample = fixed_sample(odd, MOST_LAPSES, lambda pair: pair[0].question.text)
        lapses = [_lapse(runner, it, usual)._replace(place=it.place) for it, usual in sample]
        needs = "steady keys for two chords or more" if applies else "the question's own words"
        checked = [member for family in families for member in family]
        places = _places(checked), _places(member for member, _ in odd)
        yield Audit(problem, units, needs, len(checked), len(odd), lapses, *places)
