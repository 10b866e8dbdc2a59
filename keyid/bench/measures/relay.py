"""What a language model made of the engine behind it, and where a chatbot sent each question."""

from typing import Literal

from keyid.bench.marks import Mark, key_mark
from keyid.bench.run import Run
from keyid.bench.runner import Runner
from keyid.engines import load_engine
from keyid.engines.answer import key_named

Relayed = Literal[
    "both right", "repeated", "put right", "spoiled", "both wrong", "no key", "no call"
]


def relayed(run: Run, model: str) -> dict[Relayed, list[int]]:
    """The places of the questions with an expected key, by first keys alone.

    A reply that made no call of the tool is also counted by what it said.
    """
    places: dict[Relayed, list[int]] = {}
    if not (behind := run.engines[model].behind):
        return places
    engine = Runner(load_engine(behind))
    for place, (question, result) in enumerate(zip(run.questions, run.results[model], strict=True)):
        if not question.keys or not result.is_answer:
            continue
        given = engine.answer_to(question).top
        is_given, is_said = (key_mark(question, top) == "=" for top in (given, result.top))
        outcome: Relayed
        if not result.top:
            outcome = "no key"
        elif is_said:
            outcome = "both right" if is_given else "put right"
        elif is_given:
            outcome = "spoiled"
        else:
            # GA calls its top keys tied, so a model that names any of them is repeating it.
            outcome = (
                "repeated" if key_named(result.top[0]) in map(key_named, given) else "both wrong"
            )
        places.setdefault(outcome, []).append(place)
        if result.reply and result.reply.called_tool is False:
            places.setdefault("no call", []).append(place)
    return places


def routes(run: Run, engine: str) -> dict[str, dict[int, Mark]]:
    """The marks on each route by place, the busiest first; empty if the engine names no route."""
    marks: dict[str, dict[int, Mark]] = {}
    for place, result in enumerate(run.results[engine]):
        if result.is_answer:
            route = (result.reply and result.reply.route) or ""
            marks.setdefault(route, {})[place] = result.mark
    return dict(sorted(marks.items(), key=lambda it: -len(it[1]))) if any(marks) else {}
