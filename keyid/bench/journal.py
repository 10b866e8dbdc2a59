"""A live engine's answers, written down as they come, so that an interrupted run loses none.

A journal's first line says which engine answered, and each other line is an answer. A run locks
the journals that it uses, so a second run at the same time writes one of its own.
"""

import glob
import json
import sys
from contextlib import suppress
from itertools import count
from pathlib import Path
from typing import BinaryIO, NamedTuple

import msgspec
from msgspec.structs import replace

from keyid.bench.runner import Runner
from keyid.engines import Answer, Traits
from keyid.errors import KeyidError
from keyid.textfile import write_all


def lock(descriptor: int, wait: bool = False) -> bool:
    """Locks a file until it is closed. False if another run has locked it."""
    if sys.platform != "win32":  # There, an open file cannot be replaced or deleted anyway.
        import fcntl

        try:
            fcntl.flock(descriptor, fcntl.LOCK_EX if wait else fcntl.LOCK_EX | fcntl.LOCK_NB)
        except OSError as error:  # Any other error means a file system without locks.
            return not isinstance(error, BlockingIOError)
    return True


class _File(NamedTuple):
    """An open journal. Those of earlier releases have no `fingerprint`."""

    path: Path
    stream: BinaryIO
    traits: Traits
    fingerprint: str | None

    def lines(self) -> tuple[bytes, list[tuple[bytes, Answer]]]:
        """The heading, and each answer with its line."""
        self.stream.seek(0)
        heading, *lines = self.stream.read().splitlines()
        answers = []
        for line in lines:
            # A line may have been cut off, and its question is then asked again.
            with suppress(ValueError, msgspec.ValidationError):
                answers.append((line, msgspec.convert(json.loads(line), Answer)))
        return heading, answers


def _opened(path: Path) -> _File | None:
    """None for a file that is no journal, or that another run is using."""
    try:
        stream = path.open("r+b")
    except OSError:
        return None
    with suppress(OSError, ValueError, msgspec.ValidationError):
        heading = json.loads(stream.readline())
        traits = msgspec.convert(heading, Traits)
        if traits.is_live and lock(stream.fileno()) and path.exists():
            return _File(path, stream, traits, heading.get("fingerprint"))
    stream.close()
    return None


def _deciding(traits: Traits) -> Traits:
    """The traits without those that cannot change an answer."""
    return replace(traits.recorded, skip=(), reproduce=None)


class Journal:
    """Keeps a runner's answers until `finish`. With `resume`, it hands it those kept earlier.

    A run that `is_gated` takes only answers that are known to be this very engine's.
    """

    def __init__(self, runner: Runner, folder: Path, resume: bool, is_gated: bool = False) -> None:
        self._runner, self._folder = runner, folder
        self._writing: _File | None = None
        paths = sorted(folder.glob(f"{glob.escape(runner.name)}.unfinished*.jsonl"))
        self._files = [file for path in paths if (file := _opened(path))]
        try:
            self._take_up(resume, is_gated)
        except KeyidError:
            self.close()
            raise
        runner.on_answer = self._write

    def _is_same_engine(self, file: _File) -> bool:
        is_alike = _deciding(file.traits) == _deciding(self._runner.traits)
        return is_alike and file.fingerprint in (None, self._runner.engine.fingerprint)

    def _take_up(self, resume: bool, is_gated: bool) -> None:
        runner, usable = self._runner, list(filter(self._is_same_engine, self._files))
        if not resume:
            if usable and runner.traits.is_model:
                raise KeyidError(
                    f"{usable[0].path}: it holds the answers of an unfinished run; "
                    "add --resume to use them, or delete it to start afresh"
                )
            return
        if self._files and not usable:
            raise KeyidError(
                f"{self._files[0].path}: its answers are from another version of {runner.name}, "
                "whose settings or code have changed; leave out --resume to start afresh"
            )
        for file in usable:
            if file.fingerprint is not None:
                self._writing = file
            elif is_gated:
                raise KeyidError(
                    f"{file.path}: an older keyid did not note which engine gave these answers, "
                    "so no gate can pass on them; resume without --baseline and --fail-under"
                )
            for _, answer in file.lines()[1]:
                runner.remember(answer.question, answer)

    def _create(self) -> _File:
        self._folder.mkdir(parents=True, exist_ok=True)
        runner, numbers = self._runner, count(2)
        path = self._folder / f"{runner.name}.unfinished.jsonl"
        while True:
            try:
                stream = path.open("x+b")
                break
            except FileExistsError:
                path = self._folder / f"{runner.name}.unfinished-{next(numbers)}.jsonl"
        lock(stream.fileno())
        file = _File(path, stream, runner.traits.recorded, runner.engine.fingerprint)
        heading = msgspec.to_builtins(file.traits) | {"fingerprint": file.fingerprint}
        stream.write(json.dumps(heading).encode())
        self._files.append(file)
        return file

    def _write(self, answer: Answer) -> None:
        if not answer.failed:
            self._writing = self._writing or self._create()
            self._writing.stream.write(b"\n" + json.dumps(msgspec.to_builtins(answer)).encode())
            self._writing.stream.flush()

    def finish(self) -> None:
        """Drops the answers that the run has now saved, or has asked for again."""
        runner = self._runner
        if runner.traits.is_model and runner.engine.is_given_up:
            return  # The next attempt should not pay for them again.
        for file in list(self._files):
            if file.traits.is_model and not self._is_same_engine(file):
                continue
            heading, answers = file.lines()
            left = [line for line, answer in answers if not runner.has_used(answer.question)]
            self._files.remove(file)
            if sys.platform == "win32":
                file.stream.close()
            with file.stream, suppress(PermissionError):
                if left:
                    write_all({file.path: b"\n".join([heading, *left])})
                else:
                    file.path.unlink(missing_ok=True)

    def close(self) -> dict[Path, int]:
        """How many answers of this engine are left in each journal that `finish` did not reach."""
        kept = {}
        for file in self._files:
            with file.stream:
                if self._is_same_engine(file):
                    kept[file.path] = len(file.lines()[1])
        return kept
