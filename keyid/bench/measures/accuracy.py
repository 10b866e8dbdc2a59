"""Key naming and chord reading, scored apart. Keys go by pitch here, not by spelling."""

from collections.abc import Iterable, Sequence
from functools import lru_cache
from math import sqrt
from typing import Literal, NamedTuple, get_args

from keyid.bench.marks import judged, sounds_like
from keyid.bench.question import Question
from keyid.bench.run import Run
from keyid.engines import OWN
from keyid.engines.answer import key_named
from keyid.reading import KeyName, parse_symbol
from keyid.reading.symbols import parse_symbols
from keyid.theory import Chord, Key

Miss = Literal["fifth", "relative", "parallel", "other"]
MISSES: tuple[Miss, ...] = get_args(Miss)

_Z_95 = 1.959964


class Share(NamedTuple):
    right: int
    total: int

    @property
    def percent(self) -> float:
        return 100 * self.right / self.total

    @property
    def interval(self) -> tuple[float, float]:
        """Wilson's 95% interval, in percent."""
        right, total = self
        centre = right + _Z_95**2 / 2
        spread = _Z_95 * sqrt(right * (total - right) / total + _Z_95**2 / 4)
        scale = 100 / (total + _Z_95**2)
        return max(0, (centre - spread) * scale), min(100, (centre + spread) * scale)


class Accuracy(NamedTuple):
    """`misses` has the places of the wrong keys. A share's total is 0 if nothing was measured."""

    name: str
    keys: Share
    misses: dict[Miss, list[int]]
    reading: Share = Share(0, 0)


def miss(key: Key | None, accepted: Sequence[KeyName]) -> Miss | None:
    """How a first key is wrong; None if it is right."""
    if not key:
        return "other"
    neighbours: dict[Miss | None, list[Key]] = {
        None: [key],
        "fifth": [Key(key.tonic.shifted(fifths), key.mode) for fifths in (1, -1)],
        "relative": [key.relative],
        "parallel": [Key(key.tonic, key.relative.mode)],
    }
    for kind, keys in neighbours.items():
        if any(sounds_like(near, name) for near in keys for name in accepted):
            return kind
    return "other"


# A large file has the same few pairs of keys over and over.
_miss = lru_cache(maxsize=4096)(miss)


def _naming(name: str, guesses: Iterable[tuple[int, Key | None, Question]]) -> Accuracy:
    right: list[int] = []
    misses: dict[Miss, list[int]] = {kind: [] for kind in MISSES}
    for place, key, question in guesses:
        if question.keys:
            kind = _miss(key, question.accepted)
            (misses[kind] if kind else right).append(place)
    return Accuracy(name, Share(len(right), sum(map(len, [right, *misses.values()]))), misses)


def accuracy(run: Run, engine: str) -> Accuracy:
    """Our own engine's reading is not measured against chords that its reader supplied."""
    traits = run.engines[engine]
    answered = [
        (place, result, judged(run.questions[place], traits, result.lists_chords))
        for place, result in enumerate(run.results[engine])
        if result.mark != "-"
    ]
    firsts = (
        (place, key_named(result.top[0]) if result.top else None, question)
        for place, result, question in answered
    )
    read = [
        result.mark not in ("r", "!")
        for _, result, question in answered
        if question.chords is not None and not (traits.is_own and question.supplied)
    ]
    return _naming(engine, firsts)._replace(reading=Share(sum(read), len(read)))


def key_on(chord: Chord) -> Key:
    """The baseline's guess: the chord's root and third as the key."""
    return Key(chord.root, "minor" if chord.has_minor_third else "major")


def _key_of_first_chord(question: Question) -> Key | None:
    chord = parse_symbol(question.chords[0]) if question.chords else None
    return key_on(chord) if chord else None


def first_chord_baseline(questions: Sequence[Question]) -> Accuracy:
    guesses = ((place, _key_of_first_chord(it), it) for place, it in enumerate(questions))
    return _naming("the first chord is the key", guesses)


def fitted_on(run: Run) -> list[int]:
    """The questions with a key that our model was fitted on, if our engine is in the run."""
    if not any(traits.is_own for traits in run.engines.values()):
        return []
    from keyid.engines.own import was_fitted_on

    return [
        place
        for place, result in enumerate(run.results[OWN])
        if run.questions[place].keys and result.chords
        if was_fitted_on(parse_symbols(result.chords))
    ]
