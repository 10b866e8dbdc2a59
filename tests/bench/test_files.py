import codecs
import contextlib
import unicodedata
from pathlib import Path

import pytest
from hypothesis import given
from hypothesis import strategies as st

from keyid.bench.files import SUITES, append_question, load, loading, question_from
from keyid.bench.files.text import line_for
from keyid.errors import KeyidError
from keyid.textfile import decode, write_all
from tests.support import questions_in


def brief(questions):
    return [(it.text, it.expected_keys, it.expected_chords, it.group) for it in questions]


def test_the_text_format():
    content = """\
# A comment
Is F# G# here? :: F# major; F# G#
== Two  words
What key is Am F C G in? :: A minor | C major
Am I too old? :: ; none
Does Dm G sound finished?
C G :: C
@json "== a :: b\\nC G" :: ; C G
"""
    assert brief(questions_in(content)) == [
        ("Is F# G# here?", "F# major", "F# G#", ""),
        ("What key is Am F C G in?", "A minor | C major", "", "Two words"),
        ("Am I too old?", "", "none", "Two words"),
        ("Does Dm G sound finished?", "", "", "Two words"),
        ("C G", "C", "", "Two words"),
        ("== a :: b\nC G", "", "C G", "Two words"),
    ]


@pytest.mark.parametrize(
    ("typed", "key"),
    [
        ("Db major", "Db major"),
        ("D♭ Major", "Db major"),
        ("db maj", "Db major"),
        ("C#m", "C# minor"),
        ("F sharp minor", "F# minor"),
        ("Re bemol mayor", "Db major"),
        ("G#\xa0major\xa0", "G# major"),
        (unicodedata.normalize("NFD", "ré mineur"), "D minor"),
    ],
)
def test_expected_keys_as_people_type_them(typed, key):
    assert questions_in(f"C G\xa0:: {typed}")[0].expected_keys == key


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
        ("B♭ F\n".encode() + "qué\n".encode("cp1252"), "q:2: this line is not UTF-8"),
        (b"C G\nAm\x00 F and some more\n", "q:2: there is a zero byte"),
        (b"PK\x03\x04...", "not a text file"),
        ("C G\nAm".encode("utf-16")[:-1], "q:2: this line is not UTF-16"),
    ],
)
def test_what_cannot_be_decoded_is_refused(data, message):
    with pytest.raises(KeyidError, match=message):
        decode(data, "q")


@pytest.mark.parametrize(
    ("name", "content"),
    [
        ("q.csv", 'question,key\n"C, F",C major\n'),
        ("q.csv", "Key;Question\nC major;C, F\n"),
        ("q.csv", "sep=|\nquestion|key\nC, F|C major\n"),
        ("q.csv", 'My songs,,\n,,\n QUESTION ,Notes,Keys\n\n"C, F",nice,C major\n,,\n'),
        ("q.csv", '```csv\nquestion,key\n"C, F",C major\n```\n'),
        ("q.CSV", '"question","key"\n"C, F", "C major"'),
        ("q.tsv", "id\tkey\tquestion\n7\tC major\tC, F\n"),
        ("q.txt", "Question\tKey\nC, F\tC major\n"),
        ("q.jsonl", '\n{"Question": "C, F", "key": ["C major"], "id": 7, "chords": null}\n'),
    ],
)
def test_tables_as_people_save_them(name, content):
    assert brief(questions_in(content, name)) == [("C, F", "C major", "", "")]


def test_a_quote_in_an_unquoted_tsv_is_a_character():
    content = 'question\tkey\n"C F\tC\nG D"\tG\n"Am" or not\tA\n'
    assert [it.text for it in questions_in(content, "q.tsv")] == ['"C F', 'G D"', '"Am" or not']


def test_what_a_table_leaves_unused_is_told():
    _, unused = loading.parse("My songs\nquestion,answer\nC G,C major\n", Path("q.csv"))
    assert [it.text for it in unused] == ["My songs", "answer"]


@pytest.mark.parametrize(
    ("name", "content", "message"),
    [
        ("q.txt", "C G\nC G :: Q major", "q.txt:2: 'Q major' is not a key"),
        ("q.txt", "C G :: ; C nope", "q.txt:1: 'nope' is not a chord symbol"),
        ("q.txt", "a :: C :: D", 'more than one "::"'),
        ("q.txt", ":: C", "no question"),
        ("q.txt", "@dorian {i}", "unknown directive '@dorian'"),
        ("q.txt", "@major {I} :: C", "takes no"),
        ("q.txt", '@json "open', "needs a JSON string"),
        ("q.txt", '@json "C" G', 'expected "::"'),
        ("q.txt", "C" * 100_001, "limit of 100,000"),
        ("q.csv", "question\n" + "C" * 200_000, "q.csv:2: the question is longer"),
        ("q.csv", "chords,key\nC,C", 'no header row names a "question"'),
        ("q.csv", "question,key,Key\nC,C,D", 'q.csv:1: two columns are named "key"'),
        ("q.csv", 'question,key\n"a\nb",C\nC, F, G,C', "q.csv:4: this row has 4 cells"),
        ("q.csv", 'question,key\n"C F,C\n', "q.csv:2: a quote is never closed"),
        ("q.csv", "question,key\n,C", "q.csv:2: this row has no question"),
        ("q.jsonl", '{"question": "C"', "q.jsonl:1: this is not valid JSON"),
        ("q.jsonl", "[" * 100_000, "not valid JSON"),
        ("q.jsonl", '["C"]', "expected an object"),
        ("q.jsonl", '{"question": 5}', '"question" must be text'),
        ("q.jsonl", '{"question": "C", "question": "D"}', "given twice"),
        ("q.json", "{}", "not .json"),
    ],
    ids=lambda value: value[:30],
)
def test_a_bad_line_is_named_with_its_cause(name, content, message):
    with pytest.raises(KeyidError, match=message):
        questions_in(content, name)


