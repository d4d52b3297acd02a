"""A few ordinary words beside the wrong subject."""

import pytest

from tests.facts.test_subjects import differing

QUESTION = "What causes common infections?"
REPLIES = [
    "Flu and measles are caused by a virus, strep throat by bacteria, and athlete's foot by a fungus.",
    "- **Flu:** a virus\n- **Measles:** a virus\n- **Strep throat:** bacteria\n- **Ringworm:** a fungus",
    "Bacteria cause strep throat. A virus causes flu. Athlete's foot comes from a fungus.",
]
LAYOUTS = [("| Illness | Cause |\n|---|---|\n", "| {} | {} |"), ("", "- **{}:** {}"), ("", "### {}\n{}\n")]


def with_flu_from(models, layout, cause):
    header, line = layout
    causes = {"Strep throat": "Bacteria", "Flu": cause, "Athlete's foot": "Fungus", "Measles": "Virus"}
    lines = "\n".join(line.format(*each) for each in causes.items())
    return differing(models, QUESTION, f"It depends on the illness:\n\n{header}{lines}", REPLIES)


@pytest.mark.parametrize("layout", LAYOUTS)
def test_words_differ_where_the_replies_have_them_only_for_another_subject(models, layout):
    assert with_flu_from(models, layout, "Virus") == {}
    assert [*with_flu_from(models, layout, "Bacteria")] == ["Bacteria"]


def test_other_words_for_the_same_do_not_differ(models):
    assert with_flu_from(models, LAYOUTS[0], "Viral infection") == {}


def test_an_answer_may_end_in_a_heading(models):
    answer = "## Strep throat: bacteria\n\n## Measles: a virus\n\n## Flu: bacteria"
    assert [*differing(models, QUESTION, answer, REPLIES)] == ["bacteria"]
