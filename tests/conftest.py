import os

import pytest
from hypothesis import settings

# These change what the terminal UI and the commands draw.
for name in ("NO_COLOR", "TEXTUAL_THEME", "COLUMNS"):
    os.environ.pop(name, None)

settings.register_profile("seeded", derandomize=True, deadline=None, database=None)
settings.load_profile("seeded")


@pytest.fixture
def folder(tmp_path, monkeypatch):
    """An empty folder to work in."""
    monkeypatch.chdir(tmp_path)
    return tmp_path
