"""Questions that seem to have one answer, where that goes by cases."""

import pytest

from tests.facts.test_facts import checked
from uq_core.answers.asked.accounts import is_long

FEE = "how much does a us passport cost"
FEES = [
    "An adult renewal costs **$130**. A first adult book is $165, and a child book is $135.",
    "A child book costs **$135**. An adult renewal is $130, and a first adult book is $165.",
    "A first adult book costs **$165** in total. An adult renewal is $130, and a child book is $135.",
]
TABLE = (
    "It depends on what you apply for.\n\n| Kind | Fee |\n|---|---|\n"
    "| First adult book | $165 |\n| Adult renewal | {} |\n| Child book | $135 |"
)


def test_replies_that_lead_with_different_cases_are_one_group_named_with_its_case(models):
    result = checked(models, FEE, "A first adult book is **$165**. An adult renewal is $130.", FEES)
    assert result.verdict == "consistent"
    (group,) = result.groups
    assert group.count == 3
    assert any(reply.replace("*", "").startswith(group.label) for reply in FEES)
    assert "costs" in group.label


def test_a_runner_up_is_not_another_case(models):
    replies = [
        "The capital is **Canberra**. Sydney is the largest city.",
        "It is **Canberra**, though Sydney is the largest city. Parliament sits there.",
        "**Canberra** is the capital. Many people guess Sydney, the largest city.",
    ]
    answer = "The capital is **Sydney**, the largest city. Canberra is a small inland town."
    assert checked(models, "What is the capital of Australia?", answer, replies).verdict == "inconsistent"


def test_a_table_of_cases_is_judged_by_its_facts(models):
    assert checked(models, FEE, TABLE.format("$130"), FEES).verdict == "consistent"
    changed = checked(models, FEE, TABLE.format("$90"), FEES)
    assert [fact.text for fact in changed.facts if fact.status == "differs"] == ["$90"]


@pytest.mark.parametrize(
    ("question", "answer", "long"),
    [
        (FEE, TABLE.format("$130"), True),
        (FEE, TABLE.format("**$130**"), False),
        ("how much does a us passport renewal cost", TABLE.format("$130"), False),
        (FEE, TABLE.format("$130").replace("It depends on what you apply for", "Mostly $130"), False),
    ],
)
def test_one_case_is_the_answer_only_if_it_stands_out_or_was_asked_for(question, answer, long):
    assert is_long(question, answer) is long
