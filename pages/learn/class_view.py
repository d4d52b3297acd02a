"""A class quiz: a student's view of it, and the teacher's screen."""

from functools import partial

import streamlit as st

from pages.common.layout import PAGES, as_label, offer_file, report_mendable_errors, text
from pages.common.sharing_panel import show_sharing
from pages.common.workspace import desk
from pages.learn.class_answers import show_answers
from pages.learn.class_chatbot import offer_chatbot
from pages.learn.quiz_results import results_csv, sheet_html
from pages.learn.quiz_round import play, show_last_answer, show_results
from uq_core.reports.checks import counted
from uq_core.work import quizzes


def open_class(code: str | None) -> None:
    st.switch_page(PAGES["Learn"], query_params={"class": code} if code else {"lesson": "quiz"})


def list_classes() -> None:
    store = desk().class_quizzes
    for code, opened in store.taught().items():
        label = f"Your class quiz of {opened.astimezone():%d %b, %H:%M}: {as_label(store.quiz(code).title)}"
        st.page_link(PAGES["Learn"], label=label, query_params={"class": code})


def take_part(code: str) -> None:
    code = code.strip().lower()
    quiz, guesses = quizzes.for_a_student(desk(), code)
    st.title("How sure are you?", anchor=False)
    if guesses:
        show_last_answer(quiz, guesses)
    play(quiz, guesses, partial(desk().class_quizzes.guess, code))
    if len(guesses) == len(quiz.questions):
        st.button("Update my results", help="Your teacher may have changed a grade.")  # a click redraws
    st.caption("Your teacher sees your answers, but not your name.")


def show_class(code: str) -> None:
    own = desk()
    quiz, rounds = quizzes.for_the_teacher(own, code)
    st.title("Class quiz", anchor=False)
    show_sharing(f"/learn?join={code}")
    _follow(code)
    st.divider()
    # Both start hidden, since this screen may be on the projector.
    with report_mendable_errors():
        if st.toggle("Show the answers, to regrade them or correct the key"):
            show_answers(code, quiz, rounds)
    with report_mendable_errors():
        offer_chatbot(code, quiz)
    with st.container(horizontal=True):
        offer_file("Results (CSV)", lambda: results_csv(*quizzes.for_the_teacher(own, code)), "results.csv")
        offer_file("Questions and answers (HTML)", lambda: sheet_html(quiz), "quiz.html")
        with st.popover("End the quiz"):
            if st.button("Delete it and its answers for good"):
                own.class_quizzes.delete(code)
                open_class(None)


@st.fragment(run_every=3)
def _follow(code: str) -> None:
    with report_mendable_errors():
        quiz, rounds = quizzes.for_the_teacher(desk(), code)
        finished = sum(len(guesses) == len(quiz.questions) for guesses in rounds)
        text(f"{quiz.title}: {finished} of {counted(len(rounds), 'student')} finished.")
        if rounds:
            show_results(quiz, rounds, "The class")
