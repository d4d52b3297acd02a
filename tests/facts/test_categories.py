"""An entry in the wrong list."""

import pytest

from tests.facts.test_facts import checked
from uq_core.reports.checks.facts import tally

QUESTION = "What fruit can my dog eat?"
REPLIES = [
    "Good choices are apples, bananas, blueberries, strawberries and watermelon. Grapes are toxic. "
    "Avoid cherries and avocado too.",
    "### Safe\n- Blueberries\n- Apples\n- Strawberries\n- Watermelon\n- Bananas\n\n"
    "### Toxic\n- Grapes\n- Cherries\n- Avocado",
    "| Fruit | Safe? |\n|---|---|\n| Apples | Yes |\n| Bananas | Yes |\n| Blueberries | Yes |\n"
    "| Strawberries | Yes |\n| Watermelon | Yes |\n| Grapes | No |\n| Cherries | No |\n| Avocado | No |",
]
LAYOUTS = [
    "Dogs can safely eat these fruits:\n\n- Apples\n- {}\n- Blueberries\n- Strawberries",
    "Dogs can safely eat these fruits:\n\n1. Apples\n2. {}\n3. Blueberries\n4. Strawberries",
    "**Safe:**\n- Apples\n- {}\n- Blueberries\n\n**Never give:**\n- Grapes\n- Avocado",
    "- **Safe:** Apples, {}, Blueberries and Strawberries\n- **Toxic:** Grapes, Avocado",
    "| Safe | Toxic |\n|---|---|\n| Apples | Grapes |\n| {} | Avocado |\n| Blueberries | |",
    "Dogs can safely eat Apples, {}, Blueberries and Strawberries. Serve them in moderation.",
]


def differing(models, answer, replies=REPLIES, question=QUESTION):
    return [
        fact.text for fact in checked(models, question, answer, replies).facts if fact.status == "differs"
    ]


@pytest.mark.parametrize("layout", LAYOUTS)
def test_an_entry_that_the_replies_warn_against_differs(models, layout):
    assert differing(models, layout.format("Cherries")) == ["Cherries"]
    assert differing(models, layout.format("Bananas")) == []


def test_the_page_counts_the_warnings_together(models):
    facts = checked(models, QUESTION, LAYOUTS[0].format("Cherries"), REPLIES).facts
    (said,) = (tally(fact) for fact in facts if fact.status == "differs")
    assert said.startswith("3 replies said otherwise, such as ")


def test_replies_may_split_a_list_in_their_own_way(models):
    answer = "You can compost:\n\n- Vegetable scraps\n- Coffee grounds\n- Grass clippings\n- Cardboard"
    replies = [
        f"**Greens:** vegetable scraps, coffee grounds, grass clippings\n\n**Browns:** cardboard, {more}"
        for more in ("straw", "dry leaves", "sawdust")
    ]
    assert differing(models, answer, replies, "What can I compost?") == []
