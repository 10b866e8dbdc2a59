"""The triggers that the answers so far point to."""

from collections.abc import Iterable
from itertools import chain
from math import inf

from keyid.bench.hunt.evidence import Evidence
from keyid.bench.hunt.inference import trigger_of, widened
from keyid.bench.hunt.recipes import LENGTHS
from keyid.bench.hunt.sightings import Sightings
from keyid.bench.hunt.symptoms import CONVENTIONS, MISREADINGS, OF_THE_KEY
from keyid.bench.hunt.trials import Log, Trial
from keyid.bench.hunt.triggers import Experiment, Trigger, meeting, without

_MOSTLY = 0.85
_INTRICATE = 3
# With so few triggers, there is time for a thorough review before the last.
_FEW = 4


class Suspects:
    """`known` has each trigger with the experiment that led to it."""

    def __init__(self, log: Log) -> None:
        self.known: dict[Trigger, Experiment] = {}
        self._log, self._seen = log, Sightings()
        self._experiments: list[Experiment] = []
        self._explained: dict[Trigger, tuple[int, list[Trial]]] = {}

    def failures_of(self, trigger: Trigger) -> list[Trial]:
        checked, found = self._explained.get(trigger, (0, []))
        found += filter(trigger.explains, self._log.failures[checked:])
        self._explained[trigger] = len(self._log.failures), found
        return found

    def is_new(self, trial: Trial) -> bool:
        return bool(trial.lapses) and not any(it.explains(trial) for it in self.known)

    def unexplained(self) -> list[Trial]:
        explained = {it.text for trigger in self.known for it in self.failures_of(trigger)}
        return [it for it in self._log.failures if it.text not in explained]

    def _evidence(self, experiment: Experiment, others: Iterable[Trigger]) -> Evidence:
        self._seen.update(self._log.trials.values())
        explained = (trial for it in others for trial in self.failures_of(it))
        return Evidence(self._seen, experiment, explained)

    def add(self, experiment: Experiment) -> bool:
        """Whether it leads to a trigger."""
        self._experiments.append(experiment)
        return self._infer(experiment, is_thorough=experiment.symptom in OF_THE_KEY)

    def _infer(self, experiment: Experiment, is_thorough: bool) -> bool:
        if trigger := trigger_of(self._evidence(experiment, self.known), is_thorough):
            self.known[trigger] = experiment
        return bool(trigger)

    def stretch_to(self, failure: Trial) -> bool:
        """Whether a known trigger explains it, if need be with more alternatives."""
        if not self.is_new(failure):
            return True
        for old, experiment in self.known.items():
            for at in range(len(old.conditions)) if old.symptom in failure.symptoms else ():
                if meeting(without(old.conditions, at), failure.case.clues):
                    evidence = self._evidence(experiment, self.known.keys() - {old})
                    new = Trigger(old.symptom, widened(evidence, old.conditions, at))
                    if new.explains(failure):
                        self.known = {new if it == old else it: self.known[it] for it in self.known}
                        return True
        return False

    def review(self, is_final: bool) -> None:
        """Works the triggers out afresh, the simplest first, now that more is known."""
        ranks = {
            own: (len(it.conditions), -len(self.failures_of(it))) for it, own in self.known.items()
        }
        self.known = {}
        for experiment in sorted(self._experiments, key=lambda it: ranks.get(it, (inf,))):
            if self.is_new(experiment.plainest):
                self._infer(experiment, is_thorough=is_final or len(ranks) <= _FEW)

    def families(self) -> dict[Trigger, list[Trigger]]:
        """The triggers that seem to be of different faults, each with its offshoots."""
        found: dict[Trigger, list[Trigger]] = {}
        for trigger in sorted(self.known, key=lambda it: len(it.conditions) >= _INTRICATE):
            if main := next((it for it in found if self._is_offshoot(trigger, it)), None):
                found[main].append(trigger)
            else:
                found[trigger] = []
        return found

    def _is_offshoot(self, trigger: Trigger, main: Trigger) -> bool:
        """Whether it seems to be another effect of the same fault, or a corner of its trigger.

        A fault that is beyond the clues turns up again and again, with more of them.
        """
        cores = self.known[trigger].core, self.known[main].core
        are_long = not any(it.isdisjoint((*LENGTHS, "rounds")) for it in cores)
        shared = are_long or cores[0] & cores[1]
        are_misreadings = trigger.symptom in MISREADINGS and main.symptom in MISREADINGS
        if shared and are_misreadings and len(trigger.conditions) >= _INTRICATE:
            return True
        if trigger.symptom != main.symptom:
            failures = self.failures_of(trigger)
            inside = sum(main.is_in(it.case) for it in failures)
            return main.symptom in MISREADINGS and inside >= _MOSTLY * len(failures)
        own, its = ({*chain(*it.conditions)} for it in (trigger, main))
        is_close = (shared and (own & its or are_long)) or len(own & its) > 1
        is_corner = is_close and len(trigger.conditions) >= len(main.conditions)
        return bool(is_corner) or main.symptom in CONVENTIONS
