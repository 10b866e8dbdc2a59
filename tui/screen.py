"""The main screen: the frame with every key's action, the menu, the help and the tour."""

from collections.abc import Sequence
from typing import ClassVar

from textual import work
from textual.binding import BindingType

from keyid.bench.question import plain_question
from keyid.bench.runner import Runner
from tui.actions.choosing import EngineChoice
from tui.actions.copying import Copying
from tui.actions.files import FileActions
from tui.actions.runs import LongRuns
from tui.dialogs.help import Help
from tui.dialogs.menu import menu
from tui.input_queue import HOLDS_INPUT
from tui.keys import KEYS, UNLISTED
from tui.notices import tell
from tui.tour import STEPS, SUITE
from tui.views.grid import GridTable


class MainScreen(EngineChoice, LongRuns, FileActions, Copying):
    BINDINGS: ClassVar[list[BindingType]] = [*KEYS, *UNLISTED]

    def __init__(self, runners: Sequence[Runner], files: Sequence[str]) -> None:
        super().__init__(runners)
        self._first_files = files

    def on_mount(self) -> None:
        self.call_after_refresh(self.load, self._first_files)

    def action_menu(self) -> None:
        views = [name for name in self._views if name != "Song"]
        self.app.push_screen(menu(self.bench, views, self.run_action))

    def action_help(self) -> None:
        self.app.push_screen(Help(self.bench.lineup.runners))

    def action_step(self, step: int) -> None:
        """Starts the tour, or moves through it. It ends after its last step."""
        place = 0 if self._tour.place is None else max(self._tour.place + step, 0)
        if place < len(STEPS):
            self.action_tour(place)
        else:
            self.action_end_tour()

    @work(group=HOLDS_INPUT)
    async def action_tour(self, place: int) -> None:
        step, bench = STEPS[place], self.bench
        text = plain_question(step.chords.split())
        if not bench.find(SUITE, text):
            await self.read([SUITE])
        if not (position := bench.find(SUITE, text)):
            tell(self, f"The tour needs the suite {SUITE}, which a file of that name hides.")
            return
        bench.in_focus, bench.as_list = position.loaded, False
        bench.lineup.compare_versions(step.before, step.after)
        self._tour.show(place)
        self.minimize()
        self._ask.open(position.case)
        self._ask.prompt.form = ""
        await self.action_show_view(step.view)
        for table in self.view.query(GridTable):
            table.move_to(position)

    def action_end_tour(self) -> None:
        self._tour.show(None)
