import shutil
from pathlib import Path

import pytest

RELEASE = Path(__file__).with_name("0003")


@pytest.fixture
def released_home(home):
    """The user's data as the release left it. A copy, since opening it may migrate it."""
    home.mkdir(parents=True)
    for name in ("history.sqlite3", "settings.json"):
        shutil.copyfile(RELEASE / name, home / name)
    return home
