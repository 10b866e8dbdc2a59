from itertools import pairwise

from hypothesis import given
from hypothesis import strategies as st

from tui.pasting import PasteGuard


@given(st.lists(st.integers(0, 35), max_size=5))
def test_only_escapes_inside_a_paste_change_however_the_input_is_split(cuts):
    typed = "\x1b[A\x1b\x1b[200~G D\r\x1b[31mC\x1b[201 \x1b\x1b[201~\x1b[B"
    guard, edges = PasteGuard(), [0, *sorted(cuts), len(typed)]
    passed = "".join(guard.filter(typed[a:b]) for a, b in pairwise(edges))
    assert passed == "\x1b[A\x1b\x1b[200~G D\r␛[31mC␛[201 ␛\x1b[201~\x1b[B"
