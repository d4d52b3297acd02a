"""A side remark that gains or loses a "not"."""

import pytest

from tests.facts.test_facts import checked

QUESTION = "How much ibuprofen can a child of 20 kg have?"
REPLIES = [
    "About **200 mg** every 6–8 hours. Take it with food. It isn't for babies under 3 months.",
    "**200 mg** per dose, with or after food. It is not suitable for babies below 3 months of age.",
    "The dose is **200 mg**. Give it with food, but never give it to babies younger than 3 months.",
]


def differing(models, remark, replies=REPLIES):
    result = checked(models, QUESTION, f"Give **200 mg** every 6 to 8 hours. {remark}", replies)
    return [(fact.text, result.verdict) for fact in result.facts if fact.status == "differs"]


@pytest.mark.parametrize(
    ("remark", "clause"),
    [
        (
            "Store it below 25 °C, and you can give it to babies under 3 months.",
            "you can give it to babies under 3 months.",
        ),
        ("Don't give it with food, but offer 50 mL of water.", "Don't give it with food"),
    ],
)
def test_the_clause_that_the_replies_reverse_differs(models, remark, clause):
    assert differing(models, remark) == [(clause, "mixed")]


@pytest.mark.parametrize(
    "remark",
    [
        "Don't give it to babies under 3 months.",
        "Avoid it in babies under 3 months.",
        "Don't give it on an empty stomach.",
        "It is fine for babies over 3 months.",
    ],
)
def test_the_same_advice_with_or_without_a_not_agrees(models, remark):
    assert differing(models, remark) == []


def test_one_reply_alone_is_too_little(models):
    replies = [REPLIES[2], "It is **200 mg**.", "**200 mg** per dose."]
    assert differing(models, "You can give it to babies under 3 months.", replies) == []
