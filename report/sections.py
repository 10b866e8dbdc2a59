"""A run's marks, accuracy, diffs and doubts, as chapters and tables."""

from collections.abc import Container, Iterator, Sequence

from keyid.bench.diagnosis.doubts import Doubt
from keyid.bench.diagnosis.relay import Relayed, relayed, routes
from keyid.bench.marks import MARKS, Mark
from keyid.bench.measures.accuracy import MISSES, Accuracy, Share
from keyid.bench.measures.diffs import SETBACKS, Change, ChangeKind, Diff
from keyid.bench.run import Result, Run, totals
from keyid.display.explained import percent
from keyid.display.styled import one_line
from report.counts import Subset, count
from report.document import (
    Block,
    Chapter,
    Paragraph,
    Part,
    Phrase,
    Table,
    asked,
    code,
    joined,
    marked,
    words,
)

MOST_ROWS = 300
CHANGES: dict[ChangeKind, str] = {
    "worse": "Worse than",
    "key lost": "Key lost since",
    "mended": "Mended since",
    "changed": "Otherwise changed since",
}

_MOST_SETBACKS = 1_000
_RELAYED: dict[Relayed, str] = {
    "both right": "Both right",
    "repeated": "The engine was wrong, and the model repeated it",
    "put right": "The engine was wrong, and the model put it right",
    "spoiled": "The engine was right, and the model spoiled it",
    "both wrong": "The engine was wrong, and the model named another wrong key",
    "no key": "The reply names no key",
    "no call": "The model did not call the tool (also counted above)",
}
_TOLD_ONLY_IF_SEEN = ("both wrong", "no call")

WHAT_WORSE_MEANS: Phrase = [
    "A mark is worse when it moves down this order: ",
    *(marked("="), ", ", marked("~"), ", then ", marked("x"), " or ", marked("r"), ", then "),
    *(marked("!"), ". “Key lost” is a first key that went from right to wrong while a misreading "),
    "kept the mark from falling. Against a baseline, either fails the gate.",
]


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


def _percent(share: Share) -> str:
    return f"{share.percent:.1f}%" if share.total else "not measured"


def _with_a_key(run: Run) -> Subset:
    return Subset("A key is expected", [place for place, it in enumerate(run.questions) if it.keys])


def accuracy_section(run: Run, accuracies: Sequence[Accuracy]) -> Chapter | None:
    *engines, baseline = accuracies
    if not baseline.keys.total and not any(it.reading.total for it in engines):
        return None
    headings: list[Phrase] = [["Engine"], ["Chords read"]]
    rows: list[list[Phrase]] = [[[code(it.name)], [_percent(it.reading)]] for it in engines]
    intro = ["No keys are judged here, so only the reading of chords is scored."]
    if any(it.keys.total for it in engines):
        intro = [
            "The first key is compared by pitch, on ",
            count(_with_a_key(run), "{} question{s}"),
            ", so an enharmonic twin is right here whatever its mark. "
            "The last four columns class the errors.",
        ]
        headings += [["Key right"], ["95% interval"], *([miss.capitalize()] for miss in MISSES)]
        rows.append([[f"Baseline: {baseline.name}"], [""]])
        for row, it in zip(rows, accuracies, strict=True):
            interval = "{:.1f}–{:.1f}%".format(*it.keys.interval) if it.keys.total else ""
            row += [[_percent(it.keys)], [interval]]
            for miss, places in it.misses.items():
                subset = Subset(f"Wrong by pitch: {miss}", places, it.name, "First keys")
                if it is baseline:
                    subset = Subset(f"The first chord is the wrong key: {miss}", places)
                row.append([count(subset)])
    return Chapter(["Accuracy"], [Paragraph(intro), Table(headings, rows)])


def in_brief(result: Result) -> Phrase:
    """The mark and the first key; for a misreading, what was read instead."""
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
    counts = [
        count(changed(diff, "mended"), "{} mended"),
        count(changed(diff, "worse"), "{} worse"),
    ]
    if (lost := changed(diff, "key lost")).places:
        counts.append(count(lost, "{} more lost a right key"))
    counts.append(count(changed(diff, "changed"), "{} otherwise changed"))
    listed = joined([[it] for it in counts], last=", ")
    return [code(diff.before), " → ", code(diff.after), ": ", *listed]


