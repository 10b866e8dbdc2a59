import io
import unicodedata

from hypothesis import given
from hypothesis import strategies as st

import keyid
from keyid.bench.diagnosis.outcomes import chord_outcomes
from keyid.display.card import card
from keyid.display.circle import circle, spots
from keyid.display.explained import highlighted
from keyid.display.styled import Piece, one_line, padded, plain, show, width_of, wrapped
from keyid.engines import load_engine

any_text = st.text(st.characters(exclude_categories=()) | st.sampled_from("\x1b\x9b\r\u202e"))


@given(any_text)
def test_nothing_that_a_terminal_obeys_is_printed(text):
    output = io.StringIO()
    show([[Piece(text, "read")]], output)
    printed = set(output.getvalue()) - {"\n", "\t"}
    assert not [it for it in printed if unicodedata.category(it) in ("Cc", "Cs") or it == "\u202e"]


@given(any_text, st.integers(1, 20))
def test_one_line_is_one_line_and_fits(text, width):
    line = one_line(text, width)
    assert width_of(line) <= width
    assert len(line.splitlines()) <= 1
    assert width_of(padded(text, width)) == width


@given(st.text("ab 界é\u0301\xa0\n"), st.integers(2, 12))
def test_wrapped_rows_fit_and_lose_only_spaces(text, width):
    rows = [plain(row) for row in wrapped([Piece(text)], width)]
    assert max(map(width_of, rows)) <= width
    assert "".join("".join(rows).split()) == "".join(text.split())


def test_wrapping_counts_cells_and_honours_a_no_break_space():
    assert list(map(plain, wrapped([Piece("窓の外 雨の音")], 8))) == ["窓の外", "雨の音"]
    assert list(map(plain, wrapped([Piece("in G\xa0major")], 8))) == ["in", "G major"]


@given(st.text("ACGFmb#♭7/ -[]I\n", max_size=30), st.sampled_from(["a826864", "fixed", "keyid"]))
def test_highlighting_keeps_every_character(question, engine):
    assert (
        plain(highlighted(question, chord_outcomes(keyid.identify(question, engine)))) == question
    )


def test_the_circle_shades_the_likeliest_key_as_it_is_spelled():
    pieces = [piece for line in circle(keyid.identify("Gb Cb Db7 Gb")) for piece in line]
    assert [piece.text for piece in pieces if piece.style == "shade3"] == ["Gb"]
    assert circle(keyid.identify("C G", "fixed")) == []


def test_the_circle_spells_each_pair_of_relatives_alike():
    ring = spots(keyid.identify("Db Gb Ab7 Db"))
    assert all(
        one.key.relative == other.key for one, other in zip(ring[:12], ring[12:], strict=True)
    )
    assert {"Db", "Bbm", "A", "F#m"} <= {spot.label for spot in ring}


def test_a_change_of_key_is_shown_as_one_with_where_it_sounds():
    engine = load_engine("keyid")
    answer = engine.identify("Capo 2\n" + "G D Em C\n" * 3 + "A E F#m D\n" * 3)
    shown = " ".join(" ".join(map(plain, card(engine.traits, answer, 80))).split())
    assert shown.startswith("Keys G major, then A major")
    assert "shapes in G major, then A major, sounding A major, then B major" in shown
    assert "could also be" not in shown
    assert "vii" not in shown
