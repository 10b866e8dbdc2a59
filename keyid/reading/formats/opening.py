"""From a file's bytes to its songs."""

import io
import re
from contextlib import suppress
from pathlib import Path

from msgspec.structs import replace

from keyid.errors import KeyidError
from keyid.limits import LARGEST_SONG_FILE, LONGEST_QUESTION, MEGABYTE
from keyid.reading.finder import read
from keyid.reading.formats import SONG_SUFFIXES, Format, Malformed, format_of
from keyid.reading.formats.markup import MARKUP_SUFFIXES, markup_of
from keyid.reading.found import Chart, Song
from keyid.textfile import decode, detect_encoding, not_text, read_bytes, read_stream

_ZIP = b"PK\x03\x04"
# `decode` knows Unicode and Western encodings without being told.
_REGIONAL_XML = rb"""(?i)<\?xml[^>]*encoding=["'](?!utf|iso-8859-1\b)([\w-]+)"""


def open_songs(path: Path) -> list[Song]:
    return unpack_songs(read_bytes(path, LARGEST_SONG_FILE), str(path))


def unpack_songs(data: bytes, source: str) -> list[Song]:
    """At least one song, though it may have no chords. Text in no format is one plain sheet."""
    return songs_in(song_text(data, source), source)


def song_text(data: bytes, source: str) -> str:
    if not data.startswith(_ZIP):
        return decode(_as_declared(data), source)
    score = decode(_score_in(data, source), source)
    if "<score-" not in score:
        raise KeyidError(f"{source}: the archive holds no MusicXML score")
    return score


def _as_declared(data: bytes) -> bytes:
    """XML in a regional encoding that it declares, as UTF-8. Editors leave stale declarations."""
    declared = re.match(_REGIONAL_XML, data[:200])
    if declared and detect_encoding(data) != "utf-8":
        with suppress(LookupError, UnicodeError):
            return data.decode(declared[1].decode()).encode()
    return data


def songs_in(text: str, source: str) -> list[Song]:
    if len(text) > LARGEST_SONG_FILE:
        limit = LARGEST_SONG_FILE // MEGABYTE
        raise KeyidError(f"{source}: this is larger than the limit of {limit} MB")
    form = format_of(text)
    markup = markup_of(text) or MARKUP_SUFFIXES.get(extension_of(source))
    if markup and (markup == "RTF" or not (form and form.is_markup)):
        raise KeyidError(
            f"{source}: this is {markup}, and in no song format that keyid reads; "
            "save the song as plain text"
        )
    if not form:
        _check_length(text, LONGEST_QUESTION, f"{source}: the song")
        return [_song(text, read(text), source)]
    return _songs_in_format(text, form, source)


def _songs_in_format(text: str, form: Format, source: str) -> list[Song]:
    parts = form.reader.split(text)
    for number, part in enumerate(parts, 1):
        name = f"song {number:,}" if len(parts) > 1 else "the song"
        _check_length(part, form.longest, f"{source}: {name}")
    try:
        return [_song(part, form.reader.read(part), source) for part in parts]
    except Malformed as fault:
        raise KeyidError(f"{source}:{fault.line}: {fault.cause}") from None


def _check_length(text: str, limit: int, subject: str) -> None:
    if len(text) > limit:
        raise KeyidError(f"{subject} is longer than the limit of {limit:,} characters")


def extension_of(name: str) -> str:
    """A file's extension in lower case. `Mr. Jones`, `Y.M.C.A` and `Psalm 23.1` have none."""
    suffix = Path(name).suffix
    is_known = suffix.lower() in SONG_SUFFIXES
    is_plausible = re.fullmatch(r"\.\d?(?:[a-z][a-z\d]*|[A-Z][A-Z\d]+)", suffix)
    return suffix.lower() if is_known or is_plausible else ""


def title_of(name: str) -> str:
    """The title of a song that has only its file's name."""
    return Path(name).stem if extension_of(name) else Path(name).name


def _song(text: str, chart: Chart, source: str) -> Song:
    title = chart.title or title_of(source)
    if len(text) <= LONGEST_QUESTION:
        return Song(title, text, chart)
    song = as_chords(Song(title, text, chart))
    _check_length(song.question, LONGEST_QUESTION, f"{source}: the list of the song's chords")
    return song


def as_chords(song: Song) -> Song:
    """The song with a list of its chords in place of its text."""
    question = " ".join(map(str, song.chart.chords))
    spans = tuple([symbol.span() for symbol in re.finditer(r"\S+", question)])
    ignored = tuple([replace(each, span=(0, 0)) for each in song.chart.ignored])
    return Song(song.title, question, replace(song.chart, spans=spans, ignored=ignored))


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
                raise not_text(archive, source)
            # The container names the score, but is often not well formed, so it is only searched.
            listing = unpacked(container).decode(errors="replace") if container else ""
            name = min(scores, key=lambda it: listing.find(it) if it in listing else len(listing))
            return unpacked(members[name])
    except KeyidError:
        raise
    except (zipfile.BadZipFile, zlib.error, EOFError, RuntimeError, ValueError) as error:
        raise KeyidError(f"{source}: the archive cannot be unpacked: {error}") from None
