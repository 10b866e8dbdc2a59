import pytest


@pytest.fixture(autouse=True)
def state(tmp_path_factory, monkeypatch):
    """The folder of the history, which is never the developer's own."""
    folder = tmp_path_factory.mktemp("state")
    monkeypatch.setattr("tui.state.history.user_state_path", lambda name, appauthor: folder / name)
    monkeypatch.setenv("XDG_STATE_HOME", str(folder))
    return folder / "keyid"
