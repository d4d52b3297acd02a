"""Other chatbots: choosing them, asking one more, and correcting how one was read."""

from functools import partial

import streamlit as st

from pages.check.actions import score_again
from pages.check.paste_step import ask_by_hand, show_so_far
from pages.common.layout import PAGES, as_label, notice, report_mendable_errors, text
from pages.common.workspace import desk, kept
from uq_core.data.checks import Check
from uq_core.data.plans import COPY_AND_PASTE, MAX_OTHERS, Connection
from uq_core.data.results import Scored, Stance
from uq_core.reports.checks import counted
from uq_core.work import checks, connections
from uq_core.work.connections import chatbot_name
from uq_core.work.editing import by_hand, others

_APPS_IN_VIEW = 2
_STANCES: dict[Stance, str] = {
    "agrees": "The same answer",
    "unclear": "Perhaps the same",
    "differs": "Another answer",
    "silent": "No answer",
}


def choose_others(main: Connection) -> tuple[Connection, ...]:
    """For the form."""
    choices = {_label(each): each for each in connections.possible_others(desk(), [main])}
    arguments = kept("others", [])
    st.session_state["others"] = [label for label in st.session_state["others"] if label in choices]
    chosen = st.multiselect(
        "Also ask other chatbots", choices, max_selections=MAX_OTHERS, placeholder="None", **arguments
    )
    return tuple(choices[label] for label in chosen)


def offer_others(check: Check) -> None:
    if check.result and check.result.others:
        _offer_correcting(check, check.result)
    else:
        st.write("Asking again can't catch what a chatbot always gets wrong. Another chatbot often can.")
    for other in check.plan.others:
        if problem := others.problem_of(check, other):
            notice(f"{chatbot_name(other)} gave no answer. {problem}", problem=True)
    for other in others.awaited_by_hand(check)[:1]:
        with st.container(border=True, key="other-step", gap="xsmall"):
            show_so_far(check)
            text(f"Ask {other.model}, and paste its reply.", bold=True)
            ask_by_hand(
                check,
                "other",
                other.model,
                check.plan.prompt(check.plan.question),
                f"Reply from {other.model}",
                partial(by_hand.with_others_reply, other=other),
                takes_focus=True,
            )
    with report_mendable_errors():
        _offer_asking(check)


def _offer_correcting(check: Check, result: Scored) -> None:
    with st.expander("Read wrongly? Say what each gave"):
        for opinion in result.others:
            text(opinion.name, bold=True)
            key = f"stance {hash((check.id, opinion.name, opinion.stance))}"
            said = st.segmented_control(
                "It gave", _STANCES, default=opinion.stance, format_func=_STANCES.__getitem__, key=key
            )
            if said != opinion.stance and (said or opinion.name in check.stances):
                del st.session_state[key]
                score_again(check, partial(others.with_stance, name=opinion.name, stance=said))


def _offer_asking(check: Check) -> None:
    asked = [check.plan.chatbot, *check.plan.others]
    if check.plan.answer_source:
        asked.append(Connection(COPY_AND_PASTE, check.plan.answer_source))
    candidates = connections.possible_others(desk(), asked) if len(check.plan.others) < MAX_OTHERS else []
    wanted = {**others.calls_wanted(check), **dict.fromkeys(candidates, others.CALLS_EACH)}
    apps = [other for other in wanted if other.service == COPY_AND_PASTE]
    with st.container(horizontal=True):
        for other, calls in wanted.items():
            if other not in apps[_APPS_IN_VIEW:]:
                _offer_one(check, other, calls)
        if apps[_APPS_IN_VIEW:]:
            with st.popover("More chat apps"):
                for other in apps[_APPS_IN_VIEW:]:
                    _offer_one(check, other, 0)
        if check.plan.others:
            with st.popover("Leave one out"):
                for other in check.plan.others:
                    if st.button(as_label(chatbot_name(other)), key=f"leave out {other}"):
                        checks.rescore(desk(), check.id, partial(others.without_other, other=other))
                        st.rerun()
    st.page_link(PAGES["Settings"], label="Connect more chatbots in Settings")


def _offer_one(check: Check, other: Connection, calls: int) -> None:
    cost = "copy and paste" if other.service == COPY_AND_PASTE else counted(calls, "call")
    if st.button(f"Ask {as_label(chatbot_name(other))} ({cost})", key=f"ask {other}"):
        checks.ask_other(desk(), check.id, other)
        st.rerun()


def _label(other: Connection) -> str:
    return f"{other.model}, by copy and paste" if other.service == COPY_AND_PASTE else chatbot_name(other)