def test_all_bad_lines_are_reported_together():
    with pytest.raises(KeyidError) as refusal:
        questions_in("a :: X\nC G\nb :: ; X\n@what")
    assert [line.split(": ")[0] for line in str(refusal.value).split("\n")] == [
        "questions.txt has 3 bad lines",
        "questions.txt:1",
        "questions.txt:3",
        "questions.txt:4",
    ]


def test_too_many_questions_are_refused_before_any_is_parsed():
    with pytest.raises(KeyidError, match=r"66667: a file may hold at most 1,000,000"):
        questions_in("@major {not even numerals}\n" * 70_000)


@pytest.mark.parametrize("suite", SUITES)
def test_a_suite_loads_by_name_from_any_folder(suite, folder):
    assert all(question.is_marked for question in load(suite).questions)


_PIECES = ["::", ";", "|", "==", "#", "@json ", "@major ", '"', "“", "{", "}", "I", "C", " ", ","]
_PIECES += ["\n", "\t", "question", "key", "sep=", "\\", "/", ":", "none", "\ufeff", "\x1b", "é"]
nasty_text = st.lists(st.sampled_from(_PIECES), max_size=25).map("".join)


@given(nasty_text, st.sampled_from(["q.txt", "q.csv", "q.tsv", "q.jsonl"]), st.booleans())
def test_any_text_gives_questions_or_a_message(content, name, with_header):
    try:
        questions = questions_in("question,key\n" * with_header + content, name)
    except KeyidError as error:
        assert str(error).startswith(name)
    else:
        assert all(isinstance(question.text, str) for question in questions)


@given(st.one_of(nasty_text, st.text()))
def test_any_question_is_written_so_that_it_reads_back(text):
    question = question_from(text, "A minor | C", "Am F")
    assert questions_in(line_for(question)) == [question]


@given(st.binary(max_size=40))
def test_any_bytes_give_plain_lines_or_a_message(data):
    with contextlib.suppress(KeyidError):
        assert not {"\r", "\0"} & set(decode(data, "q"))


@pytest.mark.parametrize(
    ("name", "before"),
    [
        ("q.txt", b""),
        ("q.txt", b"== Row\nC G :: C major"),
        ("q.txt", "== Row\r\nqué C G\r\n".encode("cp1252")),
        ("q.txt", "\ufeff== Row\r\nC G\r\n".encode("utf-16-be")),
        ("q.csv", b""),
        ("q.csv", b"Group;Key;Question;notes\nRow;C;C G;x\n"),
        ("q.jsonl", b'{"question": "C G"}'),
    ],
)
def test_appending_keeps_every_byte_that_was_there(name, before, folder):
    path = folder / name
    path.write_bytes(before)
    added = [question_from(text, "A minor", group="Mine") for text in ("# Am :: é\nF", "=Am")]
    for question in added:
        append_question(path, question)
    assert path.read_bytes().startswith(before)
    assert load(name).questions[-2:] == added


@pytest.mark.parametrize(
    ("name", "before", "message"),
    [
        ("q.txt", b"C :: X\n", "is not a key"),
        ("q.txt", "qué\n".encode("cp1252"), "cannot hold '♭'"),
        ("q.csv", b"question\nC\n", 'no "key" column'),
    ],
)
def test_appending_refuses_rather_than_harms(name, before, message, folder):
    (folder / name).write_bytes(before)
    with pytest.raises(KeyidError, match=message):
        append_question(folder / name, question_from("B♭ F", "Bb", group="Mine"))
    assert (folder / name).read_bytes() == before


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


@pytest.mark.parametrize(
    "first", ["# Has id, question, key", "# Was id; question; key", "a; question; key :: C"]
)
def test_a_line_of_the_text_format_is_never_a_header(first):
    assert questions_in(f"{first}\nC G :: C major; C G")[-1].chords == ("C", "G")


def test_a_second_header_is_an_error_and_hides_no_row():
    with pytest.raises(KeyidError, match=r"q\.csv:3: this row has 3 cells"):
        questions_in("question,key\nC F G,C\nquestion,key,chords\nAm,Am", "q.csv")


@pytest.mark.parametrize(
    "chords", ["C,F,G7(b9,#11)", "C - F - G7(b9,#11)", "| C | F, G7(b9,#11) |"]
)
def test_expected_chords_may_have_separators(chords):
    assert question_from("?", chords=chords).chords == ("C", "F", "G7(b9,#11)")


def test_appending_never_breaks_a_grid_row(folder):
    (folder / "q.txt").write_text("== Row\n@major {I V}\n")
    with pytest.raises(KeyidError, match="a row of a grid"):
        append_question(folder / "q.txt", question_from("G D", "G major", group="Row"))


@pytest.mark.parametrize(
    ("name", "message"), [("a.py", "is .txt"), ("x" * 300 + ".txt", "too long")]
)
def test_appending_to_what_cannot_be_a_question_file(name, message, folder):
    with pytest.raises(KeyidError, match=message):
        append_question(folder / name, question_from("G D", group="Mine"))
