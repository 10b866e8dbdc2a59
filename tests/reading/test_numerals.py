import pytest

from keyid.engines.answer import key_named
from keyid.errors import KeyidError
from keyid.reading.numerals import parse_numeral
from keyid.reading.templates import fill


@pytest.mark.parametrize(
    ("key", "numerals", "chords"),
    [
        ("C major", "I ii iii IV V vi vii°", "C Dm Em F G Am Bdim"),
        ("C major", "bVII bVI iv #iv° bII7", "Bb Ab Fm F#dim Db7"),
        (
            "C major",
            "V7 Imaj7 I6 ii6 iiø7 Vsus4 I6/9 I5 I+",
            "G7 Cmaj7 C6 Dm6 Dm7b5 Gsus4 C6/9 C5 Caug",
        ),
        ("C major", "V7/ii V/V vii°7/ii V7/V/V ii7/IV V7/bVI", "A7 D C#dim7 A7 Gm7 Eb7"),
        ("C major", "I/3 I/5 V7/7 ii/3 Imaj7/7 V7/V/3", "C/E C/G G7/F Dm/F Cmaj7/B D7/F#"),
        ("A minor", "i III VI VII #vii° imaj7 V7/iv ii7b5", "Am C F G G#dim Am(maj7) A7 Bm7b5"),
        ("A# minor", "V #vii°7", "E# G##dim7"),
    ],
)
def test_numerals_are_spelled_in_a_key(key, numerals, chords):
    assert [str(parse_numeral(it, key_named(key))) for it in numerals.split()] == chords.split()


@pytest.mark.parametrize("numeral", ["", "X", "VIII", "Iv", "I/7", "I/4", "V7/", "Ifoo"])
def test_what_is_no_numeral(numeral):
    assert parse_numeral(numeral, key_named("C major")) is None


@pytest.mark.parametrize(
    ("template", "question"),
    [
        ("Is {I - IV - V} fine?", "Is Eb - Ab - Bb fine?"),
        ("{I-IV-V7-9}", "Eb-Ab-Bb7b9"),
        ("{I, IV | V7(b9,#11) / I→vi}", "Eb, Ab | Bb7b9#11 / Eb→Cm"),
        ("{I} then {V/3}", "Eb then Bb/D"),
        ("{I bV iiø7:unicode}", "E♭ B𝄫 Fm7♭5"),
        ("{I vi V7/3:solfege}", "Mib Dom Sib7/Re"),
    ],
)
def test_templates_keep_their_separators(template, question):
    assert fill(template, key_named("Eb major"))[0] == question


@pytest.mark.parametrize(
    ("template", "message"),
    [
        ("{I X}", "'X' is not a Roman numeral"),
        ("{I IV", "no partner"),
        ("no braces", "needs numerals"),
        ("{I:german}", "unknown notation 'german'"),
    ],
)
def test_a_bad_template_says_why(template, message):
    with pytest.raises(KeyidError, match=message):
        fill(template, key_named("C major"))
