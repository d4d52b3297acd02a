"""Answers that say how to do something on a phone or computer."""

import pytest

from tests.facts.test_facts import checked, statuses
from tests.facts.test_words import differing
from uq_core.answers.amounts.finding import find_values
from uq_core.answers.language.sentences import passages_of

QUESTION = "How do I turn off the clicking sound of my phone's keyboard?"
REPLIES = [
    "Go to **Settings → Sounds → Keyboard feedback**, and switch the sound off.",
    "1. Open **Settings**.\n2. Tap **Sounds**.\n3. Tap **Keyboard feedback**.\n4. Switch the sound off.",
    "Open **Settings** and choose **Sounds**. Under **Keyboard feedback**, switch the sound off.",
]
STEPS = "1. Launch **Settings**.\n2. Select **Sounds**.\n3. Choose **{}**.\n4. Turn the sound off."


def test_the_same_way_in_other_verbs_is_consistent(models):
    result = checked(models, QUESTION, STEPS.format("Keyboard feedback"), REPLIES)
    assert result.verdict == "consistent"
    assert [fact.text for fact in result.facts] == ["Settings", "Keyboard feedback"]


def test_a_menu_that_no_reply_has_differs_from_the_one_that_all_have_there(models):
    result = checked(models, QUESTION, STEPS.format("Privacy report"), REPLIES)
    assert differing(result) == [("Privacy report", [("Keyboard feedback", 3)])]


@pytest.mark.parametrize(
    ("one", "other", "are_the_same"),
    [
        ("Ctrl + Shift + T", "Shift+Control+t", True),
        ("Command (⌘) + Shift + .", "Shift-Cmd-Period", True),
        ("`Ctrl` + `Alt` + `Del`", "`Ctrl+Alt+Delete`", True),
        ("Ctrl + Shift + T", "Ctrl + Shift + N", False),
        ("Ctrl + T", "Cmd + T", False),
    ],
)
def test_a_shortcut_is_one_value_in_any_spelling(one, other, are_the_same):
    (ours,), (theirs,) = (find_values(f"Press {keys} now.", "en") for keys in (one, other))
    assert ours.matches(theirs) == are_the_same


def test_a_compound_that_opens_with_the_name_of_a_key_is_no_shortcut():
    assert find_values("Command-Line Tools for Windows-Based Computers", "en") == ()


def test_a_shortcut_may_end_a_sentence():
    assert [each.text for each in passages_of("Press Win + L. Then walk away.")] == [
        "Press Win + L.",
        "Then walk away.",
    ]


@pytest.mark.parametrize(("flag", "status"), [("-9", "repeated"), ("-1", "not mentioned")])
def test_one_word_of_code_is_repeated_by_a_command_that_has_it(models, flag, status):
    replies = ["If it won't stop, run `kill -9 1234`.", "Force it with `kill -9 4321`, not `kill -15 4321`."]
    answer = f"Stop the process by its number. The `{flag}` option exists too."
    assert statuses(checked(models, "How do I stop a process?", answer, replies))[flag] == status
