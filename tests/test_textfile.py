import codecs
import contextlib
import io
import os
from pathlib import Path

import pytest
from hypothesis import given
from hypothesis import strategies as st

from keyid.errors import KeyidError
from keyid.limits import LARGEST_FILE, MEGABYTE
from keyid.textfile import decode, encoding_of, read_bytes, read_stream, read_text, write_all


@pytest.mark.parametrize("newline", ["\n", "\r\n", "\r"])
@pytest.mark.parametrize(
    ("mark", "encoding"),
    [
        (b"", "utf-8"),
        (codecs.BOM_UTF8, "utf-8"),
        (codecs.BOM_UTF16_LE, "utf-16-le"),
        (codecs.BOM_UTF16_BE, "utf-16-be"),
        (b"", "utf-16-le"),
        (b"", "utf-16-be"),
        (b"", "cp1252"),
    ],
)
def test_every_encoding_and_newline_reads_alike(mark, encoding, newline):
    text = "== «\xa0Tonalité\xa0»\n¿En qué tonalidad está “C\xa0G”? :: C major\n"
    assert decode(mark + text.replace("\n", newline).encode(encoding), "q") == text


@pytest.mark.parametrize(
    ("data", "message"),
    [
        (b"C G\nAm\x00 F and some more\n", "q:2: there is a zero byte"),
        (b"PK\x03\x04...", "this is a ZIP archive"),
        (b"%PDF-1.4\nC G Am F", "this is a PDF"),
        (b"MThd\0\0\0\x06\0\x01", "this is a MIDI file"),
        (b"\x18FICHIER GUITAR PRO v5.00", "this is a Guitar Pro file"),
    ],
)
def test_what_cannot_be_decoded_is_refused(data, message):
    with pytest.raises(KeyidError, match=message):
        decode(data, "q")


@given(st.binary(max_size=40))
def test_any_bytes_give_plain_lines_or_a_message(data):
    with contextlib.suppress(KeyidError):
        assert not {"\r", "\0"} & set(decode(data, "q"))


@pytest.mark.parametrize("mishap", [OSError(28, "No space left on device"), KeyboardInterrupt()])
def test_a_write_that_fails_midway_replaces_nothing(mishap, folder, monkeypatch):
    old, new = folder / "old.html", folder / "new.md"
    old.write_text("whole")
    outcomes = iter([None, mishap])

    def fsync(descriptor):
        if outcome := next(outcomes):
            raise outcome

    monkeypatch.setattr("os.fsync", fsync)
    with pytest.raises((KeyidError, KeyboardInterrupt)):
        write_all({old: b"first", new: b"second"})
    assert {path.name: path.read_text() for path in folder.iterdir()} == {"old.html": "whole"}


@pytest.mark.parametrize("encoding", ["utf-8", "utf-8-sig", "cp1252", "utf-16", "utf-32"])
@pytest.mark.parametrize(
    "text",
    ["", "é", "C°", "Cø7\n", "café", "C\xa0G", "BM7 E é", "# coding: cp1252\né"],
)
def test_short_files_with_one_accent(text, encoding):
    assert decode(text.encode(encoding), "q") == text


def test_utf16_without_a_bom_is_refused_if_it_is_too_short_to_tell():
    with pytest.raises(KeyidError, match="zero byte"):
        decode("B♭\n".encode("utf-16-le"), "q")


@pytest.mark.parametrize(("last", "encoding"), [("B♭", "utf-8"), ("é", "utf-8"), ("é", "cp1252")])
def test_the_first_accent_may_come_late(last, encoding):
    text = "C G Am F\n" * 30_000 + last
    assert decode(text.encode(encoding), "q") == text


@pytest.mark.parametrize("encoding", ["utf-8", "utf-16-le", "utf-16-be", "utf-32-le", "utf-32-be"])
def test_the_encoding_adds_no_second_bom(encoding):
    assert encoding_of("\ufeffC G\n".encode(encoding)) == encoding


@pytest.mark.parametrize("data", [b"", b"C G\n"])
def test_ascii_is_continued_as_utf8(data):
    assert encoding_of(data) == "utf-8"


def test_too_large_a_file_is_refused_unread(folder):
    with (folder / "big.txt").open("w+b") as file:
        file.truncate(LARGEST_FILE + 1)
        with pytest.raises(KeyidError, match=r"^big: this is larger than the limit of 500 MB$"):
            read_stream(file, "big")
        assert file.tell() == 0
    with pytest.raises(KeyidError, match=r"^big.txt: this is larger"):
        read_text(Path("big.txt"))


@pytest.mark.parametrize("limit", [10, MEGABYTE, 2 * MEGABYTE + 1])
def test_a_stream_may_reach_the_limit_but_not_pass_it(limit):
    assert read_stream(io.BytesIO(b"C" * limit), "q", limit) == b"C" * limit
    with pytest.raises(KeyidError, match="larger than the limit"):
        read_stream(io.BytesIO(b"C" * (limit + 1)), "q", limit)


def test_a_pipe_is_read():
    output, entrance = os.pipe()
    os.write(entrance, b"C G")
    os.close(entrance)
    with os.fdopen(output, "rb") as pipe:
        assert read_stream(pipe, "q") == b"C G"


@pytest.mark.skipif(not Path("/dev/zero").exists(), reason="there is no endless device")
def test_an_endless_device_is_refused():
    with pytest.raises(KeyidError, match="/dev/zero: this is larger than the limit of 3 MB"):
        read_bytes(Path("/dev/zero"), 3 * MEGABYTE)


@pytest.mark.parametrize("name", ["kept.md", "link.md"])
def test_a_read_only_file_stops_every_write(name, folder):
    kept = folder / "kept.md"
    kept.write_text("whole")
    kept.chmod(0o444)
    (folder / "link.md").symlink_to(kept)
    with pytest.raises(KeyidError, match=f"{name}: cannot write it: it is read-only"):
        write_all({folder / "new.html": b"first", folder / name: b"second"})
    assert {path.read_text() for path in folder.iterdir()} == {"whole"}
