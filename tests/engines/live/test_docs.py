"""The programs on the page about live engines are really run."""

import re

import pytest

from tests.engines.live.support import PYTHON
from tests.support import ROOT


@pytest.fixture(autouse=True)
def files_of_the_page(tmp_path, monkeypatch):
    page = (ROOT / "docs" / "live-engines.md").read_text(encoding="utf-8")
    for name, source in re.findall(r"```python\n# (\w+\.py)\n(.*?)```", page, re.DOTALL):
        (tmp_path / name).write_text(source, encoding="utf-8")
    monkeypatch.chdir(tmp_path)


def test_the_adapter(live):
    engine = live(f"cmd:{PYTHON} adapter.py")
    answer = engine.identify("What key is Bm C# F#m in?")
    assert (answer.chords, answer.top) == (("Bm", "C#", "F#m"), ("F# minor",))
    assert engine.identify("Is it F Bb?").key == "Bb major"
    assert not engine.identify("Hello").failed


def test_the_function(live):
    assert live("py:my_engine:identify").identify("C Am F G").key == "C major"
