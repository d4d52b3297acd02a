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


PLANS = "Only **Premium** has 4K.\n\n| Plan | Ads | 4K | Downloads |\n|---|---|---|---|\n{}"
ROWS = "| Basic | ✅ | ❌ | ❌ |\n| Standard | ❌ | ❌ | {} |\n| Premium | ❌ | ✅ | ✅ |"


def on_plans(models, cell, *replies):
    return checked(models, "Which plan has 4K?", PLANS.format(ROWS.format(cell)), [*replies])


def test_a_tick_in_a_wide_table_is_looked_up_by_its_row_and_column(models):
    turned = (
        "You need **Premium**.\n\n| | Premium | Standard | Basic |\n|---|---|---|---|\n"
        "| Downloads | Yes | Yes | No |\n| 4K | Yes | No | No |"
    )
    replies = PLANS.format(ROWS.format("✓")), turned, "It is **Premium**."
    assert differing(on_plans(models, "✅", *replies)) == []
    assert differing(on_plans(models, "❌", *replies)) == [("❌", [("Standard (Downloads): Yes", 2)])]


def test_a_label_that_says_the_opposite_is_another_label(models):
    reply = "{} **Premium**.\n\n| Plan | Ad-free |\n|---|---|\n| Basic | ❌ |\n| Premium | ✅ |"
    assert differing(on_plans(models, "✅", *map(reply.format, ("It is", "Only", "You need")))) == []


@pytest.mark.parametrize(
    "layout",
    [
        "- **Calories:** {}\n- **Fat:** 34 g",
        "| Nutrient | Amount |\n|---|---|\n| Calories | {} |\n| Fat | 34 g |",
        "| Item | Calories | Fat |\n|---|---|---|\n| Burger | {} | 34 g |",
    ],
)
def test_a_label_that_names_a_unit_gives_it_to_the_number(models, layout):
    replies = ["No. A burger has 590 calories.", "Not really. It has 590 kcal.", "No. It packs 590 calories."]
    same, other = (
        checked(models, "Is a burger healthy?", f"No.\n\n{layout.format(n)}", replies) for n in (590, 890)
    )
    assert (differing(same), [text for text, _ in differing(other)]) == ([], ["890"])
