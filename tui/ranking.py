"""An answer's ranking as a table with bars."""

from collections.abc import Sequence

from keyid.display.explained import percent
from keyid.display.styled import Line, Piece, one_line, padded
from keyid.engines.answer import Answer, RankedKey
from keyid.engines.messages import diatonic_set

_MOST_KEYS = 30
_LEAST_PROBABILITY = 0.01
# Only so many keys say how far they have moved.
_MOST_MOVES = 6

# The widths of the columns, each with the gap after it.
_KEY = 12
_MOVE = 4
_FIGURES = 10
_RELATIVE = 10
_DIATONIC = 29
_NARROWEST_BAR = 11
_WIDEST_BAR = 25


def _is_worth_a_row(key: RankedKey, top: Sequence[str]) -> bool:
    return key.key in top or key.probability is None or key.probability >= _LEAST_PROBABILITY


def _figures(key: RankedKey) -> str:
    matches = f"{key.matches}/{key.total}"
    if key.probability is not None:
        return f"{percent(key.probability):>4} {matches}"
    cadence = key.score - key.matches
    return f"{matches} {cadence:+g}" if cadence else matches


def _bar(key: RankedKey, best: float, width: int) -> Line:
    """A key's probability, or its matches and then its cadence as shares of the best score."""
    if key.probability is not None:
        shares = key.probability, key.probability
    else:
        shares = key.matches / best, max(key.matches, key.score) / best
    solid, whole = (round((width - 1) * min(max(share, 0), 1)) for share in shares)
    gap = Piece(" " * (width - whole))
    return [Piece("━" * solid, "read"), Piece("┅" * (whole - solid), "~"), gap]


def _move(key: str, place: int, before: Answer | None) -> str:
    """How far a key has moved since the engine before."""
    earlier = [it.key for it in before.ranking] if before else []
    if not earlier or place >= _MOST_MOVES:
        return ""
    if key not in earlier:
        return "new"
    rise = earlier.index(key) - place
    return f"{'▲' if rise > 0 else '▼'}{abs(rise)}" if rise else ""


def _legend(answer: Answer, bar: int) -> Line:
    if not bar:
        return [Piece("Score".ljust(_FIGURES), "faint")]
    if answer.ranking[0].probability is not None:
        return [Piece("Probability, matches".ljust(bar + _FIGURES), "faint")]
    matches = Piece(" matches ", "faint")
    cadence = Piece(" cadence".ljust(bar + _FIGURES - len(matches.text) - 2), "faint")
    return [Piece("━", "read"), matches, Piece("┅", "~"), cadence]


def ranking_rows(answer: Answer, before: Answer | None, width: int) -> list[Line]:
    """As the width shrinks, the diatonic chords go under the top keys, and then the bars go."""
    if not answer.ranking:
        return [[Piece("This engine gives no ranking.", "faint")]] if answer.top else []
    room = width - _KEY - _MOVE - _FIGURES - _RELATIVE
    has_diatonic = room >= _NARROWEST_BAR + _DIATONIC
    spare = room - _DIATONIC if has_diatonic else room
    bar = min(spare, _WIDEST_BAR) if spare >= _NARROWEST_BAR else 0

    after = "Relative".ljust(_RELATIVE) + ("Diatonic chords" if has_diatonic else "")
    first = Piece("Ranking (* top)".ljust(_KEY + _MOVE), "faint")
    lines = [[first, *_legend(answer, bar), Piece(after, "faint")]]
    best = max(1, *(max(key.score, key.matches) for key in answer.ranking))
    keys = [key for key in answer.ranking[:_MOST_KEYS] if _is_worth_a_row(key, answer.top)]
    for place, key in enumerate(keys):
        is_top = key.key in answer.top
        name = padded(f"{'*' if is_top else ' '} {key.key}", _KEY - 1) + " "
        triads = " ".join(diatonic_set(key.key))
        lines.append(
            [
                Piece(name, "strong" if is_top else "plain"),
                Piece(_move(key.key, place, before).ljust(_MOVE), "changed"),
                *(_bar(key, best, bar) if bar else []),
                Piece(_figures(key).ljust(_FIGURES)),
                Piece(padded(key.relative or "", _RELATIVE - 1) + " ", "faint"),
                Piece(one_line(triads, room - bar) if has_diatonic else "", "faint"),
            ]
        )
        if is_top and triads and not has_diatonic:
            lines.append([Piece(f"    {triads}", "faint")])
    return lines
