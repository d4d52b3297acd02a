"""Connect a chatbot."""

import streamlit as st

from pages.components.connection_form import choose_connection, offer_use, show_current
from pages.components.layout import report_mendable_errors, text
from uq_core.data.folders import data_folder

st.session_state["page"] = "Settings"
st.title("Settings", anchor=False)
show_current()
with report_mendable_errors():
    if connection := choose_connection():
        offer_use(connection)
st.divider()
text(f"History and settings are kept in {data_folder()}. Keys are never written there.", quiet=True)
