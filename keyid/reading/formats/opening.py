"""From a file's bytes to its songs."""

import io
import re
from pathlib import Path

from msgspec.structs import replace

from keyid.errors import KeyidError
from keyid.limits import LARGEST_SONG_FILE, LONGEST_QUESTION, MEGABYTE, within_limit
from keyid.reading.finder import read
from keyid.reading.formats import Malformed, format_of
from keyid.reading.found import Chart, Song
from keyid.textfile import decode, read_bytes, read_stream

_ZIP = b"PK\x03\x04"


def open_songs(path: Path) -> list[Song]:
    return unpack_songs(read_bytes(path, LARGEST_SONG_FILE), str(path))


def unpack_songs(data: bytes, source: str) -> list[Song]:
    """At least one song, though it may have no chords. Text in no format is one plain sheet."""
    return songs_in(song_text(data, source), source)


def song_text(data: bytes, source: str) -> str:
    if not data.startswith(_ZIP):
        return decode(data, source)
    score = decode(_score_in(data, source), source)
    if "<score-" not in score:
        raise KeyidError(f"{source}: the archive holds no MusicXML score")
    return score


def songs_in(text: str, source: str) -> list[Song]:
    if len(text) > LARGEST_SONG_FILE:
        limit = LARGEST_SONG_FILE // MEGABYTE
        raise KeyidError(f"{source}: this is larger than the limit of {limit} MB")
    if not (form := format_of(text)):
        if text.lstrip().startswith("<?xml") and "<html" not in text:
            raise KeyidError(f"{source}:1: this is XML, but not a MusicXML score")
        return [_song(text, read(within_limit(text, f"{source}: ")), source)]
    try:
        return [_song(part, form.read(part), source) for part in form.split(text)]
    except Malformed as fault:
        raise KeyidError(f"{source}:{fault.line}: {fault.cause}") from None


def _song(text: str, chart: Chart, source: str) -> Song:
    title = chart.title or Path(source).stem
    if len(text) <= LONGEST_QUESTION:
        return Song(title, text, chart)
    question = within_limit(" ".join(map(str, chart.chords)), f"{source}: ")
    spans = tuple([symbol.span() for symbol in re.finditer(r"\S+", question)])
    ignored = tuple([replace(each, span=(0, 0)) for each in chart.ignored])
    return Song(title, question, replace(chart, spans=spans, ignored=ignored))


def _score_in(archive: bytes, source: str) -> bytes:
    """The score in a compressed MusicXML file."""
    import zipfile
    import zlib

    def unpacked(member: zipfile.ZipInfo) -> bytes:
        # The other methods unpack without bound, and MusicXML does not allow them.
        if member.compress_type not in (zipfile.ZIP_STORED, zipfile.ZIP_DEFLATED):
            raise zipfile.BadZipFile("it is not packed with deflate")
        with opened.open(member) as file:
            return read_stream(file, f"{source}, unpacked", LARGEST_SONG_FILE)

    try:
        with zipfile.ZipFile(io.BytesIO(archive)) as opened:
            members = {member.filename: member for member in opened.infolist()}
            container = members.pop("META-INF/container.xml", None)
            scores = [name for name in members if name.lower().endswith((".xml", ".musicxml"))]
            if not scores or not (container or len(scores) == 1):
                raise KeyidError(f"{source}: this is not a text file; save it as CSV or plain text")
            # The container names the score, but is often not well formed, so it is only searched.
            listing = unpacked(container).decode(errors="replace") if container else ""
            name = min(scores, key=lambda it: listing.find(it) if it in listing else len(listing))
            return unpacked(members[name])
    except KeyidError:
        raise
    except (zipfile.BadZipFile, zlib.error, EOFError, RuntimeError, ValueError) as error:
        raise KeyidError(f"{source}: the archive cannot be unpacked: {error}") from None
