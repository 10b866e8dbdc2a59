"""The search of one engine: each option by itself, and then random combinations of the rest."""

from collections import Counter
from collections.abc import Iterator
from contextlib import suppress
from itertools import chain, islice, zip_longest
from random import Random
from typing import Any

from keyid.bench.diagnosis.causes import Cause
from keyid.bench.diagnosis.drafts import Draft, features
from keyid.bench.diagnosis.failures import Failure, Feature, failures_of, unsteady
from keyid.bench.diagnosis.tracing import BATCH, Asker, BudgetSpentError, Trace
from keyid.bench.hunt.recipes import PLAIN, Recipe, draft_for, factors_for
from keyid.bench.question import Question
from keyid.engines import Answer
from keyid.theory import Key, Note

# The search ends once this many random recipes in a row have given nothing new to ask.
_PATIENCE = 500
# How often a failing question is asked again; more once the engine has been seen to waver.
_CONFIRMATIONS = 1
_CONFIRMATIONS_IF_UNSTEADY = 6
# An option is tried in the first of these in which it changes the question, and may be asked.
_SETTINGS: tuple[Recipe, ...] = (
    PLAIN,
    {**PLAIN, "key": Key(Note.named("Bb"), "major"), "progression": "I IV vii° I | i"},
    {**PLAIN, "frame": "{}"},
)


class Search:
    """One hunt of one engine. The same seed and the same answers give the same questions."""

    def __init__(self, asker: Asker, seed: int, by_pitch: bool) -> None:
        self._asker, self._random, self._by_pitch = asker, Random(seed), by_pitch
        self._factors = factors_for(asker.traits)
        self._options = {name: list(it.options[1:]) for name, it in self._factors.items()}
        # Each trigger that has been found, with the question that showed it.
        self._triggers: dict[frozenset[Feature], Question] = {}
        self._causes: set[Cause] = set()
        self._found: dict[str, list[Failure]] = {}
        self._wavered: dict[str, list[Failure]] = {}
        self._confirmations: Counter[str] = Counter()

    def run(self) -> dict[str, list[Failure]]:
        """The failures that each wrong answer led to, by the text of its question."""
        with suppress(BudgetSpentError):
            self._try_each_option(self._asker.left // 2)
            self._try_combinations()
        # Where the engine wavers, a failure that was not confirmed often enough may be chance.
        return self._wavered | {
            text: failures
            for text, failures in self._found.items()
            if all(it.cause.is_convention or self._is_confirmed(it.question) for it in failures)
        }

    def _try_each_option(self, reserve: int) -> None:
        """An option that fails alone is left out from then on, or it would hide other faults."""
        solos = self._solos()
        while self._asker.left > reserve and (batch := list(islice(solos, BATCH))):
            self._asker.fetch([draft.question(self._by_pitch) for _, _, draft in batch])
            for name, option, draft in batch:
                if self._follow_up(draft):
                    self._leave_out(name, option)

    def _solos(self) -> Iterator[tuple[str, Any, Draft]]:
        """Each option in a question that is otherwise plain, the commonest of each factor first."""
        columns = [[(name, it) for it in factor.options] for name, factor in self._factors.items()]
        for name, option in filter(None, chain.from_iterable(zip_longest(*columns))):
            is_skipped = False
            for setting in _SETTINGS:
                draft = draft_for({**setting, name: option})
                if draft and (draft != draft_for(setting) or option == PLAIN[name]):
                    is_skipped = not self._asker.may_ask(draft.question())
                    if not is_skipped:
                        yield name, option, draft
                        break
            if is_skipped:
                self._leave_out(name, option)

    def _leave_out(self, name: str, option: Any) -> None:
        self._options[name] = [it for it in self._options[name] if it != option]

    def _try_combinations(self) -> None:
        combinations = self._combinations()
        while batch := list(islice(combinations, BATCH)):
            self._asker.fetch([draft.question(self._by_pitch) for draft in batch])
            for draft in batch:
                self._follow_up(draft)

    def _combinations(self) -> Iterator[Draft]:
        """Random drafts that are new, within the engine's scope and clear of known triggers."""
        misses = 0
        while misses < _PATIENCE:
            draft = draft_for(self._random_recipe())
            if draft and self._is_worth_asking(draft):
                misses = 0
                yield draft
            else:
                misses += 1

    def _random_recipe(self) -> Recipe:
        recipe = dict(PLAIN)
        for name, factor in self._factors.items():
            if self._random.random() < factor.chance:
                options = [PLAIN[name], *self._options[name]]
                # The earlier an option stands in its table, the more often it comes up.
                recipe[name] = options[int(self._random.triangular(0, len(options), 0))]
        return recipe

    def _is_worth_asking(self, draft: Draft) -> bool:
        held = features(draft) if self._triggers else set()
        if any(trigger <= held for trigger in self._triggers):
            return False
        question = draft.question()
        return question.text not in self._asker.asked and self._asker.may_ask(question)

    def _follow_up(self, draft: Draft) -> bool:
        """Traces the draft's failure, if it has one that is no matter of convention."""
        question = draft.question(self._by_pitch)
        failures = failures_of(question, self._asker.result(question), self._asker.traits)
        faults = [it for it in failures if it.is_shown and not it.cause.is_convention]
        if not faults:
            if failures:
                self._found[question.text] = failures
            return False
        trace = Trace(self._asker, draft, faults[0])
        traced = trace.run()
        if self._wavered or traced.cause not in self._causes:
            # The answer may depend on earlier questions, which an issue's reader will not ask.
            self._asker.restart_engine()
            self._causes.add(traced.cause)
        if not self._is_steady(traced.question):
            # What was found before the engine was seen to waver must be confirmed again.
            self._triggers = {it: one for it, one in self._triggers.items() if self._is_steady(one)}
            return False
        for text in trace.trail:
            self._found.setdefault(text, [traced])
        if traced.trigger:
            self._triggers[traced.trigger] = traced.question
        return True

    def _is_confirmed(self, question: Question) -> bool:
        needed = _CONFIRMATIONS_IF_UNSTEADY if self._wavered else _CONFIRMATIONS
        return not self._asker.runner.makes_calls or self._confirmations[question.text] >= needed

    def _is_steady(self, question: Question) -> bool:
        """Asks the question again, until it is confirmed or gets another answer."""
        text = question.text
        while text not in self._wavered and not self._is_confirmed(question):
            answers = _in_brief(self._asker.asked[text][1]), _in_brief(self._asker.again(question))
            if answers[0] == answers[1]:
                self._confirmations[text] += 1
            else:
                self._wavered[text] = [unsteady(question, answers, self._asker.traits)]
        return text not in self._wavered


def _in_brief(answer: Answer) -> str:
    if answer.failed:
        return "no answer"
    key = answer.key or "no key"
    return f"{key}, from {' '.join(answer.chords)}" if answer.chords else key
