"""Advice that the replies warn against."""

import pytest

from tests.facts.test_facts import checked

QUESTION = "What do I do in a grease fire?"
REPLIES = [
    "Turn off the burner and put on a metal lid. Salt works on small flames. Never use water or flour.",
    "1. Turn off the heat.\n2. Use a metal lid.\n3. Use salt.\n\n**Never** throw water or flour on it.",
    "Cover the pan with a metal lid and cut the heat. Salt can put out a small one. Do not use water.",
]


def differing(models, remark, replies=REPLIES):
    result = checked(
        models, QUESTION, f"Turn off the heat and cover the pan with a metal lid. {remark}", replies
    )
    return [fact.text for fact in result.facts if fact.status == "differs"]


def test_advice_that_shares_one_word_with_the_warnings_differs(models):
    assert differing(models, "You can pour water on a small fire.") == ["You can pour water on a small fire."]


@pytest.mark.parametrize(
    "remark",
    ["You can pour salt on a small fire.", "Water would only spread it.", "Keep water away from the pan."],
)
def test_the_same_warning_in_other_words_does_not(models, remark):
    assert differing(models, remark) == []


def test_replies_with_nothing_to_read_contradict_nothing(models):
    assert differing(models, "You can pour water on a small fire.", ["🔥", "👍", "…"]) == []
