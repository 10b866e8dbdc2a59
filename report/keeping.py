"""The one rule for writing into a folder.

keyid replaces or deletes only what keyid wrote, and never the only copy of a live engine's answers.
Otherwise it refuses before asking anything, or keeps both.
"""

import os
import re
from collections.abc import Iterable, Iterator, Sequence
from contextlib import ExitStack, contextmanager, suppress
from pathlib import Path
from typing import NamedTuple
from zlib import crc32

from keyid.bench.journal import lock
from keyid.bench.run import Run
from keyid.bench.saved import is_saved_run, kept_name, would_lose_answers
from keyid.errors import KeyidError
from keyid.textfile import write_all

# A report's second line is a comment with a checksum of the rest, so that an edit shows.
_COMMENTS = {
    ".html": b"<!-- %b -->",
    ".xml": b"<!-- %b -->",
    ".md": b"[//]: # (%b)",
    ".txt": b"# %b",
}
_SEAL = re.compile(rb"(?m)^(?:<!-- |\[//\]: # \(|# )keyid checksum ([0-9a-f]{8}).*\n")
# Earlier releases wrote no checksum. Their files are known by how they begin and end.
_UNSEALED = (
    rb"<!doctype html>.*<title>[^\n]*keyid report[^\n]*</title>\s+<style>\s+:root \{.*</html>",
    rb"## keyid report on .* Regenerate with `[^\n]*\.",
    rb"## keyid report on \d+ suites\s.*\| Suite \|.*",
    rb"# .*\n---\s+Found with `+ ?keyid-report [^\n]*\.",
    rb"# What [^\n]* got wrong in .*",
    rb'<\?xml [^\n]*\s+<testsuites [^\n]* errors="0">.*<testcase classname="[^"]*" name="1\. .*',
)


class Draft(NamedTuple):
    """What is to stand at `path`: `data`, or nothing. `run` is what takes a saved run's place."""

    path: Path
    data: bytes | None
    run: Run | None = None


class Written(NamedTuple):
    """The files that were written, and a sentence for each time that both were kept."""

    paths: list[Path]
    notes: list[str]


def _checksum(data: bytes) -> bytes:
    """White space is left out, since git and editors change line endings unasked."""
    return b"%08x" % crc32(b"".join(data.split()))


def sealed(text: str, suffix: str) -> bytes:
    """A file's bytes, with their checksum. A saved run needs none: it is known by being read."""
    # A lone surrogate can occur only in the JSON, where its escape is the right spelling.
    data = text.encode(errors="backslashreplace")
    if suffix not in _COMMENTS:
        return data
    seal = _COMMENTS[suffix] % (b"keyid checksum " + _checksum(data))
    first, _, rest = data.partition(b"\n")
    return b"\n".join([first, seal, rest])


def is_ours(path: Path) -> bool:
    """Whether keyid wrote this file, and nobody has changed it since."""
    try:
        if not path.is_file():
            return False
        if path.suffix == ".json":
            return is_saved_run(path)
        data = path.read_bytes()
    except OSError:
        return False
    if seal := _SEAL.search(data):
        return seal[1] == _checksum(data[: seal.start()] + data[seal.end() :])
    return any(re.fullmatch(pattern, data.rstrip(), re.DOTALL) for pattern in _UNSEALED)


def is_among(path: Path, others: Iterable[Path]) -> bool:
    """Whether it is the same file as one of the others, under whatever name."""
    for other in others:
        with suppress(OSError, ValueError):
            if path.samefile(other):
                return True
    return False


def _obstacle(path: Path, inputs: Sequence[Path]) -> str | None:
    """Why whatever is at this path must stay."""
    if not os.path.exists(path):  # noqa: PTH110 (never raises)
        return None
    if is_among(path, inputs):
        return "the report would overwrite this input"
    if not is_ours(path):
        return "the report would overwrite this, which keyid did not write or someone has edited"
    return None


def check(path: Path, inputs: Sequence[Path]) -> None:
    """Refuses, before any work is done, a path that must not or cannot be written."""
    if obstacle := _obstacle(path, inputs):
        raise KeyidError(f"{path}: {obstacle}; move it, or use another folder")
    folder = next(folder for folder in path.parents if os.path.lexists(folder))
    if not folder.is_dir():
        raise KeyidError(f"{path}: cannot write it: {folder} is not a folder")
    if not all(os.access(it, os.W_OK) for it in (folder, path) if it.exists()):
        raise KeyidError(f"{path}: cannot write it: permission denied")


def _beside(path: Path, data: bytes) -> Path:
    """A free name for the data. It depends on the data, so that no copy is kept twice."""
    number = crc32(data)
    while (free := kept_name(path, number)).exists():
        if free.is_file() and free.read_bytes() == data:
            break
        number += 1
    return free


@contextmanager
def _alone_in(folder: Path) -> Iterator[None]:
    """Another run must not write between our looking at a file and our replacing it."""
    with ExitStack() as stack:
        # Windows cannot open a folder.
        with suppress(OSError):
            folder.mkdir(parents=True, exist_ok=True)
            descriptor = os.open(folder, os.O_RDONLY)
            stack.callback(os.close, descriptor)
            lock(descriptor, wait=True)
        yield


def write(folder: Path, drafts: Sequence[Draft], inputs: Sequence[Path]) -> Written:
    """Writes all the drafts or none. The `inputs` stay as they are, even if they are ours."""
    contents: dict[Path, bytes] = {}
    copies: dict[Path, bytes] = {}
    outdated, notes = [], []
    with _alone_in(folder):
        for path, data, run in drafts:
            if _obstacle(path, inputs) or path in contents:
                if data is not None:
                    contents[free := _beside(path, data)] = data
                    notes.append(f"Left {path} as it was, and wrote {free} beside it.")
                continue
            if path.suffix == ".json" and path.exists() and would_lose_answers(path, run):
                answers = path.read_bytes()
                copies[free := _beside(path, answers)] = answers
                notes.append(
                    f"Kept the earlier run as {free}, since it has answers that this lacks."
                )
            if data is None:
                outdated.append(path)
            else:
                contents[path] = data
        write_all(copies | contents)
        for path in outdated:
            if not path.is_symlink() and not is_among(path, contents):
                path.unlink(missing_ok=True)
    return Written(list(contents), notes)
