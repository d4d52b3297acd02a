import pytest


@pytest.fixture(autouse=True)
def home(tmp_path, monkeypatch):
    """No test sees the user's own data or keys."""
    monkeypatch.setenv("ASK_AGAIN_HOME", str(tmp_path / "home"))
    return tmp_path / "home"


@pytest.fixture(scope="session")
def models():
    from uq_core.reading.text_models import TextModels

    return TextModels()
