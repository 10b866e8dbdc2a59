"""One engine's faults, gathered as one finding for each root cause."""

from collections import Counter
from collections.abc import Sequence
from concurrent.futures import ThreadPoolExecutor
from typing import NamedTuple

from keyid.bench.diagnosis.audits import MOST_PROBES, Audit, Audits, SymbolRow, audit
from keyid.bench.diagnosis.blame import Blame, blame, plausible_keys
from keyid.bench.diagnosis.example import Example, Gist, examples_of
from keyid.bench.diagnosis.root_causes import RootCause, root_cause
from keyid.bench.diagnosis.shrinking import shrink
from keyid.bench.marks import FAILING, key_mark
from keyid.bench.question import Question
from keyid.bench.run import Result, Run, result_of
from keyid.bench.runner import Runner
from keyid.bench.sampling import fixed_sample
from keyid.theory import Key

_MOST_SEARCHED = 1000
_LONG = 200
_MOST_COMMON_SIGNS = 4
# How many plainer questions are tried for each reproducer, and for how many a live engine is asked.
_TRIES = 200
_LIVE_TRIES = 12
_MOST_SHRUNK_LIVE = 10
MOST_EXTRA_CALLS = MOST_PROBES + _LIVE_TRIES * _MOST_SHRUNK_LIVE


class AuditEvidence(NamedTuple):
    """The lapses of one audit that have a finding's root cause, and those in the file by place.
    `contrast` is that of the first."""

    audit: Audit
    examples: list[Example]
    places: list[int]
    contrast: tuple[Gist, ...]


class Finding(NamedTuple):
    """`places` are the wrong answers that the cause has a part in, the plainest first.
    `shared` counts those in which each other cause has one too."""

    cause: RootCause
    example: Example
    places: Sequence[int] = ()
    shared: Sequence[tuple[RootCause, int]] = ()
    evidence: Sequence[AuditEvidence] = ()


class Diagnosis(NamedTuple):
    """`causes` has the wrong answers that were searched: all of them, or a fixed sample."""

    engine: str
    wrong: int
    causes: dict[int, list[RootCause]]
    findings: list[Finding]
    audits: Audits | None = None
    symbols: Sequence[SymbolRow] = ()

    @property
    def is_sample(self) -> bool:
        return len(self.causes) < self.wrong


class _Candidate(NamedTuple):
    """For a finding's example. Only a wrong answer has a `result`, and can be made plainer."""

    causes: int
    example: Example
    result: Result | None

    @property
    def oddness(self) -> tuple[int, ...]:
        """Least for a short question, in one common key, that one fault alone gives a wrong key."""
        question, result = self.example.question, self.result
        signs = _signs(question)
        is_harmless = bool(result and key_mark(question, result.top) == "=")
        is_long = len(question.text) > _LONG
        first = not result, self.causes, is_long, not question.keys, signs > _MOST_COMMON_SIGNS
        is_disputable = not is_long and len(plausible_keys(question.chords or ())) > 1
        return *first, is_disputable, is_harmless, signs, len(question.text)


def _signs(question: Question) -> int:
    """The number of signs in the expected key's signature."""
    return next((abs(Key(tonic, mode or "major").signature) for tonic, mode in question.keys), 0)


def _plainer(runner: Runner, name: str, best: _Candidate, tries: int) -> Example:
    example = best.example

    def fails_alike(question: Question) -> bool:
        nonlocal example
        result = result_of(question, runner.probe([question])[0], runner.traits)
        found = blame(question, result, runner.traits)
        shown = (
            examples_of(question, result, found).get(name) if len(found) <= best.causes else None
        )
        example = shown or example
        return bool(shown)

    if tries and best.result and best.result.mark != "!" and not best.result.variants:
        shrink(example.question, fails_alike, tries)
    return example


def _examples(runner: Runner, best: dict[str, _Candidate]) -> list[Example]:
    """A model is not asked again: its calls cost money, and may not fail the same way twice."""
    tries = [_TRIES] * len(best)
    if runner.traits.is_live:
        shrunk = 0 if runner.traits.is_model else _MOST_SHRUNK_LIVE
        tries = [_LIVE_TRIES * (place < shrunk) for place in range(len(best))]
    jobs = [runner] * len(best), best, best.values(), tries
    if runner.traits.jobs == 1:
        return list(map(_plainer, *jobs))
    with ThreadPoolExecutor(runner.traits.jobs) as pool:
        return list(pool.map(_plainer, *jobs))


