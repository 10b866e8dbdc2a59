"""Reasons, modes, capos and changes of key."""

import pytest

from keyid.engines.answer import Capo, Scale, Section
from keyid.engines.own import OwnEngine
from keyid.engines.own.model import Model

identify = OwnEngine().identify


@pytest.mark.parametrize(
    ("question", "reason"),
    [
        ("Am F C G", "It starts on Am, the tonic of A minor."),
        ("Am F C G", "It could also be in C major, as vi IV I V."),
        ("C D G C", "It ends with G to C, an authentic cadence (V-I) in C major."),
        ("Em", "Its only chord is Em, the tonic of E minor."),
        ("C E7 Am D7 G7 C", "E7 (V7/vi) and D7 (V7/V) are secondary dominants."),
        ("Dm7 Db7 Cmaj7", "Db7 (bII7) is a tritone substitute."),
        ("C F Fm C", "Fm (iv) is borrowed from C minor."),
        ("D C G D", "C (bVII) is borrowed from D mixolydian."),
        ("Am G F E", "E (V) has G#, from A harmonic minor: play that note over it."),
        ("Cm Db/F G7 Cm", "Db/F (bII/3) is the Neapolitan chord."),
        ("Am Dm E A", "A (I) is a Picardy third, a major ending in a minor key."),
        ("E7 A7 B7 E7", "E7 (I7) and A7 (IV7) are blues sevenths."),
    ],
)
def test_reasons(question, reason):
    assert reason in identify(question).reasons


@pytest.mark.parametrize(
    ("feature", "reason"),
    [
        ("first root", "It starts on C, the tonic of C major."),
        ("last root", "It ends with F to G, a half cadence (IV-V) in C major."),
        ("move +9", "C to Am is I-vi in C major but would be I-#vi in C minor."),
        ("chord min", "C, Am and F belong to C major but not to C minor."),
    ],
)
def test_the_only_reason_is_the_only_evidence_that_the_model_weighed(feature, reason):
    degree = {"last root": 7, "chord min": 9}.get(feature, 0)
    weights = " ".join("500" if column == degree else "0" for column in range(24))
    assert OwnEngine(Model(f"any\t{feature}\t{weights}")).identify("C Am F G").reasons == (reason,)


@pytest.mark.parametrize(
    ("question", "name", "scale", "notes"),
    [
        ("C Am F G", "major", "C major", "C D E F G A B"),
        ("C D7 G C", "major", "C major", "C D E F G A B"),
        ("C Ab Bb C", "major", "C major", "C D E F G A B"),
        ("D C G D", "mixolydian", "D mixolydian", "D E F# G A B C"),
        ("F G/F F", "lydian", "F lydian", "F G A B C D E"),
        ("E F G F E", "phrygian dominant", "E phrygian dominant", "E F G# A B C D"),
        ("A7 D7 A7 E7", "blues", "A blues", "A C D Eb E G"),
        ("Am G F G", "minor", "A natural minor", "A B C D E F G"),
        ("Am Dm E7 Am", "harmonic minor", "A harmonic minor", "A B C D E F G#"),
        ("Am D E Am", "melodic minor", "A melodic minor", "A B C D E F# G#"),
        ("Dm G Dm G", "dorian", "D dorian", "D E F G A B C"),
        ("Em F Em", "phrygian", "E phrygian", "E F G A B C D"),
    ],
)
def test_the_mode_and_its_scale(question, name, scale, notes):
    assert identify(question).mode == Scale(name, scale, tuple(notes.split()))


def test_one_passing_chord_does_not_change_a_songs_mode():
    assert identify("D C G D " * 6 + "A D").mode.name == "mixolydian"
    assert identify("D G A D " * 6 + "C D").mode.name == "major"


def test_a_capo_moves_the_sounding_key_but_not_the_answer():
    answer = identify("Capo 3: G Em C D")
    assert (answer.top, answer.capo) == (("G major",), Capo(3, "G major", "Bb major"))
    assert identify("G Em C D").capo is None


@pytest.mark.parametrize(
    "parts",
    [
        {"C major": "C Am F G C Am F G C", "D major": "D Bm G A D Bm G A D"},
        {"C major": "C G Am F " * 6, "Db major": "Db Ab Bbm Gb " * 2},
        {"A minor": "Am Dm E7 Am " * 2, "A major": "A D E7 A " * 2},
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
    assert answer.reasons[-1] == (
        f"It begins in {first} and changes to {second} at chord {cut + 1} ({after[0]})."
    )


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
        "G D Em C G D C G " * 2 + "Eb F G " + "G D Em C G D C G",
    ],
)
def test_a_plain_song_has_no_sections(song):
    assert identify(song).sections == ()
