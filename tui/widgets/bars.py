"""The lines above and below the views, which all take the mouse.

Textual's `Footer` reorders keys that a text box binds too, and its `Tabs` and `Footer` cut off what
does not fit. These lines choose what to leave out.
"""

from collections.abc import Sequence
from dataclasses import dataclass
from typing import ClassVar

from textual.app import ComposeResult
from textual.binding import Binding, BindingType
from textual.containers import Horizontal
from textual.content import Content
from textual.message import Message
from textual.style import Style
from textual.widgets import Static

from keyid.bench.runner import Runner
from keyid.display.styled import width_of
from keyid.engines.ga import PATCHES
from tui.paint import STYLES
from tui.state.lineup import Lineup, short_name

_SHORTEST_STATUS = len("Asking 99%")


def _clickable(content: Content, action: str) -> Content:
    return content.stylize(Style.from_meta({"@click": action}))


def key_label(key: str, meaning: str, action: str) -> Content:
    """A key and what it does. A click on it runs the screen's action."""
    label = Content.assemble((f" {key}", "bold $text-accent"), f" {meaning} ")
    return _clickable(label, f"screen.{action}")


class Bar(Static):
    """Text whose clickable parts keep their own style, and do not look like links."""

    ALLOW_SELECT = False

    def on_mount(self) -> None:
        self.auto_links = False

    def show_parts(self, parts: Sequence[Content]) -> None:
        """Lays out the screen again only if something has changed."""
        content = Content.assemble(*parts)
        if not (isinstance(self.content, Content) and content.is_same(self.content)):
            self.update(content)


class Choices(Bar):
    """A row of names to choose from: the views, the engines or the files."""

    @dataclass
    class Chosen(Message):
        choices: "Choices"
        place: int

        @property
        def control(self) -> "Choices":
            return self.choices

    def show(
        self, labels: Sequence[str], current: int, second: int | None = None, room: int = 999
    ) -> None:
        """Where there is no room for all, those farthest from the current one go."""
        places = list(range(len(labels)))
        while len(places) > 1 and sum(width_of(labels[place]) + 2 for place in places) > room:
            places.remove(max(places, key=lambda place: abs(place - current)))
        styles = {second: "underline", current: "bold reverse $text-primary"}
        names = []
        for place in places:
            name = Content.styled(f" {labels[place]} ", styles.get(place, ""))
            names.append(_clickable(name, f"choose({place})"))
        self.show_parts(names)

    def action_choose(self, place: int) -> None:
        self.post_message(self.Chosen(self, place))


class TopBar(Horizontal):
    """The views, what is going on, and the engines."""

    _room = 0

    def compose(self) -> ComposeResult:
        yield Choices(id="view-choices")
        yield Static(id="status")
        yield Choices(id="engine-choices")

    def show(self, views: Sequence[str], view: str, lineup: Lineup | None) -> None:
        """There is no `lineup` where the view lists the engines itself."""
        self.query_one("#view-choices", Choices).show(views, views.index(view))
        self._room = self.app.size.width - sum(len(name) + 2 for name in views)
        engines = self.query_one("#engine-choices", Choices)
        engines.display = bool(lineup)
        if lineup:
            engines.show(
                [short_name(runner) for runner in lineup.runners],
                lineup.runners.index(lineup.current),
                lineup.runners.index(lineup.compared) if lineup.compared else None,
                self._room - _SHORTEST_STATUS,
            )

    def set_status(self, *wordings: str) -> None:
        """Shows the first wording that fits, if any does."""
        text = next((it for it in wordings if width_of(it) <= self._room), "")
        self.query_one("#status", Static).update(Content(text), layout=False)


class KeyBar(Bar):
    """As many of the keys that apply as there is room for. The first and the last always stay."""

    def show(self, keys: Sequence[Binding]) -> None:
        labels = [key_label(it.key.title(), it.description, it.action) for it in keys]
        while len(labels) > 2 and sum(map(len, labels)) > self.app.size.width:
            del labels[-2]
        self.show_parts(labels)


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
            parts.append(_clickable(switch, f"screen.switch_patch({name!r})"))
        if is_focused:
            keys = "← → choose · Space switches · Esc goes back"
            parts.append(Content(f"\n {PATCHES[self._chosen].change}"))
            parts.append(Content.styled(f"\n {keys}", STYLES["faint"]))
        self.show_parts(parts)

    def watch_has_focus(self, _has_focus: bool) -> None:
        super().watch_has_focus(_has_focus)
        self._draw(_has_focus)

    def action_move(self, step: int) -> None:
        self._cursor = (self._cursor + step) % len(PATCHES)
        self._draw(True)

    async def action_switch(self) -> None:
        await self.run_action(f"screen.switch_patch({self._chosen!r})")
