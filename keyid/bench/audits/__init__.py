"""Checks that need no expected key."""

from collections.abc import Sequence
from typing import NamedTuple

from keyid.bench.audits.audit import Audit
from keyid.bench.audits.coherence import audit_coherence
from keyid.bench.audits.consistency import audit_consistency
from keyid.bench.audits.relatives import audit_relatives
from keyid.bench.audits.symbols import SymbolRow, audit_symbols, symbol_table
from keyid.bench.question import Question
from keyid.bench.run import Result
from keyid.engines import Engine

__all__ = ["Audit", "Audits", "SymbolRow", "audit", "symbol_table"]


class Audits(NamedTuple):
    symbols: Audit
    relatives: Audit
    partial_better: Audit
    both_lists: Audit
    better_unlisted: Audit
    twin_rivals: Audit
    other_keys: Audit
    other_phrasings: Audit


def audit(
    engine: Engine,
    symbols: Sequence[SymbolRow],
    questions: Sequence[Question],
    results: Sequence[Result],
) -> Audits:
    return Audits(
        audit_symbols(engine, symbols),
        audit_relatives(engine),
        *audit_coherence(engine, questions, results),
        *audit_consistency(engine, questions, results),
    )
