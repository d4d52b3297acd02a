"""How often something is done is a fact, however it is spelled."""

import pytest

from tests.facts.test_facts import checked, statuses
from uq_core.answers.amounts.finding import bare_values

ANSWER = "Take **500 mg** with food. The usual schedule is {}, for 7 days. Finish the whole course."
REPLIES = [
    "The usual dose is **500 mg**, taken three times daily for 7 days. Take it with food.",
    "Adults take **500 mg** with meals. It is given 3 times a day, and the course lasts 7 days.",
    "**500 mg** is typical.\n\n- Frequency: 3x per day\n- Length: 7 days",
]


@pytest.mark.parametrize(
    ("schedule", "status"),
    [
        ("three times a day", "repeated"),
        ("twice a day", "differs"),
        ("once daily", "differs"),
        ("three times a week", "differs"),
    ],
)
def test_a_schedule_is_held_against_those_of_the_replies(models, schedule, status):
    result = checked(models, "How do I take this antibiotic?", ANSWER.format(schedule), REPLIES)
    assert statuses(result)[schedule] == status
    assert (result.verdict == "consistent") == (status == "repeated")


def test_one_frequency_gets_one_vote_however_it_is_put(models):
    replies = ["Two times a day.", "Twice daily.", "2 times per day.", "Twice a week."]
    result = checked(models, "How often should I brush my teeth?", "Twice a day.", replies)
    assert [group.count for group in result.groups] == [3, 1]
    assert result.agreeing == 3


@pytest.mark.parametrize(
    ("ours", "theirs", "found"),
    [
        ("twice a day", "every 12 hours", {"twice a day": "repeated"}),
        ("every 8 hours", "three times daily", {"8 hours": "repeated"}),
        ("twice a day", "every 6 hours", {"twice a day": "differs"}),
        ("every 4 hours", "twice a day", {"4 hours": "differs"}),
        ("every day", "every other day", {"every day": "differs"}),
        ("weekly", "every 3 days", {"weekly": "differs"}),
        ("daily", "once a day", {}),
        ("up to 3 times a day", "every 4 hours", {"3 times a day": "not mentioned"}),
    ],
)
def test_a_count_is_compared_with_an_interval(models, ours, theirs, found):
    replies = [
        f"The course lasts **5 days**. The tablet is taken {theirs}, with water.",
        f"Allow **5 days** for it.\n\nTake the tablet {theirs}.",
        f"About **5 days**.\n\n- Tablet: {theirs}",
    ]
    answer = f"It usually takes **5 days**. You should take the tablet {ours}."
    result = checked(models, "How long is the course?", answer, replies)
    assert statuses(result) == {"5 days": "repeated"} | found


@pytest.mark.parametrize("text", ["The daily limit is high.", "Take 3 g daily.", "Drink 2 litres every day."])
def test_a_rate_or_an_adjective_is_no_frequency(text):
    assert not any(value.is_a_frequency for value in bare_values(text, "en"))


@pytest.mark.parametrize(("period", "status"), [("24 hours", "repeated"), ("12 hours", "differs")])
def test_24_hours_are_the_day_of_another_replys_limit(models, period, status):
    replies = [
        "The dose is **7.5 ml**, up to 4 times a day, with at least 4 hours between doses.",
        "**7.5 mL**. Leave 4 hours between doses, and give no more than 4 doses in 24 hours.",
        "Give **7.5 mL**. Wait 4 hours between doses, and give at most 4 doses in 24 hours.",
        "**7.5 mL** is right. Give it at most 4 times daily, 4 hours apart.",
    ]
    answer = f"Give **7.5 mL**, at least 4 hours apart. Give no more than 4 doses in {period}."
    (fact,) = (f for f in checked(models, "How much syrup?", answer, replies).facts if f.text == period)
    assert (fact.status, fact.same) == (status, 4 * (status == "repeated"))


def test_an_interval_is_outvoted_by_a_count_though_the_replies_have_it_for_something_else(models):
    replies = [
        "Wash your sheets **weekly**. Duvet covers can go every 2–4 weeks.",
        "Most experts recommend **once a week**.\n\n- Pillowcases: weekly\n- Duvet cover: every 2 to 4 weeks",
        "Aim for **every 7 days**, since sheets collect sweat. Wash a duvet cover every two to four weeks.",
    ]
    answer = "Wash them **every two weeks**. Duvet covers need washing every 2–4 weeks."
    result = checked(models, "How often should I wash my sheets?", answer, replies)
    assert statuses(result) == {"two weeks": "differs", "2–4 weeks": "repeated"}
