"""Two chatbots on the same questions."""

from collections.abc import Sequence

import streamlit as st

from pages.common.layout import offer_file, report_mendable_errors, text
from pages.common.workspace import desk
from pages.test.links import open_run
from uq_core.data.plans import COPY_AND_PASTE
from uq_core.data.runs import Run
from uq_core.reports.checks import as_csv
from uq_core.reports.runs import Comparison, comparison_of, cost_line, table_html
from uq_core.work import connections, runs
from uq_core.work.connections import chatbot_name


def offer_comparison(run: Run) -> list[Comparison]:
    """The one that is shown, if there is any."""
    st.header("Beside another chatbot", anchor=False)
    rivals = runs.on_the_same_questions(desk(), run)
    shown = [_show_one(run, rivals)] if rivals else []
    _offer_testing(run, rivals)
    return shown


def _show_one(run: Run, rivals: Sequence[Run]) -> Comparison:
    names = [f"{chatbot_name(rival.plan.chatbot)}, {rival.created_at:%d %b %H:%M}" for rival in rivals]
    place = st.selectbox("Compare with", range(len(rivals)), format_func=names.__getitem__)
    comparison = comparison_of(run, rivals[place])
    text(comparison.sentence)
    st.html(table_html(comparison.table))
    if (dividing := comparison.dividing).rows:
        with st.expander("The questions that only one got right"):
            st.html(table_html(dividing))
            offer_file(
                "Download them (CSV)", lambda: as_csv(dividing.header, dividing.rows), "comparison.csv"
            )
    return comparison


def _offer_testing(run: Run, rivals: Sequence[Run]) -> None:
    tested = [each.plan.chatbot for each in (run, *rivals)]
    untested = [c for c in connections.possible_others(desk(), tested) if c.service != COPY_AND_PASTE]
    if not untested:
        st.caption("To put the same questions to another chatbot, connect it in Settings.")
        return
    other = st.selectbox("Put the same questions to", untested, format_func=chatbot_name)
    with report_mendable_errors():
        planned = runs.put_to(run, other, run.plan.rephraser)
        if st.button(f"Test it too. {cost_line(planned)}"):
            open_run(runs.start(desk(), planned).id)
