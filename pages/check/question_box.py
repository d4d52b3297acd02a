"""The question, and the answer that the person already holds."""

from dataclasses import dataclass

import streamlit as st

from pages.common.browser import draw
from pages.common.layout import notice
from pages.common.workspace import fill_form, kept, workspace
from uq_core.data.plans import MAX_ANSWER_CHARACTERS, MAX_CONTEXT_CHARACTERS, MAX_QUESTION_CHARACTERS
from uq_core.data.text import shorten
from uq_core.reports.checks import counted, render_template
from uq_core.work.connections import CHAT_APPS
from uq_core.work.editing import (
    answer_to,
    clean_paste,
    exchanges_in,
    is_long,
    notes_for,
    speaker_in,
    split_questions,
)

THE_ONE_ASKED = "The chatbot being asked here"
_LONGEST_CONVERSATION = 200_000  # characters


@dataclass(frozen=True)
class Typed:
    question: str
    answer: str | None
    context: str
    has_reservations: bool  # a note asks for something that the person hasn't done
    is_a_conversation: bool  # from which no question has been picked


def ask_for_question() -> Typed:
    question = st.text_area(
        "Your question",
        height=80,
        placeholder=f"One question, up to {MAX_QUESTION_CHARACTERS:,} characters. Add options if you like.",
        **kept("question", ""),
    )
    is_a_conversation = _offer_exchanges(question, "")
    under_the_question = st.container()
    answer = st.text_area(
        "The answer that you got, if you have one",
        height=190,
        placeholder="Paste it as it is. Its numbers, dates and names are checked one by one.",
        **kept("answer", ""),
    )
    cleaned = clean_paste(answer[:MAX_ANSWER_CHARACTERS])
    if answer.strip() and not _offer_exchanges(answer, question) and cleaned != answer.strip():
        with st.expander("Labels, links and small talk are left out. See what will be checked"):
            draw(render_template("formatted", text=cleaned), "cleaned")
    with under_the_question:
        asked = "" if is_a_conversation else question[:MAX_QUESTION_CHARACTERS]
        context, has_reservations = _notes_and_context(asked, cleaned)
    return Typed(question, answer if answer.strip() else None, context, has_reservations, is_a_conversation)


def new_question(question: str = "") -> None:
    fill_form(question=question, answer="", answer_source=None, context="")


def _notes_and_context(question: str, answer: str) -> tuple[str, bool]:
    notes = notes_for(question, answer, long=is_long(question, answer))
    kinds = {note.kind for note in notes}
    for note in notes:
        notice(note.text)
    if "several" in kinds and len(parts := split_questions(question)) > 1:
        st.button(f"Check the {len(parts)} questions one by one", on_click=_queue, args=(parts,))
    context = ""
    if "follow_up" in kinds or st.session_state.get("context", workspace().draft.get("context")):
        context = st.text_area("What came before (sent unchanged with every wording)", **kept("context", ""))
    elif before := st.session_state.get("earlier", {}).get(question):
        st.button("It follows on? Include what came before", on_click=lambda: fill_form(context=before))
    kept("context", "")
    lacks_context = "follow_up" in kinds and not context.strip()
    return context, lacks_context or bool(kinds & {"several", "wrong_box", "link"})


def _queue(questions: list[str]) -> None:
    fill_form(question=questions[0])
    workspace().waiting_questions = questions[1:]


def _offer_exchanges(pasted: str, question: str) -> bool:
    """Whether it is a conversation, from which the person has yet to pick."""
    exchanges = exchanges_in(pasted[:_LONGEST_CONVERSATION])
    if not exchanges or (len(exchanges) == 1 and question and answer_to(question, pasted)):
        return False
    key = f"exchange {hash((pasted, question))}"

    def pick() -> None:
        place = st.session_state[key]
        fill_form(question=exchanges[place].question, answer=exchanges[place].answer, context="")
        if app := next((app for app in CHAT_APPS if app in speaker_in(pasted[:_LONGEST_CONVERSATION])), None):
            fill_form(chat_app=app, answer_source=app)
        before = "\n\n".join(part for exchange in exchanges[:place] for part in exchange)
        st.session_state["earlier"] = {exchanges[place].question: before[-MAX_CONTEXT_CHARACTERS:]}
        if any(note.kind == "follow_up" for note in notes_for(exchanges[place].question)):
            fill_form(context=before[-MAX_CONTEXT_CHARACTERS:])

    st.selectbox(
        f"That is a conversation with {counted(len(exchanges), 'question')}. Which one do you want to check?",
        range(len(exchanges)),
        index=None,
        format_func=lambda place: f"{place + 1}. {shorten(exchanges[place].question, 120)}",
        key=key,
        on_change=pick,
    )
    return True
