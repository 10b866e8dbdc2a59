"""The command palette's entries: every key's action, and those that have no key."""

from collections.abc import Iterator
from functools import partial

from textual.app import SystemCommand
from textual.markup import escape

from keyid.engines.ga import PATCHES
from tui.keys import KEYS
from tui.screen import VIEWS, MainScreen


def commands(screen: MainScreen) -> Iterator[SystemCommand]:
    for binding in KEYS:
        # The app has its own entries for these.
        if not binding.action.startswith("app."):
            key = screen.app.get_key_display(binding)
            yield SystemCommand(binding.tooltip, key, partial(screen.run_action, binding.action))
    for view in VIEWS:
        yield SystemCommand(f"Go to {view}", "", partial(screen.show_view, view))
    for engine in screen.bench.lineup.engines:
        name = escape(engine.name)
        yield SystemCommand(f"Use {name}", "", partial(screen.use_engine, engine))
        yield SystemCommand(f"Compare with {name}", "", partial(screen.compare_with, engine))
    for name, patch in PATCHES.items():
        yield SystemCommand(
            f"Switch patch {name}", patch.change, partial(screen.switch_patch, name)
        )
