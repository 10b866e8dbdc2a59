"""Choosing the engines and the patches that are on show."""

from keyid.engines.engine import GaVersion
from tui.frame import Frame
from tui.notices import tell
from tui.widgets.bars import PatchBar


class EngineChoice(Frame):
    async def _engine_changed(self) -> None:
        """An opened song moves between its sheet and Ask, as the new engine needs."""
        is_opened = self.view is self._ask and self._ask.is_as_opened and self._ask.case.song
        if self.view is self._song or (is_opened and not self.bench.lineup.is_comparing):
            await self.action_open()
        else:
            self.changed()

    async def action_flip(self, step: int) -> None:
        self.bench.lineup.flip(step)
        await self._engine_changed()

    async def action_use(self, place: int) -> None:
        self.bench.lineup.use(self.bench.lineup.runners[place])
        await self._engine_changed()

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

    def _ga_version(self) -> GaVersion | None:
        runner = self.bench.lineup.current
        if not runner.traits.ga:
            tell(self, f"That is for GuitarAlchemist's engines, and {runner.name} is not one.")
        return runner.traits.ga

    def action_patches(self) -> None:
        if (bar := self.query_one(PatchBar)).has_focus:
            self._take_focus()
        elif self._ga_version():
            bar.focus()

    def action_switch_patch(self, patch: str) -> None:
        if version := self._ga_version():
            self.bench.lineup.set_patches(version.commit, {*version.patches} ^ {patch})
            self.changed()

    def action_fix(self) -> None:
        if not (version := self._ga_version()):
            return
        causes = self.view.bugs()
        if patches := [patch for cause in causes for patch in cause.patches]:
            self.bench.lineup.set_patches(version.commit, [*version.patches, *patches])
            self.changed()
        else:
            tell(self, "No patch mends this." if causes else "There is nothing to mend.")

    async def action_as_list(self) -> None:
        if self.bench.as_list or self._ga_version():
            self.bench.as_list = not self.bench.as_list
            await self._to_ask()
