"""A row of names to click on: the views, or the engines."""

from collections.abc import Sequence
from dataclasses import dataclass

from textual import events
from textual.content import Content
from textual.message import Message
from textual.widgets import Static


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
