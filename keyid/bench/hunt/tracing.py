"""Asks the questions that show what a failure depends on."""

from collections.abc import Collection, Iterable, Iterator
from itertools import islice
from random import Random

from keyid.bench.hunt.breeding import Brood
from keyid.bench.hunt.cases import Case
from keyid.bench.hunt.layout import BREAKS
from keyid.bench.hunt.music import KINDS
from keyid.bench.hunt.recipes import LENGTHS, SETTING, Recipe, choices_for
from keyid.bench.hunt.suspects import Suspects
from keyid.bench.hunt.symptoms import HARMLESS
from keyid.bench.hunt.trials import Log, Trial
from keyid.bench.hunt.triggers import Experiment, Trigger
from keyid.bench.hunt.variations import with_a_word_less, with_other_options

_GENERATION = 20
# A choice is shrunk to one of its first options, and varied over a few or many.
_COMMONEST, _FEW, _MANY = 3, 5, 24
# For each question that tests a trigger, so many are looked at, if it is the only trigger.
_CANDIDATES = 4


class Tracer:
    def __init__(self, log: Log, suspects: Suspects, seed: int) -> None:
        self._log, self._suspects = log, suspects
        self._choices, self._random = choices_for(log.runner.traits), Random(seed)

    def _ask(self, recipes: Iterable[Recipe]) -> list[Trial]:
        return self._log.ask(filter(None, map(self._log.case_of, recipes)))

    def _still_fails(self, recipe: Recipe) -> Trial | None:
        new = filter(self._suspects.is_new, self._ask([recipe]))
        return next((it for it in new if not self._log.wavered or self._log.is_steady(it)), None)

    def _shrunk(self, recipe: Recipe, trial: Trial) -> tuple[Recipe, Trial]:
        """Makes each choice a commoner one, wherever the question then still fails."""
        for most in (1, _COMMONEST, 1):
            # The typing goes first, so that the music, which decides what can show, is then free.
            for choice in reversed(recipe.unusual):
                for option in self._choices[choice].options[:most]:
                    if failure := self._still_fails(plainer := recipe.changed(choice, option)):
                        recipe, trial = plainer, failure
                        break
        return recipe, trial

    def shrink(self, lead: Trial) -> Experiment:
        """Near a limit of length, anything that adds to it seems needed, so longer is tried too."""
        recipe, trial = self._shrunk(lead.case.recipe, lead)
        for choice in (it for it in LENGTHS if it in recipe.unusual and recipe.unusual[1:]):
            longer = recipe.changed(choice, self._choices[choice].options[-1])
            if failure := self._still_fails(longer):
                shrunk = (recipe, trial), self._shrunk(longer, failure)
                recipe, trial = min(shrunk, key=lambda it: len(it[0].unusual))
        less = [*map(recipe.without, recipe.unusual), *with_a_word_less(recipe)]
        if "separator" in recipe.unusual and recipe.separator in BREAKS:
            # Once may be enough.
            less.append(recipe.without("separator").changed("midway", recipe.separator))
        controls = self._ask(less)
        return Experiment(trial.lapses[0].symptom, trial, controls)

    def _unmasked(self, recipes: Iterable[Recipe], own: Experiment) -> Iterator[Case]:
        """Those not yet asked, and in which no other fault is known to strike."""
        known = self._suspects.known
        others = [it for it in known if known[it] is not own and it.symptom not in HARMLESS]
        for case in filter(None, map(self._log.case_of, recipes)):
            is_new = case.question.text not in self._log.trials
            if is_new and not any(it.is_in(case) for it in others):
                yield case

    def _vary(self, experiment: Experiment, choices: Collection[str], most: int) -> None:
        recipe = experiment.plainest.case.recipe
        for choice in (it for it in self._choices if it in choices):
            # A ninth that fails on one family of chords may also fail on another.
            is_instead = choice in KINDS and choice not in experiment.core
            base = recipe.without(*KINDS) if is_instead else recipe
            varied = with_other_options(base, choice, self._choices[choice].options, self._random)
            self._log.ask(islice(self._unmasked(varied, experiment), most))

    def vary(self, experiment: Experiment) -> None:
        """One at a time, each choice that the failure needs and each of its setting."""
        most = min(_MANY, max(_FEW, self._log.left // (8 * len(experiment.core) + 24)))
        self._vary(experiment, SETTING, most if experiment.symptom == "key" else _FEW)
        self._vary(experiment, experiment.core, most)
        self._breed(Brood(Trigger(experiment.symptom, ()), experiment), most // 2, 1)

    def test_triggers(self, questions: int) -> None:
        """Other options show a trigger that is too narrow, and breeding one that is too wide."""
        triggers = self._suspects.families()
        for trigger in triggers:
            experiment, share = self._suspects.known[trigger], questions // len(triggers)
            until = self._log.left - share
            self._vary(experiment, experiment.core, share // (4 * len(experiment.core) or 1))
            if experiment.core & KINDS.keys():
                self._vary(experiment, KINDS.keys() - experiment.core, min(_FEW, share // 20))
            brood = Brood(trigger, experiment)
            brood.adopt(self._suspects.failures_of(trigger))
            self._breed(brood, self._log.left - until, max(1, _CANDIDATES // len(triggers)))

    def _breed(self, brood: Brood, questions: int, candidates: int) -> None:
        for size in (min(_GENERATION, left) for left in range(questions, 0, -_GENERATION)):
            # Most are of no use, as their choices clash or they have been asked.
            recipes = islice(brood.offspring(self._choices, self._random), 3 * size * candidates)
            cases = filter(brood.is_judged, self._unmasked(recipes, brood.experiment))
            picked = brood.pick([*islice(cases, size * candidates)], size)
            brood.adopt(self._log.ask(picked))
