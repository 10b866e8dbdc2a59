import random

import pytest

from keyid.reading.symbols import parse_symbol
from keyid.theory import KEYS, Key, Note
from keyid.theory.transposing import nashville, transposed


def key(name):
    return Key(Note.named(name.removesuffix("m")), "minor" if name.endswith("m") else "major")


def chords(text):
    return [parse_symbol(symbol) for symbol in text.split()]


@pytest.mark.parametrize(
    ("written", "source", "target", "expected"),
    [
        ("G Em C D", "G", "A", "A F#m D E"),
        ("Am7 D7/F# Gmaj7", "G", "Bb", "Cm7 F7/A Bbmaj7"),
        ("Am Dm E7/G#", "Am", "Cm", "Cm Fm G7/B"),
        ("C C#dim Dm Bb Ab", "C", "E", "E E#dim F#m D C"),
        ("F A# C/E A/Db", "F", "G", "G C D/F# B/D#"),
        ("C D# F", "C", "G", "G Bb C"),
        ("C Ab/C Db7", "C", "Db", "Db A/C# D7"),
        ("Am E/G#", "Am", "G#m", "G#m D#/G"),
    ],
)
def test_chords_are_spelled_for_the_new_key(written, source, target, expected):
    moved = [transposed(chord, key(source), key(target)) for chord in chords(written)]
    assert " ".join(map(str, moved)) == expected


def test_there_and_back_gives_the_same_chords():
    rng = random.Random(1)
    kinds = chords("C Cm C7 Cdim7 Cm7b5 Caug Csus4 C5")
    for _ in range(2000):
        source = rng.choice(KEYS)
        target = rng.choice([it for it in KEYS if it.mode == source.mode])
        bass = rng.choice([None, Note(rng.randint(-8, 12))])
        chord = rng.choice(kinds).on(Note(rng.randint(-8, 12)), bass)
        there = transposed(chord, source, target)
        back = transposed(there, target, source)
        assert (there.root.pitch - chord.root.pitch) % 12 == (
            target.tonic.pitch - source.tonic.pitch
        ) % 12
        assert (back.root.pitch, back.suffix) == (chord.root.pitch, chord.suffix)
        assert (back.bass and back.bass.pitch) == (bass and bass.pitch)
        assert "##" not in str(there) and "bb" not in str(there)
        for triad in source.triads:
            assert transposed(transposed(triad, source, target), target, source) == triad


@pytest.mark.parametrize(
    ("written", "name", "expected"),
    [
        ("D D/F# G A Bm", "D", "1 1/3 4 5 6m"),
        ("G G7 F Am7 Dsus4 Cmaj7 C#dim", "G", "1 1(7) b7 2m7 5sus4 4maj7 #4dim"),
        ("Am C F G E7/G#", "Am", "1m b3 b6 b7 5(7)/7"),
        ("F A# D#", "F", "1 4 b7"),
    ],
)
def test_nashville_numbers(written, name, expected):
    assert " ".join(nashville(chord, key(name)) for chord in chords(written)) == expected
