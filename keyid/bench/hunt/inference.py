"""Searches for the conditions that the evidence supports best."""

from collections.abc import Iterator
from heapq import nlargest
from math import inf

from keyid.bench.hunt.clues import Clue
from keyid.bench.hunt.evidence import Evidence
from keyid.bench.hunt.triggers import Conditions, Trigger, without

_MOST_CONDITIONS = 4
_BEAM = 5
_FINALISTS = 2
_STRICT, _LENIENT = 4, 1.45
# The share of wrong answers that an alternative must have, and one that is as good as all.
_LIKELY, _SURE = 0.6, 0.92
# A fault often takes in a few unrelated things on these topics, none of which stands out alone.
_OPEN_ENDED = (
    "with {}", "on {}", "directly before {}", "directly after {}", "directly before or after {}",
    "the key is {}", "the progression ends on {}", "the question has {}",
)  # fmt: skip
# Longer lists on these topics would only describe the failures, and not their cause.
_MOST_ALTERNATIVES = {
    "that ": 1,
    "the list has": 1,
    "at ": 2,
    "the progression": 3,
    "the question has the word": 2,
}


def _narrower(evidence: Evidence, beam: list[Conditions]) -> dict[Conditions, float]:
    """The best of them with one more clue, and their merits. No two hold for the same chords."""
    rivals: dict[int, tuple[float, Conditions]] = {}
    for conditions in beam:
        chords = evidence.chords(conditions)
        right = chords & evidence.right
        for clue in evidence.candidates(conditions):
            having = evidence.seen.having[clue]
            if having & right != right:
                longer, its = (*conditions, (clue,)), chords & having
                merit = evidence.merit(longer, its)
                if its not in rivals or merit > rivals[its][0]:
                    rivals[its] = merit, longer
    return {it: merit for merit, it in nlargest(_BEAM, rivals.values(), key=lambda it: it[0])}


def _conjunctions(evidence: Evidence) -> list[Conditions]:
    """The best few without alternatives, by a beam search."""
    beam: dict[Conditions, float] = {(): evidence.merit(())}
    found = dict(beam)
    for length in range(_MOST_CONDITIONS):
        best, beam = max(found.values()), _narrower(evidence, list(beam))
        found |= beam
        if length and max(found.values()) <= best:
            break
    return nlargest(_FINALISTS, found, key=found.__getitem__)


def _alternatives(evidence: Evidence, others: Conditions, topic: str, least: float) -> list[Clue]:
    """The clues on a topic that fail beside the other conditions, the surest first."""
    chords, scores = evidence.chords(others), {}
    wrong_chords = chords & evidence.wrong
    for clue in evidence.seen.topics[topic]:
        if (having := evidence.seen.having[clue]) & wrong_chords:
            wrong, right = evidence.count(chords & having)
            if wrong and (share := wrong / (wrong + right)) >= least:
                scores[clue] = wrong * share**4
    return sorted(scores, key=scores.__getitem__, reverse=True)


def _most_alternatives(others: Conditions, first: Clue) -> float:
    """Enough unions and odd clues together would fit several faults at once."""
    if any(
        it[0].is_far_fetched or (it[1:] and (it[0].scope, first.scope) != ("chord", "chord"))
        for it in others
    ):
        return 1
    limits = (most for start, most in _MOST_ALTERNATIVES.items() if first.topic.startswith(start))
    return next(limits, 1 if first.is_far_fetched or first.what[0].isdigit() else inf)


def widened(
    evidence: Evidence, conditions: Conditions, at: int, least: float = _LIKELY
) -> Conditions:
    """With each alternative that helps in one condition."""
    own, others = conditions[at], without(conditions, at)
    first, most = own[0], _most_alternatives(others, own[0])
    best, base, chords = (
        evidence.merit(conditions),
        evidence.chords(others),
        evidence.chords(conditions),
    )
    for clue in _alternatives(evidence, others, first.topic, least) if len(own) < most else ():
        wider = chords | base & evidence.seen.having[clue]
        # A family of progressions has one shape, as in "IV V I or ii V I".
        is_alike = first.scope != "harmony" or clue.what.count(" ") == first.what.count(" ")
        if wider != chords and is_alike and len(own) < most:
            merit = evidence.merit((*others, (*own, clue)), wider)
            if merit > best:
                own, best, chords = (*own, clue), merit, wider
    return (*others[:at], own, *others[at:])


def _with_a_union(
    evidence: Evidence, others: Conditions, topic: str, rival: float
) -> Iterator[Conditions]:
    """With a new condition on a topic, whose alternatives are surer than the `rival` share."""
    least = min(_SURE, max(_LIKELY, (1 + rival) / 2))
    fitting = {it for it in evidence.candidates(others) if it.topic == topic}
    if fitting:
        for clue in [it for it in _alternatives(evidence, others, topic, least) if it in fitting][
            :1
        ]:
            yield widened(evidence, (*others, (clue,)), len(others), least)


def _neighbours(evidence: Evidence, conditions: Conditions) -> Iterator[Conditions]:
    yield conditions
    share = evidence.share(evidence.chords(conditions))
    for at, condition in enumerate(conditions):
        yield without(conditions, at)
        yield widened(evidence, conditions, at)
        yield from _with_a_union(evidence, without(conditions, at), condition[0].topic, share)


def _leaps(evidence: Evidence, conditions: Conditions) -> Iterator[Conditions]:
    """With a union on another topic, in addition or in place of some of the conditions."""
    yield conditions
    share = evidence.share(evidence.chords(conditions))
    parts = [
        conditions,
        *(without(conditions, at) for at in range(len(conditions))),
        *zip(conditions),
    ]
    for others in dict.fromkeys(it for it in parts if len(it) < _MOST_CONDITIONS):
        for topic in _OPEN_ENDED:
            yield from _with_a_union(evidence, others, topic, share)


def _polished(evidence: Evidence, conditions: Conditions) -> Conditions:
    while True:
        better = max(_neighbours(evidence, conditions), key=evidence.merit)
        if evidence.merit(better) <= evidence.merit(conditions) + 1e-6:
            return conditions
        conditions = better


def trigger_of(evidence: Evidence, is_thorough: bool) -> Trigger | None:
    """A strict search keeps clear of other faults, and a lenient one sees past what masks this."""
    finalists = []
    for evidence.strictness in (_STRICT, _LENIENT) if is_thorough else (_STRICT,):
        finalists += [_polished(evidence, it) for it in _conjunctions(evidence)]
    best = _polished(evidence, max(finalists, key=evidence.merit))
    if is_thorough and (leap := max(_leaps(evidence, best), key=evidence.merit)) != best:
        best = _polished(evidence, leap)
    if is_thorough and len(best) < _MOST_CONDITIONS:
        best = max([best, *_narrower(evidence, [best])], key=evidence.merit)
    return Trigger(evidence.symptom, best) if evidence.is_beyond_chance(best) else None
