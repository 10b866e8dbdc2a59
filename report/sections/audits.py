"""What the audits found, as chapters and tables."""

import re
from collections.abc import Iterator, Sequence

from keyid.bench.diagnosis.audits import Audit, SymbolRow
from keyid.bench.diagnosis.findings import Diagnosis
from report.counts import PageLink, Subset, count
from report.document import Chapter, Paragraph, Part, Phrase, Table, code, sentence

CROSS = "✗"


def _id_of(audit: Audit) -> str:
    return re.sub(r"\W+", "-", audit.problem)


def audit_failures(engine: str, audit: Audit) -> str:
    """How many failed, which leads to the file's questions or to a list of the audit's own."""
    if audit.checked_at:
        return count(Subset(sentence(audit.problem), audit.failed_at, engine, "Audits"))
    return PageLink(f"{audit.failed:,}", Subset(engine=engine, section=_id_of(audit)))


def audit_checks(engine: str, audit: Audit) -> str:
    """How many things it checked, which leads to them if they are the file's questions."""
    text = f"{audit.checked:,} {audit.units}"
    subset = Subset(f"Checked: {audit.problem}", audit.checked_at, engine)
    return PageLink(text, subset) if audit.checked_at else text


def _audit_result(engine: str, audit: Audit) -> Phrase:
    if not audit.checked:
        return [f"not run: needs {audit.needs}"]
    if not audit.failed:
        return ["✓"]
    return [f"{CROSS} ", audit_failures(engine, audit), " of ", audit_checks(engine, audit)]


def audits_section(diagnoses: Sequence[Diagnosis]) -> Chapter | None:
    """A table of the audits that ran for some engine; None if none did."""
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


def _own_questions(engine: str, audit: Audit) -> Table:
    headings: list[Phrase] = [["Asked of ", code(engine)], ["Expected"], ["Got"]]
    cells = dict.fromkeys((it.question.text, it.expected, it.got) for it in audit.failures)
    rows = [[[code(cell)] for cell in row] for row in cells]
    return Table(headings, rows, wide=True, engine=engine)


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
