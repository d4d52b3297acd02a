"""Ask about the facts that too few replies mention, and correct a fact's status."""

from typing import get_args

import streamlit as st

from pages.check.actions import score_again
from pages.check.paste_step import ask_by_hand
from pages.common.layout import report_mendable_errors, text
from pages.common.workspace import desk
from uq_core.data.checks import Check
from uq_core.data.readings import Fact, FactStatus
from uq_core.data.results import Scored
from uq_core.data.text import shorten
from uq_core.reports.checks import counted, disputes_of, named
from uq_core.work import checks
from uq_core.work.editing import (
    TIMES_EACH,
    awaits_the_second_chat,
    open_facts,
    prompt_for_all,
    with_fact_status,
    with_pasted_gaps,
)


def offer_asking(check: Check) -> None:
    if not (facts := open_facts(check)):
        return
    with st.container(border=True):
        text(f"Too few replies mention {named(facts)}. The chatbot can be asked without seeing them.")
        if check.plan.by_hand:
            _by_hand(check, facts)
        elif st.button(f"Ask about these ({counted(TIMES_EACH * len(facts), 'call')})", type="primary"):
            with report_mendable_errors():
                checks.ask_about(desk(), check.id, facts)
                st.rerun()


def _by_hand(check: Check, facts: list[Fact]) -> None:
    pasted = len(check.calls("fact"))
    with st.expander("Ask about these (one prompt, in two new chats)", expanded=bool(pasted)):
        step = "Now put the same prompt in a second new chat. " * awaits_the_second_chat(check)
        st.write(
            f"Replies pasted: {pasted}. {step}A fact's mark changes once two replies say the same of it."
        )

        def take(latest: Check, reply: str) -> Check:
            return with_pasted_gaps(latest, facts, reply)

        prompt = prompt_for_all(check, facts)
        ask_by_hand(check, "facts", check.plan.chatbot.model, prompt, "Reply to this prompt", take)


def offer_correcting(check: Check, result: Scored) -> None:
    facts = result.facts or ()
    with st.expander("A fact marked wrongly? Change its status"):
        # Streamlit knows a choice by its words, so they must not change with the status.
        names = [f"{n}. {shorten(fact.text, 80)}" for n, fact in enumerate(facts, 1)]
        fact = facts[
            st.selectbox("Fact", range(len(facts)), format_func=names.__getitem__, key=f"fact {check.id}")
        ]
        statuses, key = get_args(FactStatus), f"status {hash((check.id, fact.key, fact.status))}"
        if disputes := disputes_of(fact, result):
            text(f"{disputes}. If that is a misreading, correct it under “Read wrongly?”, below the votes.")
        label = "In its own chatbot's replies, it is" if result.others else "It is"
        status = st.radio(label, statuses, statuses.index(fact.status), horizontal=True, key=key)
        with st.container(horizontal=True):
            if st.button("Change its status"):
                _apply(check, fact, status)
            if fact.is_corrected and st.button("Take my change back"):
                _apply(check, fact, None)


def _apply(check: Check, fact: Fact, status: FactStatus | None) -> None:
    score_again(check, lambda latest: with_fact_status(latest, fact, status))
