"""Answers to what is being typed: at once from a built-in engine, later from a live one."""

import asyncio
from collections.abc import Callable
from functools import lru_cache, partial

from textual.dom import DOMNode

from keyid.bench.question import Question
from keyid.bench.runner import Runner
from keyid.engines import Answer
from tui.state.background import in_thread

# Seconds without a keystroke before a live engine is asked.
_PAUSE = 0.2


@lru_cache(maxsize=32)
def _built_in_answer(runner: Runner, text: str) -> Answer:
    """A flip shows every engine's answer again, and a long question's are slow."""
    return runner.answer(text)


def known_answer(runner: Runner, question: Question) -> Answer | None:
    """An engine's answer, or None if it would take a call."""
    if not runner.makes_calls and not question.symbol:
        return _built_in_answer(runner, question.text)
    return runner.answer_to(question) if runner.knows(question) else None


class Asker:
    """Each live engine has one question in flight, and then gets only the latest."""

    def __init__(self, owner: DOMNode, on_answer: Callable[[Runner, bool], None]) -> None:
        self._owner = owner
        self._on_answer = on_answer
        self._wanted: dict[Runner, Question] = {}
        self._insisted: set[Runner] = set()

    def answer(self, runner: Runner, question: Question) -> Answer | None:
        """None until a live engine has answered this very question. A model is not asked."""
        answer = known_answer(runner, question)
        if not answer and not runner.traits.is_model:
            self._want(runner, question)
        return answer

    def insist(self, runner: Runner, question: Question) -> None:
        """A person has asked, so a model is called too, and a failure is tried again."""
        answer = known_answer(runner, question)
        if runner.makes_calls and (not answer or answer.failed):
            self._insisted.add(runner)
            self._want(runner, question)

    def is_asking(self, runner: Runner, question: Question) -> bool:
        return self._wanted.get(runner) == question

    def _want(self, runner: Runner, question: Question) -> None:
        if runner not in self._wanted:
            self._owner.run_worker(self._ask(runner))
        self._wanted[runner] = question

    async def _ask(self, runner: Runner) -> None:
        while runner in self._wanted:
            question, was_insisted = self._wanted[runner], runner in self._insisted
            self._insisted.discard(runner)
            if was_insisted:
                await in_thread(runner.forget_failures)
            else:
                await asyncio.sleep(_PAUSE)
            if was_insisted or question == self._wanted[runner]:
                await in_thread(partial(runner.answer_to, question))
                if question == self._wanted[runner]:
                    del self._wanted[runner]
                    self._insisted.discard(runner)
                self._on_answer(runner, was_insisted)
