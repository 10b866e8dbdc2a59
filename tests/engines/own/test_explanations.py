"""Reasons, modes, capos and changes of key."""

import pytest

import keyid
from keyid.engines.answer import Capo, Scale
from keyid.engines.own import OwnEngine
from keyid.engines.own.scoring.model import Model

identify = OwnEngine().identify


@pytest.mark.parametrize(
    ("question", "reason"),
    [
        ("Am F C G", "It starts on Am, the tonic of A minor."),
        ("Am F C G", "It could also be in C major, as vi IV I V."),
        ("C D G C", "It ends with G to C, an authentic cadence (V-I) in C major."),
        ("Am Dm D/E E7 Am", "D/E (V9sus4) is heard from its bass, as a suspended dominant."),
        (
            "Cm G7 Cm/A G7/B Cm",
            "Cm/A (i) is a chord of the key over a walking bass that leaves the scale.",
        ),
        ("Em", "It has one chord: Em, the tonic of E minor."),
        ("A# D# F A#", "A# major is usually written as Bb major, which sounds the same."),
    ],
)
def test_reasons(question, reason):
    assert reason in identify(question).reasons


@pytest.mark.parametrize(
    ("key", "question", "remark"),
    [
        ("C", "C E7 Am D7 G7 C", "are secondary dominants: the dominants of Am and G7."),
        ("C", "C E7 F G C", "E7 (V7/vi) is a secondary dominant that resolves deceptively, to F."),
        ("C", "C D7 F C", "D7 (V7/V) is a secondary dominant: it points to G, but does not go"),
        ("C", "C Bb/C F G C", "Bb/C (V9sus4/IV) is heard from its bass, as a suspended secondary"),
        ("C", "Dm7 F/G C", "F/G (V9sus4) is heard from its bass, as a suspended dominant."),
        ("C", "Dm7 Db7 Cmaj7", "Db7 (bII7) stands in for G7"),
        ("C", "Cmaj7 Gm7 C7 Fmaj7 G7 C", "Gm7 (ii7/IV) is a related ii: it makes a ii-V with C7."),
        ("C", "C F F#dim7 C/G G7 C", "F#dim7 (vii°7/V) is a secondary leading-tone chord"),
        ("C", "C F Fm C", "Fm (iv) is borrowed from C minor."),
        ("D", "D C G D", "C (bVII) belongs to D mixolydian"),
        ("Am", "Am G F E", "E (V) has G#, the raised seventh that leads to A."),
        ("Am", "Am Dm F7 Am/E E7 Am", "F7 (VI7) acts as a German augmented sixth"),
        ("Cm", "Cm Db/F G7 Cm", "Db/F (bII/3) is the Neapolitan chord"),
        ("Am", "Am Dm E A", "A (I) is a Picardy third, a major ending in a minor key."),
        ("E", "E7 A7 B7 E7", "E7 (I7) and A7 (IV7) are blues sevenths"),
        ("Em", "E5 G5 A5 E5 G5 Bb5 A5", "Bb5 (bV5) has the blue note"),
        ("G", "Gmaj7 Bb7 Ebmaj7 Am7 D7 Gmaj7", "Ebmaj7 (bVImaj7) is tonicised"),
        ("Em", "Em E#dim7 C#7 F#m B7 Em", "E#dim7 (vii°7/ii) is a secondary leading-tone chord"),
        ("Dm", "Dm7 Ebm7 Dm7", "Ebm7 (bii7) is a neighbour chord"),
        ("E", "E7 Am E7 Am B7", "E7 (V7/iv) is a secondary dominant"),
        ("Eb", "Ebmaj7 Emaj7 Fm7 Bb7", "Emaj7 (bIImaj7) is a passing chord"),
    ],
)
def test_remarks_on_the_chords_that_leave_a_key(key, question, remark):
    assert remark in " ".join(keyid.identify(question, key=key).reasons)


@pytest.mark.parametrize(
    ("question", "falsehood"),
    [
        ("Dm7 F/G C", "plagal"),
        ("C G F/A C", "plagal"),
        ("C F G C/G", "authentic"),
        ("Cmaj7 Gm7 C7 Fmaj7", "borrowed"),
        ("C Am Dm7 G7 C", "would be"),
        ("C Am Dm7 G7 C", "but not to"),
        ("Em Am Dm Am Em Am", "Em, the dominant"),
        ("F#dim7 Gm A7/C# D D7 G", "would be"),
        ("Dmaj7 Dm7 G7 Cmaj7 Cm7 F7 Bbmaj7", "mediant"),
        ("Dbm7 Gb7 Dbm7 Gb7", "belongs to C#"),
    ],
)
def test_what_must_not_be_said(question, falsehood):
    assert falsehood not in " ".join(identify(question).reasons)


