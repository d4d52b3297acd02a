"""Calibrate from the user's own marks in History."""

import streamlit as st

from pages.components.layout import text
from pages.components.run_calibration import offer_calibration, settings_line
from pages.components.workspace import workspace
from uq_core.data.calibrations import MIN_QUESTIONS
from uq_core.storage.history import Query
from uq_core.testing.calibrating import evidence_from_marks

_MOST_SHOWN = 5


def offer_calibration_from_marks() -> None:
    st.header("Or learn from your own marks", anchor=False)
    st.write(
        f"Once you have marked {MIN_QUESTIONS} answers right or wrong in History, for one chatbot and one "
        "set of settings, they can stand in for a test. Mark the dull ones too, or the result will lean."
    )
    if not st.toggle("Look at my marks"):
        return
    history = workspace().checks.history()
    marked = [*history.whole_checks(Query(mark="right")), *history.whole_checks(Query(mark="wrong"))]
    found = evidence_from_marks(sorted(marked, key=lambda check: check.created_at, reverse=True))
    if not found:
        text("No marked check can be used yet. Long answers, second opinions and ties don't count.")
    for place, evidence in enumerate(found[:_MOST_SHOWN]):
        with st.container(border=True):
            text(settings_line(evidence), bold=True)
            offer_calibration(evidence, f"marks {place}")
