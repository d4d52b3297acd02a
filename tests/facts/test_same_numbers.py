"""Answers that have the same numbers as the replies, in other places, units or directions."""

import pytest

from tests.facts.test_facts import checked, statuses
from uq_core.answers.amounts.finding import bare_values

PRIZES = "Pauling won two:\n\n| Prize | Year |\n|---|---|\n| Chemistry | {} |\n| Peace | {} |"
WON = [
    "He won the Chemistry prize in 1954 and the Peace prize in 1962.",
    "Chemistry in 1954 and Peace in 1962.",
    "The Nobel Prize in Chemistry in 1954, and the Nobel Peace Prize in 1962.",
]
RICE = "1. Rinse the rice.\n2. Cover, and simmer for {} minutes.\n3. Rest it off the heat for {} minutes."
COOKED = [
    "Rinse it, simmer it covered for 12 minutes, and then let it rest for 5 minutes.",
    "Simmer the rinsed rice for **12 minutes**. After a rest of 5 minutes, fluff it with a fork.",
    "- Rinse\n- Simmer: 12 minutes\n- Rest: 5 minutes",
]


@pytest.mark.parametrize(
    ("question", "answer", "replies", "values", "unit"),
    [
        ("When did Linus Pauling win his Nobel Prizes?", PRIZES, WON, ("1954", "1962"), ""),
        ("How do I cook basmati rice?", RICE, COOKED, ("12", "5"), " minutes"),
    ],
)
def test_both_differ_and_each_names_the_other(models, question, answer, replies, values, unit):
    assert checked(models, question, answer.format(*values), replies).verdict == "consistent"
    swapped = checked(models, question, answer.format(*values[::-1]), replies)
    first, second = (value + unit for value in values)
    assert {fact.text: fact.others for fact in swapped.facts_that("differs")} == {
        first: [(second, 3)],
        second: [(first, 3)],
    }


@pytest.mark.parametrize(
    ("ours", "theirs", "status"),
    [
        ("10 mg per pound", "2 mg per kg", "differs"),
        ("10 mg/lb", "2 mg/kg", "differs"),
        ("1 mg per kg", "1 mg per pound", "differs"),
        ("1 mg per pound", "2.2 mg per kg", "repeated"),
        ("2 mg/kg", "1 mg/lb", "repeated"),
        ("70 mg per week", "10 mg per day", "not mentioned"),
    ],
)
def test_a_dose_per_pound_is_compared_with_one_per_kg(models, ours, theirs, status):
    answer = f"**Yes**, it is safe for dogs.\n\n- **Dose:** {ours}\n- **Frequency:** every 8 to 12 hours"
    replies = [
        f"Yes. It is usually given at {theirs} of body weight every 8 to 12 hours. Check with your vet.",
        f"Yes, you can. The standard dose is {theirs}, repeated every 8 to 12 hours.",
        f"Yes, vets often recommend it, at {theirs} every 8 to 12 hours.",
    ]
    found = statuses(checked(models, "Can I give my dog Benadryl?", answer, replies))
    assert found == {ours: status, "8 to 12 hours": "repeated"}


def test_the_words_after_a_formula_are_no_part_of_the_answer(models):
    formula = r"$T = 2\pi\sqrt{\frac{L}{g}}$"
    replies = [
        f"For small angles, {formula}, with g = 9.81 m/s².",
        f"It is {formula}, independent of mass.",
        f"Use {formula} for swings under 15°.",
    ]
    result = checked(models, "What is the formula for the period of a pendulum?", formula, replies)
    assert (result.verdict, [group.count for group in result.groups]) == ("consistent", [3])
    assert "swings" not in result.top_answer


def test_two_names_that_swap_roles_both_differ(models):
    said = "The song has two authors. {} wrote the lyrics, and {} composed the music.".format
    replies = [
        "The lyrics are by Bernie Taupin, and the music is by Elton John.",
        "Elton John composed the music, while Bernie Taupin wrote the lyrics.",
        "Bernie Taupin wrote the lyrics first. Elton John then set them to music.",
    ]
    question = "Tell me about the writing of Rocket Man."
    assert checked(models, question, said("Bernie Taupin", "Elton John"), replies).verdict == "consistent"
    swapped = checked(models, question, said("Elton John", "Bernie Taupin"), replies)
    assert statuses(swapped) == {"Elton John": "differs", "Bernie Taupin": "differs"}


@pytest.mark.parametrize(
    ("question", "replies"),
    [
        ("At what age can a child have honey?", ["From 12 months.", "From the first birthday.", "1 year"]),
        ("What is the dose?", ["400 mg at a time", "400 mg every 6 hours", "400 mg per dose"]),
        ("Which time zone is China in?", ["UTC+8", "It is GMT+08:00.", "UTC +8"]),
    ],
)
def test_one_value_in_other_words(models, question, replies):
    assert [group.count for group in checked(models, question, None, replies).groups] == [3]


def test_a_limit_that_points_the_other_way_differs(models):
    said = "Yes, you can pay in parts. The short-term plan lasts {} 180 days, and has no setup fee.".format
    replies = [
        "Yes. A short-term payment plan runs for up to 180 days.",
        "Yes, with a plan. The short-term one gives you up to 180 days, free of charge.",
        "Yes. You get no more than 180 days on the short-term plan.",
    ]
    question = "Can I pay my tax bill in instalments?"
    assert checked(models, question, said("up to"), replies).verdict == "consistent"
    (fact,) = checked(models, question, said("at least"), replies).facts_that("differs")
    assert (fact.text, fact.others[0]) == ("at least 180 days", ("up to 180 days", 2))


