"""Breeds failures, until they have nothing in common but what they need."""

from collections import defaultdict
from collections.abc import Iterable, Iterator
from random import Random

from keyid.bench.hunt.cases import Case
from keyid.bench.hunt.clashes import settled
from keyid.bench.hunt.clues import Clue
from keyid.bench.hunt.recipes import Choice, Recipe
from keyid.bench.hunt.symptoms import OF_THE_KEY
from keyid.bench.hunt.trials import Trial
from keyid.bench.hunt.triggers import Experiment, Trigger, meeting, without
from keyid.bench.hunt.variations import mutant, with_another_chord

# The share of the offspring that get another chord, for a wrong key and for any other symptom.
_IN_HARMONY = {True: 0.5, False: 0.1}
# What is left of the worth of a doubt each time that a question raises it.
_ONCE_TRIED = 0.6
_FROM_AN_EXCEPTION = 0.15


class Brood:
    """The failures that have one trigger."""

    def __init__(self, trigger: Trigger, experiment: Experiment) -> None:
        self._trigger, self.experiment = trigger, experiment
        self._is_of_key = trigger.symptom in OF_THE_KEY
        # Answered rightly in spite of the trigger, and without a clue that all the failures have.
        self._exceptions: list[Case] = []
        self._topics = {it[0].topic for it in trigger.conditions}
        self._worth: dict[tuple[int | None, Clue], float] = defaultdict(lambda: 1)
        self._parents = [experiment.plainest.case.recipe]
        self._shared = self._clues_at(experiment.plainest.case, experiment.plainest.case.clues)

    def _clues_at(self, case: Case, among: Iterable[Clue]) -> list[Clue]:
        """Those that hold for a chord that has the trigger."""
        places = meeting(self._trigger.conditions, case.clues)
        return [it for it in among if case.clues.get(it, 0) & places]

    def _lacks(self, case: Case) -> bool:
        return self._clues_at(case, self._shared) != self._shared

    def adopt(self, trials: Iterable[Trial]) -> None:
        for trial in (it for it in trials if self._trigger.is_in(it.case)):
            case = trial.case
            if self._trigger.symptom in trial.symptoms:
                self._shared = self._clues_at(case, self._shared)
                if trial.result.mark != "=" and case.recipe.is_listed:
                    self._parents.append(case.recipe)
            elif not self.experiment.is_masked_in(trial):
                self._exceptions.append(case)
        self._exceptions = [*filter(self._lacks, self._exceptions)]

    def offspring(self, choices: dict[str, Choice], random: Random) -> Iterator[Recipe]:
        """Without end. The plainer parents have more."""
        while True:
            parent = min(random.choices(self._parents, k=2), key=lambda it: len(it.unusual))
            if self._exceptions and random.random() < _FROM_AN_EXCEPTION:
                parent = random.choice(self._exceptions).recipe
            if random.random() < _IN_HARMONY[self._is_of_key]:
                yield settled(with_another_chord(parent, random))
            else:
                yield settled(mutant(parent, self.experiment.core, choices, random))

    def is_judged(self, case: Case) -> bool:
        return bool(case.question.keys) or not self._is_of_key

    def _doubts(self, case: Case) -> Iterator[tuple[int | None, Clue]]:
        """What its answer would show, and the place of the condition that it lacks, if any.

        With the trigger, it tries an unshared clue or does without a shared one. Without one
        condition, it tries whether a shared clue is the cause instead.
        """
        conditions, clues = self._trigger.conditions, case.clues
        if places := meeting(conditions, clues):
            yield from ((None, it) for it in self._shared if not clues.get(it, 0) & places)
            on_topic = (it for it in clues if it.topic in self._topics)
            yield from ((None, it) for it in on_topic if clues[it] & places)
        for at in range(len(conditions)):
            if near := meeting(without(conditions, at), clues) & ~places:
                yield from ((at, it) for it in self._shared if clues.get(it, 0) & near)

    def pick(self, cases: list[Case], count: int) -> list[Case]:
        """Those that raise the doubts which have been tried least, in the fewest characters."""
        doubts, picked = {it: [*self._doubts(it)] for it in cases}, list[Case]()

        def worth(case: Case) -> float:
            return sum(map(self._worth.__getitem__, doubts[case])) / len(case.question.text)

        while doubts and len(picked) < count:
            picked.append(max(doubts, key=worth))
            for doubt in doubts.pop(picked[-1]):
                self._worth[doubt] *= _ONCE_TRIED
        return picked
