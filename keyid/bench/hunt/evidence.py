"""How well some conditions tell the wrong answers like an experiment's from the right ones."""

from collections.abc import Iterable
from math import log, prod

from keyid.bench.hunt.cases import Case
from keyid.bench.hunt.clues import Clue
from keyid.bench.hunt.playing import play
from keyid.bench.hunt.recipes import PLAIN
from keyid.bench.hunt.sightings import Sightings
from keyid.bench.hunt.symptoms import CONVENTIONS, OF_ONE_CHORD, OF_THE_KEY
from keyid.bench.hunt.trials import Trial
from keyid.bench.hunt.triggers import Condition, Conditions, Experiment, meeting

# What is left of a trigger's merit for each condition, by what the symptom is likely to depend on.
_OF_A_CHORD = {"chord": 0.98, "question": 0.96, "harmony": 0.85, "degree": 0.6}
_OF_A_KEY = {"harmony": 0.975, "degree": 0.965, "question": 0.96, "chord": 0.92}
_OTHERWISE = {"question": 0.97, "chord": 0.965, "harmony": 0.92, "degree": 0.9}
# And further, for a topic that more often fits by chance, and for a condition with alternatives.
_IF_FAR_FETCHED, _IF_A_UNION = 0.9, 0.95
# These yield to another topic that fits as well. A convention is worth few conditions.
_SECOND_BEST = (
    "the question has the word", "directly before or after", "after the last", "further than",
    "before", "after {}", "with {} on",
)  # fmt: skip
_IF_SECOND_BEST, _IF_A_CONVENTION = 0.985, 0.75
# And for each control that it would have wrong, and each that fails without it.
_CONTRADICTED, _DONE_WITHOUT = 0.4, 0.85
# In failures: the cost of a clue, and of a failure whose chords are not all accounted for.
_A_CLUE, _IN_PART = 2, 0.5
# A list of suffixes, or of the things in a question, is believed to go on after the first few.
_LISTS, _FIRST_FEW, _A_FURTHER_ONE = ("with {}", "the question has {}"), 2, 0.7
# Where a smaller share of the answers is wrong, masking is no longer the likely reason.
_USUALLY = 0.7
_PLAINEST = Case(PLAIN, play(PLAIN))
# What is true of all its typing, or a long list with its chords in it, tells only that nothing
# masks the fault.
_COMMONPLACE = {
    it for it, at in _PLAINEST.clues.items() if at == _PLAINEST.everywhere and it.scope != "harmony"
}
_IF_NEARLY_ANY, _LONG_LIST = 0.7, 4
_FEWEST_WITNESSES = 3
# In natural logarithms: the odds against chance that a trigger must have, and more for each clue.
_ODDS, _ODDS_A_CONDITION, _ODDS_AN_ALTERNATIVE = 6, 5, 1.5


def is_idle(clue: Clue) -> bool:
    return clue.is_far_fetched or clue in _COMMONPLACE


def is_nearly_any(condition: Condition) -> bool:
    """Whether it lists the plain chords among others."""
    return condition[0].topic in _LISTS and not _PLAINEST.clues.keys().isdisjoint(condition)


def _cost(condition: Condition) -> float:
    further = len(condition[_FIRST_FEW:]) if condition[0].topic in _LISTS else 0
    return _A_CLUE * (len(condition) - further) + _A_FURTHER_ONE * further


