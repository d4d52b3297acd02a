"""One check: while it runs, and its result from the verdict down."""

import streamlit as st

from pages.check.actions import (
    offer_more,
    offer_next_question,
    offer_reading_again,
    offer_record_keeping,
)
from pages.check.by_hand_view import offer_more_by_hand, show_step
from pages.check.evidence import show_evidence, show_wordings
from pages.common.browser import bring_into_view
from pages.common.layout import notice
from pages.common.workspace import desk
from uq_core.data.checks import Check
from uq_core.reports.checks import chance_text, render
from uq_core.work import calibrations, checks
from uq_core.work.editing import MIN_VOTES, awaits_the_second_chat, by_hand, is_outdated, others

_REFITTING = (
    "Your calibration is being refitted from its stored answers, with no calls. "
    "Reload the page in a while to see the chance of being right."
)
_UNFINISHED = {
    "interrupted": "This check was interrupted when the app closed. Its answers so far are kept.",
    "stopped": "This check was stopped before any answer arrived.",
    "running": "This check is running in another program. Reload the page to see how far it is.",
}


def show_check(check: Check) -> None:
    offer_next_question(check)
    st.html(render("question", check))
    if checks.job(desk(), check.id):
        _follow(check.id)
        bring_into_view(".aa-question", check.id)
        return
    with st.spinner("Reading and comparing the answers…"):
        check = checks.opened(desk(), check.id) or check
    if unsaved := desk().unsaved.get(check.id):
        notice(f"This check is not saved, so download it below. {unsaved[1]}", problem=True)
    if check.problem:
        notice(check.problem, problem=True)
    if check.plan.by_hand and check.status != "running":
        show_step(check)
    is_too_early = check.plan.by_hand and len(check.calls("answer")) < MIN_VOTES
    result = None if is_too_early else check.result
    if check.status in _UNFINISHED and not (result and check.status == "stopped"):
        notice(_UNFINISHED[check.status])
    if result:
        st.html(render("verdict", check))
        offer_reading_again(check)

    if check.plan.by_hand:
        offer_more_by_hand(check)
    elif check.status != "running":
        offer_more(check)
    if result:
        show_evidence(check, result, _chance_line(check), may_change=not is_outdated(check))
    elif not check.plan.by_hand:
        show_wordings(check)
    offer_record_keeping(check)
    is_pasting = others.awaited_by_hand(check) or (
        check.plan.by_hand and (by_hand.next_slot(check) is not None or awaits_the_second_chat(check))
    )
    if not is_pasting:  # the box for the paste keeps the view
        bring_into_view(".aa-verdict, [role=alert]", (check.id, len(check.log), result and result.verdict))


def _chance_line(check: Check) -> str | None:
    if calibrations.refitting(desk(), check):
        return _REFITTING
    return chance_text(chance) if (chance := calibrations.chance_for(desk(), check)) else None


@st.fragment(run_every=0.5)
def _follow(check_id: str) -> None:
    if not (job := checks.job(desk(), check_id)):
        st.rerun()
    st.progress(*job.progress())
    check = job.check
    label = "Skip this" if check.plan.by_hand else "Stop and score now"
    st.button(label, on_click=job.cancel.set, disabled=job.cancel.is_set() or job.is_scoring)
    if not check.plan.by_hand:
        show_wordings(check)
