"""What GA's patches mend, and what the audits found, as chapters and tables."""

import re
from collections.abc import Iterator, Sequence

from keyid.bench.diagnosis.audits import Audit, Lapse, SymbolRow
from keyid.bench.diagnosis.findings import Diagnosis
from keyid.bench.marks import Mark
from keyid.bench.measures.diffs import ChangeKind, Diff
from keyid.bench.patches.causes import Cause
from keyid.bench.patches.effects import EXERCISES, PatchStudy
from keyid.bench.run import Run
from report.counts import Count, Subset, count
from report.document import (
    Block,
    Chapter,
    Paragraph,
    Part,
    Phrase,
    Table,
    asked,
    code,
    joined,
    sentence,
    words,
)
from report.sections import CHANGES, in_brief, marks_table

CROSS = "✗"

_MOST_LEFT = 20
_VERBS: dict[ChangeKind, str] = {"mended": "mends", "worse": "breaks"}


def patches_in(cause: Cause) -> Phrase:
    """Any one of its sets is enough."""
    return joined([[code("+".join(patches))] for patches in cause], last=" or ")


def _effect(diff: Diff) -> Phrase:
    counts = [
        [count(Subset(f"{CHANGES[kind]} {diff.before}, in {diff.after}", places), verb + " {}")]
        for kind, verb in _VERBS.items()
        if (places := diff.places(kind))
    ]
    return joined(counts, last=", ") or ["no effect"]


def _examples(run: Run, diff: Diff) -> Phrase:
    """The first question that it breaks and the first that it mends."""
    phrase: list[Part] = []
    for kind, verb in _VERBS.items():
        for place in diff.places(kind)[:1]:
            phrase += [
                f"; {verb} " if phrase else f"{verb} ",
                asked(run.questions[place].text, place),
            ]
    return phrase


def _left_by_exercises(run: Run, study: PatchStudy) -> Iterator[Block]:
    names = joined([[code(name)] for name in EXERCISES], last=", ")
    subset = Subset("Left wrong by the exercises' patches", study.left, heading="Patches")
    left = count(subset, "{} question{s}")
    phrase = ["The patches from the lesson's exercises (", *names, ") leave ", left, " wrong."]
    searched = [place for places in study.left_causes.values() for place in places]
    if len(searched) < len(study.left):
        sample = count(Subset(f"{subset.name}, and searched", searched))
        phrase += [" A fixed sample of ", sample, " was searched."]
    for cause, places in sorted(study.left_causes.items(), key=lambda it: -len(it[1])):
        patches = patches_in(cause) if cause else ["No patch"]
        mended = count(Subset(f"{words(patches)} mends what the exercises leave", places))
        phrase += [" ", *patches, " mends ", mended, " of them."]
    yield Paragraph(phrase)
    rows: list[list[Phrase]] = []
    for place, result in list(study.left.items())[:_MOST_LEFT]:
        question = run.questions[place]
        expected = question.expected_keys or question.expected_chords
        rows.append([[asked(question.text, place)], [code(expected)], in_brief(result)])
    if rows:
        headings = [["Left wrong"], ["Expected"], ["Actual"]]
        yield Table(headings, rows, left, len(study.left) - len(rows), wide=True)


def patches_section(run: Run, study: PatchStudy) -> Chapter:
    intro = [
        "Effects on the marks of " + "a fixed sample of " * study.is_sample,
        count(Subset("The patches were tried on it", study.asked), "{} marked question{s}"),
        ". A patch with no effect here may still mend an audit.",
    ]
    headings: list[Phrase] = [
        ["Patch"],
        ["Alone on ", code(study.commit)],
        ["For example"],
        ["Taking it out of ", code("fixed")],
    ]
    rows = [
        [[code(patch)], _effect(alone), _examples(run, alone), _effect(taken_out)]
        for patch, alone, taken_out in study.effects
    ]
    steps: list[tuple[Phrase, dict[int, Mark]]] = [
        ([code(study.commit), f" with {label}"], marks) for label, marks in study.steps.items()
    ]
    return Chapter(
        ["What each patch mends and breaks"],
        [
            Paragraph(intro),
            Table(headings, rows, wide=True),
            marks_table("Engine", steps),
            *_left_by_exercises(run, study),
        ],
    )


