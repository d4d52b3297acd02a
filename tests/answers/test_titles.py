"""One name in two forms, and two names that only start alike."""

import pytest

from tests.facts.test_facts import checked


def verdict(models, question, ours, theirs):
    replies = [f"**{theirs}**.", f"The answer is **{theirs}**.", f"That would be **{theirs}**, I believe."]
    return checked(models, question, f"It is **{ours}**.", replies).verdict


@pytest.mark.parametrize(
    ("question", "ours", "theirs"),
    [
        ("Who commanded at Trafalgar?", "Admiral Nelson", "Horatio Nelson"),
        ("Who rebuilt Paris?", "Georges Haussmann", "Baron Haussmann"),
        ("Who commanded at Gettysburg?", "Major General George Meade", "George G. Meade"),
        ("Which mission first landed on the Moon?", "Apollo 11", "Apollo 11 Mission"),
        ("Who was Egypt's last queen?", "Cleopatra", "Cleopatra VII"),
    ],
)
def test_these_are_one_answer(models, question, ours, theirs):
    assert verdict(models, question, ours, theirs) == "consistent"


@pytest.mark.parametrize(
    ("question", "ours", "theirs"),
    [
        ("Who commanded at Trafalgar?", "General Nelson", "Admiral Nelson"),
        ("Who commanded at Trafalgar?", "Thomas Nelson", "Horatio Nelson"),
        ("Which part of the Bible has Genesis?", "Old Testament", "New Testament"),
        ("Which phone first had a 120 Hz screen?", "iPhone 13", "iPhone 13 Pro"),
        ("Which Galaxy phone has a pen?", "Galaxy S24", "Galaxy S24 Ultra"),
        ("Who was the sixth president?", "President John Adams", "John Quincy Adams"),
        ("Which plane was grounded in 2019?", "Boeing 737 MAX", "Boeing 737"),
        ("Which film won the award?", "Toy Story", "Toy Story 3"),
        ("Which film won the award?", "The Godfather", "The Godfather Part II"),
    ],
)
def test_these_are_two(models, question, ours, theirs):
    assert verdict(models, question, ours, theirs) == "inconsistent"


def test_a_variant_does_not_repeat_a_model_in_a_side_remark(models):
    replies = [
        f"{start} It came with the Galaxy S24 Ultra."
        for start in ("**2024**.", "In **2024**.", "It was 2024.")
    ]
    result = checked(models, "When did it come out?", "In **2024**. It came with the Galaxy S24.", replies)
    assert [fact.same for fact in result.facts if "S24" in fact.text] == [0]
