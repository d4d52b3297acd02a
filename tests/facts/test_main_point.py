"""Claims that no one word of the replies stands in the place of."""

import json

import pytest

from tests.facts.test_facts import CHAT, checked

VASA = "Why did the Vasa sink so quickly?"
SANK = "The Vasa sank because it **{}**. It went down in Stockholm harbour in 1628, on its first voyage."
CAUSES = [
    "It came down to poor stability and open gunports. A gust in Stockholm harbour was enough in 1628.",
    "Its centre of gravity was too high. In 1628 a gust made it heel in Stockholm harbour, and it flooded.",
    "The main problem was too much weight high up. It capsized off Stockholm in 1628, on its first voyage.",
]


def test_a_cause_that_the_replies_contradict_in_their_own_words_differs(models):
    result = checked(models, VASA, SANK.format("struck a submerged rock"), CAUSES)
    assert [fact.text for fact in result.facts_that("differs")] == ["struck a submerged rock"]
    assert result.verdict in ("mixed", "inconsistent")


def test_the_same_cause_in_words_of_its_own_does_not(models):
    result = checked(models, VASA, SANK.format("was dangerously top-heavy"), CAUSES)
    assert (result.verdict, result.facts_that("differs")) == ("consistent", [])


def test_the_order_of_many_replies_decides_nothing(models):
    replies = [f"{text} {more}" for text in CAUSES for more in ("", "It is in a museum.", "It was raised.")]
    answer = SANK.format("struck a submerged rock")
    forth, back = (
        checked(models, VASA, answer, each).facts_that("differs") for each in (replies, replies[::-1])
    )
    assert [fact.others for fact in forth] == [fact.others for fact in back] != []


def test_accounts_of_how_it_happened_agree_though_each_has_another_key_word(models):
    answer = "Hamilton was **shot in a duel with Aaron Burr**. They met at Weehawken in July 1804."
    replies = [
        "He was fatally wounded in a pistol **duel with Aaron Burr** at Weehawken, on July 11, 1804.",
        "Vice President Aaron Burr shot him in a duel.\n\n- **When:** July 1804\n- **Where:** Weehawken",
        "A feud with Aaron Burr ended in a duel in July 1804. Burr's bullet struck him in the abdomen.",
    ]
    assert checked(models, "How did Alexander Hamilton die?", answer, replies).verdict == "consistent"


def test_a_wrong_opening_differs_without_bold_type(models):
    row = json.loads(CHAT.with_name("three-reply-answers.jsonl").read_bytes().splitlines()[99])
    result = checked(models, row["question"], row["contraries"][0], row["texts"][1:])
    assert [fact.text[:30] for fact in result.facts_that("differs")] == ["A Giffen good is a luxury item"]


KETTLE = "How do I get limescale out of a kettle?"
DESCALING = [
    "Limescale is calcium carbonate. Half fill the kettle with water and white vinegar. Boil it.",
    "An acid dissolves it. White vinegar is the cheapest. Leave it in the kettle for an hour, then rinse.",
    "Use white vinegar or citric acid. Either one loosens the deposits. Rinse the kettle twice afterwards.",
]


@pytest.mark.parametrize(
    ("advice", "differs"),
    [
        ("Never use white vinegar, because acid hardens the deposits onto the element.", True),
        ("White vinegar works well too, because acid softens the deposits on the element.", False),
    ],
)
def test_a_later_sentence_differs_if_the_replies_deny_it_together(advice, differs, models):
    answer = f"Limescale is calcium carbonate. Rinse the kettle first.\n\n{advice}"
    result = checked(models, KETTLE, answer, DESCALING)
    assert [fact.text for fact in result.facts_that("differs")] == [advice] * differs


def test_shared_facts_do_not_stand_for_a_yes_or_no_that_was_not_read(models):
    facts = "Polaris lies in Ursa Minor. It is close to Kochab."
    replies = [f"No. {facts}", f"No, it isn't. {facts}", f"No. {facts} Both are stars."]
    result = checked(models, "Is Polaris the brightest star?", f"People argue about that. {facts}", replies)
    assert (len(result.facts_that("repeated")) > 1, result.verdict) == (True, "too few answers")


def test_shared_words_do_not_outweigh_replies_that_all_explain_it_another_way(models):
    answer = (
        "The sky looks blue because it reflects the oceans. Sunlight bounces off the water and is spread by "
        "the air, a process called Rayleigh scattering. Air molecules scatter long red wavelengths much more "
        "strongly than short blue ones."
    )
    replies = [
        "Air molecules scatter short blue wavelengths of sunlight far more than long red ones. "
        "This is **Rayleigh scattering**. The scattered blue light reaches your eyes from every direction.",
        "It's down to **Rayleigh scattering**. Sunlight holds all colours, and nitrogen and oxygen molecules "
        "scatter blue the most because its wavelength is short.",
        "Sunlight is white, but the atmosphere scatters its short wavelengths most strongly. "
        "Blue light bounces around the whole sky. Physicists call this Rayleigh scattering.",
    ]
    assert checked(models, "why is the sky blue", answer, replies).verdict in ("mixed", "inconsistent")
