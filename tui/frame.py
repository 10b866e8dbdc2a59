"""The views between their bars, and the ways from one view to another."""

import asyncio
from collections.abc import Sequence

from textual import events
from textual.app import ComposeResult
from textual.containers import Container, VerticalGroup
from textual.screen import Screen
from textual.widget import Widget
from textual.widgets import Input, TextArea

from keyid.bench.runner import Runner
from tui.keys import KEYS
from tui.state.background import BackgroundMarking
from tui.state.lineup import has_prompt, is_ours
from tui.state.loaded_file import LoadedFile, unit_of
from tui.state.workbench import Workbench
from tui.tour import SUITE, TourBar
from tui.views.ask import AskView
from tui.views.browse import BrowseView
from tui.views.changes import ChangesView
from tui.views.findings import FindingsView
from tui.views.grid import GridView
from tui.views.song import SongView
from tui.views.view import View
from tui.widgets.bars import KeyBar, PatchBar, TopBar


class Frame(Screen[None]):
    """The base of the main screen, to which each class in `tui.actions` adds its keys."""

    AUTO_FOCUS = "QuestionBox"
    ALLOW_IN_MAXIMIZED_VIEW = "#above, #below"

    def __init__(self, runners: Sequence[Runner]) -> None:
        super().__init__()
        self.bench = Workbench(runners)
        self.marking = BackgroundMarking(self.bench, self._marks_arrived)
        self._top, self._tour = TopBar(), TourBar()
        self._ask, self._browse = AskView(self.bench), BrowseView(self.bench)
        self._song = SongView(self.bench)
        self._views: dict[str, View] = {
            "Ask": self._ask,
            "Grid": GridView(self.bench),
            "Browse": self._browse,
            "Song": self._song,
            "Changes": ChangesView(self.bench),
            "Findings": FindingsView(self.bench, self.marking),
        }
        self._view_name = self._last_list = "Ask"
        self._mounting = asyncio.Lock()
        self._activity = ""

    def compose(self) -> ComposeResult:
        yield VerticalGroup(self._top, self._tour, id="above")
        yield Container(self._ask, id="views")
        yield VerticalGroup(PatchBar(), KeyBar(), id="below")

    def on_mount(self) -> None:
        self._draw_bars()

    def on_resize(self) -> None:
        self._draw_bars()

    @property
    def view(self) -> View:
        return self._views[self._view_name]

    @property
    def _is_in_a_list(self) -> bool:
        return self.view not in (self._ask, self._song)

    def changed(self) -> None:
        """The engines or the files have changed, so everything follows."""
        for loaded in self.bench.files:
            loaded.keep_only(self.bench.lineup.runners)
        if self._is_in_a_list:
            self.marking.catch_up()
        self.marking.start(self)
        self._draw_bars()
        self.view.redraw()
        if self.maximized and self.maximized not in self.view.panes:
            self.minimize()

    def set_activity(self, activity: str) -> None:
        """Says in the top line what is under way."""
        self._activity = activity
        self._draw_top()

    def _marks_arrived(self) -> None:
        self._draw_top()
        self.view.marks_arrived()

    @property
    def _tabs(self) -> list[str]:
        """The views on offer. Those with nothing to show are left to the menu."""
        bench = self.bench
        hidden = {"Song"}
        if bench.files and not any(loaded.grids for loaded in bench.files):
            hidden.add("Grid")
        if bench.is_about_songs and not bench.lineup.previous:
            hidden.add("Changes")
        return [name for name in self._views if name not in hidden or name == self._view_name]

    def _status(self) -> list[str]:
        """What is going on, in ever shorter wordings."""
        if self._activity:
            return [self._activity]
        if (progress := self.marking.progress) is not None:
            return [f"Asking {int(100 * progress)}%"]
        if self.view is not self._ask or not (loaded := self.bench.in_focus):
            return []
        if self.bench.lineup.previous:
            return self.bench.changes_in_brief(loaded)
        return ["F7 walks through the lesson"] if loaded.file.stem == SUITE else []

    def _draw_top(self) -> None:
        lineup = self.bench.lineup if self._is_in_a_list else None
        self._top.show(self._tabs, self._view_name, self._status(), lineup)

    def _draw_bars(self) -> None:
        lineup, patches = self.bench.lineup, self.query_one(PatchBar)
        if patches.has_focus and not lineup.current.traits.ga:
            self._take_focus()
        patches.show(lineup.current)
        applies = {
            "restart": any(runner.makes_calls for runner in lineup.runners),
            "prompt": has_prompt(lineup.current),
            "patches": bool(lineup.current.traits.ga),
            "step(1)": unit_of(self.bench.files) == "question",
        }
        keys = [key for key in KEYS if key.description and applies.get(key.action, True)]
        self.query_one(KeyBar).show(keys)
        self._draw_top()

    def _take_focus(self) -> None:
        if self.maximized:
            self.maximized.focus()
        else:
            self.view.enter()

    def watch_maximized(self, pane: Widget | None) -> None:
        self._take_focus()

    def action_zoom(self) -> None:
        """Zooms the pane that has the focus, or else each in turn and then none."""
        turns: list[Widget | None] = [None, *self.view.panes, None]
        if self.focused in self.view.panes and not self.maximized:
            self.maximized = self.focused
        else:
            self.maximized = turns[turns.index(self.maximized) + 1]

    async def action_show_view(self, name: str) -> None:
        """A view is built when it is first shown."""
        async with self._mounting:
            if not self._views[name].is_attached:
                await self.query_one("#views").mount(self._views[name])
        if self._is_in_a_list:
            self._last_list = self._view_name
        self._view_name = name
        for view in self.query(View):
            view.display = view is self.view
        self.changed()
        self._take_focus()

    async def action_show_tab(self, place: int) -> None:
        await self.action_show_view(self._tabs[place])

    async def action_next_view(self) -> None:
        await self.action_show_tab((self._tabs.index(self._view_name) + 1) % len(self._tabs))

    async def show_file(self, loaded: LoadedFile) -> None:
        """Songs are shown with our own verdicts, whichever version of GA was last looked at."""
        lineup = self.bench.lineup
        ours = next(filter(is_ours, lineup.runners), None)
        if ours and loaded.file.is_songbook and lineup.current.traits.ga:
            lineup.use(ours)
            lineup.previous, lineup.is_comparing = None, False
        self._tour.show(None)
        self.bench.in_focus = loaded
        await self.action_show_view("Browse")
        self._browse.show_file(loaded)

    def action_choose_file(self, place: int) -> None:
        self.bench.in_focus = self.bench.files[place]
        self.changed()

    async def _to_ask(self) -> None:
        if self.view is not self._ask and (case := self.view.case):
            self._ask.open(case)
        await self.action_show_view("Ask")

    async def action_open(self) -> None:
        """Opens the question under the cursor. Our own engine shows a song as its sheet."""
        case = self.view.case
        if case and case.song and is_ours(self.bench.lineup.current):
            await self.action_show_view("Song")
            self._song.open(case)
        elif case:
            await self._to_ask()

    async def action_leave(self) -> None:
        """Goes back to the list that a question was opened from, or ends the tour."""
        if self._tour.place is None:
            await self.action_show_view(self._last_list)
        self._tour.show(None)

    async def on_paste(self, event: events.Paste) -> None:
        """Text that no field has taken becomes the question."""
        if event.text.strip() and not isinstance(self.focused, Input | TextArea):
            self.minimize()
            self._ask.paste(event.text)
            await self.action_show_view("Ask")

    async def action_new_line(self) -> None:
        await self.action_show_view("Ask")
        self._ask.box.action_new_line()

    async def action_prompt(self) -> None:
        self._ask.prompt.turn(self.bench.lineup.current)
        await self._to_ask()

    def on_ask_view_heard(self) -> None:
        self.changed()
