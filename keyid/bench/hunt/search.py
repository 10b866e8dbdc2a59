"""Asks new questions, traces each new failure, and then puts the triggers to the test."""

from collections import Counter
from collections.abc import Iterator
from contextlib import suppress
from itertools import islice
from math import inf

from keyid.bench.hunt.cases import Case
from keyid.bench.hunt.clashes import settled
from keyid.bench.hunt.dealing import deal
from keyid.bench.hunt.music import KINDS
from keyid.bench.hunt.recipes import choices_for
from keyid.bench.hunt.suspects import Suspects
from keyid.bench.hunt.symptoms import CONVENTIONS, HARMLESS, Symptom
from keyid.bench.hunt.tracing import Tracer
from keyid.bench.hunt.trials import Log, Spent, Trial
from keyid.bench.hunt.triggers import Experiment

_BATCH = 20
# New questions stop this short of the budget, so that a late failure can still be traced.
_RESERVE = 90
# This share of the budget goes on testing the triggers, if there are any.
_FOR_TESTS = 0.2
# So many new questions are asked although they hold a known trigger, which may prove too wide.
_UNAVOIDED = 60
# After so many in a row that hold one in spite of their plainer choices, one is asked all the same.
_MOST_PASSED_OVER = 2
# An engine that is weak at keys has no end of triggers.
_MOST_TRACED: dict[Symptom, int] = {"key": 6, "twin": 1, "respelled": 1}
# Experiments on the same choices that may end without a trigger.
_MOST_DEAD_ENDS = 2


class Search:
    def __init__(self, log: Log, seed: int) -> None:
        self.log, self.suspects = log, Suspects(log)
        self._tracer = Tracer(log, self.suspects, seed)
        self._recipes = deal(choices_for(log.runner.traits), seed)
        self._settled: set[str] = set()
        self._traced: Counter[Symptom] = Counter()
        self._dead_ends: Counter[frozenset[str]] = Counter()

    def run(self) -> None:
        log, cases = self.log, self._new_cases()
        reserve, for_tests = min(_RESERVE, log.left // 10), int(_FOR_TESTS * log.left)
        with suppress(Spent):
            log.ask_about_repeats()
            while (room := log.left - reserve - for_tests * bool(self.suspects.known)) > 0:
                log.ask(islice(cases, min(_BATCH, room)))
                self._follow_a_lead()
            while not self.suspects.known and self._follow_a_lead():
                pass
            self._tracer.test_triggers(log.left * 2 // 5)
            self.suspects.review(is_final=False)
            while log.left > 2 * reserve and self._follow_a_lead():
                pass
            self._tracer.test_triggers(log.left * 3 // 4)
            while self._follow_a_lead():
                pass
            self._tracer.test_triggers(log.left)
            log.ask(islice(cases, max(0, log.left - reserve)))
        self.suspects.review(is_final=True)

    def _new_cases(self) -> Iterator[Case]:
        """They avoid a trigger once it has had its share, so that it hides no other fault."""
        held: Counter[Experiment] = Counter()
        passed_over = 0
        for number, recipe in enumerate(self._recipes):
            case = self.log.case_of(settled(recipe))
            held.update(holding := self._known_in(case, number))
            if any(held[it] > _UNAVOIDED // len(self.suspects.known) for it in holding):
                needless = {choice for it in holding for choice in it.core}
                # A trigger that was found in one family of chords has suffixes of the others.
                needless |= {*KINDS} if needless & {*KINDS} else set()
                case = self.log.case_of(settled(recipe.without(*needless)))
                passed_over += 1
                if passed_over <= _MOST_PASSED_OVER and self._known_in(case, number):
                    continue
            if case and case.question.text not in self.log.trials:
                passed_over = 0
                yield case

    def _known_in(self, case: Case | None, number: int) -> list[Experiment]:
        """A wrong key hides no misreading, so its triggers count only in every other question."""
        return [
            experiment
            for it, experiment in self.suspects.known.items()
            if it.symptom not in HARMLESS or (number % 2 and it.conditions)
            if case and it.is_in(case)
        ]

    def _follow_a_lead(self) -> bool:
        """Whether there was one."""
        leads = [it for it in self.suspects.unexplained() if it.text not in self._settled]
        for lead in sorted(leads, key=self._priority):
            self._settled.add(lead.text)
            symptom = lead.lapses[0].symptom
            is_wanted = self._traced[symptom] < _MOST_TRACED.get(symptom, inf)
            is_new = is_wanted and lead.case.recipe.is_listed and not self.suspects.stretch_to(lead)
            if is_new and self.log.is_steady(lead):
                self._trace(lead)
                return True
        return False

    def _priority(self, trial: Trial) -> tuple[bool, int, tuple[int, int]]:
        """Symptoms take turns, so that one with many triggers does not use up the budget."""
        symptom = trial.lapses[0].symptom
        return symptom in CONVENTIONS, self._traced[symptom], trial.case.recipe.oddness

    def _trace(self, lead: Trial) -> None:
        failed = len(self.log.failures)
        experiment = self._tracer.shrink(lead)
        plainest = experiment.plainest
        self._traced[experiment.symptom] += 1
        is_open = self._dead_ends[experiment.core] < _MOST_DEAD_ENDS
        if is_open and not self.suspects.stretch_to(plainest) and self.log.is_steady(plainest):
            self._tracer.vary(experiment)
            if self.suspects.add(experiment):
                return
            self._dead_ends[experiment.core] += 1
        nearby = [plainest, *self.log.failures[failed:]]
        self._settled |= {it.text for it in nearby if experiment.symptom in it.symptoms}
