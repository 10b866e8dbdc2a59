"""Where a report's files go, and what they hold."""

import os
from collections.abc import Callable, Iterable, Sequence
from pathlib import Path

from keyid.bench.question import QuestionFile
from keyid.bench.saved import dump
from keyid.errors import KeyidError
from report.html import render_html
from report.markdown import render_markdown
from report.model import Report

RENDERERS: dict[str, Callable[[Report], str]] = {
    "html": render_html,
    "md": render_markdown,
    "json": lambda report: dump(report.run, report.command),
}


def render(report: Report, kind: str) -> bytes:
    """A lone surrogate can occur only in the JSON, where its escape is the right spelling."""
    return RENDERERS[kind](report).encode(errors="backslashreplace")


def targets(folder: Path, stem: str, kinds: Iterable[str] = RENDERERS) -> dict[str, Path]:
    return {kind: folder / f"{stem}.{kind}" for kind in kinds}


def check_stems(files: Iterable[QuestionFile]) -> None:
    stems: dict[str, QuestionFile] = {}
    for file in files:
        # Many file systems ignore case.
        if (rival := stems.setdefault(file.stem.casefold(), file)) is not file:
            raise KeyidError(f"{rival.name} and {file.name} would write the same reports")


def is_same_file(one: Path, other: Path) -> bool:
    try:
        return one.samefile(other)
    except OSError:
        return False


def check_targets(paths: Iterable[Path], inputs: Sequence[Path]) -> None:
    """Refuses, before any work is done, what could not or must not be written."""
    for path in paths:
        if any(is_same_file(path, given) for given in inputs):
            raise KeyidError(f"{path}: the report would overwrite this input; use another folder")
        existing = next(folder for folder in path.parents if os.path.lexists(folder))
        if not existing.is_dir():
            raise KeyidError(f"{path}: cannot write it: {existing} is not a folder")
        if not os.access(existing, os.W_OK):
            raise KeyidError(f"{path}: cannot write it: permission denied")
