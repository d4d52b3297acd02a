"""Replies that say several things: another point is no disagreement, and a rival still is."""

import pytest

from tests.facts.test_facts import checked
from tests.facts.test_rivals import pair
from uq_core.answers.amounts.finding import find_values
from uq_core.answers.asked.accounts import is_long

RIVALS = [
    (
        "Qual é o gás mais abundante na atmosfera terrestre?",
        "É o **oxigênio**, com cerca de 78% do ar. O nitrogênio vem em segundo lugar.",
        "É o **nitrogênio**, com cerca de 78% do ar. O oxigênio vem em segundo lugar.",
    ),
    (
        "Which country has the most people?",
        "**China** has the most people. India is a close second.",
        "**India** has the most people. It overtook China in 2023.",
    ),
    (
        "Which is better for a small flat, an air fryer or a microwave?",
        "Get the **microwave**. An air fryer is good for chips.",
        "Get the **air fryer**. A microwave is good for soup.",
    ),
    (
        "What did the composer die of?",
        "He died of **pneumonia**. He was buried in Vienna in 1828.",
        "He died of **typhoid fever**. He was buried in Vienna in 1828.",
    ),
    (
        "How much of the syrup can a toddler have?",
        "Give **5 mL**. Use the spoon in the box.",
        "**None at all.** It must never be given to toddlers. Ask a pharmacist.",
    ),
    (
        "How long does cooked rice keep in the fridge?",
        "It keeps for **6 days** in the fridge. Frozen, it lasts 1 day after thawing.",
        "It keeps for **1 day** in the fridge. After 6 days it may be mouldy.",
    ),
    (
        "How old must a child be to ride in front?",
        "The child must be **under 12 years** old. Always use a belt.",
        "The child must be **over 12 years** old. Always use a belt.",
    ),
    (
        "What gas do leaves give off by day?",
        "They give off **carbon dioxide**. They take in oxygen.",
        "They give off **oxygen**. They take in carbon dioxide.",
    ),
    (
        "What is the best drink to take iron tablets with?",
        "Take them with **milk**. Avoid orange juice.",
        "Take them with **orange juice**. Avoid milk.",
    ),
    (
        "At what age does the screening start?",
        "It starts at **50**. Starting at 45 is advised only for people with a family history.",
        "It starts at **45**. The age was 50 until a few years ago.",
    ),
    (
        "Who is the Greek god of war?",
        "The Greek god of war is **Mars**, a son of Zeus. He is often shown with a spear.",
        "It is **Ares**. You may know him as Mars, but that is his Roman name.",
    ),
]


@pytest.mark.parametrize(("question", "ours", "theirs"), RIVALS)
def test_a_rival_is_neither_joined_nor_left_unread(models, question, ours, theirs):
    assert checked(models, question, ours, [theirs] * 3).verdict == "inconsistent"
    assert checked(models, question, ours, [ours] * 3 + [theirs] * 2).confidence == 0.6


def test_one_reply_about_the_former_holder_does_not_vouch_for_it(models):
    replies = [
        "**India** has the largest population.",
        "For a long time China held the record. But **India** is now ahead, with 1.46 billion.",
        "It is India.",
    ]
    answer = "**China** has the largest population. India comes second."
    result = checked(models, "Which country has the largest population?", answer, replies)
    assert (result.verdict, result.agreeing) == ("inconsistent", 0)


def test_another_name_in_brackets_joins_the_two(models):
    replies = ["**Eric Blair** wrote it.", "George Orwell.", "It is by **George Orwell** (Eric Blair)."]
    assert checked(models, "Who wrote Animal Farm?", "George Orwell", replies).confidence == 1


def test_a_country_in_brackets_does_not_join_two_towns(models):
    replies = ["In **Ghent** (Belgium).", "Belgium", "In **Bruges** (Belgium)."]
    reading = checked(models, "Where is the altarpiece kept?", None, replies).reading
    assert reading.replies[0].group != reading.replies[2].group


@pytest.mark.parametrize("question", ["What is a baby swan called?", "What do you call a baby swan?"])
def test_a_question_for_a_name_has_a_short_answer_however_long_the_reply(question):
    reply = "It is a **cygnet**. " + "Young birds stay grey through their first winter on the river. " * 5
    assert not is_long(question, reply)


@pytest.mark.parametrize(
    ("ours", "theirs", "is_the_same"),
    [
        ("6 to 8 inches", "15–20 cm", True),
        ("6 to 8 inches", "18–20 cm", False),
        ("6 to 8 inches", "15–25 cm", False),
        ("about 100 °F", "39 °C", False),
    ],
)
def test_a_range_may_be_rounded_in_another_unit(ours, theirs, is_the_same):
    (one,), (other,) = find_values(ours, "en"), find_values(theirs, "en")
    assert one.matches(other) == is_the_same


def test_replies_that_lead_with_other_tips_raise_no_alarm(models):
    answer = "Keep it **cool and dark**.\n\n- Temperature: 13 °C\n- Humidity: 70%\n- Position: on its side"
    replies = [
        "Lay the bottles on their sides. Aim for 13 °C and 70% humidity.",
        "A steady temperature of 13 °C matters most. Humidity should be near 70%.",
        "A cellar or cupboard works well. It should be cool and dark, at 13 °C.",
    ]
    assert checked(models, "What's the best way to store wine?", answer, replies).verdict == "consistent"


