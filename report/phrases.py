"""Marks, answers and changes in a few words, for any section or summary."""

from collections.abc import Container, Sequence

from keyid.bench.marks import MARKS, Mark
from keyid.bench.measures.diffs import Change, ChangeKind, Diff
from keyid.bench.parsers.expected import described
from keyid.bench.run import Result, Run, totals
from keyid.display.styled import one_line
from report.counts import Subset, count
from report.document import Part, Phrase, Table, asked, code, joined, marked, words

CHANGES: dict[ChangeKind, str] = {
    "worse": "Worse than",
    "key lost": "Key lost since",
    "mended": "Mended since",
    "changed": "Otherwise changed since",
}


def marks_in(*totals: Container[Mark]) -> list[Mark]:
    return [mark for mark in MARKS if any(mark in counts for counts in totals)]


def marks_table(
    heading: str, rows: Sequence[tuple[Phrase, dict[int, Mark]]], engine: str = ""
) -> Table:
    """Each row has a label, and its marks by place."""
    marks = marks_in(*(totals(by_place.values()) for _, by_place in rows))

    def cell(label: Phrase, by_place: dict[int, Mark], mark: Mark) -> Phrase:
        places = [place for place, it in by_place.items() if it == mark]
        return [count(Subset(f"Marked {mark}: {heading.lower()} {words(label)}", places, engine))]

    return Table(
        [[heading], *([marked(mark)] for mark in marks)],
        [[label, *(cell(label, by_place, mark) for mark in marks)] for label, by_place in rows],
    )


def in_brief(result: Result) -> Phrase:
    """The mark and the first key; for a misreading, what was read instead."""
    if result.parsed:
        return [marked(result.mark), " ", code(described(None, result.parsed))]
    if result.mark == "r":
        chords = one_line(" ".join(result.chords), 30)
        return [marked("r"), " read ", code(chords) if chords else "no chords"]
    said = result.error if result.mark == "!" else "".join(result.top[:1])
    return [marked(result.mark), " ", code(one_line(said or "", 60))]


def question_at(run: Run, place: int) -> Part:
    question = run.questions[place]
    return asked(question.title or question.text, place)


def side_of(change: Change, result: Result) -> Phrase:
    has_key = change.kind == "key lost" and result.mark == "r"
    return [marked("r"), " ", code("".join(result.top[:1]))] if has_key else in_brief(result)


def change_line(run: Run, diff: Diff, change: Change) -> Phrase:
    sides = [*side_of(change, change.before), " → ", *side_of(change, change.after)]
    return [
        f"{change.kind.capitalize()} for ",
        code(diff.after),
        ": ",
        question_at(run, change.place),
        ", ",
        *sides,
    ]


def changed(diff: Diff, kind: ChangeKind) -> Subset:
    return Subset(f"{CHANGES[kind]} {diff.before}", diff.places(kind), diff.after, "Changes")


def diff_title(diff: Diff) -> Phrase:
    """A diff's counts, and which parts of an answer differ in those that otherwise changed."""
    title: list[Part] = [code(diff.before), " → ", code(diff.after), ": "]
    title += [count(changed(diff, "mended"), "{} mended"), ", "]
    title += [count(changed(diff, "worse"), "{} worse"), ", "]
    if (lost := changed(diff, "key lost")).places:
        title += [count(lost, "{} more lost a right key"), ", "]
    title.append(count(changed(diff, "changed"), "{} otherwise changed"))
    parts = [
        [f"{part} in ", count(Subset(f"Other {part} than {diff.before}", places, diff.after))]
        for part, places in diff.parts("changed").items()
    ]
    return [*title, " (", *joined(parts, last=", "), ")"] if parts else title
