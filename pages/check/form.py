"""The form that starts a check."""

from dataclasses import replace

import streamlit as st

from pages.check.others import choose_others
from pages.check.question_box import THE_ONE_ASKED, Typed, ask_for_question
from pages.check.ways import choose_chatbot
from pages.common.downloads import offer_download
from pages.common.examples import EXAMPLES
from pages.common.layout import PAGES, notice, open_check, report_mendable_errors, text
from pages.common.method_form import choose_counts, choose_finer_settings, languages_line, offer_thrift
from pages.common.workspace import desk, kept
from uq_core.data.errors import AskAgainError
from uq_core.data.plans import (
    BUILT_IN,
    COPY_AND_PASTE,
    MAX_ANSWER_CHARACTERS,
    MAX_QUESTION_CHARACTERS,
    Method,
    Plan,
)
from uq_core.data.text import shorten
from uq_core.reports.checks import SMALL_MODEL_WARNING, counted
from uq_core.work import checks, models
from uq_core.work.connections import CHAT_APPS, chatbot_name
from uq_core.work.editing import (
    MIN_VOTES,
    cost_of,
    is_long,
    is_second_opinion,
    others,
)
from uq_core.work.models import DOWNLOAD_MEGABYTES, is_downloaded


def show_form() -> None:
    st.title("Ask Again", anchor=False)
    st.write("How far can you trust a chatbot's answer? Ask it again in other words, and see if it holds.")
    unfinished = st.container()
    what, how = st.columns([5, 6], gap="medium")
    with what:
        typed = ask_for_question()
    with how, st.container(key="how", gap="xsmall"):
        if chatbot := choose_chatbot():
            long = is_long(
                typed.question[:MAX_QUESTION_CHARACTERS], (typed.answer or "")[:MAX_ANSWER_CHARACTERS] or None
            )
            plan = Plan(typed.question, chatbot, context=typed.context, answer=typed.answer, long=long)
            if plan.answer and not plan.by_hand:
                with what:
                    plan = _with_source(plan)
            _offer_start(plan, typed)
    _offer_examples()
    with unfinished:  # last, since opening History would hold up the first screen
        _link_open_checks()
    if chatbot:
        models.get_ready_for(desk(), chatbot)


def _offer_start(plan: Plan, typed: Typed) -> None:
    rephraser = checks.wordings_writer(desk()) if plan.by_hand else desk().rephraser
    counts, button = st.container(), st.container(gap="xsmall")
    with st.expander("More settings"):
        plan = replace(plan, rephraser=rephraser, others=choose_others(plan.chatbot))
        if plan.by_hand:
            st.caption(languages_line())
        else:
            finer = choose_finer_settings("check")
    with counts:
        if plan.by_hand:
            method = choose_counts("paste", Method(samples=1), has_writer=rephraser is not None)
        else:
            method = choose_counts("check", finer)
            if plan.chatbot.service != BUILT_IN:
                offer_thrift(method)
    plan = replace(plan, method=method)
    with button:
        if missing := models.missing_model(plan.chatbot, plan.rephraser):
            offer_download(missing)
            return
        # The label is part of the key, so a click made before a note appeared doesn't skip that note.
        label = "Check anyway" if typed.has_reservations else "Check"
        is_clicked = st.button(label, type="primary", key=label, width="stretch")
        st.caption(_cost_line(plan))
        with report_mendable_errors():
            if is_clicked and typed.is_a_conversation:
                raise AskAgainError("Pick one question of that conversation first, just under it.")
            if is_clicked and plan.answer_source == "":
                raise AskAgainError("Say which chatbot gave your answer, just under it.")
            if is_clicked:
                check_id = checks.start(desk(), plan)
                st.session_state["form_is_spent"] = True
                open_check(check_id)


def _link_open_checks() -> None:
    lines = [("Still running", check) for check in checks.running(desk())]
    lines += [("Unfinished", check)] if (check := checks.unfinished(desk())) else []
    for state, check in lines:
        with st.container(horizontal=True, vertical_alignment="center"):
            text(f"{state}: {shorten(check.plan.question, 80)}", quiet=True)
            st.page_link(PAGES["Check"], label="Go on with it", query_params={"check": check.id})


def _offer_examples() -> None:
    if name := st.pills(
        "Or open a recorded example", EXAMPLES, format_func=lambda name: EXAMPLES[name].title
    ):
        st.switch_page(PAGES["Check"], query_params={"example": name})
    first = {"present": next(iter(EXAMPLES))}
    st.page_link(PAGES["Check"], label="Present them on a projector", query_params=first)


def _with_source(plan: Plan) -> Plan:
    """An empty source stands for one that has yet to be chosen."""
    sources = (*CHAT_APPS, THE_ONE_ASKED)
    chosen = st.selectbox("Which chatbot gave it?", sources, index=None, **kept("answer_source", None))
    plan = replace(plan, answer_source=None if chosen == THE_ONE_ASKED else chosen or "")
    if chosen and is_second_opinion(plan):
        warning = SMALL_MODEL_WARNING if plan.chatbot.service == BUILT_IN else ""
        notice(
            f"You will get a second opinion from {chatbot_name(plan.chatbot)}, not a verdict on your "
            f"chatbot. For that, choose copy and paste. {warning}"
        )
    return plan


def _cost_line(plan: Plan) -> str:
    cost, method = cost_of(plan), plan.method
    if plan.by_hand:
        line = (
            f"Replies to paste: up to {method.wordings * method.samples}. A first verdict takes {MIN_VOTES}."
        )
    else:
        most = "At most " if method.stop_when_clear and not plan.long else ""
        writing = f"{cost.wordings} to write wordings, " if cost.wordings else ""
        line = (
            f"**{most}{cost.calls} calls**: {writing}{cost.answers - 1} for answers and 1 in your own words."
        )
        line += f" Up to {cost.replacements} more if wordings need replacing." * bool(cost.replacements)
        line += f" Up to {cost.judging} more as judge." * bool(cost.judging)
    if calls := others.CALLS_EACH * sum(other.service != COPY_AND_PASTE for other in plan.others):
        line += f" Asking the other chatbots takes **{counted(calls, 'more call')}**."
    if not is_downloaded() and not desk().host:
        line += f" The first check also downloads the models that read answers ({DOWNLOAD_MEGABYTES} MB)."
    return line
