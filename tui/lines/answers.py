"""One engine's answer as lines: the key and the verdict first, and the ranking last."""

from keyid.bench.assessment import Assessment
from keyid.bench.diagnosis.mistakes import in_words
from keyid.bench.diagnosis.outcomes import ChordOutcome, chord_outcomes
from keyid.bench.marks import WRONG, Mark, accepts
from keyid.bench.measures.diffs import change_between, differences, on_common_terms
from keyid.bench.question import Question
from keyid.bench.run import Result
from keyid.bench.runner import Runner
from keyid.display import card
from keyid.display.card import labelled
from keyid.display.explained import Outcome, highlighted, is_about_the_chords
from keyid.display.song import STYLES as VERDICT_STYLES
from keyid.display.song import answer_song, sheet_lines, tag_rows
from keyid.display.styled import Line, Piece, Style, one_line
from keyid.engines import OWN, Answer
from keyid.engines.answer import key_named
from keyid.engines.own import OwnEngine
from keyid.theory.key import sounding
from keyid.wording import in_a_sentence
from tui.lines.ranking import ranking_rows
from tui.state.lineup import is_ours
from tui.state.workbench import Answered, ShownQuestion

_LONGEST_ECHO = 6000
_MOST_CHORDS = 2000
_MARK_WORDS: dict[Mark, str] = {
    "=": "right", "~": "not first", "x": "wrong", "r": "misread", "!": "failed", "-": "not asked",
}  # fmt: skip
_AGAINST_AN_OPINION: dict[Mark, str] = {"=": "agrees", "x": "differs", "r": "differs"}


def mark_in_words(case: ShownQuestion, runner: Runner, answer: Answer) -> Piece:
    """Such as `x wrong`. An answer whose lists contradict each other is not simply right."""
    if is_ours(runner) and (standing := case.standing):
        return Piece(standing, VERDICT_STYLES[standing])
    if runner.traits.is_own and not case.source and case.question.is_marked:
        return Piece("· reference", "faint")
    mark = case.mark(runner, answer)
    words = _MARK_WORDS if case.is_certain else _MARK_WORDS | _AGAINST_AN_OPINION
    if case.is_symbol:
        words = _MARK_WORDS | {"x": "refused", "r": "wrong"}
    if mark == "=" and case.result(runner, answer).caveat:
        return Piece(f"= {words[mark]}, but", "~")
    return Piece(f"{mark} {words[mark]}" if mark in words else "", mark)


def key_style(case: ShownQuestion, runner: Runner, answer: Answer) -> Style:
    """The style of the answer's key, which is green only where a file says that it is right."""
    style = mark_in_words(case, runner, answer).style
    if case.mark(runner, answer) in WRONG or answer.failed:
        return style
    return "=" if style == "=" and case.is_certain else "strong"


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
    return labelled("Mark", [verdict], width, assessment.mark) + _cause_rows(assessment, width)


def _cause_rows(assessment: Assessment, width: int) -> list[Line]:
    lines = labelled("Cause", [f"{cause.title}." for cause in assessment.causes], width)
    if patches := assessment.patches:
        lines += labelled("Patch", [in_a_sentence(patches, len(patches))], width, "strong")
    return lines


def _what_it_said(old: Result, new: Result) -> str:
    """The part of an earlier answer that tells it from the new one."""
    if not old.is_answer:
        return "failed"
    if old.chords and new.chords and old.chords != new.chords:
        return f"said {old.top_in_brief}, from {one_line(' '.join(old.chords), 30)}"
    if old.top == new.top and (parts := differences(old, new)):
        return "had " + ", and ".join(f"as its {it.part} {it.before}" for it in parts)
    return f"said {old.top_in_brief}"


def _change_rows(case: ShownQuestion, now: Answered, before: Answered, width: int) -> list[Line]:
    both_read = before.runner.traits.reads_chords and now.runner.traits.reads_chords
    old, new = on_common_terms(case.question, case.result(*before), case.result(*now), both_read)
    if "-" in (old.mark, new.mark):
        return []
    name = before.runner.name
    if not (kind := change_between(case.question, old, new)):
        return labelled("Same", [f"as {name}"], width, "faint")
    if kind == "changed" or not case.is_certain:
        label, who = "Before", name
    elif kind == "mended":
        label, who = "Mended", name
    else:
        label, who = "Worse", f"than {name}, which"
    return labelled(label, [f"{who} {_what_it_said(old, new)}"], width, "changed")