@pytest.mark.parametrize(
    ("feature", "reason"),
    [
        ("first root", "It starts on C, the tonic of C major."),
        ("last root", "It ends with F to G, a half cadence (IV-V) in C major."),
        ("move +9", "C to Am is I-vi in C major."),
        ("chord min", "The chords C, Am and F belong to C major but not to C minor."),
    ],
)
def test_the_only_reason_is_the_only_evidence_that_the_model_weighed(feature, reason):
    degree = {"last root": 7, "chord min": 9}.get(feature, 0)
    weights = " ".join("250" if column == degree else "0" for column in range(24))
    assert OwnEngine(Model(f"any\t{feature}\t{weights}")).identify("C Am F G").reasons == (reason,)


def test_a_tonicisation_is_told_from_a_change_of_key():
    answer = identify("Cm7 Fm7 Dm7b5 G7 Cm7 Ebm7 Ab7 Dbmaj7 Dm7b5 G7 Cm7")
    assert answer.sections == ()
    assert answer.two_fives == (2, 5, 8)
    assert "briefly through Db major" in answer.reasons[-1]


def test_a_visit_that_does_not_come_back_is_not_called_brief():
    reasons = keyid.identify("C G7 C Fm7 Bb7 Eb Ab Eb Bb7 Eb", key="C").reasons
    assert "brief" not in " ".join(reasons)


@pytest.mark.parametrize(
    ("question", "name", "scale", "notes"),
    [
        ("C Am F G", "major", "C major", "C D E F G A B"),
        ("C F D7 G C", "major", "C major", "C D E F G A B"),
        ("C G Ab Bb C", "major", "C major", "C D E F G A B"),
        ("D C G D", "mixolydian", "D mixolydian", "D E F# G A B C"),
        ("F G/F F", "lydian", "F lydian", "F G A B C D E"),
        ("C C7 F G C", "major", "C major", "C D E F G A B"),
        ("A# D# F A#", "major", "Bb major", "Bb C D Eb F G A"),
        ("E F E F E", "phrygian dominant", "E phrygian dominant", "E F G# A B C D"),
        ("E F G F E", "spanish phrygian", "E spanish phrygian", "E F G G# A B C D"),
        ("A7 D7 A7 E7", "blues", "A blues", "A C D Eb E G"),
        ("E5 G5 A5 E5 G5 Bb5 A5", "blues", "E blues", "E G A Bb B D"),
        ("Am G F G", "minor", "A natural minor", "A B C D E F G"),
        ("Am Dm E7 Am", "harmonic minor", "A harmonic minor", "A B C D E F G#"),
        ("Am D E Am", "melodic minor", "A melodic minor", "A B C D E F# G#"),
        ("Dm G Dm G", "dorian", "D dorian", "D E F G A B C"),
        ("Em F Em", "phrygian", "E phrygian", "E F G A B C D"),
    ],
)
def test_the_mode_and_its_scale(question, name, scale, notes):
    assert identify(question).mode == Scale(name, scale, tuple(notes.split()))


@pytest.mark.parametrize(
    ("question", "notes", "undecided"),
    [
        ("Dm C", "D E F G A C", [("Bb", "B")]),
        ("Dm7 Ebm7 Dm7", "D F G A C", [("E", "Eb"), ("Bb", "B")]),
        ("C F C", "C D E F G A", [("B", "Bb")]),
    ],
)
def test_a_note_that_the_chords_leave_open_is_not_asserted(question, notes, undecided):
    answer = identify(question)
    assert answer.mode.notes == answer.scales[0].notes == tuple(notes.split())
    assert list(answer.mode.undecided) == undecided


def test_a_major_seventh_on_the_tonic_is_no_blues():
    assert identify("Gmaj7 C7 Gmaj7 C7 D7 G7").mode.name != "blues"


def test_one_passing_chord_does_not_change_a_songs_mode():
    assert identify("D C G D " * 6 + "A D").mode.name == "mixolydian"
    assert identify("D G A D " * 6 + "C D").mode.name == "major"


def test_a_capo_moves_the_sounding_key_but_not_the_answer():
    answer = identify("Capo 3: G Em C D")
    assert (answer.top, answer.capo) == (("G major",), Capo(3, "G major", "Bb major"))
    assert identify("G Em C D").capo is None
