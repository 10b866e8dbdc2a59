"""The dialog that picks a file, a folder or a shipped suite."""

import os
from collections.abc import Callable, Iterator
from functools import partial
from itertools import islice
from pathlib import Path

from keyid.bench.files.loading import SHIPPED
from keyid.bench.parsers.suite import CHORDS
from tui.dialogs.form import expanded
from tui.dialogs.picker import Entry, Picker

_MOST_LISTED = 300
_SUITES = (*SHIPPED, CHORDS)


def _names_in(folder: Path, part: str) -> list[tuple[str, bool]]:
    """The names that hold `part`, each with whether it is a folder. The best fits come first."""
    try:
        with os.scandir(folder) as listing:
            found = [(it.name, os.path.isdir(it)) for it in listing]  # noqa: PTH112 (never raises)
    except (OSError, ValueError):
        return []
    part = part.casefold()
    shown = (
        it for it in found if part in it[0].casefold() and (part[:1] == "." or it[0][0] != ".")
    )
    return sorted(shown, key=lambda it: (not it[0].casefold().startswith(part), not it[1], it[0]))


def _entries(open_file: Callable[[str], None], typed: str) -> Iterator[Entry]:
    def opening(name: str) -> Callable[[], None]:
        return partial(open_file, str(expanded(name)))

    part = os.path.basename(typed)  # noqa: PTH119 (empty after a slash)
    folder = typed.removesuffix(part)
    is_folder = bool(typed) and os.path.isdir(expanded(typed))  # noqa: PTH112
    if is_folder:
        inside = typed + os.sep if part else typed
        yield Entry(f"Open every song in {typed}", "", opening(typed), inside)
    elif typed and os.path.lexists(expanded(typed)):
        yield Entry(part, "", opening(typed))
    elif typed in _SUITES:
        yield Entry(typed, "shipped suite", opening(typed))
    for name, has_files in _names_in(expanded(folder or "."), part):
        if name != part and has_files:
            yield Entry(name + os.sep, "folder", None, folder + name + os.sep)
        elif name != part:
            yield Entry(name, "", opening(folder + name), folder + name)
    if not part:
        yield Entry(os.pardir + os.sep, "the folder above", None, folder + os.pardir + os.sep)
    for suite in _SUITES:
        if suite.startswith(typed) and suite != typed:
            yield Entry(suite, "shipped suite", opening(suite), suite)


def opening_dialog(open_file: Callable[[str], None]) -> Picker:
    return Picker(
        "Open a song, a folder of songs, a question file or a saved run",
        "Type a path, or choose below",
        "↑ ↓ choose · Tab completes · Enter opens · Esc closes",
        lambda typed: list(islice(_entries(open_file, typed), _MOST_LISTED)),
        "There is no such file or folder.",
    )
