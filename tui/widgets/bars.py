"""The lines above and below the views."""

from collections.abc import Sequence
from dataclasses import dataclass

from textual import events
from textual.app import ComposeResult
from textual.binding import Binding
from textual.containers import Horizontal
from textual.content import Content
from textual.message import Message
from textual.widgets import Static

from tui.state.lineup import Lineup, short_name


class Choices(Static):
    @dataclass
    class Chosen(Message):
        choices: "Choices"
        place: int

        @property
        def control(self) -> "Choices":
            return self.choices

    ALLOW_SELECT = False
    _places: Sequence[int] = ()

    def show(
        self, labels: Sequence[str], current: int, second: int | None = None, room: int = 999
    ) -> None:
        """Where there is no room for all, those farthest from the current one go."""
        places = list(range(len(labels)))
        while len(places) > 1 and sum(len(labels[place]) + 2 for place in places) > room:
            places.remove(max(places, key=lambda place: abs(place - current)))
        styles = {second: "underline", current: "bold reverse $text-primary"}
        parts = [(f" {labels[place]} ", styles.get(place, "")) for place in places]
        self._places = [place for place in places for _ in f" {labels[place]} "]
        self.update(Content.assemble(*parts))

    def on_click(self, event: events.Click) -> None:
        if event.x < len(self._places):
            self.post_message(self.Chosen(self, self._places[event.x]))


_SHORTEST_STATUS = len("Asking 99%")


class TopBar(Horizontal):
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

    def set_status(self, status: str, if_room: str = "") -> None:
        text = status + if_room if len(status + if_room) <= self._room else status
        self.query_one("#status", Static).update(Content(text), layout=False)


def _label(key: Binding) -> Content:
    return Content.assemble((f" {key.key.title()}", "bold $text-accent"), f" {key.description} ")


class KeyBar(Static):
    ALLOW_SELECT = False
    _actions: Sequence[str] = ()

    def show(self, keys: Sequence[Binding], room: int) -> None:
        """The first key and the last always stay."""
        keys = list(keys)
        while len(keys) > 2 and sum(len(_label(key)) for key in keys) > room:
            del keys[-2]
        self._actions = [key.action for key in keys for _ in range(len(_label(key)))]
        self.update(Content.assemble(*map(_label, keys)), layout=False)

    async def on_click(self, event: events.Click) -> None:
        if event.x < len(self._actions):
            await self.screen.run_action(self._actions[event.x])
