"""The menu: every key's action, and those that have no key.

Textual's command palette would read the names of users' files and engines as markup.
"""

from collections.abc import Awaitable, Callable, Iterable, Iterator
from functools import partial

from keyid.engines.ga import PATCHES
from tui.dialogs.picker import Entry, Picker
from tui.keys import KEYS
from tui.state.lineup import about
from tui.state.workbench import Workbench
from tui.tour import STEPS

# An action as Textual writes it, its words, and its key.
_Action = tuple[str, str, str]


def _actions(bench: Workbench, views: Iterable[str]) -> Iterator[_Action]:
    yield from ((it.action, it.tooltip, it.key.title()) for it in KEYS if it.action != "menu")
    yield "copy_comparison", "Copy every engine's answer as a table", ""
    yield "new_line", "Start a new line in the question", "Ctrl+J"
    current = bench.lineup.current
    if current.traits.is_model and current.makes_calls and bench.in_focus:
        yield "ask_model", f"Ask {current.name} all of {bench.in_focus.file.stem}, or stop", ""
    yield from ((f"show_view({view!r})", f"Go to {view}", "") for view in views)
    for place, step in enumerate(STEPS):
        yield f"tour({place})", f"Lesson, {step.title}", ""
    for place, runner in enumerate(bench.lineup.runners):
        if runner is not current:
            yield f"use({place})", f"Use {runner.name}", about(runner)
            yield f"compare_with({place})", f"Compare with {runner.name}", ""
    for name, patch in PATCHES.items() if current.traits.ga else ():
        yield f"switch_patch({name!r})", f"Switch patch {name}: {patch.symptom}", ""
    yield "app.change_theme", "Change the theme", ""


def menu(
    bench: Workbench,
    views: Iterable[str],
    run: Callable[[str], Awaitable[object]],
) -> Picker:
    entries = [
        Entry(words, note, partial(run, action)) for action, words, note in _actions(bench, views)
    ]

    def matching(typed: str) -> list[Entry]:
        """Those that begin with what was typed come first."""
        typed = typed.casefold().strip()
        found = [it for it in entries if all(word in it.label.casefold() for word in typed.split())]
        return sorted(found, key=lambda it: not it.label.casefold().startswith(typed))

    keys = "↑ ↓ choose · Enter does it · Esc closes"
    return Picker("Menu", "Type to search", keys, matching, "No action has those words.")
