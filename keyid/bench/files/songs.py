"""A songbook as a suite: one question a song, with its key tag as the expected key."""

import os
import unicodedata
from collections import Counter
from collections.abc import Iterator
from pathlib import Path
from sys import intern

from keyid.bench.files.kinds import SONG_SUFFIXES, is_question_file
from keyid.bench.question import Question, Unused
from keyid.errors import KeyidError
from keyid.limits import LARGEST_SONG_FILE
from keyid.reading.formats import abc, chordpro, format_of, ireal, musicxml
from keyid.reading.formats.draft import UNPAIRED, UNREADABLE
from keyid.reading.formats.opening import song_text, songs_in
from keyid.reading.found import Song
from keyid.textfile import read_bytes

_TEXT_SUFFIXES = (".txt", ".text", ".tab", "")
_MARKUP_SUFFIXES = (".xml", ".html", ".htm")

Entries = Iterator[Question | Unused]


def in_folder(folder: Path) -> Entries:
    """What cannot be used is listed, and never stops the rest."""
    faults: list[OSError] = []
    others = []
    for path in _files_under(folder, faults):
        name = _printable(path.relative_to(folder).as_posix())
        try:
            text = _text_if_song(path)
            yield from () if text is None else in_file(text, name)
        except KeyidError as error:
            yield Unused("Not read", _printable(str(error).replace(str(path), name, 1)))
        else:
            others += [name] if text is None else []
    for fault in faults:
        name = _printable(os.path.relpath(fault.filename, folder))
        yield Unused("Not read", f"{name}: cannot read it: {str(fault.strerror).lower()}")
    if others:
        shown = ", ".join(others[:10]) + f" and {len(others) - 10:,} more" * (len(others) > 10)
        yield Unused("Not songs", shown)


def in_file(text: str, name: str) -> Entries:
    """A song's id does not depend on its chords, since baselines pair songs by it."""
    name = _printable(name)
    songs = songs_in(text, name)
    seen: Counter[str] = Counter()
    for song in songs:
        seen[song.title] += 1
        namesake = f" ({seen[song.title]})" * (seen[song.title] > 1)
        id = f"{name}#{song.title}{namesake}" if songs[1:] else name
        # Chords that were gathered from prose come from notes about songs, not from a song.
        if song.chart.chords and not song.chart.is_gathered:
            yield _question(song, id)
        else:
            yield Unused("No chords", id)
        if typos := _typos(song):
            yield Unused("Symbols left out", f"{id}: {', '.join(typos)}")


def _question(song: Song, id: str) -> Question:
    chart = song.chart
    symbols = tuple([intern(str(chord)) for chord in chart.chords])
    return Question(
        " ".join(symbols),
        keys=chart.keys,
        chords=symbols if chart.keys else None,
        id=id,
        supplied=bool(chart.keys),
        title=song.title,
        capo=(chart.capo or 0) + chart.shift,
    )


def _typos(song: Song) -> list[str]:
    """Of all that was unreadable, what begins as a chord does."""
    unread = (each.text for each in song.chart.ignored if each.why in (UNREADABLE, UNPAIRED))
    return list(dict.fromkeys(it[:20] for it in unread if "A" <= it.lstrip("[")[:1] <= "H"))


def _files_under(folder: Path, faults: list[OSError]) -> list[Path]:
    """Sorted alike on every system, and without hidden files."""
    paths = []
    for parent, folders, files in os.walk(folder, onerror=faults.append):
        folders[:] = [name for name in folders if not name.startswith((".", "__MACOSX"))]
        paths += [Path(parent, name) for name in files if not name.startswith(".")]
    return sorted(paths, key=lambda path: (path.as_posix().casefold(), path.as_posix()))


def _text_if_song(path: Path) -> str | None:
    """A file's suffix says whether it is meant to be a song, and so whether a fault is one."""
    suffix = path.suffix.lower()
    if path.exists() and not path.is_file():
        return None
    try:
        text = song_text(read_bytes(path, LARGEST_SONG_FILE), str(path))
    except KeyidError:
        if suffix in (*SONG_SUFFIXES, ".txt", ".xml"):
            raise
        return None
    if suffix in SONG_SUFFIXES:
        return text
    # A document may quote a song, so a file of an unknown kind must open as one.
    is_candidate = suffix in _TEXT_SUFFIXES or format_of(
        text if suffix in _MARKUP_SUFFIXES else text.partition("\n\n")[0]
    ) in (abc, chordpro, ireal, musicxml)
    return text if is_candidate and not is_question_file(text, path) else None


def _printable(name: str) -> str:
    """The same name on every system, even if its bytes are not UTF-8."""
    return unicodedata.normalize("NFC", name.encode(errors="replace").decode())
