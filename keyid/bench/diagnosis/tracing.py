"""Finds what triggers a failure, by asking the engine plainer questions.

A plainer question that fails alike takes the failing one's place. When none is left, the features
whose removal made it pass are its trigger, and one of those passing questions is its contrast.
"""

from collections.abc import Iterable, Iterator, Sequence
from contextlib import suppress
from itertools import chain

from keyid.bench.diagnosis import drafts
from keyid.bench.diagnosis.blame import plausible_keys
from keyid.bench.diagnosis.drafts import Draft, Stage, Step
from keyid.bench.diagnosis.failures import Contrast, Failure, failures_of, first_key
from keyid.bench.marks import key_mark
from keyid.bench.question import Question, own_reading
from keyid.bench.run import NOT_ASKED, Result, result_of
from keyid.bench.runner import Progress, Runner
from keyid.engines import Answer
from keyid.theory.scales import scale_pitches

# This many questions are put to the engine together, whatever its jobs.
BATCH = 8

_BRACKETS = (("(", ")"), ("[", "]"))


class BudgetSpentError(Exception):
    """The engine may be asked no more."""


class Asker:
    """Asks one engine within a budget. `asked` has each question and its answer, by its text."""

    def __init__(self, runner: Runner, budget: int, step: Progress = lambda calls: None) -> None:
        self.runner, self.traits, self.left = runner, runner.traits, budget
        self.asked: dict[str, tuple[Question, Answer]] = {}
        self._step = step

    def may_ask(self, question: Question) -> bool:
        """Whether the question is one that the engine claims to read."""
        return self.runner.text_for(question) is not None

    def fetch(self, questions: Sequence[Question]) -> None:
        """Asks those that are new, together if the engine has several jobs."""
        wanted = {it.text: it for it in questions if it.text not in self.asked}
        new = list(filter(self.may_ask, wanted.values()))
        allowed = new[: self.left]
        for question, answer in zip(allowed, self._call(self.runner, allowed), strict=True):
            self.asked[question.text] = question, answer
        if len(allowed) < len(new):
            raise BudgetSpentError

    def result(self, question: Question) -> Result:
        self.fetch([question])
        if question.text not in self.asked:
            return NOT_ASKED
        return result_of(question, self.asked[question.text][1], self.traits)

    def failures(self, question: Question) -> list[Failure]:
        """Those that its answer shows."""
        found = failures_of(question, self.result(question), self.traits)
        return [failure for failure in found if failure.is_shown]

    def again(self, question: Question) -> Answer:
        """A new answer from the engine, and not the one that `runner` remembers."""
        return self._call(Runner(self.runner.engine), [question])[0]

    def restart_engine(self) -> None:
        """One that was given up stays so, for the run to report."""
        if not self.runner.engine.is_given_up:
            self.runner.engine.restart()

    def _call(self, runner: Runner, questions: Sequence[Question]) -> list[Answer]:
        if not questions:
            return []
        if len(questions) > self.left or runner.engine.is_given_up:
            raise BudgetSpentError
        self.left -= len(questions)
        answers = runner.probe(questions)
        self._step(len(questions))
        return answers


