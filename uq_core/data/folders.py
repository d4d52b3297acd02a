"""Where the user's data lives."""

import os
from pathlib import Path

import platformdirs


def data_folder() -> Path:
    """The folder for history, settings and converted models. It may not exist yet."""
    if moved := os.environ.get("ASK_AGAIN_HOME"):
        return Path(moved).expanduser().absolute()
    return platformdirs.user_data_path("ask-again", appauthor=False)
