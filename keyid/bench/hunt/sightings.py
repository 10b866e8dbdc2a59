"""Where each symptom was seen, and where it could have been and was not."""

from collections import defaultdict
from collections.abc import Iterable
from itertools import islice

from keyid.bench.hunt.clues import Clue
from keyid.bench.hunt.symptoms import SYMPTOMS, Symptom
from keyid.bench.hunt.trials import Trial
from keyid.bench.hunt.triggers import Experiment

# Trials are added this many at a time, to spare the long numbers.
_BATCH = 64


class Sightings:
    """A set of chords, or of trials, is a number.

    Each trial has a bit for each of its chords, and above those a bit for itself.
    """

    def __init__(self) -> None:
        self.having: dict[Clue, int] = defaultdict(int)
        self.wrong: dict[Symptom, int] = dict.fromkeys(SYMPTOMS, 0)
        self.right: dict[Symptom, int] = dict.fromkeys(SYMPTOMS, 0)
        self.topics: dict[str, list[Clue]] = defaultdict(list)
        self.trials: list[Trial] = []
        self._bits: dict[str, int] = {}
        self._masked: dict[Experiment, tuple[int, int]] = {}
        self.of_chords = self.of_trials = 0

    def update(self, trials: Iterable[Trial]) -> None:
        """`trials` start with those that it has."""
        new = list(islice(trials, len(self.trials), None))
        self.trials += new
        for start in range(0, len(new), _BATCH):
            self._add(new[start : start + _BATCH])

    def _add(self, trials: list[Trial]) -> None:
        having: dict[Clue, int] = defaultdict(int)
        first = self.of_trials.bit_length()
        for trial in trials:
            start, chords = self.of_trials.bit_length(), trial.case.everywhere
            for clue, places in trial.case.clues.items():
                having[clue] |= places << (start - first)
            for symptom in SYMPTOMS:
                self.wrong[symptom] |= trial.wrong(symptom) << start
                self.right[symptom] |= trial.right(symptom) << start
            self._bits[trial.text] = start + chords.bit_length()
            self.of_chords |= chords << start
            self.of_trials |= 1 << self._bits[trial.text]
        for clue, places in having.items():
            if clue not in self.having:
                self.topics[clue.topic].append(clue)
            self.having[clue] |= places << first

    def trials_with(self, chords: int) -> int:
        """The sum carries into a trial's own bit if any of its chords is among these."""
        return (chords + self.of_chords) & self.of_trials

    def telling(self, experiment: Experiment) -> int:
        """The trials in which nothing may have masked its fault."""
        checked, masked = self._masked.get(experiment, (0, 0))
        masked |= self.of(filter(experiment.is_masked_in, self.trials[checked:]))
        self._masked[experiment] = len(self.trials), masked
        return self.of_trials ^ masked

    def of(self, trials: Iterable[Trial]) -> int:
        return sum({1 << self._bits[it.text] for it in trials})
