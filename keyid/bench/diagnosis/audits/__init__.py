"""Checks that need no expected key. A crash on one of their questions fails them."""

from collections.abc import Sequence
from typing import NamedTuple

from keyid.bench.diagnosis.audits import consistency, relatives, symbols
from keyid.bench.diagnosis.audits.audit import Audit, Lapse
from keyid.bench.diagnosis.audits.coherence import audit_coherence
from keyid.bench.diagnosis.audits.symbols import SymbolRow, symbol_table
from keyid.bench.question import Question, all_by_pitch
from keyid.bench.run import Result
from keyid.bench.runner import Runner

__all__ = ["MOST_PROBES", "Audit", "Audits", "Lapse", "SymbolRow", "audit", "symbol_table"]

MOST_PROBES = symbols.MOST_PROBES + relatives.MOST_PROBES + consistency.MOST_PROBES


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
    runner: Runner, questions: Sequence[Question], results: Sequence[Result]
) -> tuple[Audits, list[SymbolRow]]:
    """Two answers from an unsteady engine prove nothing, and a model's calls cost money."""
    is_steady = not any(result.variants for result in results)
    may_probe = is_steady and not runner.traits.is_model
    by_pitch = all_by_pitch(questions)
    is_reader = runner.traits.reads_chords and any(
        it.lists_chords for it in results if it.is_answer
    )
    table = symbol_table(runner, by_pitch, is_reader) if may_probe else []
    answered = [question for question, it in zip(questions, results, strict=True) if it.is_answer]
    # Whether its answers have a ranking is seen from a few that cost no call.
    samples = [runner.answer_to(it) for it in answered[:200]] if runner.traits.is_live else None
    has_relatives = samples is None or any(key.relative for it in samples for key in it.ranking)
    audits = Audits(
        symbols.audit_symbols(runner, table),
        relatives.audit_relatives(runner if may_probe and has_relatives else None, by_pitch),
        *audit_coherence(questions, results, samples),
        *consistency.audit_consistency(runner, questions if is_steady else [], results, may_probe),
    )
    return audits, table if is_reader else []