class Evidence:
    """All the answers so far, but for the failures that are `explained` already.

    Sets of chords are numbers, as in `Sightings`. `strictness` is how steeply merit falls with the
    share of right answers.
    """

    def __init__(self, seen: Sightings, experiment: Experiment, explained: Iterable[Trial]) -> None:
        self.strictness = 4.0
        self.seen, self.symptom = seen, experiment.symptom
        self.wrong, self.right = seen.wrong[self.symptom], seen.right[self.symptom]
        self._telling = seen.telling(experiment)
        self._open = seen.of_trials & ~seen.of(explained)
        self._controls = seen.of([experiment.plainest, *experiment.controls])
        self._failed_controls = self._failures(seen.of_chords) & self._controls
        self._is_placed = self.symptom in OF_ONE_CHORD
        self._prices = _OF_A_KEY if self.symptom in OF_THE_KEY else _OTHERWISE
        self._prices = _OF_A_CHORD if self._is_placed else self._prices
        # A trigger must hold for the plainest failure, so its clues are the candidates.
        self._plainest = experiment.plainest.case.clues
        self._places = experiment.plainest.wrong(self.symptom)

    def candidates(self, conditions: Conditions) -> list[Clue]:
        places = meeting(conditions, self._plainest) & self._places
        return [clue for clue, its in self._plainest.items() if its & places]

    def chords(self, conditions: Conditions) -> int:
        return meeting(conditions, self.seen.having) & self.seen.of_chords

    def _failures(self, chords: int) -> int:
        return self.seen.trials_with(chords & self.wrong) & self._open

    def _successes(self, chords: int) -> int:
        return self.seen.trials_with(chords & self.right) & self._telling

    def count(self, chords: int) -> tuple[int, int]:
        """The answers in which one of these is wrong, and those in which one is right."""
        return self._failures(chords).bit_count(), self._successes(chords).bit_count()

    def keeps(self, old: int, new: int) -> bool:
        """Whether the `new` chords account for all that is wrong with the `old`."""
        if self._is_placed:
            return not self._failures(old & ~new)
        return not self._failures(old) & ~self._failures(new)

    def share(self, chords: int) -> float:
        wrong, right = self.count(chords)
        return wrong / (wrong + right or 1)

    def _price(self, condition: Condition) -> float:
        first = condition[0]
        factors = (
            (_IF_A_UNION, len(condition) > 1),
            (_IF_FAR_FETCHED, any(map(is_idle, condition))),
            (_IF_NEARLY_ANY, len(condition) >= _LONG_LIST and is_nearly_any(condition)),
            (_IF_SECOND_BEST, first.topic.startswith(_SECOND_BEST)),
            (_IF_A_CONVENTION, self.symptom in CONVENTIONS),
        )
        return self._prices[first.scope] * prod(it for it, applies in factors if applies)

    def merit(self, conditions: Conditions, chords: int | None = None) -> float:
        """About the number of failures that they account for, less what speaks against them."""
        chords = self.chords(conditions) if chords is None else chords
        failures, successes = self._failures(chords), self._successes(chords)
        wrong, right = failures.bit_count(), successes.bit_count()
        share = wrong / (wrong + right or 1)
        trust = share**self.strictness * min(1, share / _USUALLY) ** 2
        trust *= _CONTRADICTED ** (successes & self._controls).bit_count()
        trust *= _DONE_WITHOUT ** (self._failed_controls & ~failures).bit_count()
        cost = sum(map(_cost, conditions))
        if self._is_placed:
            unaccounted = self._failures(self.wrong ^ (self.wrong & chords))
            cost += _IN_PART * (failures & unaccounted).bit_count()
        # Two conditions on one topic are often a roundabout way to say something else.
        trust *= _IF_A_UNION ** (len(conditions) - len({it[0].topic for it in conditions}))
        return float((wrong - cost) * trust * prod(map(self._price, conditions)))

    def is_beyond_chance(self, conditions: Conditions) -> bool:
        chords = self.chords(conditions)
        wrong, right = self.count(chords)
        if wrong < max(_FEWEST_WITNESSES, right * 2 / 3):
            return False
        other_wrong = self.count(self.seen.of_chords)[0] - wrong
        other_right = self.count(self.seen.of_chords ^ chords)[1]
        share, usual = wrong / (wrong + right), (other_wrong + 1) / (other_wrong + other_right + 2)
        odds = wrong * log(share / usual) + (right and right * log((1 - share) / (1 - usual)))
        needed = sum(_ODDS_A_CONDITION + _ODDS_AN_ALTERNATIVE * (len(it) - 1) for it in conditions)
        return not conditions or (share > usual and odds > _ODDS + needed)
