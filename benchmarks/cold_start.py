"""From starting the process to a usable Check page in Chromium, beside an empty Streamlit app."""

import statistics
import sys
import tempfile
import time
from pathlib import Path

from playwright.sync_api import Browser, sync_playwright

from tests.browser.app_server import AppServer, launch_browser

RUNS = 5
_EMPTY_FLAGS = ("--server.headless=true", "--server.address=127.0.0.1", "--browser.gatherUsageStats=false")


def seconds_to_page(browser: Browser, *, empty: bool) -> float:
    with tempfile.TemporaryDirectory() as home, browser.new_context() as context:
        page, command = context.new_page(), None
        if empty:
            script = Path(home) / "empty.py"
            script.write_text("import streamlit as st\nst.write('Ready')\n")
            command = [sys.executable, "-m", "streamlit", "run", str(script), *_EMPTY_FLAGS, "--server.port"]
        started = time.perf_counter()
        with AppServer(home, command) as app:
            page.goto(app.url)
            wanted = ["p:text('Ready')"] if empty else ["textarea", "[data-testid=stBaseButton-primary]"]
            for selector in wanted:
                page.wait_for_selector(selector)
            return time.perf_counter() - started


def main() -> None:
    with sync_playwright() as playwright:
        browser = launch_browser(playwright)
        # The first pair is thrown away: it fills the disk cache.
        pairs = [[seconds_to_page(browser, empty=e) for e in (True, False)] for _ in range(RUNS + 1)][1:]
    empty, ours = (statistics.median(times) for times in zip(*pairs, strict=True))
    print(f"empty app {empty:.2f} s, Ask Again {ours:.2f} s: {ours / empty:.2f} times")


if __name__ == "__main__":
    main()
