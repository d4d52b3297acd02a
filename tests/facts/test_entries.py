"""The entries of a list that are ordinary words."""

from tests.facts.test_facts import checked, statuses
from tests.facts.test_words import differing

HUMMUS = "What goes into hummus?"
RECIPES = [
    "Blend chickpeas with tahini, lemon juice, garlic and a little salt.",
    "- 400 g chickpeas\n- 3 spoons of tahini\n- Lemon juice\n- Garlic\n- Sea salt",
    "Chickpeas and tahini are the base. Garlic, lemon juice and salt season it.",
    "You need cooked chickpeas, garlic, tahini, salt and lemon juice, whizzed until smooth.",
]


def hummus(*entries):
    return "It takes only a few things.\n\n" + "\n".join(f"- {entry}" for entry in entries)


def test_each_entry_is_looked_up(models):
    result = checked(models, HUMMUS, hummus("Chickpeas", "Tahini", "Lemon juice", "Garlic"), RECIPES)
    assert statuses(result) == dict.fromkeys(("Chickpeas", "Tahini", "Lemon juice", "Garlic"), "repeated")
    assert result.verdict == "consistent"


def test_an_entry_differs_from_what_the_replies_all_have_instead(models):
    answer = hummus("Chickpeas", "Mayonnaise", "Lemon juice", "Garlic", "Salt")
    result = checked(models, HUMMUS, answer, RECIPES)
    assert [(text, label.lower()) for text, ((label, _),) in differing(result)] == [("Mayonnaise", "tahini")]
    assert result.verdict != "consistent"


def test_an_extra_entry_is_named_as_unchecked(models):
    answer = hummus("Chickpeas", "Tahini", "Lemon juice", "Garlic", "Salt", "Paprika")
    assert statuses(checked(models, HUMMUS, answer, RECIPES))["Paprika"] == "not mentioned"


def test_an_entry_that_shares_one_word_with_the_replies_is_not_called_repeated(models):
    answer = hummus("Chickpeas", "Tahini", "Lemon juice", "Garlic", "Celery salt")
    assert "Celery salt" not in statuses(checked(models, HUMMUS, answer, RECIPES))


def test_labels_are_no_entries(models):
    answer = hummus("Chickpeas: cook them until soft", "Tahini: stir the jar first", "Garlic: crush it well")
    assert "Garlic" not in statuses(checked(models, "How do I make hummus smooth?", answer, RECIPES))


def test_a_list_that_the_question_counts_is_judged_by_its_entries(models):
    question = "What are the four classical elements?"
    answer = "These come from **Empedocles**:\n\n1. Earth\n2. Water\n3. Air\n4. {}"
    replies = [
        "They are earth, water, air and fire.",
        "| Element | Feel |\n|---|---|\n| Fire | Hot |\n| Air | Moist |\n| Water | Cold |\n| Earth | Dry |",
        "Fire, air, water and earth. Aristotle later added a fifth.",
    ]
    assert checked(models, question, answer.format("Fire"), replies).verdict == "consistent"
    assert statuses(checked(models, question, answer.format("Metal"), replies))["Metal"] == "differs"


def test_a_missing_entry_is_suspected_before_the_words_that_describe_another(models):
    answer = "1. **Igneous:** cooled from lava, like granite.\n"
    answer += "2. **Sedimentary:** pressed layers, like sandstone.\n"
    answer += "3. **Metamorphic:** changed by heat, like marble."
    replies = [
        "Igneous, sedimentary and crystalline rock.",
        "- Igneous rock is volcanic.\n- Sedimentary rock holds fossils.\n- Crystalline rock is altered.",
        "They are called igneous, sedimentary and crystalline.",
    ]
    result = checked(models, "What are the three main types of rock?", answer, replies)
    assert [text for text, _ in differing(result)] == ["Metamorphic"]


def test_a_rival_of_two_words_is_shown_whole(models):
    replies = [recipe.replace("tahini", "sesame paste") for recipe in RECIPES]
    answer = hummus("Chickpeas", "Mayonnaise", "Lemon juice", "Garlic", "Salt")
    result = checked(models, HUMMUS, answer, replies)
    assert differing(result) == [("Mayonnaise", [("sesame paste", 4)])]
