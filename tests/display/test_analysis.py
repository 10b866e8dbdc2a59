import pytest
from hypothesis import example, given
from hypothesis import strategies as st
from msgspec.structs import replace

import keyid
from keyid.display.analysis import analysis
from keyid.display.card import card, chord_rows
from keyid.display.styled import Piece, plain, width_of, wrapped
from keyid.engines import Answer, Traits
from keyid.engines.answer import Reply, Section


def shown(answer, width=80):
    return [plain(line).rstrip() for line in chord_rows(answer, width)]


def whole_card(answer):
    return [plain(line).rstrip() for line in card(Traits(), answer, 80)]


def test_numerals_stand_under_a_list_with_its_two_fives_tied():
    assert shown(keyid.identify("Cmaj7 Gm7 C7 Fmaj7 Dm7 G7 C")) == [
        "Chords   Cmaj7  Gm7     C7     Fmaj7   Dm7  G7  C",
        "Numerals Imaj7  ii7/IV──V7/IV  IVmaj7  ii7──V7  I",
    ]


def test_a_stated_key_that_differs_gets_a_row_and_one_that_agrees_does_not():
    assert shown(keyid.identify("G C D7 G", key="C"))[1:] == [
        "Numerals I  IV  V7    I",
        "In C     V  I   V7/V  V",
    ]
    assert len(shown(keyid.identify("G C D7 G", key="G"))) == 2


def test_a_change_of_key_is_marked_over_its_chord():
    sections = Section("C major", 0, 4), Section("D major", 4, 6)
    answer = replace(keyid.identify("C Am F G C G"), sections=sections)
    marks, chords, _ = shown(answer)
    assert (marks.split(), marks.index("D")) == (["C", "major:", "D", "major:"], chords.rindex("C"))


def test_a_sheet_keeps_its_words_under_its_chords():
    sheet = "[Verse]\nG        B7 Em\nRain on the window\n\n| C  D7 | G |\n"
    assert shown(keyid.identify(sheet)) == [
        "[Verse]",
        "G        B7    Em",
        "I        V7/vi vi",
        "Rain on the    window",
        "",
        "| C  D7 | G |",
        "  IV V7   I",
    ]


def test_chords_in_brackets_are_lifted_over_their_words():
    assert shown(keyid.identify("Oh [G]ra[D7]in on the [G]wall\n[C]雨が[D]降る")) == [
        "   G D7        G",
        "   I V7        I",
        "Oh rain on the wall",
        "C   D",
        "IV  V",
        "雨が降る",
    ]


def test_prose_is_not_taken_for_a_sheet():
    post = "My verse goes C Am F G and I like it a lot.\nThen the chorus goes F G C and it ends."
    assert not analysis(keyid.identify(post)).is_sheet


lines = st.lists(st.sampled_from(["G", "D7", "[Em]", "[C]la", " ", "\t", "|", "rain", "\x1b"]))


@example("G\nG G G G G G G G G G [Em] [Em] [C]la [C]la", 40)
@example("G\nG G \t \t \t \t \t rain", 40)
@given(st.lists(lines.map(" ".join), max_size=6).map("\n".join), st.integers(40, 100))
def test_every_chord_is_laid_out_once_in_printable_lines_that_fit(text, width):
    answer = keyid.identify(text)
    columns = [column for row in analysis(answer).rows for column in row if column.chord]
    assert tuple(column.labels[0].numeral for column in columns) == answer.numerals
    assert all(line.isprintable() and width_of(line) <= width for line in shown(answer, width))


def test_what_was_left_out_comes_last():
    labels = [line[:9].strip() for line in whole_card(keyid.identify("A song with C F G7 C"))]
    assert [it for it in labels if it] == [
        "Key",
        "Chords",
        "Numerals",
        "Scale",
        "Why",
        "Reading",
    ]


@pytest.mark.parametrize(
    ("question", "engine", "key", "style"),
    [
        ("C F G7 C", "keyid", None, "key"),
        ("C F G7 C", "keyid", "D", "strong"),
        ("F# B C#7 F#", "a826864", None, "strong"),
    ],
)
def test_a_key_is_green_only_if_nothing_speaks_against_it(question, engine, key, style):
    assert card(Traits(), keyid.identify(question, engine, key), 80)[0][1].style == style


def test_a_models_prose_is_shown_with_its_keys_picked_out():
    reply = Reply("Hm.\nIt is in G major, I think.", spans=((13, 20),))
    answer = Answer("G C D", "model", top=("G major",), reply=reply, lists_chords=False)
    assert whole_card(answer) == [
        "Key      G major",
        "Chords   The engine does not say what it read.",
        "Reply    Hm.",
        "         It is in G major, I think.",
    ]
    assert Piece("G major", "read") in card(Traits(), answer, 80)[-1]


def test_a_question_that_a_saved_run_never_saw():
    [line] = whole_card(Answer("C G", "old", error="Not in the saved run.", was_asked=False))
    assert "saved run" in line


def test_wrapping_keeps_styles():
    assert wrapped([Piece("in "), Piece("G major", "read")], 5) == [
        [Piece("in "), Piece("G", "read")],
        [Piece("major", "read")],
    ]
