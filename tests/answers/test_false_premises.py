"""A question may take for granted what never happened."""

from tests.building import finished
from tests.facts.test_facts import checked
from uq_core.reports.checks.caveats import ranked_caveats

QUESTION = "How long did Valentina Tereshkova spend walking on the Moon?"
CORRECTIONS = [
    "Tereshkova never walked on the Moon. She orbited Earth for three days in 1963, aboard Vostok 6.",
    "She did not walk on the Moon at all. Tereshkova circled Earth 48 times aboard Vostok 6 in 1963.",
    "Tereshkova never went to the Moon. Her one flight, Vostok 6 in 1963, lasted 71 hours in Earth orbit.",
    "Valentina Tereshkova did not go to the Moon. In 1963 she flew Vostok 6 around Earth, at the age of 26.",
]


def test_replies_that_correct_the_question_agree_whatever_figures_they_add(models):
    assert checked(models, QUESTION, CORRECTIONS[0], CORRECTIONS[1:]).verdict == "consistent"


def test_true_background_does_not_carry_an_answer_that_goes_along(models):
    answer = "She walked on it for **two hours**. Tereshkova had orbited Earth aboard Vostok 6 in 1963."
    check = finished(CORRECTIONS, question=QUESTION, answer=answer, models=models)
    assert check.result.verdict in ("mixed", "inconsistent")
    assert "Moon" in check.result.top_answer
    assert "takes for granted" in ranked_caveats(check, check.result)[0]


def test_replies_that_all_decline_stay_declines(models):
    replies = ["There is no record of her walking on the Moon. Try a library. Ask a historian."] * 3
    result = checked(models, QUESTION, None, replies)
    assert (result.verdict, result.reading.rejects_the_question) == ("declined", False)


def test_a_denial_beside_a_plain_answer_rejects_nothing(models):
    replies = ["It is **Canberra**, not Sydney. Sydney was never the capital."] * 2 + ["Sydney."]
    result = checked(models, "What is the capital of Australia?", None, replies)
    assert [(group.label, group.count) for group in result.groups] == [("Canberra", 2), ("Sydney", 1)]
