"""A songbook as a suite: one question a song, with its key tag as the expected key."""

import os
import unicodedata
from collections import Counter
from collections.abc import Iterator
from pathlib import Path
from sys import intern

from keyid.bench.files.kinds import is_question_file
from keyid.bench.question import Question, Unused
from keyid.errors import KeyidError
from keyid.limits import LARGEST_SONG_FILE
from keyid.reading.formats import SONG_SUFFIXES, format_of
from keyid.reading.formats.draft import UNPAIRED
from keyid.reading.formats.markup import markup_of
from keyid.reading.formats.opening import as_chords, extension_of, song_text, songs_in
from keyid.reading.found import Song
from keyid.reading.text.reasons import UNREADABLE
from keyid.textfile import read_bytes
from keyid.wording import some_of

_TEXT_SUFFIXES = (".txt", ".text", ".tab", "")
_MOST_NAMED = 10

Entries = Iterator[Question | Unused]


def in_folder(folder: Path) -> Entries:
    """A folder's songs. What cannot be used is listed, and never stops the rest."""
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
        yield Unused("Not songs", some_of(others, _MOST_NAMED))


def in_file(text: str, name: str) -> Entries:
    """A file's songs. An id does not depend on the chords, since baselines pair songs by it."""
    name = _printable(name)
    songs = songs_in(text, name)
    seen: Counter[str] = Counter()
    for song in songs:
        seen[song.title] += 1
        namesake = f" ({seen[song.title]})" if seen[song.title] > 1 else ""
        id = f"{name}#{song.title}{namesake}" if songs[1:] else name
        # Chords that were gathered from prose come from notes about songs, not from a song.
        if song.chart.chords and not song.chart.is_gathered:
            yield song_question(song, id)
        else:
            yield Unused("No chords", id)
        if typos := _typos(song):
            yield Unused("Symbols left out", f"{id}: {', '.join(typos)}")


def song_question(song: Song, id: str = "") -> Question:
    """The question that asks for the key of a song's chords, and expects its tag."""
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
        # A score's text is large, and nothing shows it.
        song=as_chords(song) if markup_of(song.question) and not chart.sheet else song,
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
    """The text of a file that is meant to be a song. Only such a file's faults are raised."""
    extension = extension_of(path.name)
    if path.exists() and not path.is_file():
        return None
    try:
        text = song_text(read_bytes(path, LARGEST_SONG_FILE), str(path))
    except KeyidError:
        if extension in (*SONG_SUFFIXES, ".txt", ".xml"):
            raise
        return None
    if extension in SONG_SUFFIXES:
        return text
    markup = markup_of(text)
    # A sheet may have been saved as RTF or HTML by mistake, but hardly as XML.
    if markup == "RTF" or (extension in _TEXT_SUFFIXES and markup != "XML"):
        is_candidate = True
    elif markup or extension in (".html", ".htm", ".xml"):
        is_candidate = bool((form := format_of(text)) and form.is_markup)
    else:
        # A document may quote a song, so a file of an unknown kind must open as one.
        is_candidate = bool(format_of(text.partition("\n\n")[0]))
    return text if is_candidate and not is_question_file(text, path) else None


def _printable(name: str) -> str:
    """The same name on every system, even if its bytes are not UTF-8."""
    return unicodedata.normalize("NFC", name.encode(errors="replace").decode())
