"""The questions that one engine has been asked, within a budget, and how it answered."""

from collections.abc import Iterable
from typing import NamedTuple

from keyid.bench.hunt.cases import Case, case_of
from keyid.bench.hunt.recipes import PLAIN, Recipe
from keyid.bench.hunt.symptoms import (
    HARMLESS,
    OF_ONE_CHORD,
    Lapse,
    Symptom,
    lapses_of,
    read_rightly,
)
from keyid.bench.marks import judged
from keyid.bench.question import Question
from keyid.bench.run import Result, result_of
from keyid.bench.runner import Progress, Runner
from keyid.engines import Answer

_WITH_REPEATS = PLAIN._replace(progression="I IV V I | i iv V i", ornament="* * | * *")
# How often a wrong answer must come again to count, before and after the engine has wavered.
_CONFIRMATIONS = 1
_CONFIRMATIONS_IF_UNSTEADY = 6
_MOST_CRASHES_IN_A_ROW = 2


class Spent(Exception):
    """The engine can be asked no more."""


class Trial(NamedTuple):
    """`question` expects only what the engine is judged on. `read` are the chords that it got."""

    case: Case
    question: Question
    result: Result
    lapses: list[Lapse]
    symptoms: frozenset[Symptom]
    read: int

    @property
    def text(self) -> str:
        return self.question.text

    def wrong(self, symptom: Symptom) -> int:
        """The chords at which it shows, as the bits of a number."""
        places = 0
        for lapse in self.lapses if symptom in self.symptoms else ():
            places |= lapse.places * (lapse.symptom == symptom)
        return places & self.case.everywhere

    def right(self, symptom: Symptom) -> int:
        """The chords at which it would have been seen, had the fault struck."""
        if symptom in OF_ONE_CHORD or not self.result.is_answer:
            return self.read
        is_judged = self.question.keys if symptom in HARMLESS else self.question.chords
        is_clear = symptom not in self.symptoms and self.symptoms.issubset(HARMLESS)
        return self.case.everywhere * bool(symptom == "failed" or (is_judged and is_clear))


class Log:
    """`trials` go by their text, and `wavered` has the answers of those that got several."""

    def __init__(self, runner: Runner, budget: int, by_pitch: bool, step: Progress) -> None:
        self.runner, self.left = runner, budget
        self.trials: dict[str, Trial] = {}
        self.failures: list[Trial] = []
        self._keeps_repeats = False
        self.wavered: dict[str, tuple[str, ...]] = {}
        self._by_pitch, self._step = by_pitch, step
        self._confirmed: dict[str, int] = {}
        self._answered: Question | None = None
        self._crashes = 0

    def case_of(self, recipe: Recipe) -> Case | None:
        """None if the engine could not be judged on it."""
        case = case_of(recipe)
        return case if case and judged(case.question, self.runner.traits).is_marked else None

    def ask(self, cases: Iterable[Case]) -> list[Trial]:
        wanted = {case.question.text: case for case in cases}
        new = [case for text, case in wanted.items() if text not in self.trials]
        while new:
            size = min(self.runner.traits.jobs, max(self.left, 1))
            batch, new = new[:size], new[size:]
            answers = self._put([case.question for case in batch])
            for case, answer in zip(batch, answers, strict=True):
                trial = self.trials[case.question.text] = self._judge(case, answer)
                self.failures += [trial] * bool(trial.lapses)
                self._crashes = self._crashes + 1 if answer.failed else 0
                self._answered = self._answered if answer.failed else case.question
            self._show_alive()
        return [self.trials[text] for text in wanted]

    def ask_about_repeats(self) -> None:
        """Some engines list each chord once, which is no fault."""
        for trial in self.ask(filter(None, [self.case_of(_WITH_REPEATS)])):
            self._keeps_repeats = trial.result.chords == trial.question.chords

    def is_steady(self, trial: Trial) -> bool:
        """Whether the engine gives the same answer when it is asked again."""
        text = trial.text
        needed = _CONFIRMATIONS_IF_UNSTEADY if self.wavered else _CONFIRMATIONS
        while text not in self.wavered and self._confirmed.get(text, 0) < needed:
            again = self._judge(trial.case, self._put_again(trial.question))
            self._confirmed[text] = self._confirmed.get(text, 0) + 1
            self._crashes += again.result.mark == "!"
            if _gist(again.result) != _gist(trial.result):
                self.wavered[text] = _gist(trial.result), _gist(again.result)
            self._show_alive()
        return text not in self.wavered

    def _judge(self, case: Case, answer: Answer) -> Trial:
        traits = self.runner.traits
        asked = case.question._replace(by_pitch=self._by_pitch)
        question = judged(asked, traits, answer.lists_chords)
        result = result_of(asked, answer, traits)
        lapses = lapses_of(question, result, self._keeps_repeats)
        chords = question.chords if result.is_answer and question.chords else ()
        read = read_rightly(chords, lapses, self._keeps_repeats)
        return Trial(case, question, result, lapses, frozenset(it.symptom for it in lapses), read)

    def _put(self, questions: list[Question]) -> list[Answer]:
        if len(questions) > self.left or self.runner.engine.is_given_up:
            raise Spent
        self.left -= len(questions)
        answers = self.runner.probe(questions)
        self._step(len(questions))
        return answers

    def _put_again(self, question: Question) -> Answer:
        """The runner would answer from memory, so it is made to forget for a moment."""
        heard, text = self.runner.heard, self.runner.text_for(question) or ""
        earlier = heard.pop(text, None)
        try:
            return self._put([question])[0]
        finally:
            if earlier:
                heard[text] = earlier

    def _show_alive(self) -> None:
        """Tracing a crash makes many in a row, for which a sound engine would be given up."""
        if self._crashes >= _MOST_CRASHES_IN_A_ROW and self._answered:
            self._crashes = 0
            self._put_again(self._answered)


def _gist(result: Result) -> str:
    if not result.is_answer:
        return "no answer"
    return " from ".join(filter(None, [*result.top[:1], " ".join(result.chords)])) or "no key"
