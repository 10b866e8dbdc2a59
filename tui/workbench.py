"""All that the views share."""

from collections.abc import Sequence
from typing import NamedTuple

from keyid.bench.causes import Cause, cause_of
from keyid.bench.marks import WRONG, mark
from keyid.bench.question import Question
from keyid.engines import OWN, Answer, Engine, load_engine
from keyid.engines.ga import GaEngine
from keyid.reading import parse_key
from tui.lineup import Lineup
from tui.shelf import Shelf


class Case(NamedTuple):
    """A question on show. `source` says where its expected key and chords come from."""

    question: Question
    source: str = ""

    def cause(self, engine: Engine, answer: Answer) -> Cause | None:
        """None unless this is a GA engine's wrong answer."""
        if isinstance(engine, GaEngine) and mark(self.question, answer) in WRONG:
            return cause_of(engine, self.question)
        return None


class Workbench:
    def __init__(self, engines: Sequence[Engine]) -> None:
        self.lineup = Lineup(engines)
        self.shelves: list[Shelf] = []
        self.as_list = False

    def shelve(self, shelf: Shelf) -> None:
        """A file that is opened again takes its own place."""
        paths = [it.path.resolve() for it in self.shelves]
        if shelf.path.resolve() in paths:
            self.shelves[paths.index(shelf.path.resolve())] = shelf
        else:
            self.shelves.append(shelf)

    def case_for(self, text: str) -> Case:
        """What a loaded file expects of this text; failing that, what our own engine says."""
        for shelf in reversed(self.shelves):
            if (place := shelf.places.get(text)) is not None and shelf.questions[place].is_marked:
                return case_at(shelf, place)
        answer = load_engine(OWN).identify(text)
        if not (key := parse_key(answer.key or "")):
            return Case(Question(text))
        return Case(Question(text, (key,), answer.chords, supplied=True), OWN)


def case_at(shelf: Shelf, place: int) -> Case:
    return Case(shelf.questions[place].with_chords(), shelf.file.stem)
