"""One page of History's rows."""

import streamlit as st

from pages.check.actions import choose_mark, offer_deletion
from pages.common.layout import PAGES, in_browser_time, notice, text
from pages.common.workspace import desk
from uq_core.data.checks import Query, Summary
from uq_core.data.text import shorten
from uq_core.reports.checks import percent, reservations

_PAGE_SIZE = 10
_STATUS_NAMES = {"collecting": "Waiting for your replies", "failed": "Ended with an error"}


def show_page(query: Query) -> bool:
    """Whether anything was found."""
    if st.session_state.get("history_query") != query:
        st.session_state["history_query"], st.session_state["page_starts"] = query, [None]
    starts: list[int | None] = st.session_state["page_starts"]
    found = desk().history.find(query, _PAGE_SIZE + 1, before=starts[-1])
    if not found and len(starts) > 1:  # the page's last row was deleted
        starts.pop()
        st.rerun()
    if not found:
        notice("No checks yet. Each one you make is kept here." if query == Query() else "No check matches.")
        return False
    rows = found[:_PAGE_SIZE]
    for summary in rows:
        _show_row(summary)
    if len(starts) > 1 or len(found) > _PAGE_SIZE:
        with st.container(horizontal=True, vertical_alignment="center"):
            st.button("Newer", disabled=len(starts) == 1, on_click=starts.__delitem__, args=(-1,))
            st.button(
                "Older", disabled=len(found) <= _PAGE_SIZE, on_click=starts.append, args=(rows[-1].number,)
            )
            st.caption(f"Page {len(starts)}")
    return True


def _show_row(summary: Summary) -> None:
    with st.container(border=True, gap="xsmall"):
        text(shorten(summary.question, 200), bold=True)
        if summary.own_answer:
            text(f"Your answer: {shorten(summary.own_answer, 140)}")
        text(_outcome(summary))
        text(f"{summary.chatbot}, {in_browser_time(summary.created_at):%d %b %Y, %H:%M}", quiet=True)
        with st.container(horizontal=True, vertical_alignment="center"):
            st.page_link(PAGES["Check"], label="**Open**", query_params={"check": summary.id})
            if summary.verdict:
                choose_mark(
                    summary.id,
                    summary.mark,
                    "Your answer was" if summary.own_answer else "Its answer was",
                    show_label=False,
                )
            if offer_deletion(summary.id):
                st.rerun()


def _outcome(summary: Summary) -> str:
    if (
        summary.status == "running"
        or summary.verdict is None
        or (summary.status, summary.verdict) == ("collecting", "too few answers")
    ):
        return _STATUS_NAMES.get(summary.status, summary.status.capitalize())
    parts = [summary.verdict.capitalize()]
    if summary.status != "stopped early" and (summary.answers or 0) < (summary.planned or 0):
        state = "Waiting for your replies" if summary.status == "collecting" else "Cut short"
        parts = [f"{state}: {summary.answers} of {summary.planned} answers", f"{summary.verdict} so far"]
    parts += reservations(summary)
    if summary.confidence is not None:
        parts.append(f"{percent(summary.confidence)} agreed on the main point")
    if summary.top_answer:
        parts.append(f"commonest answer “{shorten(summary.top_answer, 80)}”")
    return " · ".join(parts)
