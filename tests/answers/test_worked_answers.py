"""Homework as chat apps work it out, and questions with a second half."""

import pytest

from tests.facts.test_facts import checked
from uq_core.answers.asked.question_notes import split_questions
from uq_core.answers.asked.questions import analyse_question
from uq_core.answers.replies.finding import find_answer


def test_a_boxed_result_is_not_read_as_a_no(models):
    question = "does the sum of n/3^n from n=1 to infinity converge? if so to what"
    reply = "**Yes, it converges.** The ratio test gives a third.\n\n\\[ \\boxed{\\frac{3}{4}} \\]"
    assert find_answer(reply, analyse_question(question), question, models).short == "Yes"


def test_roots_are_the_same_however_the_fraction_is_typeset(models):
    replies = [rf"The solutions are \(x = 3\) or \(x = {half}\)." for half in (r"\frac{1}{2}", "0.5", "1/2")]
    result = checked(models, "solve 2x^2 - 7x + 3 = 0", r"**Answer: \(x = \frac12\) or \(x = 3\)**", replies)
    assert (result.verdict, result.agreeing) == ("consistent", 3)


def test_a_choice_in_the_second_half_does_not_hide_the_amount_asked_for(models):
    question = "how much can i put in an isa this tax year and is it per account or total"
    replies = [
        "It's a total of **£20,000**, however many accounts you have.",
        "You can pay in **£20,000**. That is one combined limit.",
        "The allowance is **£20,000** across all your ISAs.",
    ]
    answer = "The allowance is **{} in total**, rather than per account."
    assert checked(models, question, answer.format("£20,000"), replies).agreeing == 3
    assert checked(models, question, answer.format("£15,000"), replies).verdict == "inconsistent"


@pytest.mark.parametrize(
    ("question", "count"),
    [
        ("Who wrote Middlemarch and was it a man or a woman?", 2),
        ("How do I cook rice and have it ready by six?", 1),
        ("How can I fix a tap and do it cheaply?", 1),
    ],
)
def test_only_a_second_question_is_split_off(question, count):
    assert len(split_questions(question)) == count
