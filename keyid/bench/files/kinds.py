"""Tells what a file is: songs, questions, or something else that would pass for questions."""

import re
from itertools import groupby, islice, pairwise
from pathlib import Path

from keyid.bench.files import jsonl, markdown, table
from keyid.bench.files.fields import content_lines
from keyid.errors import KeyidError
from keyid.limits import LONGEST_QUESTION
from keyid.reading.formats import SONG_SUFFIXES, format_of
from keyid.reading.formats.markup import MARKUP_SUFFIXES, markup_of
from keyid.reading.text.sheets import count_chords_among_words, is_chord_line

_QUESTION_SUFFIXES = (".csv", ".tsv", ".jsonl", ".ndjson", ".json")
# A directive, a group that is no underlined heading, or an expected value that is no repeat sign.
_QUESTION_SYNTAX = re.compile(r"@(?:json|major|minor)\b|==(?!.*=$) *\w|.*(?<![|:-])::(?![|:-])")
_ASKS = re.compile(r"(?i)\bkey\b.*\?")
_TITLE = re.compile(r"(?i)\{ *(?:t|title) *:[^{}]*\}")
_HEADING = re.compile(r"(?i)\W*(?:intro|verse|(?:pre-? ?)?chorus|bridge|solo|outro) ?\d?\W*")
_STRING = re.compile(r"\w{0,2}[#♭♯]? *[|:]?(?=.*---)[-\d|:hpbrsvx/\\~^*.() ]{8,}")
_FEWEST_STRINGS = 4
_LINES_JUDGED = 300
# An array of objects, or one object spread over lines.
_JSON = re.compile(r'\s*(?:\[\s*\{\s*"|\{[^\S\n]*\n\s*")')
_TARGET = re.compile(r"""(?m)^[^\S\n]*["']?target["']?[^\S\n]*=[^\S\n]*["']""")


def is_song(content: str, path: Path) -> bool:
    """Whether a file that is named by itself holds songs. When in doubt, it holds questions."""
    if path.suffix.lower() in SONG_SUFFIXES:
        return True
    if is_question_file(content, path):
        return False
    lines = _opening(content)
    if _can_only_be_a_song(content, lines) or _has_parts_of_a_sheet(lines):
        return True
    if _asks_line_by_line(lines):
        return False
    return bool(format_of("\n".join(lines))) or _has_chords_over_lyrics(lines)


def is_question_file(content: str, path: Path) -> bool:
    """Whether it has what only a question file has."""
    if path.suffix.lower() in _QUESTION_SUFFIXES:
        return True
    lines = _opening(content)
    opening = "\n".join(lines)
    # In ABC, `::` is a repeat sign, and a page's styles may hold one too.
    if not lines or _can_only_be_a_song(content, lines):
        return False
    header = table.find_header(opening, "\t")
    if jsonl.is_record(lines[0]) or markdown.has_table(opening) or (header and header.known[1:]):
        return True
    return any(map(_QUESTION_SYNTAX.match, lines))


def _opening(content: str) -> list[str]:
    return [line for _, line in islice(content_lines(content[:LONGEST_QUESTION]), _LINES_JUDGED)]


def _can_only_be_a_song(content: str, lines: list[str]) -> bool:
    """Whether it is XML or HTML in a song format, or in a format that no question can quote."""
    if markup_of(content):
        return bool((form := format_of(content)) and form.is_markup)
    return bool((form := format_of("\n".join(lines))) and not form.is_quotable)


def _has_parts_of_a_sheet(lines: list[str]) -> bool:
    """Whether it asks nothing, and has a title directive, a heading over chords or tablature."""
    if any(map(_ASKS.search, lines)):
        return False
    is_titled = any(map(_TITLE.fullmatch, lines[:1]))
    is_headed = any(_HEADING.fullmatch(a) and is_chord_line(b) for a, b in pairwise(lines))
    runs = groupby(lines, key=lambda line: bool(_STRING.fullmatch(line)))
    has_staff = any(is_tab and len([*run]) >= _FEWEST_STRINGS for is_tab, run in runs)
    return is_titled or is_headed or has_staff


def _asks_line_by_line(lines: list[str]) -> bool:
    """Whether most lines name chords among their words, or ask something. Lyrics seldom do."""
    asking = sum(
        not (is_chord_line(line) or line.startswith(("{", "irealb")))
        and (count_chords_among_words(line) > 1 or bool(_ASKS.search(line)))
        for line in lines
    )
    return 2 * asking >= len(lines)


def _has_chords_over_lyrics(lines: list[str]) -> bool:
    """A list of progressions is all lines of chords, but a sheet has words under them."""
    are_chords = [is_chord_line(line) for line in lines]
    sung = sum(
        is_under_chords and not is_chords and not count_chords_among_words(line)
        for (is_under_chords, is_chords), line in zip(pairwise(are_chords), lines[1:], strict=True)
    )
    return sung >= 2 and 3 * sung >= sum(are_chords)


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
    if name := name or MARKUP_SUFFIXES.get(suffix):
        raise KeyidError(f"{path}:{line}: this is {name}; save it as plain text or CSV")
