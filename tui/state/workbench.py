"""All that the views share."""

from collections import Counter
from collections.abc import Sequence
from functools import lru_cache
from typing import NamedTuple

from keyid.bench.assessment import Assessment, assess, presumed
from keyid.bench.marks import MARKS, Mark, mark
from keyid.bench.measures.diffs import CHANGE_KINDS, SETBACKS, Change, between
from keyid.bench.question import Question
from keyid.bench.run import Result, result_of
from keyid.bench.runner import Runner
from keyid.bench.stand_ins import GivenAList
from keyid.bench.tags import Standing, Verdict, verdict
from keyid.display.song import answer_song
from keyid.display.styled import one_line
from keyid.engines import Answer
from report.document import counted
from tui.state.lineup import Lineup, is_ours, is_parser, short_name
from tui.state.loaded_file import LoadedFile, unit_of

_presumed = lru_cache(maxsize=4)(presumed)


@lru_cache(maxsize=4)
def _standing(song: Question) -> Standing:
    return verdict(song, answer_song(song)).standing


class Answered(NamedTuple):
    """An engine, with its answer to the question on show."""

    runner: Runner
    answer: Answer


class ShownQuestion(NamedTuple):
    """A question on show. Without a `source`, our own engine sets what is expected of it.

    `song` is the question as its songbook has it. `is_symbol` means that its notes are asked for.
    """

    question: Question
    source: LoadedFile | None = None
    song: Question | None = None
    is_symbol: bool = False

    @property
    def standing(self) -> Standing | None:
        """Our verdict on a song's tag."""
        return _standing(self.song) if self.song else None

    @property
    def is_certain(self) -> bool:
        """Whether what is expected can be trusted: our own answer cannot, nor a tag in doubt."""
        return bool(self.source) and self.standing in (None, "agrees")

    def _put_to(self, runner: Runner) -> Question:
        """Our own engine cannot be marked against itself."""
        is_circular = runner.traits.is_own and not self.source
        return Question(self.question.text) if is_circular else self.question

    def mark(self, runner: Runner, answer: Answer) -> Mark:
        return mark(self._put_to(runner), answer, runner.traits)

    def result(self, runner: Runner, answer: Answer) -> Result:
        return result_of(self.question, answer, runner.traits)

    def assess(self, runner: Runner, answer: Answer) -> Assessment:
        assessment = assess(self._put_to(runner), answer, runner.traits)
        if isinstance(runner.engine, GivenAList):
            # No command would reproduce them in an issue.
            return assessment._replace(examples={})
        return assessment


class Position(NamedTuple):
    """A loaded file, and the place of a question in it."""

    loaded: LoadedFile
    place: int

    @property
    def question(self) -> Question:
        return self.loaded.questions[self.place]

    @property
    def verdict(self) -> Verdict | None:
        """Ours on a song's tag, once it has been marked."""
        return self.loaded.verdicts.get(self.place)

    def result(self, runner: Runner) -> Result | None:
        results = self.loaded.marks[runner].results
        return results[self.place] if self.place < len(results) else None

    @property
    def case(self) -> ShownQuestion:
        """The question, to be shown. A song without a tag is marked as a typed question is."""
        question = self.loaded.question(self.place)
        if not question.title:
            return ShownQuestion(question, self.loaded, is_symbol=bool(question.symbol))
        if question.is_marked:
            return ShownQuestion(question, self.loaded, question)
        presumed = _presumed(question.text)._replace(title=question.title, id=question.id)
        return ShownQuestion(presumed, None, question)


