"""Searches for the conditions that the evidence supports best."""

from collections.abc import Iterator
from heapq import nlargest
from math import inf

from keyid.bench.hunt.clues import Clue
from keyid.bench.hunt.evidence import Evidence, is_idle, is_nearly_any
from keyid.bench.hunt.triggers import Conditions, Trigger, without

_MOST_CONDITIONS, _MOST_ADDED = 4, 3
_BEAM = 5
_FINALISTS = 2
_EXACT, _STRICT, _LENIENT = 12, 4, 1.45
# The right answers that show a condition to be needed, and the share that a new one may leave.
_FEWEST_TESTS, _STILL_RIGHT = 3, 0.7
# A longer list gives way to a property of this share of its failures.
_MOST_NAMED, _NEARLY_ALL = 8, 0.97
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


def _parts(conditions: Conditions) -> list[Conditions]:
    return [without(conditions, at) for at in range(len(conditions))]


def _narrower(evidence: Evidence, beam: list[Conditions]) -> dict[Conditions, float]:
    """The best of them with one more clue, and their merits. No two hold for the same chords."""
    rivals: dict[int, tuple[float, Conditions]] = {}
    for conditions in beam:
        chords = evidence.chords(conditions)
        right = chords & evidence.right
        # One chord has one suffix, so two clues to it are a roundabout way to name it.
        named = {it[0].topic for it in conditions} & {"with {}"}
        for clue in (it for it in evidence.candidates(conditions) if it.topic not in named):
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
    base, chords = evidence.chords(others), evidence.chords(conditions)
    best = evidence.merit(conditions, chords)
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
    least = min(1 if evidence.strictness == _EXACT else _SURE, max(_LIKELY, (1 + rival) / 2))
    fitting = {it for it in evidence.candidates(others) if it.topic == topic}
    ranked = _alternatives(evidence, others, topic, least) if fitting else ()
    if clue := next(filter(fitting.__contains__, ranked), None):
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
    parts = [conditions, *_parts(conditions), *zip(conditions)]
    for others in dict.fromkeys(it for it in parts if len(it) < _MOST_CONDITIONS):
        for topic in _OPEN_ENDED:
            yield from _with_a_union(evidence, others, topic, share)


def _polished(evidence: Evidence, conditions: Conditions) -> Conditions:
    while True:
        better = max(_neighbours(evidence, conditions), key=evidence.merit)
        if evidence.merit(better) <= evidence.merit(conditions) + 1e-6:
            return conditions
        conditions = better


def _rivals(evidence: Evidence, others: Conditions, fewest: float) -> Iterator[Conditions]:
    """With one more clue, and still with so many failures."""
    chords = evidence.chords(others)
    for clue in evidence.candidates(others):
        if evidence.count(chords & evidence.seen.having[clue])[0] >= fewest:
            yield (*others, (clue,))


def _is_plain(conditions: Conditions, old: Conditions) -> bool:
    """A long or idle condition that is new only steps round what masks the fault."""
    new, topics = {*conditions} - {*old}, {it[0].topic for it in conditions}
    is_odd = any(it[_MOST_ADDED:] or is_idle(it[0]) or is_nearly_any(it) for it in new)
    return not is_odd and len(topics) == len(conditions) <= _MOST_CONDITIONS


def _sharpened(evidence: Evidence, conditions: Conditions) -> Conditions:
    """Failures are bred, so their number must not outvote the right answers that are at hand.

    A condition goes if no test has shown that it is needed, and comes if several have.
    """
    wrong, right = evidence.count(old := evidence.chords(conditions))
    parts = _parts(conditions)
    for part in parts:
        if evidence.count(evidence.chords(part))[1] - right < _FEWEST_TESTS:
            return _sharpened(evidence, part)
    most, sharper = min(right - _FEWEST_TESTS - 1, right * _STILL_RIGHT), []
    if most >= 0:
        rivals = (it for part in (conditions, *parts) for it in _rivals(evidence, part, wrong))
        for it in (*rivals, *_leaps(evidence, conditions)):
            left = evidence.count(new := evidence.chords(it))[1]
            if left <= most and evidence.keeps(old, new) and _is_plain(it, conditions):
                sharper.append(it)
    return max(sharper, key=evidence.merit, default=conditions)


def _summed_up(evidence: Evidence, conditions: Conditions) -> Conditions:
    """With the property that a long list of alternatives shares, in place of the list."""
    fewest = _NEARLY_ALL * evidence.count(evidence.chords(conditions))[0]
    for at in (at for at, it in enumerate(conditions) if it[_MOST_NAMED:]):
        rivals = _rivals(evidence, without(conditions, at), fewest)
        alike = (it for it in rivals if it[-1][0].topic == conditions[at][0].topic)
        best = max(alike, key=evidence.merit, default=conditions)
        return best if evidence.share(evidence.chords(best)) >= _LIKELY else conditions
    return conditions


def trigger_of(evidence: Evidence, is_thorough: bool) -> Trigger | None:
    """A strict search keeps clear of other faults, and a lenient one sees past what masks this."""
    finalists = []
    for evidence.strictness in (_STRICT, _LENIENT) if is_thorough else (_STRICT,):
        finalists += [_polished(evidence, it) for it in _conjunctions(evidence)]
    best = _polished(evidence, max(finalists, key=evidence.merit))
    if is_thorough:
        if (leap := max(_leaps(evidence, best), key=evidence.merit)) != best:
            best = _polished(evidence, leap)
        evidence.strictness = _EXACT
        best = _summed_up(evidence, _sharpened(evidence, _sharpened(evidence, best)))
    return Trigger(evidence.symptom, best) if evidence.is_beyond_chance(best) else None