def _relative_rows(case: ShownQuestion, now: Answered, other: Answered, width: int) -> list[Line]:
    """The relative keys on which two answers differ, since no other row near the top has them."""
    parts = differences(case.result(*other), case.result(*now))
    ours = [it.after for it in parts if it.part == "relative keys"]
    return labelled("Relative", ours, width, "changed")


def _chord_rows(answer: Answer, width: int) -> list[Line]:
    if len(answer.chords) > _MOST_CHORDS:
        return labelled("Chords", [f"{len(answer.chords):,}, too many to lay out here."], width)
    # A model's highlighted reply says enough.
    return [] if answer.reply and not answer.chords else card.chord_rows(answer, width)


def _echo(answer: Answer, outcomes: list[ChordOutcome]) -> list[Line]:
    """The question with what became of each chord, unless each was simply read."""
    if all(it.fate == "read" for it in outcomes):
        return []
    shown = [it for it in outcomes if it.span[1] <= _LONGEST_ECHO]
    line = highlighted(answer.question[:_LONGEST_ECHO], shown)
    if len(answer.question) > _LONGEST_ECHO:
        line.append(Piece("…", "faint"))
    return [[], line]


def song_lines(song: Question, width: int) -> list[Line]:
    """What `keyid --file` shows of a song, with its sheet ahead of the reasons."""
    answer = answer_song(song)
    keys = card.key_rows(answer, width, "strong") + tag_rows(song, width)
    rest = card.rival_rows(answer, width) + card.scale_rows(answer, width)
    rest += card.why_rows(OwnEngine.traits, answer, width)
    left_out: list[Outcome] = [(it.span, "ignored", f"left out: {it.why}") for it in answer.ignored]
    rest += card.reading_rows(answer, left_out, width)
    return [*keys, [], *sheet_lines(song, width), [], *rest]


def answer_lines(
    case: ShownQuestion,
    now: Answered,
    assessment: Assessment,
    other: Answered | None,
    is_beside: bool,
    width: int,
) -> list[Line]:
    """`other` is the answer that it is compared with, which `is_beside` it or was shown before."""
    runner, answer = now
    if case.is_symbol:
        expected = labelled("Expected", [str(case.question.symbol or "")], width, "strong")
        return card.parsed_rows(answer, width) + expected + _cause_rows(assessment, width)
    if not is_about_the_chords(answer):
        return card.key_rows(answer, width)
    if case.song and is_ours(runner):
        return song_lines(case.song, width)
    traits = runner.traits
    outcomes = chord_outcomes(answer) if traits.reads_chords else []
    gives_no_key = traits.gives == "chords" and not answer.failed
    key = [] if gives_no_key else card.key_rows(answer, width, key_style(case, runner, answer))
    caveat = labelled("But", [case.result(runner, answer).caveat or ""], width, "~")
    key += _relative_rows(case, now, other, width) if other else []
    verdict = _verdict_rows(case, answer, assessment, width)
    change = _change_rows(case, now, other, width) if other and not is_beside else []
    remarks = _capo_rows(case.question, answer, width) + card.reply_rows(answer, width)
    rivals = card.rival_rows(answer, width)
    chords = _chord_rows(answer, width)
    scales = card.scale_rows(answer, width)
    reading = card.reading_rows(answer, outcomes, width)
    why = card.why_rows(traits, answer, width)
    why += labelled("Details", [cause.explanation for cause in assessment.causes], width)

    if answer.is_explained:
        # A song's chords would push the scales out of sight.
        is_long = len(answer.question) > width or "\n" in answer.question
        analysis = scales + chords if is_long else chords + scales
        rows = key + verdict + change + caveat + remarks + rivals + analysis + why + reading
    elif is_beside:
        # What the engines said comes first, so that it can be compared line by line.
        rows = key + remarks + chords + reading + rivals + caveat + verdict + why
    else:
        rows = key + verdict + change + caveat + remarks + chords + reading + rivals + why
    return [*rows, *_echo(answer, outcomes), [], *ranking_rows(answer, width)]
