"""Changes of key."""

from itertools import chain, groupby, pairwise

import pytest
from hypothesis import given
from hypothesis import strategies as st

from keyid.engines.answer import Section, key_named
from keyid.engines.own import OwnEngine
from keyid.reading import parse_symbol

identify = OwnEngine().identify


@pytest.mark.parametrize(
    "parts",
    [
        {"C major": "C Am F G C Am F G C", "D major": "D Bm G A D Bm G A D"},
        {"C major": "C G Am F " * 6, "Db major": "Db Ab Bbm Gb " * 2},
        {"A minor": "Am Dm E7 Am " * 2, "A major": "A D E7 A " * 2},
        {"G major": "G D Em C " * 4, "A major": "A E F#m D " * 2},
        {"C major": "C F G C Am Dm G7 C", "E major": "E A B7 E C#m F#m B7 E"},
        {"C major": "C Am F G C Am F G", "D major": "D Bm G A"},
        {"G major": "G C D7 G " * 4, "D major": "D G A7 D Bm Em A7 D " * 2},
    ],
)
def test_a_change_of_key(parts):
    (first, before), (second, after) = ((key, text.split()) for key, text in parts.items())
    answer = identify(" ".join(before + after))
    cut, end = len(before), len(before + after)
    assert answer.sections == (Section(first, 0, cut), Section(second, cut, end))
    assert set(answer.top) <= set(parts)
    assert answer.numerals[0].upper() == answer.numerals[cut] == "I"
    assert second in answer.reasons[0] and f"chord {cut + 1} ({after[0]})" in answer.reasons[0]


@pytest.mark.parametrize(
    ("question", "way"),
    [
        ("C F G C A7 D G A D", "up a whole tone"),
        ("Em Am B7 Em E A B7 E", "to the parallel major"),
        ("Am Dm E7 Am G7 C F G7 C", "to the relative major"),
    ],
)
def test_a_change_of_key_is_told_by_its_interval_or_relation(question, way):
    assert way in identify(question).reasons[0]


def test_a_piece_that_keeps_moving_is_in_one_of_its_keys():
    answer = identify("C F G7 C " * 3 + "D G A7 D " * 3 + "Bb Eb F7 Bb " * 3)
    keys = [section.key for section in answer.sections]
    assert keys == ["C major", "D major", "Bb major"]
    assert answer.key in keys


@pytest.mark.parametrize(
    "song",
    [
        "C G Am F " * 4 + "Am F C G " * 4,
        "C E7 Am C7 F Fm C A7 Dm D7 G7 C " * 3,
        "E7 A7 E7 E7 A7 A7 E7 E7 B7 A7 E7 B7 " * 3,
        "Am7 D7 Gmaj7 Cmaj7 F#m7b5 B7 Em " * 4,
        "Cmaj7 Am7 Dm7 G7 Cmaj7 Ebm7 Ab7 Dbmaj7 Dm7 G7 Cmaj7 Am7 Dm7 G7 Cmaj7",
        "Cmaj7 Gm7 C7 Fmaj7 Fm7 Bb7 Em7 A7 Dm7 G7 Cmaj7 " * 2,
        "G D Em C G D C G " * 2 + "Eb F G " + "G D Em C G D C G",
    ],
)
def test_a_plain_song_has_no_sections(song):
    assert identify(song).sections == ()


def test_a_move_to_the_relative_key_needs_no_foreign_chord():
    answer = identify("Am Dm E7 Am " * 3 + "C F G7 C " * 3 + "Am Dm E7 Am " * 2)
    assert answer.sections == (
        Section("A minor", 0, 12),
        Section("C major", 12, 24),
        Section("A minor", 24, 32),
    )


def test_a_last_chorus_a_semitone_up_is_not_the_main_key():
    assert identify("C G Am F " * 6 + "Db Ab Bbm Gb " * 2).key == "C major"


def test_a_ii_v_goes_with_the_key_that_it_leads_to():
    answer = identify("Dm7 G7 Cmaj7 Am7 " * 4 + "Fm7 Bb7 Ebmaj7 Cm7 " * 4)
    assert answer.sections == (Section("C major", 0, 16), Section("Eb major", 16, 32))


def test_writing_each_chord_twice_moves_no_change():
    symbols = ("C Am F G " * 4 + "Eb Cm Ab Bb " * 4).split()
    answer = identify(" ".join(f"{symbol} {symbol}" for symbol in symbols))
    assert answer.sections == (Section("C major", 0, 32), Section("Eb major", 32, 64))


PHRASES = ["C F G7 C", "Dm7 G7 Cmaj7", "Bm7b5 E7 Am", "C G/B Am F", "Dm G C C", "Dm7 G7sus4 G7 C6"]
passages = st.builds(
    lambda phrase, fifths, times: [parse_symbol(it).shifted(fifths) for it in phrase * times],
    st.sampled_from(PHRASES).map(str.split),
    st.integers(-4, 4),
    st.integers(1, 4),
)
pieces = st.lists(passages, min_size=2, max_size=8).map(lambda parts: list(chain(*parts)))


def ask(chords):
    return identify(" ".join(map(str, chords)))


@given(pieces)
def test_sections_cover_the_piece_and_are_never_brief_or_split_a_ii_v(chords):
    answer = ask(chords)
    if not (sections := answer.sections):
        return
    assert (sections[0].start, sections[-1].stop) == (0, len(chords))
    assert set(answer.top) <= {section.key for section in sections}
    assert all(len(list(groupby(chords[it.start : it.stop]))) >= 4 for it in sections)
    for old, new in pairwise(sections):
        assert old.stop == new.start
        assert key_named(old.key).sound != key_named(new.key).sound
        two, five = chords[new.start - 1 : new.start + 1]
        is_a_fourth_up = (five.root.pitch - two.root.pitch) % 12 == 5
        assert not (is_a_fourth_up and two.has_minor_third and not five.has_minor_third)


@given(pieces, st.integers(-3, 3))
def test_sections_transpose_with_the_chords(chords, fifths):
    def sections(chords, fifths):
        keys = [(key_named(it.key), it.start) for it in ask(chords).sections]
        return [(key.tonic.shifted(fifths).pitch, key.mode, start) for key, start in keys]

    assert sections(chords, fifths) == sections([chord.shifted(fifths) for chord in chords], 0)


def test_a_short_loop_of_three_chords_may_change_key():
    answer = identify("C Em F C " * 2 + "E G#m A E " * 2)
    assert [(it.key, it.start) for it in answer.sections] == [("C major", 0), ("E major", 8)]