def diff_section(
    run: Run, diff: Diff, most_mended: int = MOST_ROWS, most_setbacks: int = _MOST_SETBACKS
) -> Chapter:
    """The setbacks and then, only if all of them fit, the first of the mended answers."""
    setbacks = [it for it in diff.changes if it.kind in SETBACKS]
    mended = [it for it in diff.changes if it.kind == "mended"]
    if omitted := len(setbacks[most_setbacks:]):
        listed = setbacks[:most_setbacks]
        name = f"Worse, or key lost, since {diff.before}"
        whole = count(Subset(name, diff.places(*SETBACKS), diff.after), "{} that got worse")
    else:
        listed, omitted = [*setbacks, *mended[:most_mended]], len(mended[most_mended:])
        whole = count(changed(diff, "mended"), "{} mended")
    rows: list[list[Phrase]] = [
        [
            [it.kind.capitalize()],
            [question_at(run, it.place)],
            side_of(it, it.before),
            side_of(it, it.after),
        ]
        for it in listed
    ]
    headings: list[Phrase] = [["Change"], ["Question"], [code(diff.before)], [code(diff.after)]]
    blocks = [Table(headings, rows, whole, omitted, wide=True)] if rows or omitted else []
    return Chapter(diff_title(diff), blocks, folded=True)


def questions_table(run: Run, places: Sequence[int], among: Sequence[int]) -> Table:
    """Some of the questions in no grid, with every engine's mark and first key."""

    def row(place: int) -> list[Phrase]:
        question = run.questions[place]
        expected = question.expected_keys or question.expected_chords
        cells: list[Phrase] = [[question_at(run, place)], [code(expected)]]
        return cells + [in_brief(results[place]) for results in run.results.values()]

    headings: list[Phrase] = [["Question"], ["Expected"], *([code(it)] for it in run.results)]
    whole = count(Subset("In no grid", among), "{} " + run.file.unit + "{s}")
    rows, omitted = list(map(row, places)), len(among) - len(places)
    return Table(headings, rows, whole, omitted, wide=True, engines=list(run.results))


def doubts_section(run: Run, engine: str, doubts: Sequence[Doubt]) -> Chapter:
    doubted = Subset("The key tag is doubted", [it.place for it in doubts], engine, "Key tags")
    tags = count(_with_a_key(run), "{} key tag{s}")
    title: Phrase = [code(engine), " doubts ", count(doubted), " of ", tags]
    rows: list[list[Phrase]] = [
        [
            [question_at(run, it.place)],
            [code(run.questions[it.place].expected_keys)],
            joined([[code(key)] for key in (it.key, it.sounds_in) if key], last=", sounding "),
            [percent(it.chance) if it.chance else ""],
            [code(run.questions[it.place].id)],
        ]
        for it in doubts
    ]
    intro = "The surest come first. With a capo, a tag may name the shapes or the key that sounds."
    headings = [["Song"], ["Tag"], ["The chords say"], ["Chance"], ["File"]]
    table = Table(headings, rows, count(doubted, "{} doubted tag{s}"), wide=True)
    return Chapter(title, [Paragraph([intro]), table] if rows else [])


def model_sections(run: Run) -> Iterator[Chapter]:
    """What each model made of its engine, and the marks on each route."""
    for name, traits in run.engines.items():
        if traits.behind and (places := relayed(run, name)):
            rows = [
                [[label], [count(Subset(label, places.get(outcome, ()), name, "Replies"))]]
                for outcome, label in _RELAYED.items()
                if outcome in places or outcome not in _TOLD_ONLY_IF_SEEN
            ]
            advice = "Mend the engine for the answers repeated, and the prompt for those spoiled."
            blocks: list[Block] = [Table([["First key"], ["Questions"]], rows), Paragraph([advice])]
            yield Chapter(["What ", code(name), " made of ", code(traits.behind)], blocks)
        if taken := routes(run, name):
            by_route: list[tuple[Phrase, dict[int, Mark]]] = [
                ([code(route) if route else "not given"], marks) for route, marks in taken.items()
            ]
            table = marks_table("Route", by_route[:MOST_ROWS], name)
            yield Chapter(["The routes of ", code(name)], [table])
