"""What each language model made of its engine, and the marks on each of its routes."""

from collections.abc import Iterator
from itertools import islice

from keyid.bench.marks import Mark
from keyid.bench.measures.relay import Relayed, relayed, routes
from report.counts import Subset, count
from report.document import Block, Chapter, Paragraph, Phrase, Table, code
from report.model import Report
from report.phrases import marks_table

_MOST_ROUTES = 300
_RELAYED: dict[Relayed, str] = {
    "both right": "Both right",
    "repeated": "The engine was wrong, and the model repeated it",
    "put right": "The engine was wrong, and the model put it right",
    "spoiled": "The engine was right, and the model spoiled it",
    "both wrong": "The engine was wrong, and the model named another wrong key",
    "no key": "The reply names no key",
    "no call": "The model did not call the tool (also counted above)",
}
_TOLD_ONLY_IF_SEEN = ("both wrong", "no call")
_ADVICE = "Mend the engine for the answers repeated, and the prompt for those spoiled."


def replies(report: Report) -> Iterator[Block]:
    for name, traits in report.run.engines.items():
        if traits.behind and (places := relayed(report.run, name)):
            rows = [
                [[label], [count(Subset(label, places.get(outcome, ()), name, "Replies"))]]
                for outcome, label in _RELAYED.items()
                if outcome in places or outcome not in _TOLD_ONLY_IF_SEEN
            ]
            table = Table([["First key"], ["Questions"]], rows)
            title: Phrase = ["What ", code(name), " made of ", code(traits.behind)]
            yield Chapter(title, [table, Paragraph([_ADVICE])])
        if taken := routes(report.run, name):
            by_route = [_route(name, *it) for it in islice(taken.items(), _MOST_ROUTES)]
            yield Chapter(["The routes of ", code(name)], [marks_table("Route", by_route, name)])


def _route(
    engine: str, route: str | None, marks: dict[int, Mark]
) -> tuple[Phrase, dict[int, Mark]]:
    """A row of the table, whose label counts the route's questions."""
    subset = Subset(f"Route {route}" if route else "No route", marks, engine, "Routes")
    return [code(route) if route else "not given", " (", count(subset), ")"], marks
