"""Puts each chord's column back where it stands on a song sheet."""

from bisect import bisect_right
from collections.abc import Sequence
from functools import lru_cache
from itertools import accumulate, pairwise
from operator import add

from keyid.display.columns import Column, Row
from keyid.display.styled import printable, width_of
from keyid.reading import Span, read
from keyid.reading.found import SheetLine

_TAB_STOP = 8
_END = SheetLine("heading", ("",))
# A front end draws one answer again whenever its width changes.
_chart_of = lru_cache(maxsize=4)(read)


def on_the_sheet(text: str, spans: Sequence[Span], columns: Sequence[Column]) -> list[Row]:
    """The rows of a text whose chords were read at `spans`. A list or prose has none."""
    if "\n" not in text and "\r" not in text:
        return []
    chart = _chart_of(text)
    return sheet_rows(chart.sheet, columns) if chart.spans == tuple(spans) else []


def sheet_rows(sheet: Sequence[SheetLine], columns: Sequence[Column]) -> list[Row]:
    """A row for each line, or for a line of chords with the words under it."""
    rows: list[Row] = []
    remaining = iter(columns)
    is_under_chords = False
    for line, below in pairwise([*sheet, _END]):
        texts = list(map(printable, line.texts))
        typed = [" ".join(printable(symbol).split()) for symbol in line.symbols]
        if line.kind == "unplayed":
            texts, typed = ["".join(map(add, texts, [*typed, ""]))], []
        placed = [next(remaining)._replace(chord=symbol) for symbol in typed]
        has_words_below = line.kind != "inline" and bool(placed) and _is_lyric(below)
        if line.kind == "inline":
            rows.append(_inline(placed, texts))
        elif placed:
            rows.append(_over(placed, texts, printable(below.texts[0]) if has_words_below else ""))
        elif not is_under_chords:
            rows.append([Column(words=texts[0].expandtabs(_TAB_STOP))])
        is_under_chords = has_words_below
    return rows


def _is_lyric(line: SheetLine) -> bool:
    return line.kind == "words" and not line.symbols and bool(line.texts[0].strip())


def _inline(columns: list[Column], texts: list[str]) -> Row:
    """Each chord over the words that follow it."""
    first, *others = (text.replace("\t", " ") for text in texts)
    sung = [column._replace(words=words) for column, words in zip(columns, others, strict=True)]
    return [Column(words=first), *sung] if first else sung


def _over(columns: list[Column], texts: list[str], words: str) -> Row:
    """A line of chords, with its words cut where each chord stands so that both move together."""
    row, starts, start = [], [], 0
    for column, text in zip([Column(), *columns], texts, strict=True):
        lead = (start + width_of(column.chord)) % _TAB_STOP
        after = (" " * lead + text).expandtabs(_TAB_STOP)[lead:]
        row.append(column._replace(after=after))
        starts.append(start)
        start += width_of(column.chord + after)
    words = words.expandtabs(_TAB_STOP)
    ends = list(accumulate(map(width_of, words)))
    cuts = [*(bisect_right(ends, start) for start in starts), len(words)]
    row = [it._replace(words=words[a:b]) for it, (a, b) in zip(row, pairwise(cuts), strict=True)]
    return row if row[0].after else row[1:]
