"""All that stands under a verdict."""

import streamlit as st

from pages.check.fact_forms import offer_asking, offer_correcting
from pages.check.others import offer_others
from pages.check.regroup_form import offer_reading_by_hand, offer_regrouping
from pages.common.browser import draw
from uq_core.data.checks import Check
from uq_core.data.results import Scored
from uq_core.reports.checks import render, shows_facts


def show_evidence(check: Check, result: Scored, chance: str | None = None, *, may_change: bool) -> None:
    draw(render("answer", check), "answer")
    if may_change and shows_facts(result) and result.facts:
        offer_asking(check)
        offer_correcting(check, result)
    if may_change and result.sentences is None:
        offer_reading_by_hand(check, result)
    draw(render("votes", check, chance), "votes")
    if may_change:
        if result.votes:
            offer_regrouping(check, result)
        offer_others(check)
    draw(render("doubt", check), "doubt")
    if check.wordings:
        st.header("Every wording and answer", anchor=False)
        st.caption("Words that differ from your question are marked.")
    show_wordings(check)
    with st.expander("Details"):
        st.html(render("details", check))


def show_wordings(check: Check) -> None:
    draw(render("wordings", check), "wordings")
