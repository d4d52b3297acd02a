"""Answers that compare two things, mostly in a table."""

import pytest

from tests.facts.test_facts import checked
from tests.facts.test_words import differing

QUESTION = "frog vs toad, how do they compare?"
REPLIES = [
    "Both are amphibians.\n\n| Trait | Toad | Frog |\n|---|---|---|\n| Skin | Dry, warty | Smooth, moist |\n"
    "| Webbed feet | No | Yes |\n| Eggs | In strings | In clumps |",
    "Both are amphibians.\n\n**Frogs**\n- Have smooth skin\n- Have webbed feet\n- Lay eggs in clumps\n\n"
    "**Toads**\n- Have dry, warty skin\n- Have no webbed feet\n- Lay eggs in strings",
    "Both are amphibians. Frogs have smooth skin, while toads have warty skin. Frogs have webbed feet, "
    "but toads do not have webbed feet. Frogs lay their eggs in clumps, and toads lay theirs in strings.",
]


def table(skin="Smooth | Warty", feet="Yes | No"):
    return (
        f"Both are amphibians.\n\n| | Frog | Toad |\n|---|---|---|\n| Skin | {skin} |\n"
        f"| Webbed feet | {feet} |\n| Eggs | In clumps | In strings |"
    )


def test_a_comparison_is_not_read_as_a_choice(models):
    result = checked(models, QUESTION, table(), REPLIES)
    assert (result.verdict, differing(result)) == ("consistent", [])


@pytest.mark.parametrize(
    ("answer", "cell", "rival"),
    [
        (table(feet="Yes | Yes"), "Yes", "Webbed feet (Toad): No"),
        (table(skin="Warty | Smooth"), "Warty", "Skin (Frog): Smooth"),
    ],
)
def test_a_cell_that_the_replies_reverse_differs(models, answer, cell, rival):
    ((text, ((label, _),)),) = differing(checked(models, QUESTION, answer, REPLIES))
    assert (text, label) == (cell, rival)


@pytest.mark.parametrize(("yes", "no"), [("✅", "❌"), ("✅ Yes", "❌ No"), ("✓", "✗")])
def test_a_tick_is_a_yes_and_a_cross_a_no(models, yes, no):
    assert differing(checked(models, QUESTION, table(feet=f"{yes} | {no}"), REPLIES)) == []
    ((text, ((label, _),)),) = differing(checked(models, QUESTION, table(feet=f"{yes} | {yes}"), REPLIES))
    assert (text, label) == (yes, "Webbed feet (Toad): No")
