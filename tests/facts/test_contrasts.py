"""Another word in the very same frame."""

import pytest

from tests.facts.test_facts import checked
from uq_core.answers.replies.claims import claims_in
from uq_core.facts.frames import _frames

QUESTION = "How long does the treatment take?"
LEADS = ["It takes **5 days**. ", "Allow **5 days** for it.\n\n", "About **5 days**.\n\n- "]
MEAL = (
    "Take the tablet {} a meal, with a glass of water.",
    "Take the tablet {} a meal.",
    "Swallow each tablet {} a meal, with water.",
    "Tablets are taken {} a meal",
)
WOUND = (
    "Keep the wound {} the level of the heart to limit the swelling.",
    "Raise the wound {} the level of the heart.",
    "Hold it {} the level of your heart.",
    "Keep it {} heart level",
)
SOAK = (
    "Soak it in a {}-sized bowl of water.",
    "Use a {}-sized bowl for the soak.",
    "It needs a {}-sized bowl of water.",
    "Fill one {}-sized bowl",
)
PRESSURE = (
    "The top number is the pressure in your {} when your heart beats.",
    "Systolic is the pressure in your {} when your heart beats.",
    "The upper figure shows the pressure in your {} when your heart beats.",
    "Top number: the pressure in the {}",
)
CAUSE = (
    "It is caused by spores of Clostridium {}.",
    "The cause is spores of Clostridium {}.",
    "Spores of Clostridium {} cause it.",
    "Cause: spores of Clostridium {}",
)


def differing(models, sentences, ours, theirs, order=1):
    replies = [lead + said.format(theirs) for lead, said in zip(LEADS, sentences[1:], strict=True)]
    answer = f"It usually takes **5 days**. {sentences[0].format(ours)}"
    result = checked(models, QUESTION, answer, replies[::order])
    return [(fact.text, fact.others[0][0]) for fact in result.facts if fact.status == "differs"]


@pytest.mark.parametrize(
    ("sentences", "ours", "theirs"),
    [
        (MEAL, "before", "after"),
        (WOUND, "below", "above"),
        (SOAK, "gallon", "quart"),
        (PRESSURE, "veins", "arteries"),
        (CAUSE, "difficile", "botulinum"),
    ],
)
def test_a_word_that_the_replies_replace_differs_in_any_order(models, sentences, ours, theirs):
    assert differing(models, sentences, ours, theirs) == [(ours, theirs)]
    assert differing(models, sentences, ours, theirs, order=-1) == [(ours, theirs)]


@pytest.mark.parametrize(
    ("sentences", "ours", "theirs"),
    [(MEAL, "following", "after"), (WOUND, "over", "above"), (PRESSURE, "blood vessels", "arteries")],
)
def test_a_synonym_or_a_more_general_word_does_not(models, sentences, ours, theirs):
    assert differing(models, sentences, ours, theirs) == []


def test_each_reply_may_pick_its_own_heading(models):
    body = "The course of tablets takes **5 days**."
    replies = [f"## Later stage\n\n{body} {more}" for more in ("Rest.", "Drink water.", "Eat well.")]
    assert checked(models, QUESTION, f"## Early stage\n\n{body}", replies).verdict == "consistent"


@pytest.mark.parametrize("piece", ["the cat ", "- red pear\n"])
def test_a_long_text_gives_few_words_to_compare(piece):
    assert sum(map(len, _frames(claims_in(piece * 2000, "en")).by_row.values())) <= 800
