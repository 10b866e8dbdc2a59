"""Small song files, each of which has one trap. Their values are model-labelled."""

from pathlib import Path

import pytest

from keyid import KeyidError
from keyid.bench.files import load
from keyid.bench.tags import verdict
from keyid.display.song import answer_song
from keyid.reading import read
from keyid.reading.formats.opening import open_songs

SONGS = Path(__file__).parents[1] / "data" / "cases" / "songs"


@pytest.mark.parametrize(
    ("name", "tag"),
    [
        ("abc-body-key.abc", "G major"),
        ("abc-inline-key.abc", "G major"),
        ("abc-accidentals.abc", "D"),
        ("abc-none-then.abc", ""),
        ("cho-late-key.cho", ""),
        ("onsong-late.onsong", ""),
        ("cho-german-key.cho", "Bb major"),
        ("cho-small-key.cho", "A minor"),
        ("cho-minus-key.cho", "E minor"),
        ("cho-unicode.cho", "Bb major"),
        ("opensong", "Eb major"),
        ("xml-key-before-chords.musicxml", "E major | C# minor"),
        ("xml-chords-on-keyless-staff.musicxml", "E major | C# minor"),
        ("xml-major-for-minor.musicxml", "C major | A minor"),
    ],
)
def test_a_right_tag_is_not_doubted(name, tag):
    [song] = load(str(SONGS / name)).questions
    standing = verdict(song, answer_song(song)).standing
    assert (song.expected_keys, standing) == (tag, "agrees" if tag else "untagged")


@pytest.mark.parametrize(
    ("name", "songs"),
    [
        ("cho-two-titles.cho", {"Rain": "G C D7 G", "Home": "Eb Ab Bb7 Eb"}),
        ("cho-cc.cho", {"CC": "G C G Em Am D7 Em Am D7"}),
        ("cho-cont.cho", {"Cont": "G C D7 G Em Am D7 G"}),
        ("cho-unicode.cho", {"Esc": "Bb Eb F7 Bb"}),
        ("ireal-add.txt", {"Add": "Cadd4 Dmadd4 G7add13 C"}),
        ("abc-title.abc", {"Café dür é é": "G C D7 G Em Am D7 G"}),
        ("abc-curly.abc", {"Curly quotes": "G D7 G"}),
        ("opensong", {"Long Road": "Eb Bb Cm Ab Bb Eb"}),
    ],
)
def test_titles_and_chords(name, songs):
    assert {it.title: it.text for it in load(str(SONGS / name)).questions} == songs


def test_an_opensong_capo_moves_nothing():
    [song] = load(str(SONGS / "opensong")).questions
    assert song.capo == 0


def test_pasted_rtf_has_no_chords():
    assert read((SONGS / "flats.rtf").read_text()).chords == ()


def test_garbled_symbols_are_listed():
    [song] = open_songs(SONGS / "garbled-flats.txt")
    assert list(map(str, song.chart.chords)) == ["F7"]
    assert [it.text[0] for it in song.chart.ignored] == ["B", "E", "B"]


@pytest.mark.parametrize(("name", "kind"), [("flats.rtf", "RTF"), ("saved-page.html", "HTML")])
@pytest.mark.parametrize("opener", [open_songs, lambda path: load(str(path))])
def test_a_format_that_is_not_read_is_named(name, kind, opener):
    with pytest.raises(KeyidError, match=f"this is {kind}.* as plain text"):
        opener(SONGS / name)
