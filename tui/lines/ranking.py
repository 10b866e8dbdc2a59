"""An answer's ranking as a table with bars."""

from keyid.display.explained import likely, percent
from keyid.display.styled import Line, Piece, padded
from keyid.engines.answer import Answer, RankedKey
from keyid.engines.messages import diatonic_set

_MOST_KEYS = 30

# The widths of the columns, each with the gap after it.
_KEY = 16
_BAR = 11
_FIGURES = 10
_RELATIVE = 10
_DIATONIC = 29


def _figures(key: RankedKey) -> str:
    matches = f"{key.matches}/{key.total}"
    if key.probability is not None:
        return f"{percent(key.probability):>4} {matches}"
    cadence = key.score - key.matches
    return f"{matches} {cadence:+g}" if cadence else matches


def _bar(key: RankedKey, best_score: float) -> str:
    share = key.score / best_score if key.probability is None else key.probability
    return "━" * round((_BAR - 1) * min(share, 1))


def ranking_rows(answer: Answer, width: int) -> list[Line]:
    """The keys in order. As the width shrinks, the diatonic chords go, and then the bars."""
    if not answer.ranking:
        return []
    spare = width - _KEY - _FIGURES - _RELATIVE
    bar = _BAR if spare >= _BAR else 0
    has_triads = spare >= _BAR + _DIATONIC
    measures = "Matches + cadence" if answer.ranking[0].probability is None else "Chance, matches"
    heading = "Ranking (* top)".ljust(_KEY) + (measures if bar else "Score").ljust(bar + _FIGURES)
    heading += "Relative  Diatonic chords" if has_triads else "Relative"
    lines = [[Piece(heading, "faint")]]
    best_score = max(1, *(key.score for key in answer.ranking))
    shown = {*answer.top, *likely(answer, (key.key for key in answer.ranking))}
    for key in [it for it in answer.ranking[:_MOST_KEYS] if it.key in shown]:
        is_top = key.key in answer.top
        name = f"* {key.key}" if is_top else f"  {key.key}"
        triads = " ".join(diatonic_set(key.key)) if has_triads else ""
        lines.append(
            [
                Piece(padded(name, _KEY), "strong" if is_top else "plain"),
                Piece(padded(_bar(key, best_score), bar) if bar else "", "read"),
                Piece(_figures(key).ljust(_FIGURES)),
                Piece(padded(key.relative or "", _RELATIVE), "faint"),
                Piece(padded(triads, spare - bar) if triads else "", "faint"),
            ]
        )
    return lines
