import os

import pytest
from playwright.sync_api import expect, sync_playwright

from tests.browser.app_server import AppServer, launch_browser

PATIENCE = 120_000  # the first check also loads the text models


@pytest.fixture(scope="package")
def browser():
    expect.set_options(timeout=PATIENCE)
    with sync_playwright() as playwright:
        browser = launch_browser(playwright)
        if browser is None:
            (pytest.fail if os.environ.get("CI") else pytest.skip)(
                "Install Chrome or Chromium for these tests."
            )
        yield browser
        browser.close()


@pytest.fixture(scope="module")
def app(tmp_path_factory, models):
    """One running app for a module's tests, since each start loads the text models again."""
    models.load()  # downloaded, so that the app finds them
    with AppServer(tmp_path_factory.mktemp("app")) as running:
        yield running


@pytest.fixture
def page(browser, app):
    """A fresh tab. Whatever a test does, the page must show no traceback and fetch nothing from elsewhere."""
    context = browser.new_context(viewport={"width": 1200, "height": 1000})
    context.grant_permissions(["clipboard-read", "clipboard-write"])
    context.set_default_timeout(PATIENCE)
    strays = []

    def refuse(route):
        strays.append(route.request.url)
        route.abort()

    context.route(lambda url: not url.startswith("http://127.0.0.1:"), refuse)
    yield context.new_page()
    context.close()
    assert strays == []
    assert "Traceback" not in app.log, app.log
