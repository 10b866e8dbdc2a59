"""The questions that a page has no room to show in full, as lines for its script to lay out."""

from collections.abc import Iterable

from markupsafe import escape

from keyid.bench.measures.diffs import SETBACKS, Change
from keyid.display.styled import one_line
from report.document import Phrase, words
from report.model import Report
from report.sections import in_brief, side_of

# In bytes. With the rest of the page, this stays under the 25 MB that GitHub takes as a file.
_BUDGET = 16_000_000


def _before(change: Change) -> str:
    """It is kept on one line."""
    return f"(before: {words(side_of(change, change.before))})".replace(" ", "\xa0")


def _setbacks(report: Report) -> dict[tuple[str, int], Phrase]:
    """By engine and place. Of several, it is the baseline's that is told."""
    return {
        (diff.after, it.place): [*side_of(it, it.after), " ", _before(it)]
        for diff in reversed(report.all_diffs)
        for it in diff.changes
        if it.kind in SETBACKS
    }


def short_rows(report: Report, places: Iterable[int]) -> dict[int, str]:
    """As many as fit, by place. Tabs part the fields, and each answer opens with its mark."""
    setbacks, rows, budget = _setbacks(report), {}, _BUDGET
    for place in places:
        question = report.run.questions[place]
        answers = (
            # A diff may judge on the key alone, so the mark is taken from the run.
            it[place].mark + words((setbacks.get((engine, place)) or in_brief(it[place]))[1:])
            for engine, it in report.run.results.items()
        )
        fields = [
            str(place + 1),
            one_line(question.title or question.text, 140),
            one_line(question.expected_keys or question.expected_chords, 60),
            question.group,
            *answers,
        ]
        row = "\t".join(fields)
        budget -= len(escape(row).encode(errors="replace"))
        if budget < 0:
            break
        rows[place] = row
    return rows
