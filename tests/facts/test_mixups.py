"""A value or name that the replies have too, but for something else."""

import pytest

from tests.facts.test_facts import checked
from tests.facts.test_words import differing
from uq_core.answers.replies.claims import claims_in
from uq_core.facts.crossings import suspects_among
from uq_core.facts.roles import Text

QUESTION = "How much ibuprofen can an adult take?"
DOSES = """The usual dose is **200–400 mg every 4 to 6 hours**.

| Situation | Amount |
|---|---|
| Daily maximum without a prescription | {} |
| Daily maximum under a doctor's supervision | 3,200 mg |

Don't take it for more than 10 days for pain or {} for fever."""
REPLIES = [
    "Take 200 to 400 mg every 4–6 hours. The daily maximum without a prescription is 1,200 mg. "
    "A doctor may allow up to 3,200 mg.\n\nStop after 10 days for pain or 3 days for fever.",
    "- **Typical dose:** 200–400 mg every 4 to 6 hours\n- **Daily limit without a prescription:** 1,200 mg\n"
    "- **Under a doctor's supervision:** 3,200 mg\n\nSee a doctor if pain lasts 10 days or fever 3 days.",
    "The dose is 200–400 mg every 4–6 hours. Without a prescription, don't exceed 1,200 mg daily. "
    "Doctors sometimes go up to 3,200 mg. Use it for 3 days for fever, and 10 days for pain.",
]


@pytest.mark.parametrize(
    ("values", "found"),
    [
        (("1,200 mg", "3 days"), []),
        (("3,200 mg", "3 days"), [("3,200 mg", "1,200 mg")]),
        (("1,200 mg", "10 days"), [("10 days", "3 days")]),
    ],
)
def test_a_value_differs_in_a_role_that_the_replies_give_to_another(models, values, found):
    result = checked(models, QUESTION, DOSES.format(*values), REPLIES)
    assert [(text, others[0][0]) for text, others in differing(result)] == found
    assert (result.verdict == "consistent") == (not found)


def test_it_is_marked_only_where_it_is_out_of_place(models):
    (fact,) = checked(models, QUESTION, DOSES.format("3,200 mg", "3 days"), REPLIES).facts_that("differs")
    assert "without a prescription" in fact.sentence
    assert fact.also_at == ()


def test_a_rival_stands_in_for_one_fact_only(models):
    answer = DOSES.format("1,200 mg", "3 days").replace(
        "|---|---|", "|---|---|\n| Single dose | 200–400 mg |"
    )
    reply = "Take 200–400 mg every 4 to 6 hours. Without a prescription, the daily maximum is 2,400 mg."
    assert differing(checked(models, QUESTION, answer, [reply] * 2)) == [("1,200 mg", [("2,400 mg", 2)])]


@pytest.mark.parametrize(("count", "are_weighed"), [(4, True), (30, False)])
def test_the_members_of_a_long_run_are_not_weighed_against_each_other(count, are_weighed):
    text = "The parcels weigh " + ", ".join(f"{100 + 10 * number} kg" for number in range(count)) + "."
    answer, *replies = (Text(claims_in(text, "en"), None) for _ in range(3))
    assert any(suspects_among(answer.details, answer, dict(enumerate(replies)))) == are_weighed
