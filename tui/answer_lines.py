"""One engine's answer as lines: the key and the verdict first, what was left out last."""

from keyid.bench.assessment import Assessment
from keyid.bench.diagnosis.mistakes import in_words
from keyid.bench.diagnosis.outcomes import ChordOutcome, chord_outcomes
from keyid.bench.marks import WRONG, Mark, accepts
from keyid.bench.measures.diffs import change_between, on_common_terms
from keyid.bench.question import Question
from keyid.bench.runner import Runner
from keyid.display import card
from keyid.display.card import labelled
from keyid.display.explained import highlighted
from keyid.display.styled import Line, Piece, Style, one_line
from keyid.engines import OWN, Answer
from keyid.engines.answer import key_named
from keyid.theory.key import sounding
from keyid.wording import in_a_sentence
from tui.ranking import ranking_rows
from tui.state.workbench import ShownQuestion

_LONGEST_ECHO = 6000
_MOST_CHORDS = 2000
_MORE: Line = [Piece("…", "faint")]

# An engine, with its answer to the question on show.
Answered = tuple[Runner, Answer]


def key_style(case: ShownQuestion, mark: Mark) -> Style:
    """Green only for a key that a file says is right."""
    return "strong" if mark == "·" or (mark == "=" and not case.is_certain) else mark


def _capo_rows(song: Question, answer: Answer, width: int) -> list[Line]:
    """An engine is sent a song's chords alone, while its tag may name the key that is heard."""
    if not (song.capo and (key := key_named(answer.key or ""))):
        return []
    heard = f"{song.capo:+} by capo or shift, so {key} sounds as {sounding(key, song.capo)}"
    return labelled("Capo", [heard], width)


def _verdict_rows(
    case: ShownQuestion, answer: Answer, assessment: Assessment, width: int
) -> list[Line]:
    if assessment.mark not in WRONG:
        return []
    verdict = f"{assessment.mark} {in_words(assessment.mistakes)}"
    if (keys := assessment.expected.expected_keys) and not accepts(case.question, answer.key or ""):
        who = "the tag says" if case.question.title else "expected"
        verdict += f"; {who if case.source else f'{OWN} says'} {keys}"
    lines = labelled("Mark", [verdict], width, assessment.mark)
    lines += labelled("Cause", [f"{cause.title}." for cause in assessment.causes], width)
    if patches := assessment.patches:
        lines += labelled("Patch", [in_a_sentence(patches, len(patches))], width, "strong")
    return lines


def _change_rows(
    case: ShownQuestion, now: Answered, before: Answered | None, width: int
) -> list[Line]:
    if not before:
        return []
    both_read = before[0].traits.reads_chords and now[0].traits.reads_chords
    old, new = on_common_terms(case.question, case.result(*before), case.result(*now), both_read)
    if "-" in (old.mark, new.mark):
        return []
    if not (kind := change_between(case.question, old, new)):
        return labelled("Same", [f"as {before[0].name}"], width, "faint")
    said = f"said {old.top_in_brief}" if old.is_answer else "failed"
    if old.chords and new.chords and old.chords != new.chords:
        said += f", from {one_line(' '.join(old.chords), 30)}"
    is_judged = case.is_certain and kind != "changed"
    label = ("Mended" if kind == "mended" else "Worse") if is_judged else "Before"
    who = f"than {before[0].name}, which" if label == "Worse" else before[0].name
    return labelled(label, [f"{who} {said}"], width, "changed")


def _chord_rows(answer: Answer, width: int) -> list[Line]:
    if len(answer.chords) > _MOST_CHORDS:
        return labelled("Chords", [f"{len(answer.chords):,}, too many to lay out here."], width)
    # The highlighted question or reply says enough, unless there are numerals.
    is_needed = answer.numerals or not (answer.readings or answer.reply)
    return card.chord_rows(answer, width) if is_needed else []


def _echo(answer: Answer, outcomes: list[ChordOutcome]) -> Line:
    shown = [it for it in outcomes if it.span[1] <= _LONGEST_ECHO]
    cut = _MORE if len(answer.question) > _LONGEST_ECHO else []
    return highlighted(answer.question[:_LONGEST_ECHO], shown) + cut


def answer_lines(
    case: ShownQuestion, now: Answered, assessment: Assessment, before: Answered | None, width: int
) -> list[Line]:
    runner, answer = now
    outcomes = chord_outcomes(answer) if runner.traits.reads_chords and answer.lists_chords else []
    is_parser = runner.traits.gives == "chords" and not answer.failed
    keys = [] if is_parser else card.key_rows(answer, width, key_style(case, assessment.mark))
    keys += _verdict_rows(case, answer, assessment, width) + _change_rows(case, now, before, width)
    keys += _capo_rows(case.question, answer, width) + card.reply_rows(answer, width)
    chords = _chord_rows(answer, width)
    scales = card.scale_rows(answer, width)
    why = card.why_rows(runner.traits, answer, width)
    why += labelled("Details", [cause.explanation for cause in assessment.causes], width)
    # Our own engine's rivals are part of its answer. Another's lists matter less than its causes.
    (keys if answer.is_explained else why).extend(card.rival_rows(answer, width))
    reading = card.reading_rows(answer, outcomes, width)
    is_plain = answer.is_explained and all(it.fate == "read" for it in outcomes)
    echo = [_echo(answer, outcomes)] if outcomes and not is_plain else []
    # A song would push the rest out of sight, so it goes below.
    if len(answer.question) > width or "\n" in answer.question:
        lines = [*keys, *scales, *chords, *why, *reading, *[[]] * bool(echo), *echo]
    else:
        lines = [*echo, *keys, *chords, *scales, *why, *reading]
    return [*lines, [], *ranking_rows(answer, before and before[1], width)]