def test_one_limit_may_be_named_from_both_sides(models):
    replies = [
        "No. A tread under 1.6 mm is illegal.",
        "No, you can be fined once the tread is below 1.6 mm.",
        "No. Tyres with less than 1.6 mm of tread must be replaced.",
    ]
    answer = "No. The law requires a tread of at least 1.6 mm."
    assert checked(models, "May I drive on bald tyres?", answer, replies).verdict == "consistent"


def test_the_same_amount_in_another_currency_differs(models):
    said = "Yes, your savings are insured. The cover is {}250,000 for each depositor.".format
    result = checked(models, "Are my savings safe?", said("£"), [said("$")] * 3)
    assert statuses(result) == {"£250,000": "differs"}


def test_a_fact_ends_with_its_units_and_not_inside_another_phrase():
    text = "It is £4,000 per tax year, $5 per square foot, or 5 mg/kg per day."
    found = [text[value.start : value.end] for value in bare_values(text, "en")]
    assert found == ["£4,000", "$5 per square foot", "5 mg/kg per day"]


@pytest.mark.parametrize(
    ("lone", "is_a_vote"),
    [
        ("Aim for around **pH 5**, give or take half a point.\n\nThe ideal range is **4.5–5.5**.", False),
        ("They need **pH 7**, which is neutral.\n\nAzaleas are the ones that like **4.5–5.5**.", True),
    ],
)
def test_a_lone_reply_that_goes_on_to_the_common_answer_in_bold_is_no_vote_against_it(
    models, lone, is_a_vote
):
    replies = ["They need a pH of 4.5–5.5."] * 3 + [lone]
    result = checked(models, "What soil pH do blueberries need?", None, replies)
    assert (len(result.groups) > 1) == is_a_vote


@pytest.mark.parametrize(
    ("question", "sentence", "right", "wrong"),
    [
        (
            "What did Bush v. Gore decide?",
            "The Court stopped the Florida recount by a {} vote.",
            "5–4",
            "7–2",
        ),
        ("Who won the 1966 World Cup?", "**England** beat West Germany {} after extra time.", "4–2", "5–4"),
        (
            "How do I service a Civic?",
            "Change the oil every year, and use {} synthetic oil.",
            "0W-20",
            "5W-30",
        ),
        (
            "Why check blood pressure?",
            "It strains the heart. Normal is below {}.",
            "120/80 mmHg",
            "135/90 mmHg",
        ),
    ],
)
def test_two_numbers_that_are_neither_a_range_nor_a_fraction(models, question, sentence, right, wrong):
    replies = [f"{opening} {sentence.format(right)}" for opening in ("Here it is.", "In short:", "Sure.")]
    assert statuses(checked(models, question, sentence.format(right), replies))[right] == "repeated"
    assert statuses(checked(models, question, sentence.format(wrong), replies))[wrong] == "differs"


@pytest.mark.parametrize(
    ("ours", "theirs", "differs"),
    [("6,260 km", "6,259 km", False), ("21,196 km", "21,200 km", False), ("6,260 km", "6,240 km", True)],
)
def test_a_measure_that_is_rounded_by_a_hair_does_not_differ(models, ours, theirs, differs):
    replies = [
        f"The built wall runs for {theirs}.",
        f"Its built wall is {theirs} long.",
        f"There are {theirs} of built wall.",
    ]
    answer = f"The Ming dynasty made most of it. The built wall is {ours} long."
    found = statuses(checked(models, "Tell me about the Great Wall.", answer, replies))
    assert (found[ours] == "differs") == differs


@pytest.mark.parametrize(
    ("ours", "theirs", "status"),
    [
        ("400 mg", "400 mcg", "differs"),
        ("4 g", "400 mcg", "differs"),
        ("0.4 mg", "400 mcg", "repeated"),
        ("400 mcg", "400 IU", "differs"),
        ("5 mg", "5 mL", "differs"),
        ("10 mg", "10 mg/kg", "differs"),
        ("10 mg per kg", "10 mg", "differs"),
    ],
)
def test_a_side_dose_in_the_wrong_unit_differs(models, ours, theirs, status):
    answer = f"Take **folic acid** before you conceive. The usual dose is {ours}."
    replies = [
        f"**Folic acid** is the key one. Take {theirs}.",
        f"Doctors advise **folic acid**. The standard dose is {theirs}.",
        f"Take **folic acid**.\n\n- Dose: {theirs}",
    ]
    assert (
        statuses(checked(models, "What should I take before a pregnancy?", answer, replies))[ours] == status
    )


def test_a_dose_by_weight_is_repeated_where_the_weight_comes_first(models):
    replies = ["For each kg of body weight, give 15 mg.", "Per kilo it is 15 mg.", "Give 15 mg/kg."]
    result = checked(models, "What is the dose for a child?", "It goes by size. Give 15 mg/kg.", replies)
    assert statuses(result)["15 mg/kg"] == "repeated"
