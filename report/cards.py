"""A question on the page, with every engine's answer to it."""

from collections.abc import Iterator, Sequence
from typing import NamedTuple

from keyid.bench.diagnosis.mistakes import in_words, mistakes
from keyid.bench.diagnosis.outcomes import ChordOutcome, chord_outcomes
from keyid.bench.marks import WRONG
from keyid.bench.measures.diffs import Change, Diff
from keyid.bench.patches.causes import Cause, cause_of
from keyid.bench.question import Question
from keyid.bench.run import Result
from keyid.bench.runner import Runner
from keyid.display.analysis import Analysis, analysis
from keyid.display.explained import highlighted, reading_notes
from keyid.display.styled import Line
from keyid.engines import Answer
from report.excerpts import MOST_CHARACTERS, opening
from report.model import Report

# The search for patches asks some thirty engines. For longer questions the findings name them.
_LONGEST_PATCHED = 400
# Beyond this, a misreading is told in words, and not traced through text that is mostly cut.
_LONGEST_TRACED = 20_000


class Response(NamedTuple):
    """`sentence` is empty where the `analysis` shows the whole question.

    `findings` are numbered as the engine's are, from 1. `patches` would mend a GA engine's answer.
    """

    engine: str
    answer: Answer
    result: Result
    sentence: Line
    analysis: Analysis
    notes: list[str]
    findings: list[tuple[int, str]]
    patches: Cause
    changes: list[tuple[Diff, Change]]

    @property
    def roles(self) -> list[tuple[str, str]]:
        """Each chord that leaves the first key, once, with what it does there."""
        columns = (it for row in self.analysis.rows for it in row if it.labels)
        chromatic = {
            (it.chord, it.labels[0].role): None for it in columns if it.labels[0].is_chromatic
        }
        return [(chord, role) for chord, role in chromatic if role != "other"]


class Card(NamedTuple):
    place: int
    question: Question
    responses: list[Response]


def _notes(
    question: Question, answer: Answer, result: Result, seen: list[ChordOutcome]
) -> list[str]:
    notes = reading_notes(question.text, seen)
    if answer.chords and not seen:
        notes.append(f"read as {' '.join(answer.chords)}")
    if (found := mistakes(question, result)) and (result.mark != "r" or not notes or not seen):
        notes.append(in_words(found))
    elif answer.error:
        notes.append(answer.error)
    if answer.is_gathered:
        notes.append("the chords were gathered from prose, not from a list")
    return notes


def _sentence(question: Question, seen: list[ChordOutcome], analysed: Analysis) -> Line:
    is_whole = analysed.is_sheet or bool(question.title and analysed.rows)
    if is_whole and all(it.fate in ("read", "ignored") for it in seen):
        return []
    shown = [it for it in seen if it.span[1] <= MOST_CHARACTERS]
    return highlighted(question.text[:MOST_CHARACTERS], shown)


def _responses(report: Report, runner: Runner, places: Sequence[int]) -> Iterator[Response]:
    engine, traits = runner.name, runner.traits
    diffs = [it for it in report.all_diffs if it.after == engine]
    changes = [(diff, {it.place: it for it in diff.changes}) for diff in diffs]
    findings = [(it.cause.title, set(it.places)) for it in report.diagnosis(engine).findings]
    for place in places:
        question, result = report.run.questions[place], report.run.results[engine][place]
        # In a hunt, asking now would be a call beyond its budget.
        is_unasked = result.mark == "-"
        answer = (
            Answer(question.text, engine, was_asked=False)
            if is_unasked
            else runner.answer_to(question)
        )
        # An engine that does not say what it read has not dropped every chord.
        has_reading = traits.reads_chords and answer.lists_chords and answer.was_asked
        seen = (
            chord_outcomes(answer) if has_reading and len(question.text) <= _LONGEST_TRACED else []
        )
        analysed = analysis(opening(answer))
        is_short = len(question.text) <= _LONGEST_PATCHED
        is_searched = report.patch_study and result.mark in WRONG and is_short
        yield Response(
            engine,
            answer,
            result,
            _sentence(question, seen, analysed),
            analysed,
            _notes(question, answer, result, seen),
            [(number, title) for number, (title, its) in enumerate(findings, 1) if place in its],
            cause_of(traits.ga, question) if traits.ga and is_searched else (),
            [(diff, by_place[place]) for diff, by_place in changes if place in by_place],
        )


def cards(report: Report, places: Sequence[int]) -> list[Card]:
    by_engine = [_responses(report, runner, places) for runner in report.runners]
    return [
        Card(place, report.run.questions[place], responses)
        for place, *responses in zip(places, *by_engine, strict=True)
    ]


def styles_in(cards: Sequence[Card]) -> set[str]:
    """For the legend: the styles of the sentences, and `numerals` if there are any."""
    responses = [response for card in cards for response in card.responses]
    styles: set[str] = {piece.style for it in responses for piece in it.sentence}
    return styles | {"numerals" for it in responses if it.analysis.rows}
