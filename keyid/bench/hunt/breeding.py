"""Breeds failures, until they have nothing in common but what they need."""

from collections.abc import Iterable, Iterator
from random import Random

from keyid.bench.hunt.cases import Case
from keyid.bench.hunt.clashes import settled
from keyid.bench.hunt.clues import Clue
from keyid.bench.hunt.recipes import Choice, Recipe
from keyid.bench.hunt.symptoms import OF_THE_KEY
from keyid.bench.hunt.trials import Trial
from keyid.bench.hunt.triggers import Experiment, Trigger, meeting
from keyid.bench.hunt.variations import mutant, with_another_chord

# The share of the offspring that get another chord, for a wrong key and for any other symptom.
_IN_HARMONY = {True: 0.5, False: 0.1}


class Brood:
    """The failures that have one trigger."""

    def __init__(self, trigger: Trigger, experiment: Experiment) -> None:
        self._trigger, self.experiment = trigger, experiment
        self._is_of_key = trigger.symptom in OF_THE_KEY
        self._parents = [experiment.plainest.case.recipe]
        self._shared = self._clues_at(experiment.plainest.case, experiment.plainest.case.clues)

    def _clues_at(self, case: Case, among: Iterable[Clue]) -> list[Clue]:
        """Those that hold for a chord that has the trigger."""
        places = meeting(self._trigger.conditions, case.clues)
        return [it for it in among if case.clues.get(it, 0) & places]

    def adopt(self, trials: Iterable[Trial]) -> None:
        for trial in trials:
            if self._trigger.symptom in trial.symptoms and self._trigger.is_in(trial.case):
                self._shared = self._clues_at(trial.case, self._shared)
                if trial.result.mark != "=" and trial.case.recipe.is_listed:
                    self._parents.append(trial.case.recipe)

    def offspring(self, choices: dict[str, Choice], random: Random) -> Iterator[Recipe]:
        """Without end. The plainer parents have more."""
        while True:
            parent = min(random.choices(self._parents, k=2), key=lambda it: len(it.unusual))
            if random.random() < _IN_HARMONY[self._is_of_key]:
                yield settled(with_another_chord(parent, random))
            else:
                yield settled(mutant(parent, self.experiment.core, choices, random))

    def is_judged(self, case: Case) -> bool:
        return bool(case.question.keys) or not self._is_of_key

    def pick(self, cases: list[Case], count: int) -> list[Case]:
        """Up to half have the trigger, but lack something else that all the failures have."""
        unpicked, others = cases[: count // 2], cases[count // 2 :]
        telling = (
            it
            for it in others
            if self._trigger.is_in(it) and self._clues_at(it, self._shared) != self._shared
        )
        return list(dict.fromkeys([*unpicked, *telling, *others]))[:count]
