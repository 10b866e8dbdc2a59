"""Opening files, saving a question and exporting reports."""

from collections.abc import Sequence
from dataclasses import dataclass
from functools import partial
from pathlib import Path
from typing import TYPE_CHECKING

from textual.message import Message
from textual.widget import Widget
from textual.worker import Worker

from keyid.bench.files import append_question, load, question_from
from keyid.bench.replay import Replay
from keyid.bench.runner import Runner
from keyid.bench.saved import load_saved
from keyid.errors import KeyidError
from report.model import Report
from tui.actions.background import BackgroundMarking, in_thread
from tui.dialogs.form import Form, expanded
from tui.input_queue import HOLDS_INPUT
from tui.notices import take_back, tell
from tui.state.loaded_file import LoadedFile
from tui.state.workbench import ShownQuestion, Workbench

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


class FileActions:
    class Progressed(Message):
        """It has begun or finished `reading` a file."""

    @dataclass
    class Loaded(Message):
        """`is_asked_for` means that a person has just chosen the file, and wants to see it."""

        loaded: LoadedFile
        is_asked_for: bool

    def __init__(self, owner: Widget, bench: Workbench, marking: BackgroundMarking) -> None:
        self._owner, self._bench, self._marking = owner, bench, marking
        self._save_to = "my-questions.txt"
        self._export_to = "out"
        self._exporting: Worker[None] | None = None
        self.is_exporting = False
        self.reading = ""

    def _set_reading(self, name: str) -> None:
        self.reading = name
        self._owner.post_message(self.Progressed())

    def load(self, names: Sequence[str], is_asked_for: bool = False) -> None:
        """Reads files in the background. Keys wait for one that a person has just chosen."""
        group = HOLDS_INPUT if is_asked_for else "default"
        self._owner.run_worker(self.read(names, is_asked_for), group=group)

    async def read(self, names: Sequence[str], is_asked_for: bool = False) -> None:
        for name in names:
            self._set_reading(name)
            try:
                loaded, replays = await in_thread(partial(_opened, name))
            except KeyidError as error:
                tell(self._owner, str(error), "error")
                continue
            finally:
                self._set_reading("")
            self._bench.add_file(loaded)
            for runner in replays:
                self._bench.lineup.add(runner)
            self._owner.post_message(self.Loaded(loaded, is_asked_for))

    def save_form(self, case: ShownQuestion) -> Form:
        def accept(key: str, chords: str, group: str, name: str) -> None:
            path = expanded(name)
            if not group and path.suffix.lower() == ".txt":
                raise KeyidError("Name a group, so that the question joins no other.")
            append_question(path, question_from(case.question.text, key, chords, group))
            self._save_to = name
            tell(self._owner, f"Saved to {name}.")
            self.load([str(path)])

        fields = {
            "Key": " | ".join(map(str, case.question.accepted)),
            "Chords": case.question.expected_chords,
            "Group": "Saved questions",
            "File": self._save_to,
        }
        hint = "Check what is expected of it. It goes at the end of the file."
        return Form("Save this question", hint, fields, accept, "saves")

    def _output(self, folder: Path) -> "Output":
        # Imported late, so that Jinja does not delay the first paint.
        from report.output import Output

        return Output(folder, inputs=[loaded.path for loaded in self._bench.files if loaded.path])

    def export_form(self) -> Form:
        def accept(folder: str) -> None:
            self._output(expanded(folder)).check([loaded.file for loaded in self._bench.files])
            self._exporting = self._owner.run_worker(partial(self._export, expanded(folder)))
            self._export_to, self.is_exporting = folder, True
            tell(self._owner, "Exporting, once every question is marked. F8 stops it.")

        hint = (
            "Writes HTML, Markdown and JSON for each loaded file, replacing only keyid's own. "
            "A model is left out of a file that it has not answered in full."
        )
        return Form("Export the reports", hint, {"Folder": self._export_to}, accept, "exports")

    async def _reports(self) -> list[Report]:
        """One for each file, once its engines have all been marked."""
        while True:
            files, runners = list(self._bench.files), list(self._bench.lineup.runners)
            if await self._marking.finished(files, runners):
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
            self._end_export()
            tell(self._owner, str(error), "error")
        else:
            self._end_export()
            wrote = f"Wrote {paths[0]} and {len(paths) - 1} more beside it."
            tell(self._owner, "\n".join([wrote, *notes]))

    def stop_export(self) -> None:
        if self._exporting:
            self._exporting.cancel()
        self._end_export()
        tell(self._owner, "The export was stopped, and nothing was written.")

    def _end_export(self) -> None:
        self.is_exporting = False
        take_back(self._owner)
