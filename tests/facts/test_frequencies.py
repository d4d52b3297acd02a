"""How often something is done is a fact, however it is spelled."""

import pytest

from tests.facts.test_facts import checked, statuses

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
