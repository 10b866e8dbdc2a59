"""The main screen: the views between their bars, and what each key does."""

from collections.abc import Sequence
from typing import ClassVar

from textual import events, on, work
from textual.app import ComposeResult
from textual.binding import BindingType
from textual.containers import Container
from textual.screen import Screen
from textual.widgets import Input, TextArea

from keyid.bench.question import plain_question
from keyid.bench.runner import Runner
from keyid.display.styled import one_line
from keyid.engines.engine import GaVersion
from report.document import counted
from tui.actions.background import BackgroundMarking
from tui.actions.engines import EngineActions
from tui.actions.files import FileActions
from tui.copying import copy_comparison, copy_issue
from tui.dialogs.help import Help
from tui.dialogs.menu import menu
from tui.dialogs.opening import opening_dialog
from tui.input_queue import HOLDS_INPUT
from tui.keys import KEYS, UNLISTED
from tui.notices import tell
from tui.state.lineup import is_ours, short_name
from tui.state.workbench import ShownQuestion, Workbench, case_at
from tui.tour import STEPS, SUITE, TourBar
from tui.views.ask import AskView, has_prompt
from tui.views.browse import BrowseView
from tui.views.changes import ChangesView
from tui.views.findings import FindingsView
from tui.views.grid import GridTable, GridView
from tui.views.song import SongView
from tui.views.view import View
from tui.widgets.bars import Choices, KeyBar, PatchBar, TopBar
from tui.widgets.engine_board import EngineBoard


