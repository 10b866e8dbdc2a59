from hypothesis import given
from hypothesis import strategies as st

from keyid.engines.own.scoring.path_terms import seams_of
from keyid.engines.own.scoring.sound import sound_of
from keyid.reading import parse_symbol


def seams(symbols, fifths=0):
    return seams_of([sound_of(parse_symbol(it).shifted(fifths)) for it in symbols.split()])


def test_the_seam_before_a_transposed_chorus():
    seam = seams("C Am F G Em " * 3 + "Db Bbm Gb Ab Fm " * 2)[14]
    assert seam == ("new", "transposed", "transposed", 6, 3)


def test_a_seam_in_the_middle_of_a_loop():
    loop = seams("C Am F G " * 8)
    assert loop[15] == ("repeated", "repeated", "repeated", 0, 3)
    assert loop[16] == ("repeated", "repeated", None, 0, 3)
    assert loop[-1].phrase == "last"


@given(st.lists(st.sampled_from(["C", "Dm", "E7", "F#dim", "Bb"]), min_size=1), st.integers(-6, 6))
def test_every_move_has_a_seam_that_transposing_does_not_change(symbols, fifths):
    found = seams(" ".join(symbols))
    assert len(found) == len(symbols) - 1
    assert seams(" ".join(symbols), fifths) == found
