"""The engines on offer: what each is called, which is current, and which it is compared with."""

from collections.abc import Iterable, Sequence

from keyid.bench.runner import Runner
from keyid.bench.stand_ins import Remembered
from keyid.display.styled import one_line
from keyid.engines.engine import GaVersion
from keyid.engines.ga import PATCHES, GaEngine
from keyid.wording import in_a_sentence

_LONGEST_NAME = 17
# What the lesson calls GA's commits.
_NICKNAMES = {"a826864": "pinned", "6baf32e": "main"}


def is_ours(runner: Runner) -> bool:
    """Whether it is our own engine itself, and not a replay of it."""
    return runner.traits.is_own and not runner.traits.is_replay


def is_parser(runner: Runner) -> bool:
    return runner.traits.takes == "symbol"


def can_parse(runner: Runner) -> bool:
    """Whether it can give the notes of a chord symbol."""
    return is_parser(runner) or is_ours(runner)


def has_prompt(runner: Runner) -> bool:
    """Whether a language model is part of it, or of the chatbot that it comes from."""
    return bool(runner.traits.ga) or (runner.traits.is_model and runner.makes_calls)


def full_name(runner: Runner) -> str:
    """Its name, with the lesson's name for it if it has one."""
    nickname = runner.traits.ga and _NICKNAMES.get(runner.name)
    return f"{runner.name} ({nickname})" if nickname else runner.name


def short_name(runner: Runner) -> str:
    """A name that fits a column: `6baf32e+3` has three patches."""
    if (version := runner.traits.ga) and len(runner.name) > _LONGEST_NAME:
        return f"{version.commit}+{len(version.patches)}"
    return one_line(runner.name, _LONGEST_NAME)


def _kind(runner: Runner) -> str:
    traits = runner.traits
    if traits.is_replay:
        return "Replayed from a saved run"
    if traits.is_model and traits.behind:
        given = "as a tool" if traits.offers_tool else "in its prompt"
        return f"A language model, with {traits.behind} {given}"
    if is_parser(runner):
        return "A chord parser"
    return "A language model" if traits.is_model else "A live engine"


def about(runner: Runner) -> str:
    """What an engine is, in few enough words to fit beside its answer in 80 columns."""
    traits = runner.traits
    if traits.is_own:
        return "Our own engine, which explains itself"
    if version := traits.ga:
        if len(version.patches) == len(PATCHES):
            return f"{version.commit} with all our patches for its bugs"
        if version.patches:
            return f"{version.commit} patched for {in_a_sentence(version.patches)}"
        return f'GuitarAlchemist, the lesson\'s "{_NICKNAMES[version.commit]}"'
    if isinstance(runner.engine, Remembered):
        return "Its answers before the last restart"
    parts = [_kind(runner)]
    if traits.version:
        parts.append(f"version {one_line(traits.version, 20)}")
    if not (traits.is_model or is_parser(runner)):
        if traits.gives == "chords":
            parts.append("chords only")
        elif not traits.reads_chords:
            parts.append("key only")
    return ", ".join(parts)


class Lineup:
    """The engines in a row. A patch or a restart adds one beside those that were given."""

    def __init__(self, runners: Sequence[Runner]) -> None:
        self.runners = list(runners)
        yours = [it for it in runners if it.makes_calls]
        self.current = [*yours, *(it for it in runners if it.traits.is_own), *runners][0]
        self.previous: Runner | None = None
        self.is_comparing = False
        self._added_versions: list[Runner] = []
        self._memories: dict[str, Runner] = {}

    @property
    def compared(self) -> Runner | None:
        """The engine before the last change; at first, the one before it in the row."""
        before = self.previous or self.runners[self.runners.index(self.current) - 1]
        return None if before is self.current else before

    @property
    def sides(self) -> list[Runner]:
        """The compared engine, if there is one, and then the current one."""
        return [runner for runner in (self.compared, self.current) if runner]

    def use(self, runner: Runner) -> None:
        """While comparing, the other side stays put."""
        if runner is not self.current:
            pinned = self.compared if self.is_comparing else None
            self.previous = pinned if pinned and pinned is not runner else self.current
            self.current = runner

    def flip(self, step: int) -> None:
        place = self.runners.index(self.current)
        others = (self.runners[place + 1 :] + self.runners[:place])[::step]
        free = [it for it in others if not (self.is_comparing and it is self.compared)]
        self.use((free or others or [self.current])[0])

    def add(self, runner: Runner, place: int | None = None) -> None:
        """It takes the place of any engine of its name."""
        names = [it.name for it in self.runners]
        if runner.name not in names:
            self.runners.insert(len(names) if place is None else place, runner)
            return
        old = self.runners[names.index(runner.name)]
        self.runners[names.index(runner.name)] = runner
        self.current = runner if self.current is old else self.current
        self.previous = runner if self.previous is old else self.previous

    def _runner_of(self, version: GaVersion) -> Runner:
        """The engine in the row that is this version of GA, which is added if there is none."""
        wanted = Runner(GaEngine(*version))
        if same := [it for it in self.runners if it.traits.ga == wanted.traits.ga]:
            return same[0]
        self.add(wanted, self.runners.index(self.current) + 1)
        self._added_versions.append(wanted)
        return wanted

    def _drop_added_versions(self) -> None:
        """Those that are no longer on show, so that the row does not grow with every patch."""
        shown = self.sides if self.is_comparing else [self.current]
        for runner in [it for it in self._added_versions if it not in shown]:
            self._added_versions.remove(runner)
            self.runners = [it for it in self.runners if it is not runner]
            if self.previous is runner:
                self.previous = None

    def set_patches(self, commit: str, patches: Iterable[str]) -> None:
        known = len(self.runners)
        self.use(self._runner_of(GaVersion(commit, tuple(patches))))
        if len(self.runners) > known:
            self._drop_added_versions()

    def compare_versions(self, before: GaVersion, after: GaVersion) -> None:
        self.previous = self.current = self._runner_of(before)
        self.current = self._runner_of(after)
        self.is_comparing = True
        self._drop_added_versions()

    def remember(self, runner: Runner) -> None:
        """A live engine's last working answers stay beside it, to compare it with."""
        memory = self._memories.setdefault(runner.name, Runner(runner.engine))
        for text, answers in list(runner.heard.items()):
            # After a typo in the engine, its failures would hide what the next edit makes worse.
            if text not in memory.heard or not all(it.failed for it in answers):
                memory.heard[text] = answers
        before = Runner(Remembered(memory, f"{runner.name} (before)"))
        self.add(before, self.runners.index(runner))
        self.previous, self.current = before, runner
