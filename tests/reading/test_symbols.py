import pytest

from keyid.reading import parse_symbol
from tests.support import rows


@pytest.mark.parametrize("case", rows("cases/symbols.tsv"), ids=lambda case: case["symbol"])
def test_symbol(case):
    chord = parse_symbol(case["symbol"])
    read = str(chord.root), chord.quality, chord.seventh or "none", str(chord.bass or "")
    assert read == (case["root"], case["triad"], case["seventh"], case["bass"] or "")
    assert parse_symbol(str(chord)) == chord
