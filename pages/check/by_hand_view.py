"""Copy-and-paste mode: one wording at a time, with the result so far."""

from collections.abc import Callable
from functools import partial

import streamlit as st

from pages.check.actions import offer_summary
from pages.check.paste_step import ask_by_hand, show_so_far
from pages.check.regroup_form import offer_correcting_one
from pages.common.downloads import offer_download
from pages.common.layout import report_mendable_errors, text
from pages.common.workspace import desk
from uq_core.data.checks import Call, Check
from uq_core.data.plans import MAX_SAMPLES, MAX_WORDINGS
from uq_core.data.text import shorten
from uq_core.work import checks, models
from uq_core.work.editing import MIN_VOTES, awaits_the_second_chat, by_hand, is_outdated, others


def show_step(check: Check) -> None:
    """Nothing once every reply is in."""
    if (slot := by_hand.next_slot(check)) is None:
        return
    pasted, method = len(check.calls("answer")), check.plan.method
    is_pasting_below = pasted >= MIN_VOTES and (
        others.awaited_by_hand(check) or awaits_the_second_chat(check)
    )
    with st.container(border=True, key="step", gap="xsmall"):
        show_so_far(check)
        goal = (
            "More replies make it surer"
            if pasted >= MIN_VOTES
            else f"The first verdict comes after {MIN_VOTES}"
        )
        text(f"Reply {pasted + 1} of {method.wordings * method.samples}. {goal}.", bold=pasted < MIN_VOTES)
        prompt = check.plan.prompt(check.wordings[slot].text)

        def take(latest: Check, reply: str) -> Check:
            return by_hand.with_reply(latest, slot, reply)

        ask_by_hand(
            check,
            "wording",
            check.plan.chatbot.model,
            prompt,
            f"Reply to wording {slot + 1}",
            take,
            takes_focus=not is_pasting_below,
        )
        _show_how_it_was_read(check)
        editor = st.popover("Edit this wording", key=f"editing {check.id} {slot}", type="tertiary")
        with editor.form(f"wording {check.id} {slot}", border=False):
            own_words = st.text_area("Put it in your own words", check.wordings[slot].text)
            if st.form_submit_button("Save wording"):
                _change(check, partial(by_hand.with_wording, slot=slot, text=own_words))


def offer_more_by_hand(check: Check) -> None:
    method, is_complete = check.plan.method, by_hand.next_slot(check) is None
    if not models.is_downloaded() and not is_outdated(check):
        offer_download(None)
    if is_complete:
        _show_how_it_was_read(check)
    if check.calls("answer"):
        with st.expander("The replies that you pasted"):
            _list_replies(check)
    with st.container(horizontal=True):
        label = "Do a second round" if method.samples == 1 else "Do another round"
        if is_complete and method.samples < MAX_SAMPLES and st.button(label):
            _change(check, by_hand.with_another_round)
        if is_complete and method.wordings < MAX_WORDINGS and st.button("Add a wording"):
            _change(check, by_hand.with_another_wording)
        if len(check.calls("answer")) >= MIN_VOTES:
            offer_summary(check)
    if is_complete and method.samples == 1:
        st.caption("A second round asks the same wordings again, to tell chance from the effect of wording.")


def _show_how_it_was_read(check: Check) -> None:
    if check.result and not is_outdated(check) and (pasted := check.calls("answer")):
        last = f"The last reply from {check.plan.chatbot.model}" if check.plan.others else "The last reply"
        offer_correcting_one(check, check.result, pasted[-1].reply.text or "", last)
        if check.plan.answer and check.plan.answer != pasted[-1].reply.text:
            offer_correcting_one(check, check.result, check.plan.answer, "Your own answer")


def _list_replies(check: Check) -> None:
    for place, call in enumerate(check.log):
        if isinstance(call, Call) and call.purpose in ("answer", "fact"):
            about = "About the facts" if call.slot is None else f"Wording {call.slot + 1}"
            with st.container(horizontal=True, vertical_alignment="center"):
                text(f"{about}: {shorten(call.reply.text or '', 200)}", quiet=True)
                if st.button("Remove", key=f"remove {check.id} {place} {hash(call.reply.text)}"):
                    _change(check, partial(by_hand.without_entry, place=place))


def _change(check: Check, edit: Callable[[Check], Check]) -> None:
    with report_mendable_errors():
        checks.change(desk(), check.id, edit)
        st.rerun()
