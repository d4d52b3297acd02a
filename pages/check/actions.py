"""What can be done with a check: ask more, run again, mark, export, delete."""

import json
from collections.abc import Callable

import streamlit as st

from pages.check.question_box import THE_ONE_ASKED, new_question
from pages.common.browser import offer_copy
from pages.common.downloads import offer_download
from pages.common.layout import notice, offer_file, open_check, report_mendable_errors, text
from pages.common.method_form import fill_method
from pages.common.workspace import desk, fill_form, workspace
from uq_core.data.checks import Check, Mark
from uq_core.reports.checks import (
    check_json,
    counted,
    facts_csv,
    file_stem,
    render,
    replies_csv,
    shows_facts,
    summary_text,
)
from uq_core.work import checks, models
from uq_core.work.connections import CHAT_APPS, chatbot_name
from uq_core.work.editing import calls_left, cost_of, missing_answers

_MARKS: tuple[Mark, ...] = ("right", "wrong")


def offer_next_question(check: Check) -> None:
    waiting = workspace().waiting_questions
    with st.container(horizontal=True):
        if st.button(f"Next question ({len(waiting)} left)" if waiting else "New question"):
            new_question(waiting.pop(0) if waiting else "")
            open_check(None)
        if st.button("Edit this one"):
            copy_to_form(check)
            open_check(None)


def offer_summary(check: Check) -> None:
    if check.result:
        offer_copy("Copy summary", summary_text(check, check.result))


def offer_more(check: Check) -> None:
    more, current = checks.continued(desk(), check), checks.with_current_chatbot(desk(), check.plan)
    is_another = more is not None and more.plan.chatbot != current.chatbot
    if is_another:
        text(
            f"Settings now names {chatbot_name(current.chatbot)}. Its answers can't be mixed with those of "
            f"{chatbot_name(check.plan.chatbot)}, so it gets a check of its own, and this one is kept.",
            quiet=True,
        )
    with report_mendable_errors(), st.container(horizontal=True):
        verb = "Continue" if missing_answers(check) else "Ask more"
        if is_another and st.button(f"Ask the new chatbot ({cost_of(current).calls} calls)", type="primary"):
            open_check(checks.start(desk(), current))
        whom = " with the earlier one" * is_another
        if more and st.button(f"{verb}{whom} ({counted(calls_left(more), 'call')})", key="more"):
            checks.ask_more(desk(), check.id)
            st.rerun()
        has_replies = any(call.reply.text for call in check.calls("answer"))
        if has_replies and not check.result and st.button("Score the answers so far"):
            checks.score_so_far(desk(), check.id)
            st.rerun()
        offer_summary(check)


def offer_reading_again(check: Check) -> None:
    """A stored result never changes by itself."""
    if not checks.could_be_read_better(check):
        return
    lost = " The judge's rulings from then can't be replayed." * any(
        not c.about for c in check.calls("judge")
    )
    notice(f"This result is from an earlier way of reading answers. Reading them again replaces it.{lost}")
    if not models.is_downloaded():
        offer_download(None)
    elif st.button("Read the answers again (no calls)"):
        score_again(check)


def score_again(check: Check, edit: Callable[[Check], Check] = lambda check: check) -> None:
    with report_mendable_errors(), st.spinner("Reading and comparing the answers…"):
        checks.rescore(desk(), check.id, edit)
        st.rerun()


def offer_record_keeping(check: Check) -> None:
    st.divider()
    if check.result:
        choose_mark(check.id, check.mark, "If you looked it up: the answer was")
    name, plan = file_stem(check), checks.with_current_chatbot(desk(), check.plan)
    with st.container(horizontal=True):
        again = "Run again" if plan.by_hand else f"Run again ({cost_of(plan).calls} calls)"
        run_again = st.button(again)
        offer_file("Report (HTML)", lambda: render("report", check), f"{name}.html")
        offer_file("CSV", lambda: replies_csv(check), f"{name}.csv")
        if (result := check.result) and shows_facts(result) and result.facts:
            offer_file("Facts table", lambda: facts_csv(result), f"{name}-facts.csv")
        offer_file("JSON", lambda: json.dumps(check_json(check)), f"{name}.json")
        deleted = offer_deletion(check.id)
    if run_again:
        with report_mendable_errors():
            open_check(checks.start(desk(), plan))
    if deleted:
        open_check(None)


def choose_mark(check_id: str, mark: Mark | None, label: str, *, show_label: bool = True) -> None:
    chosen = st.segmented_control(
        label,
        _MARKS,
        default=mark,
        format_func=str.capitalize,
        key=f"mark {check_id} {mark}",  # so that a mark set elsewhere is shown, not overwritten
        label_visibility="visible" if show_label else "collapsed",
    )
    if chosen != mark:
        with report_mendable_errors():
            desk().history.mark(check_id, chosen)
            if check_id not in desk().unsaved and not checks.job(desk(), check_id):
                st.rerun()


def offer_deletion(check_id: str) -> bool:
    with st.popover("Delete", key=f"deleting {check_id}"), report_mendable_errors():
        if st.button("Delete this check for good", key=f"delete {check_id}"):
            checks.delete(desk(), check_id)
            return True
    return False


def copy_to_form(check: Check) -> None:
    plan = check.plan
    fill_form(question=plan.question, context=plan.context, answer=plan.answer or "")
    if plan.answer:
        fill_form(answer_source=plan.answer_source if plan.answer_source in CHAT_APPS else THE_ONE_ASKED)
    fill_method("paste" if plan.by_hand else "check", plan.method)
