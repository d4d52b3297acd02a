"""Examples that each text makes up for itself."""

import pytest

from tests.facts.test_facts import checked

TIPS = [
    "**18–20%** is standard. On a $50 bill, leave $10.",
    "Leave **18 to 20%**. For example, a $50 meal means a $10 tip.",
    "About **18–20%**, so $10 on a $50 check.",
]
DOSES = [
    "Give **1 mg per pound**.\n\n| Weight | Dose |\n|---|---|\n| 10 lb | 10 mg |\n| 25 lb | 25 mg |",
    "About **1 mg per lb**.\n\n| Dog's weight | Amount |\n|---|---|\n| 10 lb | 10 mg |\n| 25 lb | 25 mg |",
    "**1 mg per pound** of body weight.\n\n- 10 lb dog: 10 mg\n- 25 lb dog: 25 mg",
]


def differing(models, question, answer, replies):
    return [f.text for f in checked(models, question, answer, replies).facts if f.status == "differs"]


@pytest.mark.parametrize(("bill", "tip", "found"), [("$60", "$12", []), ("$50", "$15", ["$15"])])
def test_a_sum_is_held_only_against_one_from_the_same_figures(models, bill, tip, found):
    answer = f"Tip **18–20%** in restaurants. For example, on a {bill} bill that is about {tip}."
    assert differing(models, "How much should I tip?", answer, TIPS) == found


@pytest.mark.parametrize(
    ("row", "found"),
    [
        ("30 lb | 30 mg", []),
        ("30 lb | 90 mg", ["90 mg"]),
        ("25 lb | 50 mg", ["50 mg"]),
        ("35 lb | 25 mg", ["35 lb"]),
    ],
)
def test_a_row_differs_only_if_it_shares_a_figure_or_is_out_of_step(models, row, found):
    answer = f"The dose is **1 mg per pound**.\n\n| Weight | Dose |\n|---|---|\n| 10 lb | 10 mg |\n| {row} |"
    assert differing(models, "How much can my dog have?", answer, DOSES) == found


def test_a_condition_with_a_figure_is_an_example_too(models):
    answer = "Tip **18–20%** in restaurants. If the bill is $60, leave $12."
    assert differing(models, "How much should I tip?", answer, TIPS) == []


def test_what_follows_an_example_is_still_checked(models):
    answer = "Tip **18–20%**. For example, on a $60 bill leave $12. Hotel porters get $9 a bag."
    replies = [f"{reply} Hotel porters get $2 a bag." for reply in TIPS]
    assert differing(models, "How much should I tip?", answer, replies) == ["$9"]


def test_two_wrong_figures_in_a_plain_sentence_are_no_example(models):
    answer = "Take it with food. The dose is 600 mg every 2 hours."
    replies = [f"{start} The dose is 200 mg every 6 hours." for start in ("Eat first.", "With food.", "Yes.")]
    assert differing(models, "How do I take it?", answer, replies) == ["600 mg", "2 hours"]
