"""What the model makes of a progression."""

from collections.abc import Iterable, Mapping
from copy import copy

from keyid.engines.own import lanes, packed
from keyid.engines.own.evidence import gather
from keyid.engines.own.model import Model
from keyid.engines.own.progression import Progression

_LANES_FROM = [
    tuple((2 * pitch + step) % lanes.COUNT for step in range(lanes.COUNT)) for pitch in range(12)
]


class KeyScores:
    """The 24 keys in order, with the first and its nearest rival to hand."""

    def __init__(self, progression: Progression, model: Model) -> None:
        self.progression = progression
        self.evidence = gather(progression.sounds)
        self.tally = model.tally(self.evidence)
        self.model = model
        self.spelling = progression.spelling()
        # A list is a quicker key for sorting than a tuple.
        self._rank(list(packed.unpack(sum(self.tally))))

    def favouring(self, bonuses: Mapping[int, int]) -> "KeyScores":
        """A copy in which some lanes have more score than the clues give them."""
        favoured = copy(self)
        favoured._rank([score + bonuses.get(lane, 0) for lane, score in enumerate(self.scores)])
        return favoured

    def _rank(self, scores: list[int]) -> None:
        self.scores = scores
        # Ties go upwards from the first chord's root, so they transpose with it.
        upwards = _LANES_FROM[self.progression.sounds[0].root]
        self.order = sorted(upwards, key=scores.__getitem__, reverse=True)
        keys, names, _ = self.spelling
        self.lane, self.rival_lane = first, second = self.order[:2]
        self.tonic = lanes.tonic_of(first)
        self.key, self.rival = keys[first], keys[second]
        self.name, self.rival_name = names[first], names[second]

    def margins(self, votes: Iterable[int]) -> list[int]:
        """How much more each of some `votes` gives the first key than its rival."""
        return packed.differences(votes, self.lane, self.rival_lane)
