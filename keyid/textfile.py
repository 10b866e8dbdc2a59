"""Text files, read as people save them and written whole or not at all."""

import codecs
import os
import re
import shutil
from collections.abc import Mapping
from pathlib import Path

from keyid.errors import KeyidError

# UTF-32's marks begin like UTF-16's, so they come first.
_MARKS = {
    codecs.BOM_UTF32_LE: "utf-32-le",
    codecs.BOM_UTF32_BE: "utf-32-be",
    codecs.BOM_UTF16_LE: "utf-16-le",
    codecs.BOM_UTF16_BE: "utf-16-be",
    codecs.BOM_UTF8: "utf-8",
}
# Byte runs that are ordinary in UTF-8 and absurd in Windows-1252.
_SIGNS_OF_UTF8 = (
    rb"[\xc2\xc3\xce][\x80-\xbf]|\xe2[\x80-\xbf]{2}|(?:[\xc2-\xf4][\x80-\xbf]{1,3}){2}"
    rb"|\xf0[\x80-\xbf]{3}"
)


def encoding_of(data: bytes) -> str:
    for mark, encoding in _MARKS.items():
        if data.startswith(mark):
            return encoding
    even, odd = data[0:400:2], data[1:400:2]
    if odd.count(0) > len(odd) / 2 > even.count(0):
        return "utf-16-le"
    if even.count(0) > len(even) / 2 > odd.count(0):
        return "utf-16-be"
    try:
        data.decode("utf-8")
    except UnicodeDecodeError:
        return "utf-8" if re.search(_SIGNS_OF_UTF8, data) else "cp1252"
    return "utf-8"


def _plain_lines(text: str) -> str:
    return text.removeprefix("\ufeff").replace("\r\n", "\n").replace("\r", "\n")


def decode(data: bytes, source: str) -> str:
    """The text, with `\\n` between its lines."""
    if data.startswith((b"PK\x03\x04", b"\xd0\xcf\x11\xe0", b"%PDF-")):
        raise KeyidError(f"{source}: this is not a text file; save it as CSV or plain text")
    encoding = encoding_of(data)
    try:
        text = _plain_lines(data.decode(encoding))
    except UnicodeDecodeError as error:
        line = _plain_lines(data[: error.start].decode(encoding)).count("\n") + 1
        raise KeyidError(
            f"{source}:{line}: this line is not {encoding.upper()}, as the rest of the file seems "
            "to be; save the file as UTF-8"
        ) from None
    if "\0" in text:
        line = text.count("\n", 0, text.index("\0")) + 1
        raise KeyidError(f"{source}:{line}: there is a zero byte here, so this is not a text file")
    return text


def read_bytes(path: Path) -> bytes:
    try:
        return path.read_bytes()
    except FileNotFoundError:
        raise KeyidError(f"{path}: there is no such file") from None
    except IsADirectoryError:
        raise KeyidError(f"{path}: this is a folder, not a file") from None
    except (OSError, ValueError) as error:
        raise KeyidError(f"{path}: cannot read it: {_cause(error)}") from None


def read_text(path: Path) -> str:
    return decode(read_bytes(path), str(path))


def _cause(error: Exception) -> str:
    if isinstance(error, FileExistsError | NotADirectoryError):
        return "a file stands where its folder should be"
    return str(getattr(error, "strerror", None) or error).lower()


def write_all(contents: Mapping[Path, bytes]) -> None:
    """Replaces no file until every one has been written out beside it."""
    drafts: dict[Path, Path] = {}
    try:
        for path, data in contents.items():
            target = Path(os.path.realpath(path))
            if target.exists() and not target.is_file():
                raise KeyidError(f"{path}: cannot write it: it is not a regular file")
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
