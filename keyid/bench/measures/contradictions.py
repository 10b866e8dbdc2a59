"""Ways in which an answer can disagree with itself."""

from functools import lru_cache
from operator import attrgetter
from sys import intern
from typing import Literal, NamedTuple

from keyid.engines.answer import Answer, key_named
from keyid.theory import Key

ContradictionKind = Literal["partial-better", "both-lists", "better-unlisted", "twin-rivals"]

KINDS: dict[ContradictionKind, str] = {
    "partial-better": "a partial match has more matches than the top",
    "both-lists": "a key is in both the top and the partial list",
    "better-unlisted": "a better key is in neither list",
    "twin-rivals": "enharmonic twins are offered as rivals",
}

_SCORE = attrgetter("score")


class Contradiction(NamedTuple):
    kind: ContradictionKind
    key: str
    detail: str


def _outranked(answer: Answer) -> list[Contradiction]:
    """The first key of each kind that beats the top list without being in it."""
    names = set(answer.top)
    top = [key for key in answer.ranking if key.key in names]
    others = [key for key in answer.ranking if key.key not in names]
    if not top or not others:
        return []
    lowest_score, best_other = min(map(_SCORE, top)), max(map(_SCORE, others))
    # Nothing is amiss if `top` is exactly the best scores. A probability can break a tie.
    if best_other < lowest_score or (best_other == lowest_score and top[0].probability is not None):
        return []
    most_matches = max(key.matches for key in top)
    against = f"while the top has {most_matches}/{top[0].total}"
    found: dict[ContradictionKind, Contradiction] = {}
    for key in others:
        is_partial = key.key in answer.partial
        kind: ContradictionKind = "partial-better" if is_partial else "better-unlisted"
        if kind in found:
            continue
        if key.matches > most_matches:
            place = "partial" if is_partial else "not listed"
            detail = f"{key.key} {key.matches}/{key.total} is {place}, {against}"
        elif key.score > lowest_score and not is_partial:
            detail = f"{key.key} is not listed, and outscores a top key"
        else:
            continue
        found[kind] = Contradiction(kind, key.key, intern(detail))
    return list(found.values())


@lru_cache(maxsize=4096)
def _twins(top: tuple[str, ...]) -> Contradiction | None:
    first: dict[object, Key] = {}
    for key in map(key_named, top):
        if key and (twin := first.setdefault(key.sound, key)) != key:
            return Contradiction(
                "twin-rivals", str(key), f"{twin} and {key} are both in the top list"
            )
    return None


def contradictions(answer: Answer) -> tuple[Contradiction, ...]:
    found = _outranked(answer)
    top = set(answer.top)
    if both := [key for key in answer.partial if key in top]:
        found.append(Contradiction("both-lists", both[0], intern(f"{both[0]} is in both lists")))
    if twins := _twins(answer.top):
        found.append(twins)
    return tuple(found)
