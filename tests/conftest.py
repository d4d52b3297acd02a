import os

import pytest

from tests.stand_in import StandIn

# Before anything imports keyring: no test may touch the user's own.
os.environ["PYTHON_KEYRING_BACKEND"] = "keyring.backends.fail.Keyring"
for name in list(os.environ):
    if name.startswith(("OPENAI_", "ANTHROPIC_", "ASK_AGAIN_", "GEMINI_", "OPENROUTER_")):
        del os.environ[name]


@pytest.fixture(autouse=True)
def home(tmp_path, monkeypatch):
    """No test sees the user's own data."""
    monkeypatch.setenv("ASK_AGAIN_HOME", str(tmp_path / "home"))
    return tmp_path / "home"


@pytest.fixture(scope="session")
def models():
    from uq_core.reading.text_models import TextModels

    return TextModels()


@pytest.fixture
def server(monkeypatch):
    monkeypatch.setattr("uq_core.chatbots.caller.FIRST_WAIT", 0.01)
    with StandIn() as stand_in:
        yield stand_in
