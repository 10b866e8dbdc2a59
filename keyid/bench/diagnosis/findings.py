"""Finds an engine's failures in a suite, and gathers failures into one finding for each cause."""

from collections.abc import Iterable, Sequence
from random import Random
from typing import NamedTuple

from keyid.bench.diagnosis.audits import MOST_PROBES, Audits, SymbolRow, audit
from keyid.bench.diagnosis.causes import FAMILIES, GAP, Cause
from keyid.bench.diagnosis.drafts import draft_of, features
from keyid.bench.diagnosis.failures import Failure, Feature, failures_of
from keyid.bench.diagnosis.tracing import trace_all
from keyid.bench.lists import fixed_sample
from keyid.bench.marks import FAILING
from keyid.bench.parsers.failures import parser_failures
from keyid.bench.question import LONG_QUESTION, Question
from keyid.bench.run import Result, Run
from keyid.bench.runner import Runner

# Up to this many wrong answers are all searched for causes. Of more, only a sample is.
_MOST_SEARCHED = 500
_SAMPLE = 150
_MOST_TRACING_CALLS = 400
MOST_EXTRA_CALLS = MOST_PROBES + _MOST_TRACING_CALLS

# Kinds of feature. One fault in reading the text or a notation can show in any symptom.
TEXT = {"wording", "punctuation", "spacing"}
# These can tip an engine that also fails without them, so they may be no fault of their own.
_MUSICAL = {"suffix", "bass", "repeat", "length"}
_READING = {"unread", "misread"}


class Finding(NamedTuple):
    """The failures that have one cause, the best example first.

    `trigger` has the kinds of feature that they all need, each with its value if they share it.
    """

    cause: Cause
    trigger: tuple[Feature, ...]
    failures: Sequence[Failure]

    @property
    def example(self) -> Failure:
        return self.failures[0]

    def places(self, suite: str = "") -> list[int]:
        """The wrong answers in a suite that the cause has a part in."""
        own = (it.place for it in self.failures if it.suite == suite and not it.audit)
        return list(dict.fromkeys(place for place in own if place is not None))


class Diagnosis(NamedTuple):
    """One engine's failures in one suite. `searched` has the places of its `wrong` answers, or of
    a fixed sample of them."""

    engine: str
    wrong: int
    searched: Sequence[int]
    failures: Sequence[Failure]
    audits: Audits | None = None
    symbols: Sequence[SymbolRow] = ()

    @property
    def is_sample(self) -> bool:
        return len(self.searched) < self.wrong

    @property
    def findings(self) -> list[Finding]:
        return gather(self.failures)


def wrong_places(results: Sequence[Result]) -> list[int]:
    return [place for place, it in enumerate(results) if it.mark in FAILING or it.variants]


def diagnose(runner: Runner, questions: Sequence[Question], results: Sequence[Result]) -> Diagnosis:
    """Searches the wrong answers, runs the audits, and traces the failures of both."""
    traits = runner.traits
    if any(question.symbol for question in questions):
        wrong = wrong_places(results)
        return Diagnosis(
            runner.name, len(wrong), wrong, parser_failures(questions, results, traits)
        )
    if traits.gives == "chords":
        questions = [question._replace(keys=()) for question in questions]
    wrong = wrong_places(results)
    size = _MOST_SEARCHED if len(wrong) <= _MOST_SEARCHED else _SAMPLE
    searched = fixed_sample(wrong, size, lambda place: questions[place].text)
    failures = [
        failure._replace(place=place)
        for place in searched
        for failure in failures_of(questions[place], results[place], traits)
    ]
    # A model's calls cost money, and two answers from an unsteady engine prove nothing.
    may_ask = not (traits.is_model or traits.is_replay or any(it.variants for it in results))
    audits, symbols = audit(runner, questions, results, may_ask)
    failures += [failure for it in audits for failure in it.failures]
    if may_ask:
        failures = _traced(runner, failures)
    return Diagnosis(runner.name, len(wrong), searched, failures, audits, symbols)


def _worth_tracing(failures: Sequence[Failure]) -> list[int]:
    """The best example of each cause, and then the rest of those that go by their triggers."""
    traceable = [
        number
        for number, it in enumerate(failures)
        if it.result and it.is_shown and len(it.question.text) <= 10 * LONG_QUESTION
    ]
    best: dict[Cause, int] = {}
    for number in sorted(traceable, key=lambda number: failures[number].oddness):
        best.setdefault(failures[number].cause, number)
    rest = [it for it in traceable if failures[it].cause.is_symptom and it not in best.values()]
    # Neighbours in a file are alike, and the budget may not reach them all.
    Random(0).shuffle(rest)
    return [*best.values(), *rest]


