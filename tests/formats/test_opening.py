"""Files: archives, limits and XML that means harm."""

import zipfile

import pytest

from keyid import KeyidError
from keyid.limits import LARGEST_SONG_FILE, LONGEST_QUESTION
from keyid.reading.formats.opening import unpack_songs
from tests.formats.writing import harmony, packed, score

SCORE = score(harmony("minor"))


def test_the_container_names_the_score_even_if_it_is_not_well_formed():
    container = "<container><rootfile full-path='It's & Me.xml'/></container>"
    members = {"part.xml": score(""), "It's & Me.xml": SCORE, "META-INF/container.xml": container}
    [song] = unpack_songs(packed(members), "songs/rain.mxl")
    assert (song.title, list(map(str, song.chart.chords))) == ("rain", ["Cm"])


def test_a_score_may_be_longer_than_a_question():
    long = score(harmony("minor") + " " * LONGEST_QUESTION + harmony("major") + harmony("Tristan"))
    [song] = unpack_songs(long.encode(), "a.xml")
    assert (song.question, song.chart.spans) == ("Cm C", ((0, 2), (3, 4)))
    assert [each.text for each in song.chart.ignored] == ["C Tristan"]


@pytest.mark.parametrize(
    ("text", "titles"),
    [
        ("# mine\n{ns}\n{t: One}\n[C]a\n{new_song}\n{t: Two}\n[G]b\n{ns}\n", ["One", "Two"]),
        ("{t: One}\n[C]a\n{t: One}\n\n{key: G}\n{t: Two}\n[G]b", ["One", "Two"]),
        ("Title: One\nKey: C\n\n[C]la\n\nTitle: Two\nKey: G\n\n[G]la", ["One", "Two"]),
        ('%abc\n\nX:1\nT:One\nK:C\n"C"C|\n\nX:2\nT:Two\nK:G\n"G"G|', ["One", "Two"]),
        ('T:One\nK:C\n"C"C|\nT:Its second part\nC|\n\nT:Two\nK:G\n"G"G|', ["One", "Two"]),
        ("irealbook://One=Me=Pop=C=n=[C Z=Two=Me=Pop=n=G=[G Z=My list", ["One", "Two"]),
        (
            '<a href="irealb://One=Me==Pop=C==1r34LbKcu7[C Z==0=0===Blank=Me==Pop=F== ==0=0==='
            'Two=Me==Pop=G==1r34LbKcu7[G Z==0=0===My list">My list</a>',
            ["One", "Blank", "Two"],
        ),
    ],
)
def test_a_file_of_several_songs(text, titles):
    songs = unpack_songs(text.encode(), "book")
    assert [song.title for song in songs] == titles
    assert [str(chord) for song in songs for chord in song.chart.chords] == ["C", "G"]


@pytest.mark.parametrize(
    "declaration", ['<!ENTITY a "major">', '<!ENTITY a SYSTEM "kind.txt">'], ids=["inner", "outer"]
)
def test_entities_are_not_expanded(declaration, folder):
    (folder / "kind.txt").write_text("major")
    text = score(harmony("&a;")).replace("?>", f"?><!DOCTYPE score-partwise [{declaration}]>")
    [song] = unpack_songs(text.encode(), "a.xml")
    assert (song.chart.chords, [each.text for each in song.chart.ignored]) == ((), ["C &a;"])


@pytest.mark.parametrize(
    ("make", "message"),
    [
        (lambda: packed({"a.xml": " " * (LARGEST_SONG_FILE + 1)}), "a, unpacked: .* 20 MB"),
        (lambda: packed({"a.xml": SCORE}, zipfile.ZIP_BZIP2), "a: .* not packed with deflate"),
        (lambda: packed({"a.xml": SCORE})[:-30], "a: the archive cannot be unpacked"),
        (lambda: packed({"word/a.xml": "", "b.xml": ""}), "a: this is a ZIP archive"),
        (lambda: packed({"a.xml": "<svg>C G</svg>"}), "a: the archive holds no MusicXML score"),
        (lambda: b"<?xml version='1.0'?><mei>C G</mei>", "a: this is XML, and in no song"),
        (lambda: b"C G " * LONGEST_QUESTION, "a: the song is longer"),
        (lambda: b"{t: A}\n[C]a\n{ns}\n" + b"[C]la " * 20_000, "a: song 2 is longer .* 100,000"),
        (lambda: b"<html><script>a[B] = c[D]</script>{title: x}", "a: this is HTML"),
        (lambda: b"<script>a[B] = c[D]</script>", "a: this is HTML"),
        (lambda: b'% Rain\n\\version "2.24"\n\\chordmode { g1 c d:7 }', "a: this is LilyPond"),
        (lambda: b"MThd\0\0\0\6", "a: this is a MIDI file"),
        (lambda: b"\n\nirealb://One=Me==Pop=C", "a:3: .* cut short"),
    ],
)
def test_refusals(make, message):
    with pytest.raises(KeyidError, match=f"^{message}"):
        unpack_songs(make(), "a")


def test_a_piece_of_a_page_is_known_by_its_name():
    with pytest.raises(KeyidError, match="this is HTML"):
        unpack_songs(b"<b>G</b> <script>a[B] = c[D]</script>", "a.html")


@pytest.mark.parametrize("name", ["Mr. Jones", "St.Louis", "Y.M.C.A", "Psalm 23.1"])
def test_a_dot_in_a_title_starts_no_extension(name):
    assert unpack_songs(b"G C\nla la", name)[0].title == name


def test_a_key_above_a_second_title_belongs_to_the_second_song():
    songs = unpack_songs(b"{t: One}\n[C]a\n\n{key: G}\n{t: Two}\n[G]b", "a")
    assert [str(song.chart.key) for song in songs] == ["None", "G major"]
