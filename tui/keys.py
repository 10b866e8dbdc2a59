"""What can be done from every view. The key bar, the help and the menu all read this list.

No key is a printable character, so all work while typing. An editor's terminal keeps some for
itself, so the menu, whose key none keeps, has every action.
"""

from textual.binding import Binding


def _key(key: str, action: str, label: str, meaning: str) -> Binding:
    return Binding(key, action, label, tooltip=meaning, priority=True)


KEYS = [
    _key("ctrl+x", "menu", "Menu", "List every action, for keys that your terminal keeps"),
    _key("f1", "help", "Help", "Show the help"),
    _key("ctrl+n", "flip(1)", "Engine", "Flip to the next engine"),
    _key("ctrl+b", "flip(-1)", "", "Flip back to the engine before it"),
    _key("ctrl+t", "next_view", "View", "Go to the next view"),
    _key("ctrl+o", "open_file", "Open", "Open songs, a folder, questions or a saved run"),
    _key("ctrl+y", "copy", "Copy", "Copy an issue about this wrong answer or finding"),
    _key("ctrl+r", "restart", "Restart", "Restart a live engine after an edit, and ask again"),
    _key("f2", "compare", "Compare", "Compare two engines side by side, or stop"),
    _key("f3", "prompt", "Prompt", "Show what a language model is given, or hide it"),
    _key("f4", "patches", "Patches", "Switch patches on and off"),
    _key("f6", "zoom", "Zoom", "Zoom a pane, then the next, or stop"),
    _key("f7", "step(1)", "Lesson", "Take the tour of the lesson, or its next step"),
    _key("ctrl+f", "fix", "", "Apply the patches that mend this answer"),
    _key("ctrl+l", "as_list", "", "Hand GuitarAlchemist the chords as a list, or stop"),
    _key("ctrl+s", "save", "", "Save this question to a question file"),
    _key("f8", "export", "", "Export the reports for the loaded files, or stop"),
    _key("f9", "hunt", "", "Hunt for this engine's bugs with new questions, or stop"),
    _key("ctrl+c", "app.quit", "Quit", "Quit"),
]

# These are in neither the key bar nor the menu.
UNLISTED = [
    Binding("shift+f7", "step(-1)", priority=True),
    Binding("escape", "end_tour"),
    Binding("ctrl+p", "menu", priority=True),
    Binding("question_mark", "help", priority=True),
]
