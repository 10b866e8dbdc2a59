"""Opening files, saving a question and exporting reports."""

from collections.abc import Sequence
from functools import partial
from pathlib import Path
from typing import TYPE_CHECKING

from textual.notifications import SeverityLevel
from textual.worker import Worker

from keyid.bench.files import append_question, load, question_from
from keyid.bench.replay import Replay
from keyid.bench.runner import Runner
from keyid.bench.saved import load_saved
from keyid.display.styled import one_line
from keyid.errors import KeyidError
from report.document import counted
from report.model import Report
from tui.dialogs.form import Form, expanded
from tui.dialogs.opening import opening_dialog
from tui.frame import Frame
from tui.input_queue import HOLDS_INPUT
from tui.notices import take_back, tell
from tui.state.background import in_thread
from tui.state.loaded_file import LoadedFile

if TYPE_CHECKING:
    from report.output import Output


def _opened(name: str) -> tuple[LoadedFile, list[Runner]]:
    """A file, and the engines that a saved run brings. GA's answer now as they did then."""
    path = Path(name)
    if path.suffix.lower() != ".json":
        return LoadedFile(load(name), path), []
    try:
        run = load_saved(path)
    except KeyidError as not_a_run:
        try:
            return LoadedFile(load(name), path), []
        except KeyidError:
            raise not_a_run from None
    engines = [engine for engine, traits in run.engines.items() if not traits.ga]
    replays = [Replay(f"{engine} (saved)", f"{name}#{engine}") for engine in engines]
    return LoadedFile(run.file, path), list(map(Runner, replays))


class FileActions(Frame):
    exporting: Worker[None] | None = None
    _save_to = "my-questions.txt"
    _export_to = "out"

    def action_open_file(self) -> None:
        """Asks which file to open. Later keys wait until it has been read."""

        def read(name: str) -> None:
            self.run_worker(self.read([name], is_chosen=True), group=HOLDS_INPUT)

        self.app.push_screen(opening_dialog(read))

    def load(self, names: Sequence[str]) -> None:
        """Reads files in the background."""
        self.run_worker(self.read(names))

    async def read(self, names: Sequence[str], is_chosen: bool = False) -> None:
        """A file that a person has just chosen is shown, and so is a songbook given alone."""
        for name in names:
            self.set_activity(f"Reading {one_line(name, 20)}…")
            try:
                loaded, replays = await in_thread(partial(_opened, name))
            except KeyidError as error:
                tell(self, str(error), "error")
                continue
            finally:
                self.set_activity("")
            self.bench.add_file(loaded)
            for runner in replays:
                self.bench.lineup.add(runner)
            file = loaded.file
            is_first_sight = len(names) == 1 and not self.marking.last_input
            if is_chosen or (file.is_songbook and is_first_sight):
                await self.show_file(loaded)
            else:
                self.changed()
            if file.unused:
                notes = counted(len(file.unused), "note")
                tell(self, f"Not all of {file.stem} could be used. Findings has {notes}.")

    def action_save(self) -> None:
        case = self.view.case
        if not (case and case.question.text.strip()):
            tell(self, "There is no question to save.")
            return

        def accept(key: str, chords: str, group: str, name: str) -> None:
            path = expanded(name)
            if not group and path.suffix.lower() == ".txt":
                raise KeyidError("Name a group, so that the question joins no other.")
            append_question(path, question_from(case.question.text, key, chords, group))
            self._save_to = name
            tell(self, f"Saved to {name}.")
            self.load([str(path)])

        fields = {
            "Key": " | ".join(map(str, case.question.accepted)),
            "Chords": case.question.expected_chords,
            "Group": "Saved questions",
            "File": self._save_to,
        }
        hint = "Check what is expected of it. It goes at the end of the file."
        self.app.push_screen(Form("Save this question", hint, fields, accept, "saves"))

    def _output(self, folder: Path) -> "Output":
        # Imported late, so that Jinja does not delay the first paint.
        from report.output import Output

        return Output(folder, inputs=[loaded.path for loaded in self.bench.files if loaded.path])

    def action_export(self) -> None:
        """Asks where to export the reports, or stops the export that is under way."""

        def accept(folder: str) -> None:
            self._output(expanded(folder)).check([loaded.file for loaded in self.bench.files])
            self.exporting = self.run_worker(partial(self._export, expanded(folder)))
            self._export_to = folder
            tell(self, "Exporting, once every question is marked. F8 stops it.")

        hint = (
            "Writes HTML, Markdown and JSON for each loaded file, replacing only keyid's own. "
            "A model is left out of a file that it has not answered in full."
        )
        if self.exporting:
            self.exporting.cancel()
            self._end_export("The export was stopped, and nothing was written.")
        elif self.bench.files:
            form = Form("Export the reports", hint, {"Folder": self._export_to}, accept, "exports")
            self.app.push_screen(form)
        else:
            tell(self, "No file is loaded. Ctrl+O opens one.")

    async def _reports(self) -> list[Report]:
        """One for each file, once its engines have all been marked."""
        while True:
            files, runners = list(self.bench.files), list(self.bench.lineup.runners)
            if await self.marking.finished(files, runners):
                break
        answered = {it: list(filter(it.can_report_on, runners)) for it in files}
        return [loaded.report(runners) for loaded, runners in answered.items() if runners]

    async def _export(self, folder: Path) -> None:
        reports, output = await self._reports(), self._output(folder)
        try:
            if not reports:
                raise KeyidError("Nothing was written, since no model has answered a whole file.")
            output.check([report.run.file for report in reports])
            paths, notes = output.write(await in_thread(partial(output.render, reports)))
        except KeyidError as error:
            self._end_export(str(error), "error")
        else:
            wrote = f"Wrote {paths[0]} and {len(paths) - 1} more beside it."
            self._end_export("\n".join([wrote, *notes]))

    def _end_export(self, notice: str, severity: SeverityLevel = "information") -> None:
        self.exporting = None
        take_back(self)
        tell(self, notice, severity)
