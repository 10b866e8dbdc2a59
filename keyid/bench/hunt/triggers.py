"""What sets a fault off, and the experiment that shows it."""

import re
from collections.abc import Mapping, Sequence
from dataclasses import dataclass
from functools import cached_property
from operator import attrgetter
from typing import NamedTuple

from keyid.bench.hunt.cases import Case
from keyid.bench.hunt.clues import Clue
from keyid.bench.hunt.music import KINDS
from keyid.bench.hunt.recipes import MASKS, PLAIN, SETTING
from keyid.bench.hunt.symptoms import HARMLESS, MISREADINGS, Symptom
from keyid.bench.hunt.trials import Trial

# Clues on one topic, of which any will do.
Condition = tuple[Clue, ...]
Conditions = tuple[Condition, ...]

_ODD_SIGN = re.compile("[^a-z0-9#]")
_SIDE_EFFECTS = ("order", "invented", *HARMLESS)


def without(conditions: Conditions, at: int) -> Conditions:
    return conditions[:at] + conditions[at + 1 :]


def meeting(conditions: Conditions, having: Mapping[Clue, int]) -> int:
    """The chords that meet them all, given those that have each clue."""
    places = -1
    for condition in conditions:
        either = 0
        for clue in condition:
            either |= having.get(clue, 0)
        places &= either
    return places


class Trigger(NamedTuple):
    """Where a chord and its question meet all the conditions, the symptom follows."""

    symptom: Symptom
    conditions: Conditions

    def is_in(self, case: Case) -> bool:
        return bool(meeting(self.conditions, case.clues))

    def explains(self, trial: Trial) -> bool:
        """A misread chord can also show as another order, another key or an invented chord."""
        is_side_effect = self.symptom in MISREADINGS and trial.symptoms.issubset(_SIDE_EFFECTS)
        is_like = self.symptom in trial.symptoms or (is_side_effect and bool(trial.symptoms))
        return is_like and self.is_in(trial.case)


@dataclass(frozen=True, eq=False)
class Experiment:
    """The `plainest` failure, and `controls` that each lack one thing that it needs."""

    symptom: Symptom
    plainest: Trial
    controls: Sequence[Trial]

    @cached_property
    def core(self) -> frozenset[str]:
        return frozenset(self.plainest.case.recipe.unusual).difference(SETTING)

    @cached_property
    def _invented(self) -> set[str]:
        return {it.mistake.actual for it in self.plainest.lapses if it.symptom == "invented"}

    def is_masked_in(self, trial: Trial) -> bool:
        """Whether it has an oddity that may have kept the fault from striking, or from showing."""
        recipe = trial.case.recipe
        if any(getattr(recipe, it) != getattr(PLAIN, it) for it in MASKS if it not in self.core):
            return True
        if self.core.isdisjoint(KINDS) and _ODD_SIGN.search("".join(attrgetter(*KINDS)(recipe))):
            return True
        return not self._invented.isdisjoint(trial.question.chords or ())
