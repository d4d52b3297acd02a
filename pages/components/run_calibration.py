"""Report a calibration, and let the Check page use it."""

import streamlit as st

from pages.components.layout import notice, text
from pages.components.run_stores import calibration_store
from uq_core.chatbots.services import chatbot_name
from uq_core.reports.chance import calibration_sentences
from uq_core.testing.calibrating import Evidence, Fitted, fit
from uq_core.testing.findings import method_name


@st.cache_resource(max_entries=8, show_spinner="Calibrating…", hash_funcs={Evidence: hash})
def fitted_to(evidence: Evidence) -> Fitted | None:
    return fit(evidence)


def settings_line(evidence: Evidence) -> str:
    return f"{chatbot_name(evidence.scope.chatbot)} with {method_name(evidence.scope.method)}"


def offer_calibration(evidence: Evidence, key: str) -> None:
    fitted, store = fitted_to(evidence), calibration_store()
    for sentence in calibration_sentences(evidence, fitted):
        text(sentence)
    if evidence.scope.method.letter_only:
        st.caption("Check never asks for a letter alone, so it can't use this. For that, test without it.")
        return
    in_use = store.find(evidence.scope)
    is_from_here = in_use is not None and in_use.run_id == evidence.run_id
    if is_from_here:
        notice(f"Check now shows a chance of being right for {settings_line(evidence)}.")
    elif fitted:
        replaces = f" It replaces the one from “{in_use.title}”." if in_use else ""
        text(f"It will apply only to {settings_line(evidence)}.{replaces}", quiet=True)
    with st.container(horizontal=True):
        if fitted and in_use != fitted.calibration:
            label = "Bring it up to date" if is_from_here else "Use this on the Check page"
            if st.button(label, type="primary", key=f"use {key}"):
                store.use(fitted.calibration)
                st.rerun()
        if is_from_here and st.button("Stop using it", key=f"stop using {key}"):
            store.remove(evidence.scope)
            st.rerun()
