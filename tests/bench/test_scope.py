import pytest

from keyid.bench.scope import needs

NEEDS = {
    "C Am F G": "",
    "What key is Bbmaj7 F#m7b5 Asus4 Fadd9 Faug Esus2 in?": "",
    "Find the key of C Am F G please": "prose",
    "Find the key of C Am F G.": "prose punctuation",
    "Intro: C Am F G and what key is that?": "sheets prose",
    "Chords:C Am F G": "sheets punctuation",
    "| C | Am | F | G |": "punctuation",
    "[C]Hello [G]there, my [Am]old [F]friend": "sheets",
    "What is a key?": "prose",
    "What key is C, Am, F, G in?": "punctuation",
    "C-Am-F-G": "punctuation",
    "C Am F G x2": "punctuation",
    "C Am F G...": "punctuation",
    'My chart says "C Am F G". Which key?': "prose punctuation",
    "C → Am → F": "punctuation unicode",
    "C      G\nHello there\nAm    F\nmy old friend": "sheets",
    "Verse: C G Am F": "sheets",
    "What key is this in?\nC G Am F": "sheets prose",
    "What key is B♭ E♭ F in?": "unicode",
    "C G/B Am": "slash",
    "C7(b9/b13) Fm": "brackets brazilian",
    "C6/9 F": "",
    "Dm7 G7(b9) C": "brackets",
    "D-7 G7 C^7": "jazz",
    "Dmi7 G7 Cma7": "jazz",
    "Bbmi7 Eb7 Ab": "jazz",
    "am f c g": "lowercase",
    "What key is B flat minor, F minor in?": "words punctuation",
    "Lam Fa Sol": "solfege",
    "E A H7": "german",
    "Fis-Moll D-Dur": "german",
    "C7M Dm7 G7": "brazilian",
    "Bm7(5-) E7 Am": "brazilian brackets",
    "C:maj A:min": "harte",
}


@pytest.mark.parametrize("text", NEEDS)
def test_what_a_question_needs(text):
    assert needs(text) == set(NEEDS[text].split())