class MainScreen(Screen[None]):
    BINDINGS: ClassVar[list[BindingType]] = [*KEYS, *UNLISTED]
    AUTO_FOCUS = "QuestionBox"

    def __init__(self, runners: Sequence[Runner], files: Sequence[str]) -> None:
        super().__init__()
        self.bench = Workbench(runners)
        self.marking = BackgroundMarking(self.bench, self._marks_arrived)
        self.file_actions = FileActions(self, self.bench, self.marking)
        self.engine_actions = EngineActions(self, self.bench, self.marking)
        self._files = files
        self._tour = TourBar()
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

    def compose(self) -> ComposeResult:
        yield TopBar()
        yield self._tour
        yield Container(self._ask, id="views")
        yield PatchBar()
        yield KeyBar()

    def on_mount(self) -> None:
        self._draw_bars()
        self.call_after_refresh(self.file_actions.load, self._files)

    def on_resize(self) -> None:
        self._draw_bars()

    @property
    def view(self) -> View:
        return self._views[self._view_name]

    def changed(self) -> None:
        """The engines or the files have changed, so everything follows."""
        for loaded in self.bench.files:
            loaded.keep_only(self.bench.lineup.runners)
        self.engine_actions.drop_orphaned_hunt()
        if self.view is not self._ask:
            self.marking.catch_up()
        self.marking.start(self)
        self._draw_bars()
        self.view.redraw()

    def _marks_arrived(self) -> None:
        self._draw_status()
        self.view.marks_arrived()

    @property
    def _tabs(self) -> list[str]:
        """The views on offer. Those with nothing to show are left to the menu."""
        bench = self.bench
        hidden = {"Song"}
        if bench.files and not any(loaded.grids for loaded in bench.files):
            hidden.add("Grid")
        if bench.has_only_songs and is_ours(bench.lineup.current) and not bench.lineup.previous:
            hidden.add("Changes")
        return [name for name in self._views if name not in hidden or name == self._view_name]

    def _status(self) -> list[str]:
        """What is going on, in ever shorter wordings."""
        loaded, previous = self.bench.in_focus, self.bench.lineup.previous
        if self.engine_actions.status:
            return [self.engine_actions.status]
        if self.file_actions.reading:
            return [f"Reading {one_line(self.file_actions.reading, 30)}…", "Reading…"]
        if (progress := self.marking.progress) is not None:
            return [f"Asking {int(100 * progress)}%"]
        if self.view is not self._ask or not loaded:
            return []
        if not previous:
            return ["F7 walks through the lesson"] if loaded.file.stem == SUITE else []
        if not (changes := self.bench.changes([loaded])).compared:
            return []
        worse = f"{changes.worse:,} worse than {short_name(previous)}"
        both = f"{changes.mended:,} better, {worse}"
        if changes.found and not (changes.mended or changes.worse):
            both = f"{len(changes.found):,} changed, {worse}"
        return [f"{one_line(loaded.file.stem, 24)}: {both}", both, worse]

    def _draw_status(self) -> None:
        self.query_one(TopBar).set_status(*self._status())

    def _draw_bars(self) -> None:
        lineup = self.bench.lineup
        listed = None if self.view in (self._ask, self._song) else lineup
        self.query_one(TopBar).show(self._tabs, self._view_name, listed)
        patches = self.query_one(PatchBar)
        if patches.has_focus and not lineup.current.traits.ga:
            self.view.enter()
        patches.show(lineup.current)
        applies = {
            "restart": any(runner.makes_calls for runner in lineup.runners),
            "prompt": has_prompt(lineup.current),
            "patches": bool(lineup.current.traits.ga),
            "compare": self.view is not self._song,
            "zoom": self.view is not self._song,
            "step(1)": not self.bench.has_only_songs,
        }
        keys = [key for key in KEYS if key.description and applies.get(key.action, True)]
        self.query_one(KeyBar).show(keys)
        self._draw_status()

    async def action_show_view(self, name: str) -> None:
        """A view is built when it is first shown."""
        if not self._views[name].is_attached:
            await self.query_one("#views").mount(self._views[name])
        if self.view not in (self._ask, self._song):
            self._last_list = self._view_name
        self._view_name = name
        for view in self.query(View):
            view.display = view is self.view
        self.changed()
        self.view.enter()

    async def _to_ask(self) -> None:
        if self.view is not self._ask and (case := self.view.case):
            self._ask.open(case)
        await self.action_show_view("Ask")

    async def _open(self, case: ShownQuestion) -> None:
        """Our own engine shows a song as its sheet. Anything else is a question in Ask."""
        if case.song and is_ours(self.bench.lineup.current):
            await self.action_show_view("Song")
            self._song.open(case)
        else:
            self._ask.open(case)
            await self.action_show_view("Ask")

    async def _engine_changed(self) -> None:
        """An opened song moves between its sheet and Ask, as the new engine needs."""
        is_in_ask = self.view is self._ask and self._ask.is_as_opened
        is_alone = is_in_ask and not self.bench.lineup.is_comparing
        if (is_alone or self.view is self._song) and (case := self.view.case) and case.song:
            await self._open(case)
        else:
            self.changed()

    def _ga_version(self) -> GaVersion | None:
        runner = self.bench.lineup.current
        if not runner.traits.ga:
            tell(self, f"That is for GuitarAlchemist's engines, and {runner.name} is not one.")
        return runner.traits.ga

    @on(Choices.Chosen, "#view-choices")
    async def _view_chosen(self, event: Choices.Chosen) -> None:
        await self.action_show_view(self._tabs[event.place])

    @on(Choices.Chosen, "#engine-choices")
    async def _engine_chosen(self, event: Choices.Chosen) -> None:
        await self.action_use(event.place)

    async def on_engine_board_chosen(self, event: EngineBoard.Chosen) -> None:
        await self.action_use(self.bench.lineup.runners.index(event.runner))

    async def on_view_opened(self, event: View.Opened) -> None:
        await self._open(event.case)

    async def on_paste(self, event: events.Paste) -> None:
        """Text that no field has taken becomes the question."""
        if event.text.strip() and not isinstance(self.focused, Input | TextArea):
            self._ask.paste(event.text)
            await self.action_show_view("Ask")

    @on(AskView.Heard)
    @on(EngineActions.Changed)
    def _engines_changed(self) -> None:
        self.changed()

    @on(EngineActions.Progressed)
    @on(FileActions.Progressed)
    def _progressed(self) -> None:
        self._draw_status()

    async def on_engine_actions_hunt_ended(self, event: EngineActions.HuntEnded) -> None:
        """A person who has gone on with something else is not pulled away from it."""
        runner, diagnosis, _ = event.hunted
        if self.marking.last_input <= event.started and self.is_active:
            await self.action_show_view("Findings")
        else:
            self.changed()
            found = counted(len(diagnosis.findings), "finding")
            tell(self, f"The hunt of {runner.name} has ended with {found}. See Findings.")

    def on_findings_view_model_wanted(self) -> None:
        self.action_ask_model()

    async def on_file_actions_loaded(self, event: FileActions.Loaded) -> None:
        loaded, file = event.loaded, event.loaded.file
        is_first_sight = file.is_songbook and not self.marking.last_input and not self._files[1:]
        if event.is_asked_for or is_first_sight:
            self.bench.in_focus = loaded
            await self.action_show_view("Browse")
            self._browse.show_file(loaded)
        else:
            self.changed()
        if file.unused:
            notes = counted(len(file.unused), "note")
            tell(self, f"Not all of {file.stem} could be used. Findings has {notes} on that.")

    def action_menu(self) -> None:
        views = [name for name in self._views if name != "Song"]
        self.app.push_screen(menu(self.bench, views, self.run_action))

    def action_back(self) -> None:
        if not self.view.unzoom():
            self.action_end_tour()

    async def action_leave(self) -> None:
        """Goes back to the list that a question was opened from, or ends the tour."""
        if self._tour.place is None:
            await self.action_show_view(self._last_list)
        self.action_end_tour()

    def action_zoom(self) -> None:
        self.view.zoom()

    def action_step(self, step: int) -> None:
        """Starts the tour, or moves through it. It ends after its last step."""
        place = 0 if self._tour.place is None else max(self._tour.place + step, 0)
        if place < len(STEPS):
            self.action_tour(place)
        else:
            self.action_end_tour()

    def action_tour(self, place: int) -> None:
        self._set_the_scene(place)

    @work(group=HOLDS_INPUT)
    async def _set_the_scene(self, place: int) -> None:
        step, bench = STEPS[place], self.bench
        text = plain_question(step.chords.split())
        if not bench.find(SUITE, text):
            await self.file_actions.read([SUITE])
        if not (position := bench.find(SUITE, text)):
            tell(self, f"The tour needs the suite {SUITE}, which a file of that name hides.")
            return
        bench.in_focus, bench.as_list = position[0], False
        bench.lineup.compare_versions(step.before, step.after)
        self._tour.show(place)
        self._ask.open(case_at(*position))
        self._ask.reset_panes()
        await self.action_show_view(step.view)
        for table in self.view.query(GridTable):
            table.move_to(*position)

    def action_end_tour(self) -> None:
        self._tour.show(None)

    def action_help(self) -> None:
        self.app.push_screen(Help(self.bench.lineup.runners))

    async def action_flip(self, step: int) -> None:
        self.bench.lineup.flip(step)
        await self._engine_changed()

    async def action_use(self, place: int) -> None:
        self.bench.lineup.use(self.bench.lineup.runners[place])
        await self._engine_changed()

    async def action_next_view(self) -> None:
        names = self._tabs
        await self.action_show_view(names[(names.index(self._view_name) + 1) % len(names)])

    async def action_new_line(self) -> None:
        await self.action_show_view("Ask")
        self._ask.box.action_new_line()

    async def action_compare(self) -> None:
        lineup = self.bench.lineup
        if not lineup.compared:
            tell(self, "There is only one engine. Start with more -e options to compare them.")
            return
        lineup.is_comparing = not lineup.is_comparing or self.view is not self._ask
        await self._to_ask()

    async def action_compare_with(self, place: int) -> None:
        lineup = self.bench.lineup
        lineup.previous, lineup.is_comparing = lineup.runners[place], True
        await self._to_ask()

    async def action_prompt(self) -> None:
        self._ask.next_prompt()
        await self._to_ask()

    def action_patches(self) -> None:
        if (bar := self.query_one(PatchBar)).has_focus:
            self.view.enter()
        elif self._ga_version():
            bar.focus()

    def action_switch_patch(self, patch: str) -> None:
        if version := self._ga_version():
            self.bench.lineup.set_patches(version.commit, {*version.patches} ^ {patch})
            self.changed()

    def action_fix(self) -> None:
        if not (version := self._ga_version()):
            return
        causes = self.view.causes
        if patches := [patch for cause in causes for patch in cause.patches]:
            self.bench.lineup.set_patches(version.commit, [*version.patches, *patches])
            self.changed()
        else:
            tell(self, "No patch mends this." if causes else "There is nothing to mend.")

    async def action_as_list(self) -> None:
        if self.bench.as_list or self._ga_version():
            self.bench.as_list = not self.bench.as_list
            await self._to_ask()

    def action_restart(self) -> None:
        self.engine_actions.restart()

    def action_ask_model(self) -> None:
        self.engine_actions.ask_model()

    def action_hunt(self) -> None:
        self.engine_actions.hunt()

    def action_save(self) -> None:
        if (case := self.view.case) and case.question.text.strip():
            self.app.push_screen(self.file_actions.save_form(case))
        else:
            tell(self, "There is no question to save.")

    def action_copy(self) -> None:
        if self.view is self._song:
            self._song.copy()
        else:
            self.run_worker(copy_issue(self.view, self.marking), group=HOLDS_INPUT)

    def action_copy_comparison(self) -> None:
        copy_comparison(self.view)

    def action_open(self) -> None:
        self.app.push_screen(opening_dialog(lambda name: self.file_actions.load([name], True)))

    def action_export(self) -> None:
        if self.file_actions.is_exporting:
            self.file_actions.stop_export()
        elif self.bench.files:
            self.app.push_screen(self.file_actions.export_form())
        else:
            tell(self, "No file is loaded. Ctrl+O opens one.")