def _traced(runner: Runner, failures: Sequence[Failure]) -> list[Failure]:
    """The failures, with those that could be traced in their plainest forms."""
    traced, has_text = list(failures), runner.traits.takes == "question"
    numbers = _worth_tracing(failures)
    drafted = (
        (number, draft, failures[number])
        for number in numbers
        if (draft := draft_of(failures[number].question, has_text))
    )
    for number, found in trace_all(runner, _MOST_TRACING_CALLS, drafted):
        traced[number] = found._replace(place=failures[number].place, audit=failures[number].audit)
    # One whose trigger is still unknown takes a trigger of its cause that it holds.
    known = dict.fromkeys((it.cause, it.trigger) for it in traced if it.trigger)
    for number in numbers:
        failure = traced[number]
        triggers = [it for cause, it in known if cause == failure.cause and failure.trigger is None]
        if triggers and (draft := draft_of(failure.question, has_text)):
            held = features(draft)
            traced[number] = failure._replace(trigger=next(filter(held.issuperset, triggers), None))
    return traced


class _Group(NamedTuple):
    """What the failures of one finding share: a family of symptoms, and kinds of feature."""

    family: str
    kinds: frozenset[str]

    def takes_in(self, other: "_Group") -> bool:
        """Whether the other's trigger is only a special case of this one's."""
        is_simpler = self.kinds <= other.kinds if self.kinds else other.kinds <= _MUSICAL
        return self.family == other.family and is_simpler


def _group_of(failure: Failure) -> _Group:
    family, kinds = failure.cause.family, frozenset(it.kind for it in failure.trigger or ())
    is_about_text = kinds & TEXT and family not in ("failed", "invented")
    return _Group("any" if is_about_text or "notation" in kinds else family, kinds)


def _by_trigger(failures: Sequence[Failure]) -> dict[_Group, list[Failure]]:
    """The failures in groups, each begun by a simplest trigger and joined by its special cases.

    A failure that was not traced, and that fits no group, is left out if others like it were.
    """
    traced_families = {it.cause.family for it in failures if it.trigger is not None}
    groups: dict[_Group, list[Failure]] = {}
    known: dict[frozenset[Feature], _Group] = {}
    for failure in sorted(failures, key=lambda it: (it.trigger is None, len(_group_of(it).kinds))):
        own, trigger = _group_of(failure), failure.trigger or frozenset()
        homes = [it for it in groups if it.takes_in(own)]
        # A chord that is misread as one of its neighbours seems to be dropped.
        if own.family in _READING:
            homes += [group for held, group in known.items() if held <= trigger]
        if not homes and failure.trigger is None and failure.cause.family in traced_families:
            continue  # It may be a copy of a traced one, so it founds no finding.
        home = homes[0] if homes else own
        groups.setdefault(home, []).append(failure)
        if own.family in _READING and trigger and all(feature.value for feature in trigger):
            known.setdefault(trigger, home)
    return groups


def _common_cause(failures: Sequence[Failure]) -> Cause:
    """The most exact one that is true of them all."""
    causes = {it.cause for it in failures}
    families = {it.family for it in causes}
    if len(causes) == 1:
        return causes.pop()
    if len(families) == 1:
        return FAMILIES.get(families.pop(), FAMILIES["any"])
    return FAMILIES["reading" if families == _READING else "any"]


def _finding(failures: Sequence[Failure], kinds: Iterable[str] = ()) -> Finding:
    trigger = []
    for kind in sorted(kinds):
        values = {it.value for one in failures for it in one.trigger or () if it.kind == kind}
        trigger.append(Feature(kind, values.pop() if len(values) == 1 else ""))
    best_first = sorted(failures, key=lambda it: it.oddness)
    return Finding(_common_cause(failures), tuple(trigger), best_first)


def gather(failures: Iterable[Failure]) -> list[Finding]:
    """One finding for each cause: those with most wrong answers first, and conventions last."""
    by_cause: dict[Cause, list[Failure]] = {}
    symptoms = []
    for failure in failures:
        if failure.cause.is_symptom:
            symptoms.append(failure)
        else:
            by_cause.setdefault(failure.cause, []).append(failure)
    findings = list(map(_finding, by_cause.values()))
    findings += [_finding(it, group.kinds) for group, it in _by_trigger(symptoms).items()]
    # A cause that no answer shows as the engine stands cannot be reproduced, so it must wait.
    return sorted((it for it in findings if it.example.is_shown), key=_rank)


def _rank(finding: Finding) -> tuple[bool, int, int]:
    wrong_answers = sum(not it.audit for it in finding.failures)
    is_no_bug = finding.cause.is_convention or finding.cause == GAP
    return is_no_bug, -wrong_answers, -len(finding.failures)


def subject(run: Run) -> str:
    """The engine that a report opens on: live, or replayed, or else GA as it was committed."""
    live = [name for name, it in run.engines.items() if it.is_live and not it.is_replay]
    replayed = [name for name, it in run.engines.items() if it.is_replay]
    committed = [name for name, it in run.engines.items() if it.ga and not it.ga.patches]
    own = [name for name, it in run.engines.items() if it.is_own and run.file.is_songbook]
    return (live or replayed or own or committed or list(run.engines))[-1]
