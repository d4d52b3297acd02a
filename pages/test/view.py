"""One test: while it runs, and its results from the verdict down."""

import json

import streamlit as st

from pages.common.downloads import offer_download
from pages.common.layout import notice, offer_file, report_mendable_errors, text
from pages.common.plots import show_section
from pages.common.workspace import desk
from pages.test.calibration import fitted_to, offer_calibration
from pages.test.comparison import offer_comparison
from pages.test.grades import show_questions
from pages.test.links import open_run
from uq_core.data.runs import Run
from uq_core.evaluation.findings import Findings, findings_of, method_name
from uq_core.reports.checks import counted
from uq_core.reports.runs import (
    Comparison,
    cost_line,
    questions_csv,
    report_html,
    run_json,
    sections_of,
    summary_html,
)
from uq_core.work import runs
from uq_core.work.calibrations import Fitted, track_record_of
from uq_core.work.connections import chatbot_name
from uq_core.work.models import is_downloaded

_UNFINISHED = {
    "paused": "This test is paused.",
    "interrupted": "This test was interrupted when the app closed. Its answers so far are kept.",
    "running": "This test is running in another program. Reload the page to see how far it is.",
}


def show_run(run: Run) -> None:
    if st.button("New test, or an earlier one"):
        open_run(None)
    text(run.plan.title, bold=True)
    text(f"A test of {chatbot_name(run.plan.chatbot)}: {method_name(run.plan.methods[0])}", quiet=True)
    if job := runs.job(desk(), run.id):
        text(
            cost_line(run) if job.may_ask else "Reading the stored answers again, with no calls.", quiet=True
        )
        _follow(run.id)
        return
    if run.status == "running":  # it may have ended since it was fetched
        run = desk().runs.get(run.id) or run
    _offer_resuming(run)
    if not run.outcomes:
        _offer_deletion(run)
        return
    findings, track_record = _findings(run), track_record_of(run)
    st.html(summary_html(findings))
    sections = sections_of(findings)
    for section in sections:
        if not section.is_technical:
            st.header(section.title, anchor=False)
            show_section(section)
    for section in sections:
        if section.is_technical:
            with st.expander(section.title):
                show_section(section)
    compared = []
    if findings.graded:
        st.header("From confidence to a chance of being right", anchor=False)
        offer_calibration(track_record, run.id)
        compared = offer_comparison(run)
    show_questions(findings)
    _offer_exports(findings, fitted_to(track_record), compared)


@st.fragment(run_every=1)
def _follow(run_id: str) -> None:
    if not (job := runs.job(desk(), run_id)):
        st.rerun()
    st.progress(*job.progress())
    st.button("Pause, and see the results so far", on_click=job.cancel.set, disabled=job.cancel.is_set())
    st.caption("The test goes on if you leave this page, for as long as the app is running.")


def _offer_resuming(run: Run) -> None:
    if run.problem:
        notice(run.problem, problem=True)
    elif run.status in _UNFINISHED:
        notice(_UNFINISHED[run.status])
    if run.status == "running":
        return
    if run.unfinished:
        with report_mendable_errors():
            _offer_going_on(run)
    if runs.is_outdated(run):
        _offer_reading_again(run)


def _offer_going_on(run: Run) -> None:
    label = f"Resume ({counted(len(run.unfinished), 'question')} left)"
    if corrected := runs.with_current_chatbot(desk(), run):
        has_answers = runs.has_answers(desk(), run)
        apart = " Two chatbots' answers can't be mixed, so it gets a test of its own." * has_answers
        text(f"Settings now names {chatbot_name(corrected.plan.chatbot)}.{apart}", quiet=True)
        if st.button("Test the new chatbot", type="primary"):
            open_run(runs.start_over(desk(), run, corrected).id)
        label = label.replace("Resume", "Resume with the earlier one")
    if st.button(label, type="secondary" if corrected else "primary"):
        runs.resume(desk(), run.id)
        st.rerun()


def _offer_reading_again(run: Run) -> None:
    text("Reading the answers in today's way replaces these results, and carries your own grades over.")
    if not is_downloaded():
        offer_download(None)
    elif st.button("Read the answers again (no calls)"):
        with report_mendable_errors():
            runs.resume(desk(), run.id, may_ask=False)
            st.rerun()


def _revision(run: Run) -> str:
    versions = [outcome.scorer_version for outcome in run.outcomes.values()]
    return repr((run.id, run.status, run.problem, run.criterion, versions, run.overrules))


@st.cache_resource(max_entries=4, show_spinner="Working out the results…", hash_funcs={Run: _revision})
def _findings(run: Run) -> Findings:
    return findings_of(run)


def _offer_exports(findings: Findings, fitted: Fitted | None, compared: list[Comparison]) -> None:
    name = f"ask-again-test-{findings.run.id}"
    st.divider()
    with st.container(horizontal=True):
        offer_file("Report (HTML)", lambda: report_html(findings, fitted, compared), f"{name}.html")
        offer_file("CSV", lambda: questions_csv(findings, compared), f"{name}.csv")
        offer_file("JSON", lambda: json.dumps(run_json(findings, fitted)), f"{name}.json")
        _offer_deletion(findings.run)


def _offer_deletion(run: Run) -> None:
    with st.popover("Delete"), report_mendable_errors():
        if st.button("Delete this test, and its calibration, for good"):
            desk().runs.delete(run.id)
            open_run(None)