class Trace:
    """The search around one failure. `trail` has the text of each question that failed alike."""

    def __init__(self, asker: Asker, draft: Draft, failure: Failure) -> None:
        self._asker, self._draft, self._failure = asker, draft, failure
        self._by_pitch = failure.question.by_pitch
        self._is_readable = self._reads_back(draft)
        self.trail = [failure.question.text]

    def run(self) -> Failure:
        """The plainest failure, with its trigger and contrast."""
        while True:
            start = self._draft
            passing = [step for stage in drafts.STAGES for step in self._simplify(stage)]
            if self._draft == start:
                break
        telling = self._with_the_word([step for step in passing if step.feature])
        if not telling:
            passing += filter(self._passes, drafts.contrast_steps(self._draft))
        trigger = frozenset(step.feature for step in telling if step.feature)
        # The stages run from coarse to fine, so the last step makes the smallest change.
        nearest = telling[-1:] or passing[:1]
        contrast = self._contrast(nearest[0]) if nearest else None
        # If something that is not plain could not be tried without, it may be the trigger.
        is_known = trigger or not drafts.features(self._draft)
        return self._failure._replace(trigger=trigger if is_known else None, contrast=contrast)

    @property
    def _is_about_the_key(self) -> bool:
        result = self._failure.result
        return result is not None and result.mark in ("~", "x") and not result.error

    def _simplify(self, stage: Stage) -> list[Step]:
        """Takes each step of the stage that keeps the failure, and returns those that then pass."""
        is_short = len(self._draft.symbols) <= drafts.SHORT
        if stage is drafts.fewer_chords and self._is_about_the_key and is_short:
            return []  # What is left of a short progression is seldom one that anybody plays.
        passing = []
        for step in stage(self._draft):
            if self._take(step):
                return self._simplify(stage)
            if self._passes(step):
                passing.append(step)
        return passing

    def _question(self, step: Step) -> Question | None:
        """The step's question; None if the failure is about a key that it can no longer expect."""
        question = step.draft.question(self._by_pitch)
        if question.keys and not self._keeps_its_key(question, step.draft):
            return None if self._is_about_the_key else question._replace(keys=())
        return question

    def _keeps_its_key(self, question: Question, draft: Draft) -> bool:
        """Other chords must bring no foreign note, and leave our engine sure of the same key."""
        if draft.keys != self._draft.keys or draft.chords == self._draft.chords:
            return True
        key = first_key(question)
        if not draft.pitches <= self._draft.pitches | scale_pitches(key.tonic.pitch, key.mode):
            return False
        sure = tuple(map(str, plausible_keys(draft.chords)))
        return len(sure) == 1 and key_mark(question, sure) == "="

    def _take(self, step: Step) -> bool:
        """Moves on to the step's question if it fails alike, and has brought in no new fault."""
        question = self._question(step)
        for failure in self._asker.failures(question) if question else ():
            is_alike = failure.cause == self._failure.cause
            if is_alike and failure.other_cause_count <= self._failure.other_cause_count:
                if self._is_readable and not self._reads_back(step.draft):
                    return False
                self._draft = step.draft._replace(keys=failure.question.keys)
                self._failure = failure
                self.trail.append(failure.question.text)
                return True
        return False

    def _reads_back(self, draft: Draft) -> bool:
        """Whether a step has left a question that means what it should, as our reader sees it."""
        text = draft.question().text
        is_balanced = all(text.count(opener) == text.count(closer) for opener, closer in _BRACKETS)
        return is_balanced and own_reading(text) == draft.chords

    def _passes(self, step: Step) -> bool:
        """Whether the step mends what was wrong. After a misreading, the key is another matter."""
        question, failed = self._question(step), self._failure.result
        if not question or not failed:
            return False
        result = self._asker.result(question)
        if self._is_about_the_key:
            return result.mark == "="
        if failed.mark == "r":
            return result.is_answer and result.mark != "r" and result.lists_chords
        return result.is_answer and not result.error

    def _with_the_word(self, telling: list[Step]) -> list[Step]:
        """Where the wording matters and just one word or sign of it does, names that instead."""
        draft = self._draft
        about_chords = [
            step
            for step in telling
            if (step.draft.frame, step.draft.before, step.draft.after)
            == (draft.frame, draft.before, draft.after)
        ]
        if about_chords == telling:
            return telling
        words = list(filter(self._passes, drafts.without_a_word(draft)))
        return about_chords + words if len(words) == 1 else telling

    def _contrast(self, step: Step) -> Contrast:
        question = step.draft.question(self._by_pitch)
        result = self._asker.result(question)
        if self._is_about_the_key:
            return Contrast(question, step.change, "rightly gives", result.top[0])
        if self._failure.result and self._failure.result.mark == "r":
            return Contrast(question, step.change, "is read rightly")
        return Contrast(question, step.change, "gets an answer")


class _MustAskError(Exception):
    """A trace cannot go on until the engine has answered the `question`."""

    def __init__(self, question: Question) -> None:
        self.question = question


class _DeferringAsker(Asker):
    """Makes no call for a single result, so that several traces' calls can be made together."""

    def result(self, question: Question) -> Result:
        if question.text not in self.asked and not self.runner.knows(question):
            raise _MustAskError(question)
        return super().result(question)


def trace_all(
    runner: Runner, budget: int, failures: Iterable[tuple[int, Draft, Failure]]
) -> Iterator[tuple[int, Failure]]:
    """Each numbered failure in its plainest form, for as long as the budget lasts.

    A trace that needs an answer waits until a batch is full, and is then run again.
    """
    asker = _DeferringAsker(runner, budget)
    fresh = ((number, Trace(asker, draft, failure)) for number, draft, failure in failures)
    waiting: list[tuple[int, Trace]] = []
    with suppress(BudgetSpentError):
        while True:
            traces, waiting, needed = chain(waiting, fresh), [], []
            for number, trace in traces:
                try:
                    yield number, trace.run()
                except _MustAskError as error:
                    waiting.append((number, trace))
                    needed.append(error.question)
                if len(needed) == BATCH:
                    break
            if not needed:
                return
            asker.fetch(needed)
