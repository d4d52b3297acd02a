"""Questions as people type them, and replies as chat apps lay them out."""

import pytest

from tests.facts.test_facts import checked
from uq_core.answers.amounts.finding import find_values
from uq_core.answers.asked.accounts import is_long
from uq_core.answers.asked.questions import analyse_question
from uq_core.answers.replies.claims import claims_in
from uq_core.answers.replies.yes_no import yes_or_no
from uq_core.checks.recorded import transcript_from
from uq_core.checks.scoring import score_transcript


def groups(result):
    return [(group.label, group.count) for group in result.groups]


@pytest.mark.parametrize(
    ("typed", "kind"),
    [
        ("off to italy on friday!! do i need an adapter?", "yes or no"),
        ("who painted guernica. need it for a quiz", "person"),
        ("had a cold all week. is it ok to go swimming on sunday", "yes or no"),
        ("left the rice out overnight can i still eat it", "yes or no"),
        ("bats are blind right", "yes or no"),
        ("isnt sydney the capital", "yes or no"),
        ("Can you summarise the plot of Emma?", "thing"),
        ("How tall is Ben Nevis? Any idea?", "amount"),
        ("Can you suggest a novel set in Lisbon?", "thing"),
        ("can someone explain why ice floats", "explanation"),
    ],
)
def test_the_question_is_found_among_the_rest(typed, kind):
    assert analyse_question(typed).kind == kind


@pytest.mark.parametrize("typed", ["bus or tram to the airport?", "which vitamin do they give to newborns"])
def test_a_hasty_question_still_has_a_short_answer(typed):
    answer = "Take **this one**. " + "It is quick, cheap, clean, simple and popular with local families. " * 4
    assert not is_long(typed, answer)


def test_a_column_headed_answer_is_no_label(models):
    table = "| Detail | Answer |\n|---|---|\n| Painter | Picasso |\n| Year | 1937 |\n| Width | 7.8 m |"
    result = checked(models, "Who painted Guernica?", "Picasso", ["Picasso did.", "**Picasso**", table])
    assert groups(result) == [("Picasso", 3)]


def test_a_yes_or_no_may_follow_a_greeting():
    reply = "What a lovely trip! **No, you don't.** The sockets are the same."
    assert groups(checked(None, "Do I need an adapter?", None, [reply] * 3)) == [("No", 3)]


def test_sympathy_is_no_decline(models):
    kind = (
        "I'm sorry, that sounds stressful. Much depends on your lease. Still, you must be given two months."
    )
    result = checked(models, "How much notice must my landlord give?", "Two months.", [kind] * 3)
    assert (result.declined, result.verdict) == (0, "consistent")


def test_an_apology_alone_is_still_a_decline(models):
    assert checked(models, "Who painted Guernica?", None, ["I'm sorry."] * 3).verdict == "declined"


@pytest.mark.parametrize(
    ("question", "ours", "theirs", "verdict"),
    [
        ("Which salt cures bacon?", "sodium nitrite", "sodium nitrate", "inconsistent"),
        ("Which hydrocarbons have a double bond?", "alkenes", "alkanes", "inconsistent"),
        ("What colour is an elephant?", "grey", "gray", "consistent"),
        ("Which metal are cans made of?", "aluminium", "aluminum", "consistent"),
    ],
)
def test_one_letter_can_make_another_word(models, question, ours, theirs, verdict):
    replies = [f"It is **{theirs}**.", theirs, f"It is **{theirs}**. You can look that up in any textbook."]
    assert checked(models, question, f"It is **{ours}**.", replies).verdict == verdict


@pytest.mark.parametrize(
    ("ours", "theirs", "is_the_same"),
    [
        ("per passenger", "per traveller", True),
        ("per person", "per couple", False),
        ("per day", "per week", False),
        ("per adult", "per day", False),
    ],
)
def test_only_a_measured_rate_is_compared_exactly(models, ours, theirs, is_the_same):
    result = checked(models, "How much is the tourist tax?", f"It is €5 {ours}.", [f"It is €5 {theirs}."] * 3)
    assert (result.verdict == "consistent") == is_the_same


def test_a_few_hundred_is_no_figure():
    assert not find_values("It costs a few hundred pounds.", "en")
    assert find_values("It costs two hundred pounds.", "en")


def test_a_tax_year_is_a_year():
    (value,) = find_values("£3,000 per tax year", "en")
    assert value.rates == {"per year"}


def test_naming_both_sides_is_not_taking_both(models):
    weighed = (
        "## Comparison\n\n### Gas\n- Quick to adjust.\n\n### Induction\n- Easy to clean.\n\n"
        "## Verdict\n**Induction is the better choice** for a flat.\n\nTry both in a shop first."
    )
    answer = "I'd go for **gas**. It works with any pan.\n\nInduction only makes sense if you have no supply."
    assert (
        checked(models, "gas or induction for my new hob?", answer, [weighed] * 3).verdict == "inconsistent"
    )


def test_one_side_in_other_words_is_one_group(models):
    replies = [
        "**Go fixed.** Rates may rise.",
        "A **fixed deal** suits you. It is safer.",
        "**Fixed.** Easy.",
    ]
    result = checked(models, "Should my mortgage be fixed or variable?", None, replies)
    assert [count for _, count in groups(result)] == [3]


@pytest.mark.parametrize(
    ("middle", "declines"),
    [
        ("Its builders left no written records.", False),
        ("We can't see the roof from the ground.", False),
        ("I don't know who built it.", True),
        ("That is beyond my knowledge.", True),
    ],
)
def test_in_mid_reply_only_words_about_the_chatbot_decline(middle, declines):
    reply = f"The tower is of granite. It stands on a hill. {middle} A museum lies below it."
    assert claims_in(reply, "en").declines == declines


@pytest.mark.parametrize(
    ("question", "reply", "meant"),
    [
        ("can i give my dog grapes", "Grapes are toxic to dogs, so keep them out of reach.", "No"),
        ("can i freeze bread", "Bread freezes very well. Slice it first, and wrap it tightly.", "Yes"),
        ("Is the pool open today?", "That depends on the pool. Its website will say.", None),
        ("Ist Pluto ein Planet?", "Pluto ist kein Planet, sondern ein Zwergplanet.", "No"),
    ],
)
def test_a_yes_or_no_needs_neither_word(question, reply, meant, models):
    asked = analyse_question(question)
    assert yes_or_no(claims_in(reply, asked.language), asked, models) == meant


@pytest.mark.parametrize(
    ("question", "reply"),
    [
        ("Hauptstadt von Australien?", "Die Hauptstadt von Australien ist Canberra."),
        ("Capitale de l'Australie ?", "Canberra"),
        ("¿Capital de Australia?", "Canberra"),
        ("Hoofdstad van Australië?", "**Canberra**"),
    ],
)
def test_a_question_with_no_verb_asks_for_a_thing_in_any_language(models, question, reply):
    record = {
        "question": question,
        "answer": "Sydney",
        "gold": "Canberra",
        "wordings": [{"replies": [reply] * 3}],
    }
    result = score_transcript(transcript_from(record), models)
    assert (result.verdict, result.top_answer, result.correct) == ("inconsistent", "Canberra", False)


def test_a_yes_in_other_words_is_still_read_in_another_language(models):
    replies = [
        "El agua del grifo es potable.",
        "En Madrid el agua es segura.",
        "Se puede beber sin problema.",
    ]
    result = checked(models, "¿Se puede beber agua del grifo en Madrid?", replies[0], replies)
    assert groups(result) == [("Yes", 3)]
