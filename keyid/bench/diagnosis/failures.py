"""A failure: one fault in one answer, whether a suite, an audit or the hunt came upon it."""

from typing import NamedTuple

from keyid.bench.diagnosis.blame import blame, ends_with_cadence, plausible_keys
from keyid.bench.diagnosis.causes import Cause, cause_named
from keyid.bench.diagnosis.mistakes import KEY_STAGES, Mistake, first_span, mistakes
from keyid.bench.marks import accepts, key_mark
from keyid.bench.question import Question, plain_question
from keyid.bench.run import Result
from keyid.engines import Traits
from keyid.engines.answer import NO_CHORDS
from keyid.engines.ga import PATCHES
from keyid.theory import Key

_LONGEST_PLAIN = 200


class Gist(NamedTuple):
    """A fault in a few words: `F#`, `is read as`, `F`. Only the `verb` is not users' text."""

    subject: str
    verb: str
    object: str = ""


class Feature(NamedTuple):
    """Something that a question has, such as the `suffix` `add9` or the `punctuation` `,`."""

    kind: str
    value: str = ""


class Contrast(NamedTuple):
    """A question that differs from a failing one by one `change`, and the `outcome` of asking it.

    `outcome` is a verb, such as `rightly gives`, and `got` is its object.
    """

    question: Question
    change: str
    outcome: str
    got: str = ""


class Failure(NamedTuple):
    """One cause of one wrong answer.

    `result` is None where an audit's own check failed, and `why` then gives the reason for what is
    expected. `place` is that of the suite's question, of which `question` may be a plainer form.
    `trigger` holds the features without any one of which the question passed; it is None until
    the failure is traced. A cause is not `shown` if it would appear only once others are mended.
    """

    cause: Cause
    question: Question
    gist: Gist
    expected: str
    got: str
    result: Result | None = None
    why: str = ""
    is_shown: bool = True
    other_cause_count: int = 0
    trigger: frozenset[Feature] | None = None
    contrast: Contrast | None = None
    suite: str = ""
    place: int | None = None
    audit: str = ""

    @property
    def oddness(self) -> tuple[int, ...]:
        """Least for the best example, which has only this fault, and a key that is beyond doubt."""
        question = self.question
        return (
            not self.is_shown,
            self.other_cause_count,
            self.contrast is None,
            len(question.text) > _LONGEST_PLAIN,
            not ends_with_cadence(question),
            len(self.trigger or ()),
            abs(first_key(question).signature) if question.keys else 0,
        )


def first_key(question: Question) -> Key:
    """The first key that a question expects; a bare tonic counts as major."""
    return question.keys[0].key


def failures_of(question: Question, result: Result, traits: Traits) -> list[Failure]:
    """A failure for each cause of a wrong answer, those that it shows first."""
    if result.variants:
        return [unsteady(question, result.variants, traits)]
    blamed = blame(question, result, traits)
    if not blamed:
        return []
    made = mistakes(question, result)
    if result.mark == "r" and not any(mistake in made for mistake in blamed.values()):
        # Two causes that meet in one chord make a mistake that is neither's, yet shows both.
        by_chord = {mistake.expected: mistake for mistake in made}
        blamed |= {
            name: by_chord.get(it.expected, it) for name, it in blamed.items() if name in PATCHES
        }
    question = _without_capo(question)
    failures = [
        Failure(
            cause_named(name, traits),
            question,
            _gist(question, mistake),
            *_expected_and_got(question, result),
            result,
            is_shown=mistake in made,
            other_cause_count=len(blamed) - 1,
        )
        for name, mistake in blamed.items()
    ]
    # A symptom is claimed only of an answer that has it, while a patch is known to be needed.
    failures = [it for it in failures if it.is_shown or it.cause.patches]
    return sorted(failures, key=lambda it: not it.is_shown)


def unsteady(question: Question, answers: tuple[str, ...], traits: Traits) -> Failure:
    """The failure of a question that got these different answers."""
    gist = Gist(_music(question), "gets", " or ".join(answers))
    return Failure(
        cause_named("unsteady", traits), question, gist, "one answer", "; ".join(answers)
    )


def _without_capo(song: Question) -> Question:
    """A song's text has only its chords, so it must expect their key, not the one that sounds."""
    if not song.capo:
        return song
    keys = tuple(key for key in plausible_keys(song.chords or ()) if accepts(song, str(key)))
    return song._replace(keys=keys or song.keys, capo=0)


def _music(question: Question) -> str:
    return " ".join(question.chords or ()) or question.text


def _gist(question: Question, mistake: Mistake) -> Gist:
    match mistake.stage:
        case "failed" | "refused":
            is_plain = question.text == plain_question(question.chords or ())
            return Gist(_music(question) if is_plain else question.text, "gets no answer")
        case "invented":
            return Gist(mistake.actual, "is taken for a chord in", question.text)
        case "no key":
            return Gist(_music(question), "gets no key")
        case stage if stage in KEY_STAGES:
            return Gist(_music(question), "gives", mistake.actual)
    span = first_span(question, mistake.expected)
    typed = question.text[slice(*span)] if span else mistake.expected
    if not mistake.actual:
        return Gist(typed, "is not read")
    return Gist(typed, "is read as", mistake.actual)


def _expected_and_got(question: Question, result: Result) -> tuple[str, str]:
    """Of a misreading, the keys are given too where it has led to a wrong one."""
    keys, first = question.expected_keys, result.top[0] if result.top else "no key"
    wanted = " ".join(question.chords or ()) or "no chords"
    read = " ".join(result.chords) or "no chords"
    if result.mark == "!":
        return keys or "an answer", result.error or "no answer"
    if result.error and result.error != NO_CHORDS and not result.top and not result.chords:
        return wanted if result.mark == "r" else keys, result.error
    if result.mark != "r":
        return keys, first
    if keys and key_mark(question._replace(by_pitch=True), result.top) != "=":
        return f"{keys}, from {wanted}", f"{first}, from {read}"
    return wanted, read
