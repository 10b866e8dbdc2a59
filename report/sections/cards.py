"""The questions on the page, each with every engine's answer to it."""

from collections.abc import Iterator, Sequence

from msgspec.structs import replace

from keyid.bench.diagnosis.mistakes import in_words, mistakes
from keyid.bench.diagnosis.outcomes import ChordOutcome, chord_outcomes
from keyid.bench.marks import WRONG
from keyid.bench.measures.diffs import SETBACKS, Change, Diff
from keyid.bench.parsers.expected import described
from keyid.bench.patches.causes import cause_of
from keyid.bench.question import Question
from keyid.bench.run import Result
from keyid.bench.runner import Runner
from keyid.display import circle, explained
from keyid.display.analysis import Analysis, analysis
from keyid.display.styled import Line, Piece, first_lines, one_line
from keyid.engines.answer import Answer, Reply
from report.document import (
    Block,
    Card,
    Cards,
    Chapter,
    Phrase,
    Reasons,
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

# About what a browser opens in a second. An answer to a long question counts as several.
_MOST_ANSWERS = 2_000
_CHARACTERS_AN_ANSWER = 250
_MOST_CHARACTERS = 6_000
_MOST_CHORDS = 600
_MOST_KEYS = 30
_MOST_REASONS = 40
_AROUND_A_KEY = 500
# The search for patches asks some thirty engines. For longer questions the findings name them.
_LONGEST_PATCHED = 400
# Beyond this, a misreading is told in words, and not traced through text that is mostly cut.
_LONGEST_TRACED = 20_000


def questions(report: Report) -> Iterator[Block]:
    places = sorted(_places_with_room(report))
    by_engine = [_responses(report, runner, places) for runner in report.runners]
    cards = [
        _card(place, report.run.questions[place], responses)
        for place, *responses in zip(places, *by_engine, strict=True)
    ]
    omitted = len(report.run.questions) - len(cards)
    yield Chapter([f"{report.run.file.unit.capitalize()}s"], [Cards(cards, omitted)])


def _places_with_room(report: Report) -> Iterator[int]:
    room = _MOST_ANSWERS // len(report.engines)
    for place in report.worst_first:
        if room <= 0:
            return
        yield place
        room -= 1 + min(len(report.run.text_at(place)), _MOST_CHARACTERS) // _CHARACTERS_AN_ANSWER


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
    text = question.text[:_MOST_CHARACTERS]
    return Card(place, title, text, question.group, [it for it in facts if it[1]], responses)


def _responses(report: Report, runner: Runner, places: Sequence[int]) -> Iterator[Response]:
    """One engine's answers, each with how it changed and why it is wrong."""
    engine = runner.name
    changes, causes = _changes(report, engine, set(places)), _causes(report, engine)
    for place in places:
        question, result = report.run.questions[place], report.run.results[engine][place]
        if result.mark == "-":
            # In a hunt, asking now would be a call beyond its budget.
            yield Response(engine, "-", notes=["Not asked"])
            continue
        response = _response(runner, question, result)
        facts = [*response.facts, *causes.get(place, ()), *_patch(runner, question, result)]
        yield response._replace(remarks=[*response.remarks, *changes.get(place, ())], facts=facts)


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


def _response(runner: Runner, question: Question, result: Result) -> Response:
    if question.symbol:
        return _parser_response(runner.name, question, result)
    answer = runner.answer_to(question)
    # An engine that does not say what it read has not dropped every chord.
    has_reading = runner.traits.reads_chords and answer.lists_chords and answer.was_asked
    is_traced = has_reading and len(question.text) <= _LONGEST_TRACED
    outcomes = chord_outcomes(answer) if is_traced else []
    analysed = analysis(_opening(answer))
    return Response(
        runner.name,
        result.mark,
        sentence=_sentence(question, outcomes, analysed),
        analysis=analysed if analysed.rows else None,
        notes=list(_notes(question, answer, result, outcomes)),
        reply=_excerpt(answer.reply) if answer.reply else None,
        remarks=[Remark([result.caveat], "tied")] if result.caveat else [],
        rankings=list(_rankings(answer)),
        facts=list(_facts(answer, result)),
        reasons=_reasons(answer),
    )


def _parser_response(engine: str, question: Question, result: Result) -> Response:
    said = result.error or described(question.symbol, result.parsed)
    varies = [("Varies", ["; ".join(result.variants)])] if result.variants else []
    return Response(engine, result.mark, notes=[said], facts=varies)


def _opening(answer: Answer) -> Answer:
    """The answer with only its first chords, and the text that holds them."""
    beyond = (at for at, it in enumerate(answer.readings) if it.span[1] > _MOST_CHARACTERS)
    kept = min(next(beyond, _MOST_CHORDS), _MOST_CHORDS)
    end = answer.readings[kept].span[0] if answer.readings[kept:] else _MOST_CHARACTERS
    return replace(
        answer,
        question=answer.question[: min(end, _MOST_CHARACTERS)],
        chords=answer.chords[:kept],
        readings=answer.readings[:kept],
        numerals=answer.numerals and answer.numerals[:kept],
    )


def _sentence(question: Question, outcomes: list[ChordOutcome], analysed: Analysis) -> Line | None:
    """The question with its chords picked out, unless the analysis shows all of it already."""
    is_whole = analysed.is_sheet or bool(question.title and analysed.rows)
    if is_whole and all(it.fate in ("read", "ignored") for it in outcomes):
        return None
    shown = [it for it in outcomes if it.span[1] <= _MOST_CHARACTERS]
    return explained.highlighted(question.text[:_MOST_CHARACTERS], shown)


def _notes(
    question: Question, answer: Answer, result: Result, outcomes: list[ChordOutcome]
) -> Iterator[str]:
    if len(question.text) > _MOST_CHARACTERS or (answer.numerals and answer.chords[_MOST_CHORDS:]):
        yield f"only the beginning of these {len(question.text):,} characters is shown"
    on_the_reading = explained.reading_notes(question.text, outcomes)
    yield from on_the_reading
    if answer.chords and not outcomes:
        yield f"read as {one_line(' '.join(answer.chords), 200)}"
    found = mistakes(question, result)
    is_explained = result.mark == "r" and on_the_reading
    if found and not is_explained:
        yield in_words(found)
    elif answer.error:
        yield answer.error
    if answer.is_gathered:
        yield "the chords were gathered from prose, not from a list"


def _excerpt(reply: Reply) -> Line:
    """A model often gives its answer last, so a long reply is cut between the keys read."""
    line = explained.highlighted_reply(reply)
    if len(reply.text or "") <= _MOST_CHARACTERS:
        return line
    return [part for piece in line for part in _abridged(piece)]


def _abridged(piece: Piece) -> Line:
    omitted = len(piece.text) - 2 * _AROUND_A_KEY
    if piece.style != "plain" or omitted <= _AROUND_A_KEY:
        return [piece]
    gap = Piece(f" [{omitted:,} characters are left out] ", "faint")
    return [Piece(piece.text[:_AROUND_A_KEY]), gap, Piece(piece.text[-_AROUND_A_KEY:])]


def _rankings(answer: Answer) -> Iterator[tuple[str, list[tuple[str, str]]]]:
    lists = {"Top": answer.top, "Next" if answer.is_explained else "Partial": answer.partial}
    for label, keys in lists.items():
        if keys:
            yield label, first_lines(explained.listed(answer, keys), _MOST_KEYS, ("…", ""))


def _facts(answer: Answer, result: Result) -> Iterator[tuple[str, Phrase]]:
    if answer.sections[1:]:
        yield "In turn", [one_line(", then ".join(explained.keys_in_turn(answer)), 200)]
    if answer.capo:
        yield "Sounds", [one_line(answer.capo.sounding_key, 60)]
    if stated := explained.verdict(answer):
        yield "Stated", [one_line(stated, 200)]
    if result.variants:
        yield "Varies", [one_line("; ".join(result.variants), 600)]
    if result.failed_calls:
        yield "Failed", [counted(result.failed_calls, "call")]
    if answer.reply and answer.reply.route:
        yield "Route", [code(answer.reply.route)]
    if answer.reply and answer.reply.called_tool is not None:
        yield "Tool", ["Called" if answer.reply.called_tool else "Not called"]


def _reasons(answer: Answer) -> Reasons | None:
    if not (answer.key and answer.reasons):
        return None
    more = f"… and {len(answer.reasons) - _MOST_REASONS:,} more"
    lines = first_lines(list(answer.reasons), _MOST_REASONS, more)
    lines += [f"{label}: {text}" if label else text for label, text in explained.facts(answer)]
    return Reasons(answer.key, lines, circle.spots(answer))
