"""Navigation. `ask-again` serves this file."""

from collections.abc import AsyncIterator
from contextlib import asynccontextmanager

import streamlit as st

from pages.components.layout import ICON, PAGES, apply_styles, report_mendable_errors
from pages.components.workspace import workspace


def main() -> None:
    st.set_page_config(page_title="Ask Again", page_icon=ICON)
    apply_styles()
    pages = [st.Page(path, title=title, default=title == "Check") for title, path in PAGES.items()]
    with report_mendable_errors():
        st.navigation(pages, position="top").run()


@asynccontextmanager
async def _lifespan(_: st.App) -> AsyncIterator[None]:
    yield
    workspace().checks.stop_all()
    workspace().tests.pause_all()


# A callable, since with a plain script a first visit to /history would skip this file.
app = st.App(main, lifespan=_lifespan)
