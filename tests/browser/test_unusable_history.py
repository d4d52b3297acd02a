"""With a history that can't be opened, the app says why, still shows results, and leaves the file alone."""

import sqlite3
from contextlib import closing

import pytest
from playwright.sync_api import expect

from tests.browser.actions import ask, connect, download, go_to, verdict
from tests.building import QUESTION


@pytest.fixture(scope="module")
def app(bare_app):
    return bare_app


def damage(file):
    file.write_bytes(b"not a database" * 100)


def make_newer(file):
    with closing(sqlite3.connect(file)) as connection:
        connection.executescript("CREATE TABLE alembic_version AS SELECT '9999' AS version_num")


@pytest.mark.parametrize(("spoil", "words"), [(damage, "damaged"), (make_newer, "newer Ask Again")])
def test_the_result_is_still_shown(page, app, server, spoil, words):
    file = app.home / "history.sqlite3"
    file.unlink(missing_ok=True)
    spoil(file)
    app.restart()
    before = file.read_bytes()
    connect(page, app, server)
    ask(page, QUESTION)
    expect(verdict(page)).to_contain_text("15 of 15")
    expect(page.get_by_role("alert")).to_contain_text(words)
    assert "Canberra" in download(page, "Report (HTML)")
    go_to(page, "History")
    expect(page.get_by_role("alert")).to_contain_text(words)
    assert file.read_bytes() == before
