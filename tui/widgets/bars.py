"""The lines above and below the views, which all take the mouse.

Textual's `Footer` reorders keys that a text box binds too, and its `Tabs` and `Footer` cut off what
does not fit. These lines choose what to leave out.
"""

from collections.abc import Sequence
from typing import ClassVar

from textual.binding import Binding, BindingType
from textual.content import Content
from textual.widgets import Static

from keyid.bench.runner import Runner
from keyid.display.styled import padded, width_of
from keyid.engines.ga import PATCHES
from tui.lines.columns import nearest_that_fit
from tui.paint import STYLES, clickable
from tui.state.lineup import Lineup, short_name

_SHORTEST_STATUS = len(" Asking 99% ")


def key_label(key: str, meaning: str, action: str) -> Content:
    """A key and what it does. A click on it runs the screen's action."""
    label = Content.assemble((f" {key}", "bold $text-accent"), f" {meaning} ")
    return clickable(label, f"screen.{action}")


def choices(
    names: Sequence[str], action: str, room: int, current: int, second: int | None = None
) -> Content:
    """A row of names. A click on one runs the screen's action with its place."""
    styles = {second: "underline", current: "bold reverse $text-primary"}
    labels = []
    for place in nearest_that_fit([width_of(name) + 2 for name in names], current, room):
        label = Content.styled(f" {names[place]} ", styles.get(place, ""))
        labels.append(clickable(label, f"screen.{action}({place})"))
    return Content.assemble(*labels)


class Bar(Static):
    """Text whose clickable parts keep their own style, and do not look like links."""

    ALLOW_SELECT = False

    def on_mount(self) -> None:
        self.auto_links = False

    def show_parts(self, *parts: Content | str) -> None:
        """Lays out the screen again only if the number of lines has changed."""
        content = Content.assemble(*parts)
        self.update(content, layout=content.plain.count("\n") != str(self.content).count("\n"))


class TopBar(Bar):
    def show(
        self, views: Sequence[str], view: str, wordings: Sequence[str], lineup: Lineup | None
    ) -> None:
        """The views, the first of the status's `wordings` that fits, and any engines."""
        room = self.app.size.width
        tabs, engines = choices(views, "show_tab", room, views.index(view)), Content()
        room -= tabs.cell_length
        if lineup:
            names = [short_name(runner) for runner in lineup.runners]
            sides = [lineup.runners.index(runner) for runner in reversed(lineup.sides)]
            engines = choices(names, "use", room - _SHORTEST_STATUS, *sides)
            room -= engines.cell_length
        status = next((it for it in wordings if width_of(it) + 2 <= room), "")
        centred = padded(" " * ((room - width_of(status)) // 2) + status, max(room, 1))
        self.show_parts(tabs, Content.styled(centred, "$text-muted"), engines)


class KeyBar(Bar):
    """As many of the keys that apply as there is room for. The first and the last always stay."""

    def show(self, keys: Sequence[Binding]) -> None:
        labels = [key_label(it.key.title(), it.description, it.action) for it in keys]
        while len(labels) > 2 and sum(map(len, labels)) > self.app.size.width:
            del labels[-2]
        self.show_parts(*labels)


class PatchBar(Bar, can_focus=True):
    """The patches, each on or off for the current engine. It shows only if that is GA's."""

    BINDINGS: ClassVar[list[BindingType]] = [
        Binding("left", "move(-1)"),
        Binding("right", "move(1)"),
        Binding("space,enter", "switch"),
        Binding("escape", "screen.patches"),
    ]
    FOCUS_ON_CLICK = False

    _applied: tuple[str, ...] = ()
    _cursor = 0

    @property
    def _chosen(self) -> str:
        return list(PATCHES)[self._cursor]

    def show(self, runner: Runner) -> None:
        self._applied = runner.traits.ga.patches if runner.traits.ga else ()
        self.display = bool(runner.traits.ga)
        self._draw(self.has_focus)

    def _draw(self, is_focused: bool) -> None:
        parts = [Content.styled(" F4 Patches", STYLES["faint"])]
        for name in PATCHES:
            sign, style = ("●", STYLES["read"]) if name in self._applied else ("○", STYLES["faint"])
            if is_focused and name == self._chosen:
                style += " reverse"
            switch = Content.styled(f" {sign} {name}", style)
            parts.append(clickable(switch, f"screen.switch_patch({name!r})"))
        if is_focused:
            keys = "← → choose · Space switches · Esc goes back"
            parts.append(Content(f"\n {PATCHES[self._chosen].change}"))
            parts.append(Content.styled(f"\n {keys}", STYLES["faint"]))
        self.show_parts(*parts)

    def watch_has_focus(self, _has_focus: bool) -> None:
        super().watch_has_focus(_has_focus)
        self._draw(_has_focus)

    def action_move(self, step: int) -> None:
        self._cursor = (self._cursor + step) % len(PATCHES)
        self._draw(True)

    async def action_switch(self) -> None:
        await self.run_action(f"screen.switch_patch({self._chosen!r})")
