import os

import pytest

from keyid.reading.numerals import parse_numeral
from keyid.theory import keys_of
from keyid.theory.key import plainest

# On matrices this small, further threads only spin.
os.environ.setdefault("OPENBLAS_NUM_THREADS", "1")


@pytest.fixture
def corpora(tmp_path):
    """Two tiny corpora of cadences. `rock` gives tonics alone, as the real one does.

    Every other piece of `folk-changes` moves up a tone.
    """
    for corpus, unit in [("folk", "sections"), ("folk", "songs"), ("rock", "sections")]:
        lines = ["id\tkey\tquestion"]
        for number, key in enumerate(keys_of("major")):
            numerals = "I vi7 IV V7 I " * (5 if unit == "songs" else 1)
            chords = " ".join(str(parse_numeral(numeral, key)) for numeral in numerals.split())
            name = f"{corpus}-tune-{number}" + (".1" if unit == "sections" else "")
            lines.append(f"{name}\t{key.tonic if corpus == 'rock' else key}\t{chords}")
        (tmp_path / f"{corpus}-{unit}.tsv").write_text("\n".join(lines) + "\n")
    lines = ["id\tkeys\tquestion"]
    for number, key in enumerate(keys_of("major") * 4):
        keys = [key, plainest((key.tonic.pitch + 2) % 12, "major")]
        keys = keys[: 1 + number % 2]
        chords = [parse_numeral(it, each) for each in keys for it in ["I", "vi", "IV", "V"] * 4]
        labels = "; ".join(f"{each}*16" for each in keys)
        lines.append(f"folk-tune-{number}\t{labels}\t{' '.join(map(str, chords))}")
    (tmp_path / "more").mkdir()
    (tmp_path / "more" / "folk-changes.tsv").write_text("\n".join(lines) + "\n")
    return tmp_path
