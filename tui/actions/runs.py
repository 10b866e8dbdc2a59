"""What takes many calls, and so waits for a person's word: a restart, a hunt, a model's run."""

from argparse import ArgumentTypeError
from collections.abc import Callable
from time import monotonic

from textual.worker import Worker, get_current_worker

from keyid.bench.parsers.suite import CHORDS
from keyid.bench.runner import Runner
from keyid.console import hunt_budget, hunt_seed
from keyid.errors import KeyidError
from report.asking import describe_calls
from report.document import counted
from tui.dialogs.form import Form
from tui.frame import Frame
from tui.input_queue import HOLDS_INPUT
from tui.notices import tell
from tui.state.background import in_thread
from tui.state.lineup import is_parser
from tui.state.loaded_file import Hunted, LoadedFile, Marks


def _field(label: str, parse: Callable[[str], int], typed: str) -> int:
    try:
        return parse(typed)
    except ArgumentTypeError as error:
        raise KeyidError(f"{label}: {error}.") from None


class LongRuns(Frame):
    _hunting: Worker[None] | None = None
    _hunted: Runner | None = None

    def action_restart(self) -> None:
        """The current engine or, if that is not live, the first one that is and is no model."""
        lineup = self.bench.lineup
        others = [runner for runner in lineup.runners if not runner.traits.is_model]
        if runner := next((it for it in [lineup.current, *others] if it.makes_calls), None):
            self.run_worker(self._restart(runner), group=HOLDS_INPUT)
        else:
            tell(self, "Only a live engine can be restarted. Start with -e to name one.")

    async def _restart(self, runner: Runner) -> None:
        # Answers that are still on their way go to the old runner, and are lost with it.
        restarted = Runner(runner.engine)
        if runner is self._hunted:
            self._stop_hunt(f"The hunt was stopped, since {runner.name} was restarted.")
        self.bench.lineup.remember(runner)
        await in_thread(restarted.restart)
        self.bench.lineup.add(restarted)
        self.changed()
        self.run_worker(self._sum_up(restarted))

    async def _sum_up(self, runner: Runner) -> None:
        bench, sides = self.bench, self.bench.lineup.sides
        if runner.traits.is_model:
            tell(self, f"{runner.name} was restarted. Enter asks it again.")
        elif await self.marking.finished(bench.files, sides) and sides == bench.lineup.sides:
            outcome = f"{bench.changes()}. Changes has the list."
            tell(self, f"{runner.name} was restarted: {outcome}")

    def action_ask_model(self) -> None:
        loaded, runner = self.bench.in_focus, self.bench.lineup.current
        if not loaded:
            return

        def allow(may_call: bool = True) -> None:
            loaded.marks[runner] = Marks(may_call_model=may_call)
            self.changed()

        if loaded.may_call(runner) and loaded.unmarked(runner):
            allow(False)
            tell(self, f"{runner.name} will get no more calls. Its answers are kept.")
        elif calls := loaded.unasked_calls(runner):
            hint = f"It will get {describe_calls(runner, calls)}. The menu (Ctrl+X) can stop it."
            title = f"Ask {runner.name} all of {loaded.file.stem}"
            self.app.push_screen(Form(title, hint, {}, allow, "asks it"))
        else:
            tell(self, f"{runner.name} has answered all of {loaded.file.stem}.")

    def _stop_hunt(self, notice: str) -> bool:
        """Stops the hunt, and says whether one was under way."""
        hunting, self._hunting = self._hunting, None
        if not hunting or hunting.is_finished:
            return False
        hunting.cancel()
        tell(self, notice)
        return True

    def changed(self) -> None:
        super().changed()
        # The findings of an engine that has left the lineup could not be shown.
        if self._hunted and self._hunted not in self.bench.lineup.runners:
            self._stop_hunt(f"The hunt was stopped, since {self._hunted.name} was replaced.")
            self._hunted = None

    def action_hunt(self) -> None:
        if self._stop_hunt("The hunt was stopped."):
            return
        runner = self.bench.lineup.current
        if runner.traits.is_replay:
            tell(self, f"{runner.name} only replays old answers, so it cannot be hunted.")
            return
        if is_parser(runner):
            tell(self, f"A hunt asks for keys. The suite {CHORDS} tests {runner.name}.")
            return

        def accept(budget: str, seed: str) -> None:
            numbers = _field("Questions", hunt_budget, budget), _field("Seed", hunt_seed, seed)
            self._hunted = runner
            self._hunting = self.run_worker(self._hunt(runner, *numbers))

        hint = (
            "It is asked new questions whose answers are certain, and each failure is traced to "
            "what triggers it. Another seed gives other questions."
        )
        if runner.traits.is_model:
            hint += " Each question is a call to the model."
        fields = {"Questions": "200" if runner.traits.is_model else "2000", "Seed": "0"}
        title = f"Hunt for bugs in {runner.name}"
        self.app.push_screen(Form(title, hint, fields, accept, "starts"))

    async def _hunt(self, runner: Runner, budget: int, seed: int) -> None:
        from keyid.bench.hunt import hunt

        worker, started, asked = get_current_worker(), monotonic(), 0

        def step(questions: int) -> None:
            nonlocal asked
            asked += questions
            if worker.is_cancelled:
                raise InterruptedError

        ticking = self.set_interval(
            0.3, lambda: self.set_activity(f"Hunt {100 * asked // budget}%")
        )
        try:
            run, diagnoses = await in_thread(lambda: hunt([runner], budget, seed, step=step))
        finally:
            ticking.stop()
            self.set_activity("")
        arguments = ["--hunt", str(budget), "--seed", str(seed)]
        hunted = Hunted(runner, diagnoses[runner.name], arguments)
        loaded = LoadedFile(run.file, None, hunted)
        loaded.marks[runner].record(run.results[runner.name])
        self.bench.add_file(loaded)
        self.bench.in_focus = loaded
        # A person who has gone on with something else is not pulled away from it.
        if self.marking.last_input <= started and self.is_active:
            await self.action_show_view("Findings")
        else:
            self.changed()
            found = counted(len(hunted.diagnosis.findings), "finding")
            tell(self, f"The hunt of {runner.name} has ended with {found}. See Findings.")
