"""The lesson's 28 symbols: what an engine reads, and what it counts as."""

from collections.abc import Sequence
from typing import NamedTuple

from keyid.bench.diagnosis.audits.audit import Audit, Lapse, wrong_answer
from keyid.bench.diagnosis.example import Example, Gist
from keyid.bench.marks import FAILING
from keyid.bench.question import Question, plain_question
from keyid.bench.run import Result, result_of
from keyid.bench.runner import Runner
from keyid.reading import parse_symbol

SYMBOLS = (
    *("C", "Cm", "Cdim", "Caug", "C+", "C°", "Cmin", "C#", "C#m", "Db", "F#", "F#7", "B♭", "F♯"),
    *("C7", "Cm7", "Cmaj7", "CM7", "CΔ7", "Cm7b5", "Cø7", "Cdim7", "C6", "C9", "Csus4", "Cadd9"),
    *("C7#9", "C/E"),
)
MOST_PROBES = len(SYMBOLS) + 1
_DIATONIC_TRIADS = ("major", "minor", "diminished")


class SymbolRow(NamedTuple):
    """`counts_as` is empty for an engine that does not say."""

    symbol: str
    question: Question
    result: Result
    counts_as: tuple[str, ...]

    @property
    def reads(self) -> tuple[str, ...]:
        return self.result.chords

    @property
    def triad(self) -> str | None:
        """What it must count as. Other triads are in no key, so an engine may round them."""
        chord = parse_symbol(self.symbol)
        return chord.quality if chord and chord.quality in _DIATONIC_TRIADS else None

    @property
    def is_right(self) -> bool:
        """An engine's own word for a chord's kind, such as `minor seventh`, is not disputed."""
        triads = {"major" if it == "dominant" else it for it in self.counts_as}
        counted = not self.triad or triads.intersection(_DIATONIC_TRIADS) <= {self.triad}
        return counted and self.result.mark not in FAILING


def _takes_one_chord(runner: Runner) -> bool:
    """An engine for progressions may refuse a lone chord, which says nothing of its symbols."""
    if runner.traits.takes == "chords":
        return False
    [answer] = runner.probe([Question(plain_question(SYMBOLS[:1]))])
    return bool(answer.chords or answer.top or answer.failed)


def symbol_table(runner: Runner, by_pitch: bool = False, is_reader: bool = True) -> list[SymbolRow]:
    """An engine that does not show its reading is asked too, since it may crash."""
    ending = () if _takes_one_chord(runner) else ("G", "C")
    lists = [(symbol, *ending) for symbol in SYMBOLS]
    questions = [Question(plain_question(it), chords=it, by_pitch=by_pitch) for it in lists]
    return [
        SymbolRow(
            symbol,
            question,
            result_of(question, answer, runner.traits),
            tuple(it.quality for it in answer.readings[: -len(ending) or None] if is_reader),
        )
        for symbol, question, answer in zip(
            SYMBOLS, questions, runner.probe(questions), strict=True
        )
        if answer.was_asked
    ]


def _lapse(runner: Runner, row: SymbolRow) -> Lapse:
    if row.result.mark in FAILING:
        return wrong_answer(row.question, row.result, runner.traits)
    counted = " ".join(row.counts_as)
    expected, actual = (f"{row.symbol} as {it}" for it in (row.triad, counted))
    why = f"The triad of this chord is {row.triad}."
    gist = Gist(row.symbol, "counts as", counted)
    return Lapse(row.question, {"symbols": Example(row.question, gist, expected, actual, why)})


def audit_symbols(runner: Runner, table: Sequence[SymbolRow]) -> Audit:
    lapses = [_lapse(runner, row) for row in table if not row.is_right]
    # An answer that shows no reading cannot pass, though a crash can fail.
    checked = len(table) if lapses or any(row.result.mark == "=" for row in table) else 0
    problem = "a common symbol goes wrong"
    return Audit(problem, "symbols", "the chords that it read", checked, len(lapses), lapses)
