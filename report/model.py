"""What a report knows about one run. The bench computes each part, when it is first asked for."""

import shlex
from collections.abc import Sequence
from dataclasses import dataclass, field
from functools import cached_property
from typing import Literal

from keyid.bench.baselines import Comparison
from keyid.bench.diagnosis.findings import Diagnosis, diagnose, subject
from keyid.bench.gates import Gate, gates_for
from keyid.bench.marks import FAILING, MEANINGS, PARSER_MEANINGS, Mark
from keyid.bench.measures.accuracy import Accuracy, accuracy
from keyid.bench.measures.diffs import SETBACKS, Diff, successive
from keyid.bench.measures.grids import Grid, grids
from keyid.bench.parsers.expected import fields_given
from keyid.bench.run import Run
from keyid.bench.runner import Runner
from keyid.bench.tags import Doubt, Verdict, doubts, verdict
from keyid.display.song import answer_song
from keyid.engines import ENGINES, OWN
from report.counts import Subset, count
from report.document import Block, Phrase, counted, joined
from report.phrases import marks_in
from report.writeups import Suite, Writeup, write_up

# What a report is about, which decides its sections.
Topic = Literal["keys", "songs", "symbols"]


@dataclass
class Report:
    """One run, and the bench's judgements of it.

    `comparisons` is None when no baseline was asked for. `arguments` are those that regenerate
    the report, besides its file and engines. A hunt brings diagnoses that are `known` already.
    `has_index` means that `index.html` is written beside it, and `together` has all the reports of
    the same command.
    """

    run: Run
    runners: Sequence[Runner]
    comparisons: Sequence[Comparison] | None = None
    floor: float | None = None
    arguments: Sequence[str] = ()
    known: dict[str, Diagnosis] = field(default_factory=dict)
    has_index: bool = False
    together: Sequence["Report"] = field(default=(), repr=False, compare=False)

    def __post_init__(self) -> None:
        self._diagnoses: dict[str, Diagnosis] = {}
        self._writeups: dict[str, list[Writeup]] = {}
        # The blocks of each section that has been computed, by its id. The media share them.
        self.blocks: dict[str, list[Block]] = {}

    @property
    def engines(self) -> list[str]:
        return list(self.run.results)

    @property
    def is_gated(self) -> bool:
        """Whether a baseline or a floor was asked for."""
        return self.comparisons is not None or self.floor is not None

    @property
    def topic(self) -> Topic:
        if self.run.file.is_for_parsers:
            return "symbols"
        # With engines named or a gate set, it is the engines that are on trial and not the tags.
        checks_tags = self.engines in ([OWN], list(ENGINES)) and not self.is_gated
        return "songs" if self.run.file.is_songbook and checks_tags else "keys"

    @property
    def meanings(self) -> dict[Mark, str]:
        """What each mark means in this report."""
        return PARSER_MEANINGS if self.topic == "symbols" else MEANINGS

    @property
    def choices(self) -> list[str]:
        """The engines that a reader can choose among; none if only one is shown."""
        return self.engines if self.engines[1:] and self.topic != "songs" else []

    @property
    def is_hunt(self) -> bool:
        return bool(self.known)

    @property
    def command(self) -> str:
        """The command that regenerates it. An engine whose target is secret goes by its name."""
        words = ["keyid-report"]
        if not self.is_hunt:
            name = self.run.file.name
            words.append(f"./{name}" if name.startswith("-") else name)
        if self.engines != list(ENGINES):
            for runner in self.runners:
                words += ["-e", runner.engine.spec or runner.name]
        return shlex.join([*words, *self.arguments])

    @property
    def has_secret_target(self) -> bool:
        return any(it.traits.is_live and not it.engine.spec for it in self.runners)

    @property
    def size(self) -> str:
        questions = counted(len(self.run.questions), self.run.file.unit)
        return f"{questions}, {counted(len(self.engines), 'engine')}"

    def judged_on(self, engine: str) -> Phrase:
        traits, results = self.run.engines[engine], self.run.results[engine]
        if self.topic == "symbols":
            given = fields_given([result.parsed for result in results])
            return joined([[it] for it in given]) or ["refusals alone"]
        if traits.gives == "chords":
            return ["chords only"]
        if traits.takes == "chords":
            return ["key only, given the chords"]
        if not traits.reads_chords:
            return ["key only"]
        if all(result.lists_chords for result in results if result.is_answer):
            return ["key and chords"]
        places = [place for place, it in enumerate(results) if it.is_answer and it.lists_chords]
        listed = count(Subset("The answer lists its chords", places, engine), "{} answer{s}")
        return ["key, and chords in ", listed] if places else ["key only"]

    @cached_property
    def totals(self) -> dict[str, dict[Mark, int]]:
        return {engine: self.run.totals(engine) for engine in self.engines}

    @property
    def marks(self) -> list[Mark]:
        """Those that any engine's totals have."""
        return [it for it in marks_in(*self.totals.values()) if it in self.meanings]

    @cached_property
    def grids(self) -> list[Grid]:
        return grids(self.run.questions)

    @cached_property
    def diffs(self) -> list[Diff]:
        """Among several parsers, the matrix says it better."""
        return [] if self.topic == "symbols" and self.engines[2:] else successive(self.run)

    @property
    def baseline_diffs(self) -> list[Diff]:
        return [diff for comparison in self.comparisons or () for diff in comparison.diffs]

    @property
    def all_diffs(self) -> list[Diff]:
        return [*self.baseline_diffs, *self.diffs]

    @cached_property
    def gates(self) -> list[Gate]:
        return gates_for(self.run, self.comparisons, self.floor)

    @property
    def passed(self) -> bool:
        return all(gate.passed for gate in self.gates)

    @property
    def subject(self) -> str:
        return subject(self.run)

    def _runner(self, engine: str) -> Runner:
        return self.runners[self.engines.index(engine)]

    def diagnosis(self, engine: str) -> Diagnosis:
        if self.run.file.is_songbook and self.run.engines[engine].is_own:
            # Where our engine and a tag differ, it is the tag that is in doubt.
            return Diagnosis(engine, 0, [], [])
        if engine in self.known:
            return self.known[engine]
        if engine not in self._diagnoses:
            results = self.run.results[engine]
            self._diagnoses[engine] = diagnose(self._runner(engine), self.run.questions, results)
        return self._diagnoses[engine]

    def writeups(self, engine: str) -> list[Writeup]:
        """One engine's findings in words."""
        if engine not in self._writeups:
            reports = [it for it in self.together if engine in it.engines]
            suites = [Suite(it.run, it.diagnosis(engine)) for it in reports]
            spec = self._runner(engine).engine.spec
            self._writeups[engine] = write_up(self.run, self.diagnosis(engine), spec, suites)
        return self._writeups[engine]

    @cached_property
    def doubts(self) -> list[Doubt]:
        """The tags of a songbook that the subject doubts, surest first."""
        return doubts(self.run, self._runner(self.subject)) if self.run.file.is_songbook else []

    @cached_property
    def verdicts(self) -> list[Verdict]:
        """Our verdict on the tag of each song in a songbook."""
        return [verdict(song, answer_song(song)) for song in self.run.questions]

    @cached_property
    def worst_first(self) -> list[int]:
        """Every question's place: what got worse, then what is wrong, and then the rest."""
        places = [place for diff in self.baseline_diffs for place in diff.places(*SETBACKS)]
        places += [place for diff in self.diffs for place in diff.places(*SETBACKS)]
        # A parser's many refusals would crowd out its few wrong readings.
        wrong = "r!" if self.topic == "symbols" else FAILING
        for engine in [self.subject, *self.engines]:
            places += [at for at, it in enumerate(self.run.results[engine]) if it.mark in wrong]
        return list(dict.fromkeys([*places, *range(len(self.run.questions))]))

    @cached_property
    def accuracies(self) -> list[Accuracy]:
        """None for a hunt, which steers by what it has found, so that its shares mean nothing."""
        return [] if self.is_hunt else [accuracy(self.run, engine) for engine in self.engines]
