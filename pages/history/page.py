"""Find, reopen, mark, export and delete earlier checks."""

import json
from typing import get_args

import streamlit as st

from pages.common.layout import offer_file
from pages.common.workspace import desk, kept
from pages.history.rows import show_page
from uq_core.data.checks import Query
from uq_core.data.results import Verdict
from uq_core.reports.checks import check_json, history_csv
from uq_core.work import checks

st.session_state["page"] = "History"
st.title("History", anchor=False)
checks.save_unsaved(desk())
history = desk().history

search, verdict, mark = st.columns([2, 1, 1])
query = Query(
    search.text_input(
        "Search", placeholder="Words from the question or your answer", max_chars=200, **kept("search", "")
    ),
    verdict.selectbox("Verdict", get_args(Verdict), index=None, placeholder="Any", **kept("verdict", None)),
    mark.selectbox(
        "Marked", ("right", "wrong", "unmarked"), index=None, placeholder="Any", **kept("marked", None)
    ),
)
if show_page(query):
    st.caption("Export every check that matches, on all pages:")
    with st.container(horizontal=True):
        offer_file("Summary (CSV)", lambda: history_csv(history.summaries(query)), "ask-again-history.csv")
        offer_file(
            "Everything (JSON)",
            lambda: json.dumps([check_json(check) for check in history.whole_checks(query)]),
            "ask-again-history.json",
        )
