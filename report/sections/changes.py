"""What changed since the baseline, and from each engine to the next."""

from collections.abc import Iterator

from keyid.bench.measures.diffs import SETBACKS, Change, Diff
from keyid.bench.run import Run
from report.counts import Subset, count
from report.document import Block, Chapter, Paragraph, Phrase, Table, code, marked
from report.model import Report
from report.phrases import diff_title, question_at, side_of

_MOST_SETBACKS = 2_000
_MOST_ROWS = 300

_WORSE: Phrase = [
    "A mark is worse when it moves down this order: ",
    *(marked("="), ", ", marked("~"), ", then ", marked("x"), " or ", marked("r"), ", then "),
    *(marked("!"), "."),
]
_KEY_LOST = (
    " “Key lost” is a first key that went from right to wrong while a misreading kept the mark"
    " from falling."
)


def against_baseline(report: Report) -> Iterator[Block]:
    if diffs := report.baseline_diffs:
        chapters = [_chapter(report.run, diff, folded=False) for diff in diffs]
        yield Chapter(["Against the baseline"], [*_meanings(report, diffs), *chapters])


def between_engines(report: Report) -> Iterator[Block]:
    if diffs := report.diffs:
        chapters = [_chapter(report.run, diff, folded=True) for diff in diffs]
        yield Chapter(
            ["Each engine against the one before"], [*_meanings(report, diffs), *chapters]
        )


def _meanings(report: Report, diffs: list[Diff]) -> Iterator[Block]:
    """What the setbacks are, if there are any. A parser's need no explaining."""
    if report.topic == "symbols":
        return
    if any(diff.places("key lost") for diff in diffs):
        yield Paragraph([*_WORSE, _KEY_LOST], is_aside=True)
    elif any(diff.places("worse") for diff in diffs):
        yield Paragraph(_WORSE, is_aside=True)


def _chapter(run: Run, diff: Diff, folded: bool) -> Chapter:
    """A diff's changes, which begin with the setbacks."""
    setbacks = min(diff.number(*SETBACKS), _MOST_SETBACKS)
    listed = diff.changes[: max(setbacks, _MOST_ROWS)]
    places = [change.place for change in diff.changes]
    table = Table(
        [["Change"], [run.file.unit.capitalize()], [code(diff.before)], [code(diff.after)]],
        [_row(run, change) for change in listed],
        whole=count(Subset(f"Changed since {diff.before}", places, diff.after), "{} change{s}"),
        omitted=len(places) - len(listed),
        urgent=setbacks,
        wide=True,
    )
    return Chapter(diff_title(diff), [table] if listed else [], folded)


def _row(run: Run, change: Change) -> list[Phrase]:
    """Where the kind of change says little, the row has the first part that differs."""
    if change.kind == "changed" and (differences := change.differences):
        part, before, after = differences[0]
        return [
            [part.capitalize()],
            [question_at(run, change.place)],
            [marked(change.before.mark), " ", code(before)],
            [marked(change.after.mark), " ", code(after)],
        ]
    return [
        [change.kind.capitalize()],
        [question_at(run, change.place)],
        side_of(change, change.before),
        side_of(change, change.after),
    ]
