"""Ways in which an answer can disagree with itself."""

from typing import Literal, NamedTuple

from keyid.engines.answer import Answer, key_named
from keyid.theory import Key

Kind = Literal["partial-better", "both-lists", "better-unlisted", "twin-rivals"]

KINDS: dict[Kind, str] = {
    "partial-better": "a partial match has more matches than the top",
    "both-lists": "a key is in both the top and the partial list",
    "better-unlisted": "a better key is in neither list",
    "twin-rivals": "enharmonic twins are offered as rivals",
}


class Contradiction(NamedTuple):
    """`key` is the one that should not be where it is."""

    kind: Kind
    key: str


def _outranked(answer: Answer) -> list[Contradiction]:
    """Nothing is amiss where the ranking shows that `top` is exactly the best scores."""
    top = [key for key in answer.ranking if key.key in answer.top]
    others = [key for key in answer.ranking if key.key not in answer.top]
    if not top or not others:
        return []
    lowest_score = min(key.score for key in top)
    best_other = max(key.score for key in others)
    if best_other < lowest_score or (best_other == lowest_score and top[0].probability is not None):
        return []
    most_matches = max(key.matches for key in top)
    found: dict[Kind, str] = {}
    for key in others:
        if key.key in answer.partial:
            if key.matches > most_matches:
                found.setdefault("partial-better", key.key)
        elif key.matches > most_matches or key.score > lowest_score:
            found.setdefault("better-unlisted", key.key)
    return [Contradiction(kind, key) for kind, key in found.items()]


def _second_twin(names: tuple[str, ...]) -> str | None:
    first: dict[object, Key] = {}
    for name in names:
        if (key := key_named(name)) and first.setdefault(key.sound, key) != key:
            return name
    return None


def contradictions(answer: Answer) -> tuple[Contradiction, ...]:
    found = _outranked(answer)
    if both := [key for key in answer.partial if key in answer.top]:
        found.append(Contradiction("both-lists", both[0]))
    if len(answer.top) > 1 and (twin := _second_twin(answer.top)):
        found.append(Contradiction("twin-rivals", twin))
    return tuple(found)
