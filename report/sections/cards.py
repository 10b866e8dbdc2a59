"""The questions on the page, each with every engine's answer to it."""

from collections.abc import Iterable, Iterator, Sequence

from keyid.bench.marks import WRONG
from keyid.bench.measures.diffs import SETBACKS, Change, Diff
from keyid.bench.patches import cause_of
from keyid.bench.question import Question
from keyid.bench.run import Result, Run
from keyid.bench.runner import Runner
from keyid.display.styled import one_line
from report.document import (
    Block,
    Card,
    Cards,
    Chapter,
    Paragraph,
    Phrase,
    Remark,
    Response,
    code,
    counted,
    joined,
    linked,
)
from report.model import Report
from report.phrases import CHANGES, side_of
from report.sections.findings import finding_id
from report.sections.patches import patches_in
from report.sections.responses import MOST_CHARACTERS, response

# About what a browser opens in a second. An answer to a long question counts as several.
_MOST_ANSWERS = 2_000
_CHARACTERS_AN_ANSWER = 250
# Nobody reads a hunt's right answers, and showing them all takes as long as the hunt.
_MOST_HUNTED = 700
# The search for patches asks some thirty engines. For longer questions the findings name them.
_LONGEST_PATCHED = 400


def questions(report: Report) -> Iterator[Block]:
    wanted = report.worst_first[:_MOST_HUNTED] if report.is_hunt else report.worst_first
    places = sorted(places_with_room(report.run, wanted, len(report.engines)))
    by_engine = [_responses(report, runner, places) for runner in report.runners]
    cards = [
        _card(place, report.run.questions[place], responses)
        for place, *responses in zip(places, *by_engine, strict=True)
    ]
    blocks: list[Block] = [
        Cards(cards, {mark: f"{mark} {report.meanings[mark]}" for mark in report.marks})
    ]
    if omitted := len(report.run.questions) - len(cards):
        note = (
            f"This page has room for {len(cards):,}: those that got worse, and then the first that "
            f"are wrong. The saved run has the other {omitted:,}."
        )
        blocks.insert(0, Paragraph([note], is_aside=True))
    yield Chapter([f"{report.run.file.unit.capitalize()}s"], blocks)


def places_with_room(run: Run, places: Iterable[int], engines: int = 1) -> Iterator[int]:
    """The first of the places, as many as a page can show in full."""
    room = _MOST_ANSWERS // engines
    for place in places:
        if room <= 0:
            return
        yield place
        room -= 1 + min(len(run.text_at(place)), MOST_CHARACTERS) // _CHARACTERS_AN_ANSWER


def _card(place: int, question: Question, responses: Sequence[Response]) -> Card:
    facts = [("Group", question.group), ("Id", question.id)]
    facts.append(("Key tag" if question.title else "Expected key", question.expected_keys))
    if question.symbol:
        facts.append(("Expected", str(question.symbol)))
    if question.capo:
        way = "above" if question.capo > 0 else "below"
        facts.append(("Sounds", f"{counted(abs(question.capo), 'semitone')} {way} its chords"))
    if not question.supplied and not question.title:
        facts.append(("Expected chords", question.expected_chords))
    title = one_line(question.title or question.text, 60 if "\n" in question.text else 140)
    text = question.text[:MOST_CHARACTERS]
    return Card(place, title, text, question.group, [it for it in facts if it[1]], responses)


def _responses(report: Report, runner: Runner, places: Sequence[int]) -> Iterator[Response]:
    """One engine's answers, each with how it changed and why it is wrong."""
    engine = runner.name
    changes, causes = _changes(report, engine, set(places)), _causes(report, engine)
    for place in places:
        question, result = report.run.questions[place], report.run.results[engine][place]
        answer = response(runner, question, result)
        facts = [*answer.facts, *causes.get(place, ()), *_patch(runner, question, result)]
        yield answer._replace(remarks=[*answer.remarks, *changes.get(place, ())], facts=facts)


def _changes(report: Report, engine: str, places: set[int]) -> dict[int, list[Remark]]:
    """By place. The engine before is in sight, so only a setback against it is always told."""
    remarks: dict[int, list[Remark]] = {}
    for diff in (it for it in report.all_diffs if it.after == engine):
        for change in (it for it in diff.changes if it.place in places):
            is_setback = change.kind in SETBACKS
            only_alone = diff.before in report.engines and not is_setback
            remark = Remark(_since(diff, change), "wrong" if is_setback else "open", only_alone)
            remarks.setdefault(change.place, []).append(remark)
    return remarks


def _since(diff: Diff, change: Change) -> Phrase:
    before = side_of(change, change.before)
    if change.kind == "changed" and (differences := change.differences):
        before = joined([[f"the {it.part} ", code(it.before)] for it in differences])
    return [f"{CHANGES[change.kind]} ", code(diff.before), ", which had ", *before]


def _causes(report: Report, engine: str) -> dict[int, list[tuple[str, Phrase]]]:
    """By place, a link to each finding that covers the answer."""
    causes: dict[int, list[tuple[str, Phrase]]] = {}
    for number, writeup in enumerate(report.writeups(engine), 1):
        link = linked(writeup.subset.label, f"#{finding_id(report, engine, number)}")
        for place in writeup.subset.places:
            causes.setdefault(place, []).append(("Cause", [link]))
    return causes


def _patch(runner: Runner, question: Question, result: Result) -> Iterator[tuple[str, Phrase]]:
    version = runner.traits.ga
    is_searched = result.mark in WRONG and len(question.text) <= _LONGEST_PATCHED
    if version and is_searched and (cause := cause_of(version, question)):
        yield "Patch", ["Mended by ", *patches_in(cause)]