class Changes(NamedTuple):
    """What changed between two engines, setbacks first, among the questions `compared`."""

    found: dict[Position, Change]
    compared: int

    @property
    def mended(self) -> int:
        return sum(change.kind == "mended" for change in self.found.values())

    @property
    def worse(self) -> int:
        return sum(change.kind in SETBACKS for change in self.found.values())

    @property
    def details(self) -> str:
        """What the two counts leave out: mended misreadings, or else the parts that changed."""
        changes = self.found.values()
        now = Counter(
            it.after.mark for it in changes if it.before.mark == "r" and it.after.mark in "=~x"
        )
        if now:
            marks = ", ".join(f"{now[mark]:,} now {mark}" for mark in MARKS if now[mark])
            return f"{counted(now.total(), 'misreading')} mended: {marks}"
        others = [it for it in changes if it.kind == "changed"]
        parts = Counter(difference.part for it in others for difference in it.differences)
        where = ", ".join(f"{part} in {count:,}" for part, count in parts.items())
        return f"{len(others):,} otherwise changed: {where}" if parts else ""

    def __str__(self) -> str:
        if not self.compared:
            return "no question was put to both"
        among = counted(self.compared, "question")
        return f"{self.mended:,} mended, {self.worse:,} worse among {among}"


class Workbench:
    """`in_focus` is the file that was last opened or chosen, whose findings are shown."""

    def __init__(self, runners: Sequence[Runner]) -> None:
        self.lineup = Lineup(runners)
        self.files: list[LoadedFile] = []
        self.in_focus: LoadedFile | None = None
        self.as_list = False

    @property
    def is_about_songs(self) -> bool:
        """Whether only songs are loaded, and no other engine is on trial."""
        return unit_of(self.files) == "song" and is_ours(self.lineup.current)

    def add_file(self, loaded: LoadedFile) -> None:
        """A file that is opened again takes its own place."""
        paths = [it.path and it.path.resolve() for it in self.files]
        if (path := loaded.path and loaded.path.resolve()) in paths:
            self.files[paths.index(path)] = loaded
        else:
            self.files.append(loaded)
        if self.in_focus not in self.files:
            self.in_focus = loaded

    def find(self, stem: str, text: str) -> Position | None:
        """Where a question stands in the loaded file of that name."""
        for loaded in self.files:
            if loaded.file.stem == stem and text in loaded.places:
                return Position(loaded, loaded.places[text])
        return None

    @property
    def is_about_symbols(self) -> bool:
        """Whether what is typed is one chord symbol, and not a question about a key."""
        current = self.lineup.current
        return is_parser(current) or (is_ours(current) and unit_of(self.files) == "symbol")

    def case_for(self, text: str) -> ShownQuestion:
        """What a loaded file expects of this text; failing that, what our own engine says."""
        is_symbol = self.is_about_symbols
        for loaded in reversed(self.files):
            place = loaded.places.get(text) if loaded.file.is_for_parsers == is_symbol else None
            if place is not None and loaded.questions[place].is_marked:
                return Position(loaded, place).case
        if is_symbol:
            return ShownQuestion(Question(text), is_symbol=True)
        return ShownQuestion(_presumed(text))

    def changes(self, files: Sequence[LoadedFile] = ()) -> Changes:
        """From the compared engine to the current one, as far as both are marked.

        It covers all the loaded files, unless some are given.
        """
        found: list[tuple[Position, Change]] = []
        compared = 0
        for loaded in (files or self.files) if self.lineup.compared else ():
            before, after = self.lineup.sides
            in_file = between(loaded.run([before, after]), before.name, after.name)
            found += [(Position(loaded, change.place), change) for change in in_file.changes]
            compared += in_file.moves.total()
        found.sort(key=lambda it: CHANGE_KINDS.index(it[1].kind))
        return Changes(dict(found), compared)

    def changes_in_brief(self, loaded: LoadedFile) -> list[str]:
        """How the current engine compares in one file, in ever shorter wordings."""
        changes = self.changes([loaded])
        if not changes.compared:
            return []
        worse = f"{changes.worse:,} worse than {short_name(self.lineup.sides[0])}"
        both = f"{changes.mended:,} better, {worse}"
        if changes.found and not (changes.mended or changes.worse):
            both = f"{len(changes.found):,} changed, {worse}"
        return [f"{one_line(loaded.file.stem, 24)}: {both}", both, worse]
