"""Which of the keys that a reply mentions are its answer."""

from typing import NamedTuple

from keyid.reading.found import Span
from keyid.reading.replies.blanking import answering_text
from keyid.reading.replies.sentences import sentences
from keyid.reading.replies.stances import KeyMention, Stance, mentions
from keyid.theory import Key


class GivenKey(NamedTuple):
    """`span` counts code points of the reply as it was given."""

    key: Key
    span: Span


def keys_in(text: str) -> list[GivenKey]:
    """The keys that a reply gives as its answer, in order and each once."""
    mentioned = mentions(list(sentences(answering_text(text))))
    meant = [mention for mention in mentioned if mention.stance > Stance.ASIDE]
    names = (name for mention in reversed(meant) for name in mention.names)
    in_full = {name.key: name for name in names if name.has_mode and not name.is_scale}
    given: dict[Key, GivenKey] = {}
    for mention in _answer(meant):
        for name in mention.names:
            # `The key is E, that is, E minor`: a tonic alone is major only if nothing says more.
            is_vague = not name.has_mode and name.key.mode == "major" and name.key not in in_full
            found = in_full.get(Key(name.key.tonic, "minor"), name) if is_vague else name
            given.setdefault(found.key, GivenKey(found.key, found.span))
    return list(given.values())


def _answer(meant: list[KeyMention]) -> list[KeyMention]:
    """The strongest claim, and the keys offered after it. Those before it were only weighed."""
    if not meant:
        return []
    at = _narrowed(meant, _strongest([mention.stance for mention in meant]))
    is_decided = meant[at].stance > Stance.OFFERED
    offers = {Stance.OFFERED} if is_decided else {Stance.OFFERED, Stance.OPEN}
    return [meant[at], *(it for it in meant[at + 1 :] if it.stance in offers)]


def _strongest(stances: list[Stance]) -> int:
    """The first of equals wins, since a small model drifts after it has answered."""
    strongest = max(stances)
    if strongest is Stance.FINAL:
        return max(at for at, stance in enumerate(stances) if stance is strongest)
    if strongest in (Stance.OPEN, Stance.OFFERED):
        # Nothing is decided, so the choices begin with the first key that fits.
        return next(at for at, stance in enumerate(stances) if stance >= Stance.FITTING)
    return stances.index(strongest)


def _narrowed(meant: list[KeyMention], at: int) -> int:
    """A choice of keys was only a step on the way, if one of them is stated later."""
    choices = {name.key for name in meant[at].names}
    for later, mention in enumerate(meant[at + 1 :], at + 1):
        if mention.stance >= Stance.STATED and {name.key for name in mention.names} < choices:
            return later
    return at