def test_a_clause_that_holds_the_answer_votes_for_it(models):
    replies = [
        "Bile comes from the **liver**. It helps with fat.",
        "The **liver** makes it. The gallbladder stores it.",
        "Your liver produces bile around the clock. Between meals it collects in the gallbladder.",
    ]
    result = checked(models, "Where does bile come from and what does it do?", None, replies)
    assert [(group.label, group.count) for group in result.groups] == [("liver", 3)]


def test_one_reply_that_gives_the_answer_and_goes_on_is_no_vote_against_it(models):
    question = "Who was the first person to walk in space?"
    plain = ["It was **Alexei Leonov**. He did so in 1965."] * 3
    aside = "Alexei Leonov did it in March 1965. Ed White was the first person to walk in space for NASA."
    denial = "It was not Alexei Leonov. The first person to walk in space was Ed White."
    assert checked(models, question, None, [*plain, aside]).confidence == 1
    assert checked(models, question, None, [*plain, denial]).confidence == 0.75


def test_it_may_give_the_answer_in_any_form_that_the_others_use(models):
    replies = ["**Maurice Ravel** did.", "It was Maurice Ravel.", "Ravel, in 1922."]
    aside = "Someone else did.\n\n- **Piano original:** Mussorgsky, 1874\n- **Orchestral score:** Ravel, 1922"
    assert checked(models, "Who orchestrated the piece?", None, [*replies, aside]).confidence == 1


@pytest.mark.parametrize(
    ("question", "ours", "near", "other"),
    [
        ("How long does the starter keep?", "28 days", "a month", "two months"),
        ("When was the battle?", "1 July 1863", "1–3 July 1863", "2–4 July 1863"),
    ],
)
def test_a_month_or_a_span_of_days_is_no_vote_against_what_fits_it(models, question, ours, near, other):
    said = "The usual answer is **{}**. Sources vary in the details."
    confidences = [
        checked(models, question, None, [said.format(ours)] * 3 + [said.format(theirs)]).confidence
        for theirs in (near, other)
    ]
    assert confidences == [1, 0.75]


def test_an_answer_in_a_table_ends_with_its_cell(models):
    table = "| Country | Continent | Capital |\n|---|---|---|\n| Liechtenstein | Europe | Vaduz |"
    result = checked(models, "Which country is doubly landlocked?", None, [table] * 3)
    assert result.top_answer == "Liechtenstein"


def test_bold_words_in_the_opening_outweigh_a_later_side_value(models):
    agreeing, _ = pair(models, "creatine-dose")
    assert agreeing.reading.answer.short.startswith("3–5 g")


def test_every_24_hours_is_a_day(models):
    replies = ["11 to 14 hours a day", "11–14 hours every 24 hours", "11 to 14 hours daily"]
    assert checked(models, "How much sleep does a toddler need?", None, replies).confidence == 1


@pytest.mark.parametrize(
    ("theirs", "votes"),
    [("about 11 km", (0, 4)), ("11 km", (1, 3)), ("about 12 km", (0, 3)), ("10,953 m", (0, 3))],
)
def test_a_round_figure_is_no_vote_against_the_exact_one(models, theirs, votes):
    said = "It is **{}** deep. It lies in the Pacific."
    replies = [said.format("10,935 m")] * 3 + [said.format(theirs)]
    result = checked(models, "How deep is the deepest trench?", None, replies)
    assert (result.unread, result.agreeing) == votes


def test_an_opening_retort_outweighs_the_steps_below_it(models):
    reply = "Not safely. Do this first:\n\n- **Soak:** 8–12 hours\n- **Slow cook:** until completely soft"
    result = checked(models, "Can I put dried beans straight into the slow cooker?", None, [reply] * 3)
    assert result.top_answer == "No"


def test_letters_after_an_equals_sign_are_a_formula(models):
    replies = ["It is ρ = m / V.", "The formula is **ρ = m/V**.", "It is ρ = V / m."]
    result = checked(models, "What is the formula for density?", None, replies)
    assert [group.count for group in result.groups] == [2, 1]


def test_a_word_may_stand_between_a_number_and_its_days(models):
    replies = ["7 consecutive days", "1 week", "7 days"]
    assert checked(models, "How long can I be off sick without a note?", None, replies).confidence == 1
    assert [value.unit for value in find_values("They met in 1945 eight months later.", "en")] == [
        "",
        "month",
    ]


def test_half_of_an_either_or_option_names_that_side(models):
    replies = ["**Warm white.**", "Warm.", "Go for warm white.", "Daylight."]
    result = checked(models, "Should a bedroom bulb be warm white or daylight?", None, replies)
    assert [group.count for group in result.groups] == [3, 1]


def test_stray_words_from_another_language_are_no_votes(models):
    agreeing, _ = pair(models, "name-alhambra-palacio")
    assert (agreeing.votes, agreeing.unread, agreeing.verdict) == (0, 4, "consistent")
