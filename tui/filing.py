"""Opening question files, saving a question and exporting reports."""

import asyncio
import os
from collections.abc import Sequence
from pathlib import Path
from typing import TYPE_CHECKING

from keyid.bench.files import SUITES, append_question, question_from
from keyid.engines import Engine
from keyid.errors import KeyidError
from keyid.textfile import write_all
from tui.dialogs.form import Form
from tui.shelf import Shelf
from tui.workbench import Case

if TYPE_CHECKING:
    from tui.screen import MainScreen


def _path(typed: str) -> Path:
    if not typed:
        raise KeyidError("Give a name.")
    # Unlike Path.expanduser, this leaves an unknown ~user as it is.
    return Path(os.path.expanduser(typed))  # noqa: PTH111


def _write_reports(shelves: Sequence[Shelf], engines: Sequence[Engine], folder: Path) -> list[Path]:
    # Imported late, so that Jinja does not delay the first paint.
    from report.model import Report
    from report.output import check_stems, check_targets, render, targets

    check_stems(shelf.file for shelf in shelves)
    contents: dict[Path, bytes] = {}
    for shelf in shelves:
        paths, report = targets(folder, shelf.file.stem), Report(shelf.run(engines))
        check_targets(paths.values(), [it.path for it in shelves])
        contents |= {path: render(report, kind) for kind, path in paths.items()}
    write_all(contents)
    return list(contents)


class Filing:
    def __init__(self, screen: "MainScreen") -> None:
        self._screen = screen
        self._save_to = "my-questions.txt"
        self._export_to = "out"

    async def load(self, names: Sequence[str], then_browse: bool = False) -> None:
        screen = self._screen
        for name in names:
            try:
                shelf = await asyncio.to_thread(Shelf, name)
            except KeyidError as error:
                screen.tell(str(error), "error")
                continue
            screen.bench.shelve(shelf)
            for label, text in shelf.file.unused:
                screen.tell(f"{shelf.file.name}: {label}: {text}")
            if then_browse:
                await screen.browse(shelf)
        screen.changed()

    def open_form(self) -> Form:
        def accept(name: str) -> None:
            self._screen.run_worker(self.load([str(_path(name))], then_browse=True))

        hint = f"A .txt, .csv, .tsv or .jsonl file, or a suite: {', '.join(SUITES)}."
        return Form("Open a question file", hint, {"File": ""}, accept)

    def save_form(self, case: Case) -> Form:
        def accept(key: str, chords: str, group: str, name: str) -> None:
            if not group:
                raise KeyidError("Name a group, so that the question joins no other.")
            append_question(_path(name), question_from(case.question.text, key, chords, group))
            self._save_to = name
            self._screen.tell(f"Saved to {name}.")
            self._screen.run_worker(self.load([str(_path(name))]))

        fields = {
            "Key": case.question.expected_keys,
            "Chords": case.question.expected_chords,
            "Group": "Saved questions",
            "File": self._save_to,
        }
        hint = "Check what is expected of it. It goes at the end of the file."
        return Form("Save this question", hint, fields, accept)

    def export_form(self) -> Form:
        def accept(folder: str) -> None:
            self._screen.run_worker(self._export(_path(folder)), group="export", exclusive=True)
            self._export_to = folder

        hint = "Writes HTML, Markdown and JSON for each loaded file, replacing earlier reports."
        return Form("Export the report", hint, {"Folder": self._export_to}, accept)

    async def _export(self, folder: Path) -> None:
        screen = self._screen
        screen.tell("Exporting…")
        screen.marker.wants_live = True
        screen.changed()
        while True:
            shelves, engines = list(screen.bench.shelves), list(screen.bench.lineup.engines)
            if await screen.marker.finished(shelves, engines):
                break
        try:
            paths = await asyncio.to_thread(_write_reports, shelves, engines, folder)
        except KeyidError as error:
            screen.tell(str(error), "error")
        else:
            screen.app.clear_notifications()
            screen.tell(f"Wrote {paths[0]} and {len(paths) - 1} more files beside it.")
