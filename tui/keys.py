"""The keys that work everywhere. The footer, the help and the palette all read this list.

None is a printable character, so all work while typing.
"""

from textual.binding import Binding


def _key(key: str, action: str, footer: str, meaning: str) -> Binding:
    return Binding(key, action, footer, show=bool(footer), tooltip=meaning, priority=True)


KEYS = [
    _key("f1", "help", "Help", "Show the help"),
    _key("ctrl+n", "flip", "Engine", "Flip to the next engine"),
    _key("ctrl+t", "next_view", "View", "Go to the next view"),
    _key("f2", "compare", "Compare", "Compare two engines, or stop"),
    _key("f3", "model", "Model", "Show what the model receives: prompt, tool or neither"),
    _key("f4", "patches", "Patches", "Switch patches on and off"),
    _key("ctrl+f", "fix", "", "Apply the patches that mend this answer"),
    _key("ctrl+l", "as_list", "", "Hand GA the chords as a list, skipping its extraction"),
    _key("ctrl+s", "save", "", "Save this question to a question file"),
    _key("ctrl+y", "copy", "", "Copy this comparison as Markdown"),
    _key("ctrl+o", "open", "", "Open a question file"),
    _key("ctrl+r", "export", "Export", "Export the report for the loaded files"),
    Binding("ctrl+p", "app.command_palette", "Palette", False, tooltip="Open the command palette"),
    _key("ctrl+q", "app.quit", "Quit", "Quit"),
]
