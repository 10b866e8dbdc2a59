"""Refuses the text files that are no question files, though their lines would pass for some."""

import re
from pathlib import Path

from keyid.bench.files.fields import content_lines
from keyid.errors import KeyidError
from keyid.reading.formats.markup import markup_of

_SUFFIXES = {".html": "HTML", ".htm": "HTML"}
# An array of objects, or one object spread over lines.
_JSON = re.compile(r'\s*(?:\[\s*\{\s*"|\{[^\S\n]*\n\s*")')
_TARGET = re.compile(r"""(?m)^[^\S\n]*["']?target["']?[^\S\n]*=[^\S\n]*["']""")


def refuse_engine_file(content: str, path: Path) -> None:
    """An engine file may hold secrets, which a report would show as questions."""
    if path.suffix.lower() == ".toml" or _TARGET.search(content):
        raise KeyidError(f"{path}: this is an engine file; it belongs after -e")


def refuse_foreign(content: str, path: Path) -> None:
    suffix = path.suffix.lower()
    if suffix == ".json":
        raise KeyidError(f"{path}: a question file is .txt, .csv, .tsv or .jsonl, not .json")
    if _JSON.match(content):
        raise KeyidError(f"{path}:1: this is JSON, not JSON Lines; write one object on each line")
    line, first = next(content_lines(content), (1, ""))
    name = markup_of(first)
    # Markdown may open with HTML, and so may a question that has its expected value after it.
    if name == "HTML" and (suffix == ".md" or re.search(r"::[^<>]*$", first[-200:])):
        return
    if name := name or _SUFFIXES.get(suffix):
        raise KeyidError(f"{path}:{line}: this is {name}; save it as plain text or CSV")
