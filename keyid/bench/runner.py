"""The one place where the bench asks an engine."""

from collections.abc import Callable, Iterable, Sequence
from concurrent.futures import ThreadPoolExecutor, as_completed
from functools import lru_cache
from statistics import multimode
from time import monotonic

from msgspec.structs import replace

from keyid.bench.marks import STANDINGS, mark
from keyid.bench.parsers.expected import described
from keyid.bench.question import LONG_QUESTION, Question, QuestionFile, own_reading
from keyid.bench.replay import Replay
from keyid.bench.run import Result, Run, result_of
from keyid.bench.scope import is_in_scope
from keyid.engines import Answer, Engine
from keyid.engines.engine import GaVersion
from keyid.engines.ga import GaEngine
from keyid.engines.parsers import parse_with_own
from keyid.reading import parse_symbol

Progress = Callable[[int], None]

_BATCH = 500
# How often in a row probing may restart an engine that then answers nothing.
_MOST_REVIVALS = 3


def _unwatched(steps: int) -> None: ...


class Runner:
    """Asks one engine. A live engine gets each distinct question once, or `repeat` times.

    `heard` has its answers by the text that it was sent, and `seconds` how long each call took.
    """

    def __init__(self, engine: Engine, repeat: int = 1) -> None:
        self.engine = engine
        self.name, self.traits = engine.name, engine.traits
        self.makes_calls = self.traits.is_live and not self.traits.is_replay
        self.repeat = repeat if self.makes_calls else 1
        self.heard: dict[str, list[Answer]] = {}
        self.seconds: list[float] = []
        self.on_answer: Callable[[Answer], None] = lambda answer: None
        self._used: set[str | None] = set()
        self._revivals = 0
        self._has_listed = False
        # Each part of a diagnosis asks again, which only a long question makes slow.
        self._identify_long = lru_cache(maxsize=1)(engine.identify)

    def text_for(self, question: Question) -> str | None:
        """What the engine is sent; None if it skips that, or takes chords and there are none."""
        if self.traits.is_replay:
            return question.text
        text = question.text
        if self.traits.takes == "chords":
            chords = own_reading(text) if question.chords is None else question.chords
            text = " ".join(str(parse_symbol(symbol) or symbol) for symbol in chords)
            if not text:
                return None
        return text if is_in_scope(question._replace(text=text), self.traits) else None

    def answer(self, text: str) -> Answer:
        return self.answer_to(Question(text))

    def answer_to(self, question: Question) -> Answer:
        """The answer. Of repeated ones, that with the most frequent mark; the worse on a tie."""
        if question.symbol and not self.traits.is_live:
            return parse_with_own(question.text) if self.traits.is_own else self._unasked(question)
        if not self.makes_calls:
            is_long = len(question.text) > LONG_QUESTION
            return (self._identify_long if is_long else self.engine.identify)(question.text)
        self._fetch([question], 1)
        answers = list(map(self._with_reading, self._answers(question)))
        marks = [mark(question, answer, self.traits) for answer in answers]
        usual = min(multimode(marks), key=STANDINGS.__getitem__)
        return answers[marks.index(usual)]

    def knows(self, question: Question) -> bool:
        """Whether its answer can be had without a call."""
        return not self.makes_calls or not self._calls_for([question], 1)

    def result(self, question: Question) -> Result:
        """The marked answer to a question that has been through `with_chords`."""
        result = result_of(question, self.answer_to(question), self.traits)
        if isinstance(self.engine, Replay):
            return self.engine.with_details(question.text, result)
        if self.repeat == 1:
            return result
        failed_calls = sum(answer.failed for answer in self._answers(question))
        return result._replace(variants=self._variants(question), failed_calls=failed_calls)

    def results(self, questions: Sequence[Question], step: Progress = _unwatched) -> list[Result]:
        """The marked answers. `step` is told of each call that a live engine has answered."""
        self._fetch(questions, self.repeat, step)
        return list(map(self.result, questions))

    def count_calls(self, questions: Iterable[Question]) -> int:
        return len(self._calls_for(questions, self.repeat))

    def probe(self, questions: Sequence[Question]) -> list[Answer]:
        """Answers to questions of the bench's own making. If they crash it, it is restarted."""
        if not self.makes_calls:
            return list(map(self.answer_to, questions))
        unknown = [question for question in questions if not self.knows(question)]
        for start in range(0, len(unknown), self.traits.jobs):
            if self.engine.is_given_up:
                break
            batch = unknown[start : start + self.traits.jobs]
            self._fetch(batch, 1)
            if not all(self.answer_to(question).failed for question in batch):
                self._revivals = 0
            if self.engine.is_given_up and self._revivals < _MOST_REVIVALS:
                self._revivals += 1
                self.engine.restart()
        return [self.answer_to(it) if self.knows(it) else self._unasked(it) for it in questions]

    def restart(self) -> None:
        self.engine.restart()
        self.heard.clear()

    def forget_failures(self) -> None:
        """Has the questions that failed asked again, even of an engine that was given up."""
        if self.engine.is_given_up:
            self.engine.restart()
        heard = list(self.heard.items())
        self.heard = {text: [it for it in answers if not it.failed] for text, answers in heard}

    def remember(self, text: str, answer: Answer) -> None:
        self.heard.setdefault(text, []).append(answer)
        self._has_listed |= bool(answer.chords)

    def has_used(self, text: str) -> bool:
        """Whether it has an answer to this text, and has been asked for it."""
        return text in self._used and not all(it.failed for it in self.heard.get(text, ()))

    def _with_reading(self, answer: Answer) -> Answer:
        """The answer, where a refusal means "no chords" if the engine lists them elsewhere."""
        is_refusal = answer.error and not answer.top and not answer.lists_chords
        return replace(answer, lists_chords=True) if is_refusal and self._has_listed else answer

    def _unasked(self, question: Question) -> Answer:
        return Answer(question.text, self.name, was_asked=False)

    def _answers(self, question: Question) -> list[Answer]:
        text = self.text_for(question)
        self._used.add(text)
        answers = None if text is None else self.heard.get(text)
        return answers or [self._unasked(question)]

    def _variants(self, question: Question) -> tuple[str, ...]:
        """The different answers to a question, if it got several. A failure is no answer."""
        answers = [answer for answer in self._answers(question) if not answer.failed]
        if self.traits.takes == "symbol":
            said = {described(question.symbol, it.parsed) for it in answers}
        elif len({it.chords for it in answers}) == 1:
            said = {it.key or "no key" for it in answers}
        else:
            said = {
                f"{it.key or 'no key'} from {' '.join(it.chords) or 'no chords'}" for it in answers
            }
        return tuple(sorted(said)) if len(said) > 1 else ()

    def _calls_for(self, questions: Iterable[Question], times: int) -> list[str]:
        """The text of each call that is still needed for every question to be asked `times`."""
        texts = dict.fromkeys(map(self.text_for, questions)) if self.makes_calls else {}
        wanted = [text for text in texts if text is not None]
        return [text for text in wanted for _ in range(times - len(self.heard.get(text, ())))]

    def _fetch(
        self, questions: Iterable[Question], times: int, step: Progress = _unwatched
    ) -> None:
        calls = self._calls_for(questions, times)
        if self.traits.jobs == 1 or len(calls) < 2:
            for text in calls:
                self._keep(text, self._call(text), step)
            return
        pool = ThreadPoolExecutor(self.traits.jobs)
        try:
            waiting = {pool.submit(self._call, text): text for text in calls}
            for done in as_completed(waiting):
                self._keep(waiting[done], done.result(), step)
        finally:
            # After an interruption, closing the engine ends the calls in flight.
            pool.shutdown(wait=False, cancel_futures=True)

    def _call(self, text: str) -> Answer:
        start = monotonic()
        answer = self.engine.identify(text)
        if not answer.failed:
            self.seconds.append(monotonic() - start)
        return answer

    def _keep(self, text: str, answer: Answer, step: Progress) -> None:
        self.remember(text, answer)
        self.on_answer(answer)
        step(1)


def patched(version: GaVersion, *patches: str) -> Runner:
    """A version of GA with more patches."""
    return _ga_runner(version.commit, frozenset(version.patches + patches))


@lru_cache(maxsize=256)
def _ga_runner(commit: str, patches: frozenset[str]) -> Runner:
    return Runner(GaEngine(commit, patches))


def run_file(file: QuestionFile, runners: Sequence[Runner], step: Progress = _unwatched) -> Run:
    """Puts a file to the engines. `step` counts live calls or, if there are none, answers."""
    has_calls = any(runner.makes_calls for runner in runners)
    questions = [question.with_chords() for question in file.questions]
    results: dict[str, list[Result]] = {runner.name: [] for runner in runners}
    for runner in runners:
        if runner.makes_calls:
            results[runner.name] = runner.results(questions, step)
            continue
        for start in range(0, len(questions), _BATCH):
            batch = runner.results(questions[start : start + _BATCH])
            results[runner.name] += batch
            step(0 if has_calls else len(batch))
    engines = {runner.name: runner.traits for runner in runners}
    given_up = tuple(runner.name for runner in runners if runner.engine.is_given_up)
    return Run(file._replace(questions=questions), engines, results, given_up)
