"""Songbooks as suites."""

from importlib.resources import files

import pytest

from keyid import KeyidError
from keyid.bench.files import SUITES, append_question, load, question_from
from keyid.reading import KeyName, parse_symbol
from keyid.theory import Key, Note
from tests.formats import writing

KEY = Key(Note.named("G"), "major")
SONG = "Rain", KEY, [parse_symbol(symbol) for symbol in ("G", "Em", "D7/F#")]
SHEET = "Rain\n\nG        Em\nOn the window\nC     D\nA kettle on\n"


def write(folder, contents):
    for name, content in contents.items():
        (folder / name).parent.mkdir(parents=True, exist_ok=True)
        (folder / name).write_bytes(content if isinstance(content, bytes) else content.encode())


@pytest.mark.parametrize("writer", writing.WRITERS.values())
@pytest.mark.parametrize("name", ["song.txt", "song", "song.xml"])
def test_a_song_is_known_by_its_content_and_is_one_question(folder, writer, name):
    write(folder, {name: writer(*SONG)})
    symbols = "G", "Em", "D7/F#"
    [song] = load(name).questions
    assert (song.text, song.chords, song.keys[0]) == ("G Em D7/F#", symbols, KeyName.of(KEY))
    assert (song.id, song.title) == (name, "Rain")


def test_a_folder(folder):
    write(
        folder / "band",
        {
            "Z.cho": "{t: Last}\n{key: A}\n{capo: 3}\n{transpose: -1}\n[G]a [DF#]b [C]c",
            "old/a.mxl": writing.packed({"a.xml": writing.musicxml(*SONG)}),
            "plain.txt": SHEET,
            "book.abc": writing.abc(*SONG) + "\n" + writing.abc(*SONG),
            "broken.musicxml": writing.score("<a>"),
            "words.cho": "{t: Words}\nla la la",
            "questions.txt": "What key is C F G in? :: C",
            "notes.md": "# Notes\n\n{title: An example}\n[C]a [G]b",
            "poster.pdf": b"%PDF-1.4",
            ".hidden/a.cho": "[C]a [G]b",
        },
    )
    book = load("band/")
    assert book.stem == "band"
    assert [(it.id, it.title, it.text, it.expected_keys, it.capo) for it in book.questions] == [
        ("book.abc#Rain", "Rain", "G Em D7/F#", "G major", 0),
        ("book.abc#Rain (2)", "Rain", "G Em D7/F#", "G major", 0),
        ("old/a.mxl", "Rain", "G Em D7/F#", "G major | E minor", 0),
        ("plain.txt", "plain", "G Em C D", "", 0),
        ("Z.cho", "Last", "G C", "A major", 2),
    ]
    assert not book.questions[3].is_marked
    assert book.unused == (
        ("Not read", "broken.musicxml:3: its XML cannot be read: mismatched tag"),
        ("No chords", "words.cho"),
        ("Symbols left out", "Z.cho: DF#"),
        ("Not songs", "notes.md, poster.pdf, questions.txt"),
    )


def test_a_folder_without_songs_says_what_it_has(folder):
    write(folder, {"band/a.txt": "C G :: C"})
    with pytest.raises(KeyidError, match="band: there is no song with chords in it\nNot songs: a"):
        load("band")


@pytest.mark.parametrize(
    "sheet",
    [
        SHEET,
        "Do     Sol\nLa luna sale\nLam    Fa\nsobre el mar",
        "[Verse]\n[ch]G[/ch] [ch]C[/ch]\nRain on\n[ch]D[/ch]\nthe window",
        "Rain on [(G)]the [(C)]window\nA [(D)]kettle [(G)]on",
        SHEET + "e::--0--::",
        "== Rain ==\n[G]On the [C]window\n[D]A kettle [G]on",
        "{t: Rain}\n|:: [G]one [C]two ::|",
        "Intro\nG Em\nC D\n\nG Em\nAm D\nG C",
        "G     C\ne|--3---0--|\nB|--0---1--|\nG|--0---0--|\nD|--0---2--|",
        "{title: Rain}\n(G)Rain on the (C)window\n(D)A kettle (G)on",
    ],
)
def test_a_sheet_is_not_taken_for_questions(folder, sheet):
    write(folder, {"a.txt": sheet})
    assert [question.id for question in load("a.txt").questions] == ["a.txt"]


@pytest.mark.parametrize(
    "content",
    [
        "C G Am F\nDm G C\nE A B7",
        "[G]Rain [C]falls :: G\n[D]Slow [A]river :: D",
        "What key is C F G in?\n[Am]Rain [G]falls [F]down [C]now, what key?",
        "== Sheets\n{key: G} [G]Rain [C]falls\n[D]Slow [A]river",
        "irealbook://A=Me=Pop=C=n=[C Z :: C\nirealbook://B=Me=Pop=G=n=[G Z :: G",
        "question\tkey\n[G]Rain [C]falls\tG\n[D]Slow [A]river\tD",
        '{"question": "[G]Rain [C]falls"}\n{"question": "{t: X} [D]Slow [A]river"}',
        "Key: G, with G C D?\nTitle: Em Am B7",
        "Verse\nC G Am F\nWhat key is Dm G C in?",
        "Verse: C G Am F\nChorus: F G C\n--------\nE A B7",
        *((files("questions") / f"{suite}.txt").read_text(encoding="utf-8") for suite in SUITES),
    ],
    ids=lambda content: content[:20],
)
def test_questions_are_not_taken_for_a_song(folder, content):
    write(folder, {"a.txt": content})
    questions = load("a.txt").questions
    assert len(questions) > 1 and not any(question.title for question in questions)


def test_a_question_is_never_added_to_a_song(folder):
    write(folder, {"a.txt": SHEET})
    with pytest.raises(KeyidError, match="this is a song"):
        append_question(folder / "a.txt", question_from("C G", "C"))
    assert (folder / "a.txt").read_text() == SHEET


@pytest.mark.parametrize("name", ["Mr. Jones", "St.Louis Blues", "Psalm 23.1"])
def test_a_dot_in_a_name_starts_no_extension(folder, name):
    write(folder, {f"band/{name}": SHEET})
    assert [it.title for it in load("band").questions] == [name]


@pytest.mark.parametrize("name", ["mine.toml", "mine.txt"])
def test_an_engine_file_is_not_taken_for_questions(folder, name):
    write(folder, {name: 'target = "cmd:engine --key secret"\n'})
    with pytest.raises(KeyidError, match=r"belongs after -e$"):
        load(name)
