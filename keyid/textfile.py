"""Text files, read as people save them and written whole or not at all."""

import io
import os
import re
import shutil
import stat
from collections.abc import Mapping
from pathlib import Path
from typing import IO

from keyid.errors import KeyidError
from keyid.limits import LARGEST_FILE, MEGABYTE

_ENCODINGS = ("ascii", "utf-8", "utf-8-sig", "utf-16", "utf-16-le", "utf-16-be", "utf-32", "cp1252")
# How files that are not text begin.
_SIGNATURES = {
    "a PDF": rb"%PDF-",
    "a ZIP archive or an office document": rb"PK\x03\x04",
    "an office document": rb"\xd0\xcf\x11\xe0",
    "a MIDI file": rb"MThd\0|RIFF....RMID",
    "a Guitar Pro file": rb".FICHIER GUITAR|BCF[SZ]",
    "a Sibelius or Finale score": rb"\x0fSIBELIUS|ENIGMA BINARY",
    "a picture": rb"\x89PNG|\xff\xd8\xff|GIF8[79]a|RIFF....WEBP|II\*\0|MM\0\*",
    "a recording": rb"ID3[\x02-\x04]|RIFF....WAVE|OggS\0|fLaC|\0...ftyp",
}


def detect_encoding(data: bytes) -> str | None:
    """The encoding of a text, or None if the data is no text."""
    import chardet

    found = chardet.detect(
        data, include_encodings=_ENCODINGS, max_bytes=len(data) + 1, compat_names=False
    )
    return found["encoding"]


def encoding_of(data: bytes) -> str:
    """A codec that reads the data and can add to it, so one that writes no BOM."""
    order = "le" if data.startswith(b"\xff") else "be"
    match detect_encoding(data):
        case "ascii" | "utf-8-sig" | None:
            return "utf-8"
        case "utf-16" | "utf-32" as marked:
            return f"{marked}-{order}"
        case name:
            return str(name)


def _binary_kind(data: bytes) -> str | None:
    return next((name for name, it in _SIGNATURES.items() if re.match(it, data, re.DOTALL)), None)


def not_text(data: bytes, source: str) -> KeyidError:
    """The error for data that is no text, which says what it is if that is known."""
    if kind := _binary_kind(data):
        return KeyidError(
            f"{source}: this is {kind}, not a text file; save it as plain text or CSV"
        )
    advice = "if this is a text file, save it as UTF-8"
    before, zero, _ = data.partition(b"\0")
    if not zero:
        return KeyidError(f"{source}: its encoding is not known; {advice}")
    line = before.count(b"\n") + 1
    return KeyidError(f"{source}:{line}: there is a zero byte here; {advice}")


def decode(data: bytes, source: str) -> str:
    """The text, with `\\n` between its lines."""
    if _binary_kind(data) or not (encoding := detect_encoding(data)):
        raise not_text(data, source)
    text = data.decode(encoding, errors="replace")
    text = text.removeprefix("\ufeff").replace("\r\n", "\n").replace("\r", "\n")
    if "\0" in text:
        raise not_text(data, source)
    return text


def _known_size(file: IO[bytes]) -> int:
    """Zero for a pipe, a device or a stream in memory."""
    try:
        return os.fstat(file.fileno()).st_size
    except io.UnsupportedOperation:
        return 0


def read_stream(file: IO[bytes], source: str, limit: int = LARGEST_FILE) -> bytes:
    """Too large a file is refused unread; a pipe or a device, as soon as it passes the limit."""
    data = io.BytesIO()
    size = _known_size(file)
    while size <= limit:
        chunk = file.read(MEGABYTE)
        data.write(chunk)
        size = max(size, data.tell())
        # A short read is the end. To read again would have a terminal wait for a second Ctrl+D.
        if len(chunk) < MEGABYTE and size <= limit:
            return data.getvalue()
    raise KeyidError(f"{source}: this is larger than the limit of {limit / MEGABYTE:,g} MB")


def read_bytes(path: Path, limit: int = LARGEST_FILE) -> bytes:
    try:
        with path.open("rb") as file:
            return read_stream(file, str(path), limit)
    except KeyidError:
        raise
    except FileNotFoundError:
        raise KeyidError(f"{path}: there is no such file") from None
    except IsADirectoryError:
        raise KeyidError(f"{path}: this is a folder, not a file") from None
    except (OSError, ValueError) as error:
        raise KeyidError(f"{path}: cannot read it: {_cause(error)}") from None


def read_text(path: Path, limit: int = LARGEST_FILE) -> str:
    return decode(read_bytes(path, limit), str(path))


def _cause(error: Exception) -> str:
    if isinstance(error, FileExistsError | NotADirectoryError):
        return "a file stands where its folder should be"
    return str(getattr(error, "strerror", None) or error).lower()


def _check_replaceable(target: Path, path: Path) -> None:
    if not target.is_file():
        raise KeyidError(f"{path}: cannot write it: it is not a regular file")
    # Renaming over a file asks no leave of it, and `access` lets root write anything.
    if not (target.stat().st_mode & stat.S_IWUSR and os.access(target, os.W_OK)):
        raise KeyidError(f"{path}: cannot write it: it is read-only")


def write_all(contents: Mapping[Path, bytes]) -> None:
    """Replaces no file until every one has been written out beside it."""
    drafts: dict[Path, Path] = {}
    try:
        for path, data in contents.items():
            target = Path(os.path.realpath(path))
            if target.exists():
                _check_replaceable(target, path)
            target.parent.mkdir(parents=True, exist_ok=True)
            draft = target.with_name(f".keyid-{os.getpid()}-{len(drafts)}.tmp")
            with draft.open("wb") as file:
                drafts[draft] = target
                file.write(data)
                file.flush()
                os.fsync(file.fileno())
            if target.exists():
                shutil.copymode(target, draft)
        for draft, path in drafts.items():
            draft.replace(path)
    except OSError as error:
        raise KeyidError(f"{path}: cannot write it: {_cause(error)}") from None
    finally:
        for draft in drafts:
            draft.unlink(missing_ok=True)
