"""Ordinary words of an answer, where the replies have another."""

import pytest

from tests.facts.test_facts import checked, statuses

LEAVES = "Leaves use sunlight to turn water and carbon dioxide into sugar.\n\nAs they do so, they {}."
GASES = [
    "A leaf makes sugar from water and carbon dioxide, using sunlight. It releases oxygen.",
    "With the energy of sunlight, leaves build sugar.\n\n- In: water and carbon dioxide\n- Released: oxygen",
    "Sunlight drives it. Water and carbon dioxide become sugar, and the leaves release oxygen into the air.",
]


def differing(result):
    return [(fact.text, fact.others) for fact in result.facts_that("differs")]


def test_a_word_differs_where_the_replies_have_another(models):
    result = checked(models, "Explain how leaves feed a tree.", LEAVES.format("release nitrogen"), GASES)
    assert differing(result) == [("nitrogen", [("oxygen", 3)])]
    assert result.verdict in ("mixed", "inconsistent")


@pytest.mark.parametrize("ending", ["release oxygen", "emit oxygen", "give off a gas"])
def test_other_words_for_the_same_do_not_differ(models, ending):
    result = checked(models, "Explain how leaves feed a tree.", LEAVES.format(ending), GASES)
    assert (result.verdict, differing(result)) == ("consistent", [])


def test_one_reply_alone_does_not_dispute_a_word(models):
    replies = [GASES[0], *["Leaves make sugar from water and carbon dioxide, using sunlight."] * 2]
    result = checked(models, "Explain how leaves feed a tree.", LEAVES.format("release nitrogen"), replies)
    assert differing(result) == []


def test_a_name_differs_in_its_role_though_the_replies_name_it_elsewhere(models):
    answer = "They lie on the border.\n\n- **Deepest:** Lake Superior\n- **Shallowest:** Lake Ontario"
    replies = [
        "Superior is the deepest. Erie is the shallowest. Ontario has the least area.",
        "The shallowest is Erie, and the deepest is Superior. Ontario lies farthest east.",
        "- Superior: deepest\n- Erie: shallowest\n- Ontario: below the falls",
    ]
    result = checked(models, "Compare the Great Lakes.", answer, replies)
    assert differing(result) == [("Lake Ontario", [("Erie", 3)])]


def test_a_bold_term_is_a_fact_if_it_comes_up_again_or_opens_the_answer(models):
    answer = (
        "Seal it in a {} with a banana. The fruit gives off **ethylene**, which does the work **quietly**."
    )
    replies = ["Put it in a paper bag with a banana, whose ethylene ripens it."] * 3
    question = "How can I ripen an avocado faster?"
    same, other = (
        checked(models, question, answer.format(place), replies) for place in ("**paper bag**", "**drawer**")
    )
    assert (same.verdict, statuses(same)) == ("consistent", {"paper bag": "repeated", "ethylene": "repeated"})
    assert statuses(other)["drawer"] != "repeated"


def test_the_citation_under_its_own_heading_is_checked(models):
    answer = "It is *Miranda v. Arizona*.\n\n### Citation\n> *Miranda v. Arizona*, 372 U.S. 335 (1966)."
    replies = ["That is *Miranda v. Arizona*, 384 U.S. 436 (1966)."] * 3
    result = checked(models, "Which case created the warning, and how do I cite it?", answer, replies)
    assert differing(result) == [("372 U.S. 335", [("384 U.S. 436", 3)])]


def test_the_word_in_a_rivals_place_is_named_and_not_some_bold_one(models):
    answer = "Brass is an alloy of copper and nickel. Cheap fittings are often just **plated steel**."
    replies = [
        "Brass is copper alloyed with zinc, which gives it its yellow colour.",
        "It is an alloy. Copper and zinc are melted together.",
        "Mix copper with zinc and you get brass, an easy metal to work.",
    ]
    assert [text for text, _ in differing(checked(models, "Explain what brass is.", answer, replies))] == [
        "nickel"
    ]


@pytest.mark.parametrize(
    ("ours", "theirs", "differs"),
    [
        ("cetirizine", "sertraline", True),
        ("lamotrigine", "lamivudine", True),
        ("an antihistamine", "cetirizine", False),
        ("amoxycillin", "amoxicillin", False),
    ],
)
def test_one_rare_word_is_not_taken_for_a_kind_of_another(models, ours, theirs, differs):
    assert bool(differing(on_a_tablet(models, ours, theirs))) == differs


def test_a_rare_word_that_the_model_cannot_tell_from_its_rival_is_at_least_marked(models):
    (fact,) = on_a_tablet(models, "citalopram", "escitalopram").facts_that("not mentioned")
    assert (fact.text, fact.possible_rival.label) == ("citalopram", "escitalopram")


def on_a_tablet(models, ours, theirs):
    replies = [
        f"Drink **water** and rest. A dose of {theirs} can help.",
        f"**Water** and rest come first. For pain, use {theirs}.",
        f"Start with **water** and rest.\n\n- Tablet: {theirs}",
    ]
    answer = f"Rest and **water** help most. If you need a tablet, take {ours}."
    return checked(models, "What helps a headache?", answer, replies)
