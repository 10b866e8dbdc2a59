"""What each of GA's patches mends and breaks, and how far the lesson's exercises go."""

from collections.abc import Iterator

from keyid.bench.marks import Mark
from keyid.bench.measures.diffs import ChangeKind, Diff
from keyid.bench.patches import EXERCISES, Cause, PatchStudy, study_patches
from keyid.bench.run import Run
from report.counts import Subset, count
from report.document import Block, Chapter, Paragraph, Part, Phrase, Table, code, joined, words
from report.model import Report
from report.phrases import CHANGES, in_brief, marks_table, question_at

_MOST_LEFT = 20
_VERBS: dict[ChangeKind, str] = {"mended": "mends", "worse": "breaks"}


def patches(report: Report) -> Iterator[Block]:
    if report.is_hunt or not (study := study_patches(report.run)):
        return
    asked = count(Subset("The patches were tried on it", study.asked), "{} marked question{s}")
    intro = [
        "Effects on the marks of ",
        *(["a fixed sample of ", asked] if study.is_sample else [asked]),
        ". A patch with no effect here may still mend an audit.",
    ]
    headings: list[Phrase] = [
        ["Patch"],
        ["Alone on ", code(study.commit)],
        ["For example"],
        ["Taking it out of ", code("fixed")],
    ]
    rows = [
        [[code(patch)], _effect(alone), _examples(report.run, alone), _effect(taken_out)]
        for patch, alone, taken_out in study.effects
    ]
    steps: list[tuple[Phrase, dict[int, Mark]]] = [
        ([code(study.commit), f" with {label}"], marks) for label, marks in study.steps.items()
    ]
    blocks = [
        Paragraph(intro, is_aside=True),
        Table(headings, rows, wide=True),
        marks_table("Engine", steps),
        *_left_by_exercises(report.run, study),
    ]
    yield Chapter(["What each patch mends and breaks"], blocks)


def patches_in(cause: Cause) -> Phrase:
    """The sets of patches, any one of which is enough."""
    return joined([[code("+".join(patches))] for patches in cause], last=" or ")


def _effect(diff: Diff) -> Phrase:
    counts = [
        [count(Subset(f"{CHANGES[kind]} {diff.before}, in {diff.after}", places), verb + " {}")]
        for kind, verb in _VERBS.items()
        if (places := diff.places(kind))
    ]
    return joined(counts, last=", ") or ["no effect"]


def _examples(run: Run, diff: Diff) -> Phrase:
    """The first question that it mends and the first that it breaks."""
    examples: list[Phrase] = [
        [f"{verb} ", question_at(run, places[0])]
        for kind, verb in _VERBS.items()
        if (places := diff.places(kind))
    ]
    return joined(examples, last="; ")


def _left_by_exercises(run: Run, study: PatchStudy) -> Iterator[Block]:
    names = joined([[code(name)] for name in EXERCISES], last=", ")
    subset = Subset("Left wrong by the exercises' patches", study.left, heading="Patches")
    left = count(subset, "{} question{s}")
    phrase: list[Part] = [
        "The patches from the lesson's exercises (",
        *names,
        ") leave ",
        left,
        " wrong.",
    ]
    for cause, places in sorted(study.left_causes.items(), key=lambda it: -len(it[1])):
        outcome: Phrase = [*patches_in(cause), " mends"] if cause else ["All the patches leave"]
        number = count(Subset(f"After the exercises: {words(outcome)}", places))
        phrase += [" ", *outcome, " ", number, " of them."]
    yield Paragraph(phrase)
    rows: list[list[Phrase]] = []
    for place, result in list(study.left.items())[:_MOST_LEFT]:
        question = run.questions[place]
        expected = question.expected_keys or question.expected_chords
        rows.append([[question_at(run, place)], [code(expected)], in_brief(result)])
    if rows:
        headings = [["Left wrong"], ["Expected"], ["Actual"]]
        yield Table(headings, rows, left, len(study.left) - len(rows), wide=True)
