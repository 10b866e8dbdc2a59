"""A trigger in words, for an engine's maintainer."""

import re
from collections.abc import Sequence
from itertools import pairwise

from keyid.bench.diagnosis.mistakes import Mistake
from keyid.bench.diagnosis.root_causes import RootCause, root_cause
from keyid.bench.hunt.symbol_clues import ANY_SPELLING
from keyid.bench.hunt.symptoms import OF_ONE_CHORD
from keyid.bench.hunt.triggers import Trigger
from keyid.engines import Traits

_MOST_IN_A_TITLE = 3
_MOST_LISTED = 40
# A title hedges if a smaller share of the questions with its trigger failed.
_USUALLY = 0.6
# What Markdown shows as it is.
_QUOTABLE = r"(?:[\w ,.?!'/-]|(?<=\w)#){1,80}"
# How the conditions of a title start, in the order in which they read best.
_ORDER = (
    "with", "on", "over", "written", "spelled", "of more", "at", "inside", "directly after",
    "after", "anywhere", "directly", "before", "past", "below", "the key",
    "the progression starts", "the progression has", "the progression",
)  # fmt: skip
_SHARED_START = r"(the \w+|a \w+ with the letter) (?=“|[A-G][#b]*\b)"
_BESIDE = re.compile("directly|anywhere|after|before|past|below")
_EFFECTS = {
    "dropped": "is dropped",
    "accidental": "gets the wrong sharp or flat",
    "suffix": "is read as another kind of chord",
    "bass": "gets the wrong bass",
    "respelled": "is respelled",
    "twin": "A key is named by its enharmonic twin",
    "invented": "A chord is invented",
    "order": "The chords are read out of order",
    "relative": "The relative key comes first",
    "other": "The wrong key comes first",
    "no key": "No key is named",
    "failed": "The engine fails",
}


def _either(whats: Sequence[str], most: int) -> str:
    """`the suffix “6”, “9” or “13”`, without the words that each repeats of the one before."""
    starts = [match[0] if (match := re.match(_SHARED_START, it)) else "" for it in whats]
    whats = [it.removeprefix(start) for it, start in zip(whats, ["", *starts], strict=False)]
    if len(whats) > most + 1:
        whats = [*whats[:most], f"{len(whats) - most} more"]
    words = " or ".join(filter(None, [", ".join(whats[:-1]), whats[-1]]))
    return (
        words.replace(ANY_SPELLING, "") + f",{ANY_SPELLING},"
        if words.count(ANY_SPELLING) > 1
        else words
    )


def _all_of(conditions: Sequence[str]) -> str:
    """A subject that two conditions in a row share is said once."""
    words = conditions[0]
    for earlier, condition in pairwise(conditions):
        subject = " ".join(earlier.split()[:2]) + " "
        words += " and " + condition.removeprefix(subject * subject.startswith("the "))
    return words


def _lost_sign(mistake: Mistake) -> str:
    for sign, name in (("#", "sharp"), ("b", "flat")):
        if mistake.actual.count(sign) < mistake.expected.count(sign):
            return name
    return ""


def _stage(shown: Sequence[Mistake]) -> str:
    stages = {it.stage for it in shown}
    return stages.pop() if len(stages) == 1 else "other"


def _effect(shown: Sequence[Mistake]) -> str:
    if _stage(shown) == "accidental" and all(signs := {*map(_lost_sign, shown)}):
        return f"loses its {' or '.join(sorted(signs, reverse=True))}"
    return _EFFECTS[_stage(shown)]


def _of_a_chord(conditions: Sequence[str]) -> list[str]:
    """A word that two conditions in a row start with is said once."""
    words = list(conditions[:1])
    for earlier, condition in pairwise(conditions):
        first, _, rest = condition.partition(" ")
        if earlier.startswith(f"{first} ") and not _BESIDE.match(first):
            words.append(f"and {rest}")
        else:
            words.append("and " * all(map(_BESIDE.match, (earlier, condition))) + condition)
    return words


def _statement(trigger: Trigger, shown: Sequence[Mistake], when: str, most: int) -> str:
    of_chord: list[str] = []
    of_question: list[str] = []
    for condition in sorted(trigger.conditions, key=lambda it: _place(it[0].topic)):
        phrase = condition[0].topic.format(_either([it.what for it in condition], most))
        (of_chord if condition[0].scope in ("chord", "degree") else of_question).append(phrase)
    words, chord = [_effect(shown)], _of_a_chord(of_chord)
    if trigger.symptom in OF_ONE_CHORD:
        words = ["A chord", *chord, *words]
    elif chord:
        of_question.append(" ".join(["there is a chord", *chord]))
    if of_question:
        words += [when, _all_of(of_question)]
    elif when != "when":
        words.append("in some cases")
    words += ["even in the plainest question"] * (not trigger.conditions)
    return " ".join(words).rstrip(",")


def _place(topic: str) -> int:
    return next((at for at, it in enumerate(_ORDER) if topic.startswith(it)), len(_ORDER))


def traced(
    trigger: Trigger, shown: Sequence[Mistake], counts: tuple[int, int], control: str | None
) -> RootCause:
    """`counts` are the wrong answers among the questions with the trigger, and all of those.

    `control` is a question like the example that is answered rightly.
    """
    wrong, asked = counts
    when = "when" if wrong >= _USUALLY * asked else "in some cases where"
    title, in_full = (
        _statement(trigger, shown, when, it) for it in (_MOST_IN_A_TITLE, _MOST_LISTED)
    )
    general = root_cause(_stage(shown), Traits())
    share = f"all {asked:,}" if wrong == asked else f"{wrong:,} of the {asked:,}"
    sentences = [f"{in_full}."] * (in_full != title) + [general.explanation]
    sentences.append(f"This was seen in {share} questions of this kind.")
    if control and re.fullmatch(_QUOTABLE, control) and "_" not in control:
        sentences.append(f"With one thing changed, as in “{control}”, it is right.")
    return general._replace(title=title, explanation=" ".join(sentences))


def only_in_repeats(cause: RootCause) -> RootCause:
    explanation = (
        "The engine usually lists a chord each time that it is written, but here it does not. "
        "The marks compare distinct chords, so this is a matter of convention."
    )
    remedy = "Treat repeated chords alike wherever they stand."
    return RootCause(cause.title, explanation, remedy, is_convention=True)


def untraced(mistake: Mistake) -> RootCause:
    stage = "other" if mistake.stage == "relative" else mistake.stage
    general = root_cause(stage, Traits())
    if general.is_convention:
        return general
    return general._replace(
        title=f"{general.title}, with no trigger found",
        explanation=f"{general.explanation} The hunt found nothing that these questions share, "
        "so they may show more than one fault. A longer hunt may tell them apart.",
    )