def _candidates(
    questions: Sequence[Question],
    results: Sequence[Result],
    blames: dict[int, Blame],
    audits: Audits,
) -> dict[str, list[_Candidate]]:
    candidates: dict[str, list[_Candidate]] = {}
    for place, found in blames.items():
        for name, example in examples_of(questions[place], results[place], found).items():
            candidates.setdefault(name, []).append(_Candidate(len(found), example, results[place]))
    in_file = set(candidates)
    for lapse in (lapse for it in audits for lapse in it.lapses):
        for name, example in lapse.examples.items():
            if name not in in_file:
                candidate = _Candidate(len(lapse.examples), example, lapse.result)
                candidates.setdefault(name, []).append(candidate)
    return candidates


def wrong_places(results: Sequence[Result]) -> list[int]:
    return [place for place, it in enumerate(results) if it.mark in FAILING or it.variants]


def diagnose(runner: Runner, questions: Sequence[Question], results: Sequence[Result]) -> Diagnosis:
    """Findings come by the wrong answers that they have a part in, and conventions last."""
    if runner.traits.gives == "chords":
        questions = [question._replace(keys=()) for question in questions]
    wrong = wrong_places(results)
    searched = fixed_sample(wrong, _MOST_SEARCHED, lambda place: questions[place].text)
    blames = {place: blame(questions[place], results[place], runner.traits) for place in searched}
    audits, symbols = audit(runner, questions, results)
    candidates = _candidates(questions, results, blames, audits)
    # A cause that no answer shows as the engine stands cannot be reproduced, so it must wait.
    blames = {
        place: {name: found[name] for name in found if name in candidates}
        for place, found in blames.items()
    }
    causes = {name: root_cause(name, runner.traits) for name in candidates}
    best = {name: min(these, key=lambda it: it.oddness) for name, these in candidates.items()}
    findings = []
    for name, example in zip(best, _examples(runner, best), strict=True):
        places = [place for place, found in blames.items() if name in found]
        places.sort(key=lambda place: (len(blames[place]), _signs(questions[place])))
        shared = Counter(causes[it] for place in places for it in blames[place] if it != name)
        evidence = [shown for it in audits if (shown := _evidence(it, name)).examples]
        findings.append(Finding(causes[name], example, places, shared.most_common(), evidence))
    findings.sort(key=_rank)
    by_place = {place: [causes[name] for name in found] for place, found in blames.items()}
    return Diagnosis(runner.name, len(wrong), by_place, findings, audits, symbols)


def _evidence(audit: Audit, name: str) -> AuditEvidence:
    """The lapses that have no other cause, if any, since the rest would outlive the fix.
    Those in common keys come first."""
    lapses = [lapse for lapse in audit.lapses if name in lapse.examples]
    lapses = [lapse for lapse in lapses if len(lapse.examples) == 1] or lapses
    lapses.sort(key=lambda lapse: _signs(lapse.question) > _MOST_COMMON_SIGNS)
    places = [lapse.place for lapse in lapses if lapse.place is not None]
    examples = [lapse.examples[name] for lapse in lapses]
    return AuditEvidence(audit, examples, places, lapses[0].contrast if lapses else ())


def _rank(finding: Finding) -> tuple[bool, int, int]:
    lapses = sum(len(it.examples) for it in finding.evidence)
    return finding.cause.is_convention, -len(finding.places), -lapses


def subject(run: Run) -> str:
    """The engine that a report opens on: live, or replayed, or else GA as it was committed."""
    live = [name for name, it in run.engines.items() if it.is_live and not it.is_replay]
    replayed = [name for name, it in run.engines.items() if it.is_replay]
    committed = [name for name, it in run.engines.items() if it.ga and not it.ga.patches]
    own = [name for name, it in run.engines.items() if it.is_own and run.file.is_songbook]
    return (live or replayed or own or committed or list(run.engines))[-1]
