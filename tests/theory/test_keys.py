from hypothesis import given
from hypothesis import strategies as st

from keyid.theory import KEYS, Key, Note
from tests.support import rows


def test_the_thirty_keys_are_the_textbooks():
    ours = [(str(key), str(key.relative), " ".join(map(str, key.triads))) for key in KEYS]
    table = rows("recorded/keys.tsv")
    assert ours == [(row["key"], row["textbook_relative"], row["diatonic"]) for row in table]


def test_a_key_may_have_any_tonic():
    key = Key(Note.named("G#"), "major")
    assert " ".join(map(str, key.scale)) == "G# A# B# C# D# E# F##"
    assert key.sound == Key(Note.named("Ab"), "major").sound


@given(st.builds(Note, st.integers(-22, 26)))
def test_a_note_keeps_its_spelling(note):
    assert Note.named(str(note)) == note
    assert note.shifted(7).pitch == (note.pitch + 1) % 12
