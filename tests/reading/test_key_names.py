import pytest

from keyid.reading import parse_key
from keyid.theory import KEYS, Key

SPELLINGS = {
    "Db major": [
        "D♭ Major", "db maj", "DB MAJOR", "Dbmaj", "DbM", "D flat major", "Db:maj",
        "Re bemol mayor", "ré bémol majeur", "re\u0301 be\u0301mol\xa0majeur", "Des-Dur", "Reb M",
    ],
    "C# minor": [
        "C#m", "c♯ min.", "C sharp minor", "C-sharp min", "Do#m", "cis-Moll", " C# minor ",
        "Do sostenido menor", "do diesis minore", "Dó sustenido menor", "ut dièse mineur",
    ],
    "Eb major": ["Es-Dur", "Es Dur", "Mib mayor"],
    "Bb minor": ["bb minor", "b-Moll", "Bbm", "b flat minor", "Sib menor"],
    "B minor": ["b minor", "bm", "h-Moll", "Si menor", "B natural minor"],
    "A minor": ["Am", "am", "a-moll", "Amin", "Lam", "A natural minor"],
    "G# major": ["G# major", "Gis-Dur"],
    "F## minor": ["F double sharp minor", "F𝄪m"],
    "Eb": ["Eb", "e♭", "E flat", "Mi bemol"],
}  # fmt: skip


@pytest.mark.parametrize(
    ("text", "key"), [(text, key) for key, texts in SPELLINGS.items() for text in texts]
)
def test_spellings(text, key):
    assert str(parse_key(text)) == key


@pytest.mark.parametrize(
    "text", ["", "major", "X major", "C7", "C dorian", "C major minor", "C or G", "AM", "C-", "C/G"]
)
def test_what_names_no_key_or_several_is_refused(text):
    assert parse_key(text) is None


def test_every_key_reads_back():
    assert [Key(*parse_key(str(key))) for key in KEYS] == list(KEYS)
