import re

import pytest
from hypothesis import given
from hypothesis import strategies as st

from keyid.engines.answer import key_named
from keyid.reading import parse_symbol
from keyid.reading.numerals import parse_numeral
from keyid.theory import KEYS, Key, Note
from keyid.theory.numerals import core_tones, is_diatonic, numeral
from keyid.theory.roles import analyse
from tests.support import rows

SHAPES = sorted(
    {parse_symbol(row["symbol"]) for row in rows("cases/symbols.tsv")} - {None}, key=str
)
notes = st.builds(Note, st.integers(-10, 14))
chords = st.builds(
    lambda shape, root, bass: shape.on(root, bass),
    st.sampled_from(SHAPES),
    notes,
    st.none() | notes,
)


def analysed(key, symbols):
    return analyse([parse_symbol(symbol) for symbol in symbols.split()], key_named(key))


@pytest.mark.parametrize(
    ("key", "symbols", "expected"),
    [
        ("C major", "C Dm Em F G Am Bdim", "I ii iii IV V vi vii°"),
        ("A minor", "Am Bm7b5 C Dm E7 F G G#dim7", "i iiø7 III iv V7 VI VII #vii°7"),
        ("Gb major", "Abm7 Db7 Gbmaj7 Cb6", "ii7 V7 Imaj7 IV6"),
        ("C major", "C/E G7/F Am/E Gsus4 C5 Caug", "I/3 V7/7 vi/5 Vsus4 I5 I+"),
        ("A minor", "Am(maj7) Am6 Amadd9", "i(maj7) i6 iadd9"),
        ("C major", "E7 Am A7/C# Dm D G", "V7/vi vi V7/ii ii V/V V"),
        ("C major", "D7 D7 G", "V7/V V7/V V"),
        ("C major", "C#dim7 Dm F#m7b5 G", "vii°7/ii ii viiø7/V V"),
        ("C major", "Eb7 Dm7 Db7 C", "bII7/ii ii7 bII7 I"),
        ("C major", "Fm Ab Bb C", "iv bVI bVII I"),
        ("C major", "E7 F D C", "V7/vi IV II I"),
        ("A major", "A7 D7 E7", "I7 IV7 V7"),
        ("A minor", "Am D G", "i IV VII"),
        ("F major", "F A# D#", "I IV bVII"),
        ("C major", "F/G C/B Bb/C F C/D", "V9sus4 I V9sus4/IV IV I"),
    ],
)
def test_numerals(key, symbols, expected):
    assert " ".join(analysed(key, symbols).numerals) == expected


@pytest.mark.parametrize("key", KEYS, ids=str)
def test_a_keys_own_triads_are_diatonic_and_keep_their_spelling(key):
    for triad in key.triads:
        assert is_diatonic(triad, key)
        assert parse_numeral(numeral(triad, key), key) == triad


@given(chords, st.sampled_from(KEYS), st.lists(chords, max_size=3))
def test_a_numeral_spells_back_to_its_chord(chord, key, following):
    passage = analyse([chord, *following], key)
    back = parse_numeral(passage.numerals[0], key)
    if passage.harmonies[0].is_over_its_bass and back.root.pitch == chord.bass.pitch:
        assert back.quality == "suspended"
        return
    assert (back.root.pitch, back.tones) == (chord.root.pitch, chord.tones)
    bass = (chord.bass or chord.root).pitch
    is_sayable = (bass - chord.root.pitch) % 12 in core_tones(chord).values()
    # A numeral with a target leaves out its inversion.
    is_sayable &= not re.search("/[b#]*[ivIV]", passage.numerals[0])
    assert (back.bass or back.root).pitch == (bass if is_sayable else chord.root.pitch)


@given(st.lists(chords, max_size=6), st.sampled_from(KEYS), st.integers(-7, 7))
def test_numerals_and_roles_are_the_same_in_every_key(progression, key, fifths):
    moved = [chord.shifted(fifths) for chord in progression]
    there = Key(key.tonic.shifted(fifths), key.mode)
    assert analyse(moved, there).functions == analyse(progression, key).functions