def _id_of(audit: Audit) -> str:
    return re.sub(r"\W+", "-", audit.problem)


def audit_failures(engine: str, audit: Audit) -> str:
    """Their number, which leads to the file's questions or to a list of the audit's own."""
    if audit.checked_at:
        return count(Subset(sentence(audit.problem), audit.failed_at, engine, "Audits"))
    return Count(f"{audit.failed:,}", Subset(engine=engine, section=_id_of(audit)))


def audit_checks(engine: str, audit: Audit) -> str:
    text = f"{audit.checked:,} {audit.units}"
    subset = Subset(f"Checked: {audit.problem}", audit.checked_at, engine)
    return Count(text, subset) if audit.checked_at else text


def _audit_result(engine: str, audit: Audit) -> Phrase:
    if not audit.checked:
        return [f"not run: needs {audit.needs}"]
    if not audit.failed:
        return ["✓"]
    return [f"{CROSS} ", audit_failures(engine, audit), " of ", audit_checks(engine, audit)]


def audits_section(diagnoses: Sequence[Diagnosis]) -> Chapter | None:
    """Only the audits that ran for some engine."""
    audited = {it.engine: it.audits for it in diagnoses if it.audits}
    headings: list[Phrase] = [["Looked for"], *([code(engine)] for engine in audited)]
    rows = [
        [[sentence(audits[0].problem)], *map(_audit_result, audited, audits)]
        for audits in zip(*audited.values(), strict=True)
        if any(audit.checked for audit in audits)
    ]
    intro = "These checks need no expected key. A tick means that nothing was found."
    table = Table(headings, rows, wide=True, engines=list(audited))
    return Chapter(["Audits"], [Paragraph([intro]), table]) if rows else None


def _symbol_reading(row: SymbolRow | None) -> Phrase:
    if not row:
        return ["not asked"]
    if not row.reads:
        return [f"{CROSS} {'failed' if row.result.mark == '!' else 'nothing'}"]
    counts_as: list[Part] = [" as ", code(" ".join(row.counts_as))] if row.counts_as else []
    return ["" if row.is_right else f"{CROSS} ", code(" ".join(row.reads)), *counts_as]


def _lapse_row(lapse: Lapse) -> list[Phrase]:
    question, example = lapse.question, next(iter(lapse.examples.values()), None)
    if example:
        return [[code(question.text)], [code(example.expected)], [code(example.actual)]]
    expected = question.expected_keys or question.expected_chords
    return [[code(question.text)], [code(expected)], in_brief(lapse.result) if lapse.result else []]


def _own_questions(engine: str, audit: Audit) -> Table:
    headings: list[Phrase] = [["Asked of ", code(engine)], ["Expected"], ["Actual"]]
    return Table(headings, list(map(_lapse_row, audit.lapses)), wide=True, engine=engine)


def audit_details(diagnoses: Sequence[Diagnosis]) -> Iterator[Chapter]:
    """What came of the questions that the audits asked, which are not the file's."""
    tables = {it.engine: {row.symbol: row for row in it.symbols} for it in diagnoses if it.symbols}
    symbols = dict.fromkeys(symbol for table in tables.values() for symbol in table)
    rows: list[list[Phrase]] = [
        [[code(symbol)], *(_symbol_reading(table.get(symbol)) for table in tables.values())]
        for symbol in symbols
    ]
    if rows:
        headings: list[Phrase] = [["Symbol"], *([code(engine)] for engine in tables)]
        title = f"{len(rows)} symbols: what each engine reads, and what it counts as"
        yield Chapter([title], [Table(headings, rows, engines=list(tables))], folded=True)
    audited = {it.engine: it.audits for it in diagnoses if it.audits}
    for audits in zip(*audited.values(), strict=True):
        failures = [
            _own_questions(engine, audit)
            for engine, audit in zip(audited, audits, strict=True)
            if audit.failed and not audit.checked_at
        ]
        if failures:
            title = f"Where {audits[0].problem}"
            yield Chapter([title], failures, folded=True, id=_id_of(audits[0]))
