"""The stored tests and calibrations, and the way to one test."""

from functools import cache

import streamlit as st

from pages.components.layout import PAGES
from pages.components.workspace import workspace
from uq_core.data.runs import Run
from uq_core.storage.calibrations import CalibrationStore
from uq_core.storage.runs import RunStore

TEST_PAGE = PAGES["Test a chatbot"]
_store_on = cache(RunStore)


def run_store() -> RunStore:
    return _store_on(workspace().checks.history().database)


def calibration_store() -> CalibrationStore:
    return CalibrationStore(workspace().checks.history().database)


def start_run(run: Run) -> None:
    space = workspace()
    space.tests.start(run, run_store(), space.keys, space.checks.models)


def open_run(run_id: str | None) -> None:
    """Go to a test, or for None to the form."""
    st.session_state["open_run"] = run_id
    st.switch_page(TEST_PAGE, query_params={"run": run_id} if run_id else {})
