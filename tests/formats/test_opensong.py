"""OpenSong files, as collections hold them."""

import pytest

from keyid import KeyidError
from keyid.bench.files import load
from keyid.display.song import sheet_lines
from keyid.limits import LONGEST_QUESTION
from keyid.reading import read
from keyid.reading.formats.opening import unpack_songs
from keyid.theory import Key, Note
from tests.formats.writing import open_song

SONG = open_song("[V1]\n.G   D7\n Rain falls", "<title>Rain</title><key>G</key>")
SET_LIST = '<set name="A"><slide_groups><slide_group name="Am I" type="song"/></slide_groups></set>'
OPEN_LYRICS = (
    '<song><lyrics><verse name="C"><lines>A <chord name="G"/></lines></verse></lyrics></song>'
)


def chords_of(chart):
    return " ".join(map(str, chart.chords))


@pytest.mark.parametrize(
    ("lyrics", "chords", "left_out"),
    [
        ("[C]\n.G D\n A day\n[B]\n.Em\n[C2] \n [E]", "G D Em", []),
        (".|G . . . |D/F# / / / | (x2)", "G D/F#", []),
        ("\n    [C]\n    .G D\n     ...A day", "G D", []),
        (";Intro: C D\n;A note\n.G\n C D Em", "G", ["C", "D", "C", "D", "Em"]),
        (".G Dxyz7 Fm# Bmb C (Bass) Fine", "G C", ["Dxyz7", "Fm#", "Bmb"]),
        (".B H7 E", "Bb B7 E", []),
        ("<![CDATA[.G D\n a < b\n]]>", "G D", []),
        (".G\n<!--\n.C\n-->\n.D", "G D", []),
        (".G\n Q & A <3 &bad; \x0b</b>\n.D", "G D", []),
        ("[V1]\n A day", "", []),
        ("", "", []),
    ],
)
def test_only_lines_with_a_dot_are_chords(lyrics, chords, left_out):
    chart = read(open_song(lyrics))
    assert (chords_of(chart), [each.text for each in chart.ignored]) == (chords, left_out)


def test_spans_count_entities_as_they_were_typed():
    text = open_song(" &lt;&amp;&gt;&#13;&#10;.B&#x266D;&nbsp;F Cxyz7", "<key>Q</key>")
    chart = read(text)
    spans = [*chart.spans, *(each.span for each in chart.ignored)]
    assert chords_of(chart) == "Bb F"
    assert [text[start:end] for start, end in spans] == ["B&#x266D;", "F", "Q", "Cxyz7"]


@pytest.mark.parametrize(
    ("head", "values"),
    [
        ("<title>Q &amp; A</title><author>Jos&#233;</author>", ("Q & A", "José", None)),
        ("<title><![CDATA[Q & A]]></title><key> Em </key>", ("Q & A", None, "E minor")),
        ("<title/><author /><key_line>A</key_line><key></key><capo/>", (None, None, None)),
        ("<title>Rain<author>Me</author><!-- <key>C</key> -->", ("Rain", "Me", None)),
    ],
)
def test_the_header(head, values):
    chart = read(open_song(".G D", head))
    assert (chart.title, chart.artist, chart.key and str(chart.key)) == values


@pytest.mark.parametrize(
    "data",
    [
        SONG.encode("utf-16"),
        SONG.replace("falls", "déjà là").encode("latin-1"),
        SONG.partition("\n")[2].encode(),
        SONG.replace("</song>", "").encode(),
        SONG.replace("</lyrics>", "").encode(),
        SONG.replace("<key>G</key>", "").replace("</song>", "<key>G</key></song>").encode(),
        SONG.replace("</song>", f"<image>{'A' * LONGEST_QUESTION}</image></song>").encode(),
    ],
    ids=["utf-16", "latin-1", "undeclared", "open song", "open lyrics", "late key", "picture"],
)
def test_other_ways_to_save_a_song(folder, data):
    (folder / "a").write_bytes(data)
    [song] = load("a").questions
    assert (song.title, song.text, song.expected_keys) == ("Rain", "G D7", "G major")
    assert len(read(song.song.question).sheet) == 3


@pytest.mark.parametrize(
    ("title", "declared", "encoding"),
    [
        ("Великий Бог", "windows-1251", "cp1251"),
        ("奇異恩典", "Big5", "big5"),
        ("Déjà là", "ISO-8859-2", "utf-8"),
        ("It’s déjà là", "ISO-8859-1", "cp1252"),
        ("Déjà là", "UTF-8", "cp1252"),
        ("Déjà là", "UTF-16", "cp1252"),
        ("Déjà là", "unheard-of", "cp1252"),
    ],
)
def test_a_declared_encoding_counts_unless_the_bytes_belie_it(title, declared, encoding):
    text = SONG.replace("?>", f' encoding="{declared}"?>').replace("Rain", title)
    assert unpack_songs(text.encode(encoding), "a")[0].title == title


def test_the_sheet_moves_with_its_verses_and_comments(folder):
    lyrics = "[V]\n;Intro: G C\n.G     D\n1Rain  falls\n2Q &amp; A ends\n---\n.C\nSo|on"
    (folder / "a").write_text(open_song(lyrics))
    [song] = load("a").questions
    move = Key(Note.named("G"), "major"), Key(Note.named("A"), "major")
    lines = sheet_lines(song, 80, move, numerals=False)
    assert ["".join(text for text, _ in line).rstrip() for line in lines] == [
        "[V]",
        "Intro: A D",
        "  A     E",
        "1 Rain  falls",
        "2 Q & A ends",
        "  D",
        " So on",
    ]


def test_two_songs_in_one_file():
    songs = unpack_songs((SONG + SONG.replace("Rain", "Snow")).encode(), "a")
    assert [song.title for song in songs] == ["Rain", "Snow"]


@pytest.mark.parametrize(
    ("text", "message"),
    [
        (SET_LIST, "a: this is XML"),
        (OPEN_LYRICS, "a: this is XML"),
        ("<settings><song/><lyrics>.G D</lyrics></settings>", "a: this is XML"),
        (SONG.partition("7")[0], "a:4: .* cut short"),
        (open_song(".G\n" * LONGEST_QUESTION), "a: the song is longer .* 100,000"),
    ],
    ids=["set list", "OpenLyrics", "settings", "cut short", "too long"],
)
def test_refusals(text, message):
    with pytest.raises(KeyidError, match=f"^{message}"):
        unpack_songs(text.encode(), "a")


def test_a_folder_holds_songs_and_other_xml(folder):
    (folder / "band").mkdir()
    files = {"St. Anne": SONG, "Ps 23.v2": SONG, "Sunday": SET_LIST, "Words": open_song(" A day")}
    for name, text in files.items():
        (folder / "band" / name).write_text(text)
    suite = load("band")
    assert [song.id for song in suite.questions] == ["Ps 23.v2", "St. Anne"]
    assert list(map(tuple, suite.unused)) == [("No chords", "Words"), ("Not songs", "Sunday")]
