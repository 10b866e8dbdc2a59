"""Answers to a file's questions that contradict themselves."""

from collections.abc import Iterator, Sequence

from keyid.bench.diagnosis.audits.audit import MOST_LAPSES, Audit, Lapse
from keyid.bench.diagnosis.example import Example, Gist
from keyid.bench.measures.contradictions import KINDS, ContradictionKind
from keyid.bench.question import Question
from keyid.bench.run import Result
from keyid.bench.sampling import fixed_sample
from keyid.engines import Answer
from keyid.wording import some_of

_NEEDS: dict[ContradictionKind, str] = {
    "partial-better": "a partial list and a ranking",
    "both-lists": "a partial list",
    "better-unlisted": "a whole ranking",
    "twin-rivals": "a top list",
}
_EXPECTED: dict[ContradictionKind, str] = {
    "partial-better": "no partial match above the top",
    "both-lists": "each key in one list",
    "better-unlisted": "the best keys listed",
    "twin-rivals": "one spelling of each key",
}
_VERBS: dict[ContradictionKind, str] = {
    "partial-better": "is only a partial match, yet beats the top keys, for",
    "both-lists": "is both a top and a partial match for",
    "better-unlisted": "beats the top keys, yet is not listed, for",
    "twin-rivals": "is offered beside its twin for",
}


def _can_show(kind: ContradictionKind, answer: Answer) -> bool:
    if kind == "better-unlisted":
        listed = {*answer.top, *answer.partial}
        return any(it.key not in listed for it in answer.ranking)
    if kind == "partial-better":
        return bool(answer.partial and answer.ranking)
    return len(answer.top) > 1 if kind == "twin-rivals" else bool(answer.partial)


def _lapse(kind: ContradictionKind, place: int, question: Question, result: Result) -> Lapse:
    found = next(it for it in result.contradictions if it.kind == kind)
    # After a misreading, the keys are those of the chords that were read.
    chords = result.chords if result.mark == "r" else question.chords or ()
    gist = Gist(found.key, _VERBS[kind], " ".join(chords) or question.text)
    why = "A model that repeats the answer takes its lists at their word."
    lists = f"top: {some_of(result.top, 4)}; partial: {some_of(result.partial, 3) or 'none'}"
    example = Example(question, gist, _EXPECTED[kind], f"{found.detail} ({lists})", why)
    return Lapse(question, {"twin" if kind == "twin-rivals" else "groups": example}, place=place)


def audit_coherence(
    questions: Sequence[Question], results: Sequence[Result], samples: Sequence[Answer] | None
) -> Iterator[Audit]:
    """`samples` are some of a live engine's answers, which may lack what a check needs."""
    answered = [place for place, result in enumerate(results) if result.top]
    for kind, problem in KINDS.items():
        failed = [
            place
            for place, result in enumerate(results)
            if result.contradictions and any(it.kind == kind for it in result.contradictions)
            if not (questions[place].by_pitch and kind == "twin-rivals")
        ]
        is_possible = samples is None or failed or any(_can_show(kind, it) for it in samples)
        sample = fixed_sample(failed, MOST_LAPSES, lambda place: questions[place].text)
        lapses = [_lapse(kind, place, questions[place], results[place]) for place in sample]
        checked = answered if is_possible else []
        yield Audit(
            problem, "answers", _NEEDS[kind], len(checked), len(failed), lapses, checked, failed
        )
