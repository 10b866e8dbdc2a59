"""What a search found, as one finding for each fault."""

from collections import Counter
from collections.abc import Iterator, Sequence
from itertools import chain
from typing import NamedTuple

from keyid.bench.diagnosis.example import Example, example_of
from keyid.bench.diagnosis.findings import Diagnosis, Finding
from keyid.bench.diagnosis.mistakes import Mistake
from keyid.bench.diagnosis.root_causes import RootCause, root_cause
from keyid.bench.hunt import wording
from keyid.bench.hunt.recipes import SETTING
from keyid.bench.hunt.suspects import Suspects
from keyid.bench.hunt.symptoms import CONVENTIONS, MISREADINGS
from keyid.bench.hunt.trials import Log, Trial
from keyid.bench.hunt.triggers import Conditions, Trigger, meeting
from keyid.bench.marks import FAILING
from keyid.engines import Traits

# A failure without a trigger goes with one that differs from it in so few choices.
_NEAR = 2
_FEW_CHORDS = 5


class Fault(NamedTuple):
    """`trials` are the wrong answers that it has a part in, the plainest first."""

    cause: RootCause
    example: Example
    trials: list[Trial]
    conditions: Conditions = ()


def _plainest_first(trials: Sequence[Trial]) -> list[Trial]:
    def oddness(trial: Trial) -> tuple[object, ...]:
        recipe, chords = trial.case.recipe, trial.case.question.chords or ()
        core = {*recipe.unusual}.difference(SETTING)
        return not recipe.is_listed, len(core), max(len(chords), _FEW_CHORDS), recipe.oddness

    return sorted(trials, key=oddness)


def _marked(trials: list[Trial]) -> list[Trial]:
    """Without those that differ only in their repeats."""
    return [it for it in trials if it.result.mark in FAILING]


def _shown_by(trigger: Trigger, trials: Sequence[Trial]) -> list[tuple[Trial, Mistake]]:
    """The answers that show the symptom itself: first those that it alone marks as wrong."""
    shown = []
    for trial in trials:
        places = meeting(trigger.conditions, trial.case.clues)
        own = [it for it in trial.lapses if it.symptom == trigger.symptom and it.places & places]
        shown += [(trial, it.mistake) for it in own[:1]]
    is_misreading = trigger.symptom in MISREADINGS
    return sorted(
        shown, key=lambda it: (is_misreading and it[0].result.mark != "r", len(it[0].symptoms))
    )


def _example(trial: Trial, mistake: Mistake) -> Example:
    """With the chords, if they are what is wrong, whatever the mark."""
    is_misread = not trial.symptoms.issubset(("key", "twin", "failed"))
    result = trial.result._replace(mark="r") if is_misread else trial.result
    return example_of(trial.question, result, mistake)


def _control(log: Log, trial: Trial) -> str | None:
    """The plainest question that differs in one choice alone, and is answered rightly."""
    recipe = trial.case.recipe
    right = (it for it in log.trials.values() if it.result.mark == "=" and not it.lapses)
    near = [it for it in right if recipe.distance(it.case.recipe) == 1]
    return _plainest_first(near)[0].text if near else None


def _traced(log: Log, trigger: Trigger, failures: Sequence[Trial]) -> Fault:
    shown = _shown_by(trigger, failures)
    trial, mistake = shown[0]
    right = sum(
        not it.wrong(trigger.symptom)
        and bool(it.right(trigger.symptom) & meeting(trigger.conditions, it.case.clues))
        for it in log.trials.values()
    )
    counts = len(shown), len(shown) + right
    # What the example has is named first.
    clues = trial.case.clues
    ordered = (tuple(sorted(it, key=lambda clue: clue not in clues)) for it in trigger.conditions)
    cause = wording.traced(
        trigger._replace(conditions=tuple(ordered)),
        [it for _, it in shown],
        counts,
        _control(log, trial),
    )
    if trigger.symptom in MISREADINGS and trial.result.mark != "r":
        cause = wording.only_in_repeats(cause)
    return Fault(cause, _example(trial, mistake), list(failures), trigger.conditions)


def _untraced(trials: Sequence[Trial]) -> Iterator[Fault]:
    """One finding for each way of being wrong."""
    groups: dict[RootCause, list[Trial]] = {}
    for trial in trials:
        groups.setdefault(wording.untraced(trial.lapses[0].mistake), []).append(trial)
    for cause, own in groups.items():
        yield Fault(cause, _example(own[0], own[0].lapses[0].mistake), own)


def _unsteady(log: Log, trials: list[Trial]) -> Fault:
    first = next(it for it in trials if it.text in log.wavered)
    result = first.result._replace(variants=log.wavered[first.text])
    example = example_of(first.question, result, first.lapses[0].mistake)
    return Fault(root_cause("unsteady", Traits()), example, _marked(trials))


def _is_akin(trial: Trial, fault: Fault) -> bool:
    """A chord that has a trigger may suffer in another way, as when a cut falls inside it."""
    recipe, places = trial.case.recipe, meeting(fault.conditions, trial.case.clues)
    if places > 0 and all(it.places > 0 and it.places & places for it in trial.lapses):
        return not fault.trials[0].symptoms.isdisjoint(MISREADINGS)
    alike = [it for it in fault.trials if it.symptoms & trial.symptoms]
    if fault.cause.is_convention and trial.symptoms.issubset(CONVENTIONS):
        return bool(alike)
    return any(recipe.distance(it.case.recipe) <= _NEAR for it in alike)


def _with_triggers(log: Log, suspects: Suspects) -> Iterator[Fault]:
    for trigger, offshoots in suspects.families().items():
        own = _plainest_first(
            [it for it in suspects.failures_of(trigger) if it.text not in log.wavered]
        )
        if _shown_by(trigger, own):
            every = {it.text: it for it in chain(own, *map(suspects.failures_of, offshoots))}
            yield _traced(log, trigger, own)._replace(trials=list(every.values()))


def faults_of(log: Log, suspects: Suspects) -> list[Fault]:
    """Faults with a trigger come first, the commonest leading, and conventions last."""
    faults, unsteady = [*_with_triggers(log, suspects)], [log.trials[it] for it in log.wavered]
    rest: list[Trial] = []
    for trial in _marked(_plainest_first(suspects.unexplained())):
        if not log.wavered or trial.symptoms.issubset(CONVENTIONS):
            next((it.trials for it in faults if _is_akin(trial, it)), rest).append(trial)
        elif trial.text not in log.wavered:
            unsteady.append(trial)
    faults = [it._replace(trials=_marked(it.trials)) for it in faults]
    faults.sort(key=lambda it: -len(it.trials))
    faults += [_unsteady(log, _plainest_first(unsteady))] if unsteady else []
    return sorted([*faults, *_untraced(rest)], key=lambda it: it.cause.is_convention)


def diagnosis_of(engine: str, faults: Sequence[Fault], places: dict[str, int]) -> Diagnosis:
    """`places` has each question's place in the run, by its text."""
    causes: dict[int, list[RootCause]] = {}
    for fault in faults:
        for trial in fault.trials:
            causes.setdefault(places[trial.text], []).append(fault.cause)
    findings = []
    for cause, example, trials, _ in faults:
        own = sorted((places[it.text] for it in trials), key=lambda place: len(causes[place]))
        shared = Counter(it for place in own for it in causes[place] if it != cause)
        findings.append(Finding(cause, example, own, shared.most_common()))
    return Diagnosis(engine, len(causes), causes, findings)
