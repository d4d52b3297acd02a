"""A figure that says it is round agrees with the exact ones that it stands for, and with no others."""

import pytest

from tests.facts.test_facts import checked, statuses
from uq_core.answers.amounts.finding import find_values
from uq_core.answers.grading import matches_gold
from uq_core.reports.checks.verdict import headline

PEOPLE = "How many people live on Earth?"


def votes(result):
    return [(group.label, group.count) for group in result.groups]


@pytest.mark.parametrize(
    ("rough", "exact", "rounds"),
    [
        ("about 8 billion", "8.2 billion", True),
        ("about 8 billion", "8.5 billion", False),
        ("8 billion", "8.2 billion", False),
        ("about 70%", "71%", True),
        ("about 20", "21", False),
        ("about 7,100", "7,164", True),
        ("about 14.1 million", "14.2 million", False),
        ("about 1,500", "more than 1,500", True),
        ("more than 21,000 km", "21,196 km", True),
        ("more than 21,000 km", "13,171 miles", True),
        ("more than 21,000 km", "20,900 km", False),
        ("more than 21,000 km", "22,100 km", False),
        ("more than 400", "400", False),
        ("more than 400", "more than 420", False),
        ("17,000+", "17,508", True),
        ("under 10 million", "9.98 million", True),
        ("over 60 years", "62 years", False),
        ("up to 4,000 mg", "3,900 mg", False),
        ("about 400 mg a day", "410 mg a week", False),
        ("about 100 °F", "103 °F", False),
        ("around 1900", "1914", False),
    ],
)
def test_what_a_round_figure_stands_for(rough, exact, rounds):
    (ours,), (theirs,) = find_values(rough, "en"), find_values(exact, "en")
    assert ours.rounds(theirs) == rounds


def test_every_figure_that_a_round_answer_stands_for_votes_for_it(models):
    replies = ["8.1 billion", "About 8.2 billion people.", "Just over 8 billion.", "9 billion"]
    result = checked(models, PEOPLE, "About 8 billion.", replies)
    assert votes(result) == [("8 billion", 3), ("9 billion", 1)]
    assert result.agreeing == 3


def test_round_replies_vote_for_an_exact_answer_but_leave_its_digits_unchecked(models):
    result = checked(models, PEOPLE, "It is 7.8 billion.", ["About 8 billion."] * 7 + ["9 billion"])
    assert (result.agreeing, statuses(result)) == (7, {"7.8 billion": "not mentioned"})
    assert "“7.8 billion” is unsettled" in headline(result, None)


def test_round_replies_side_with_the_commoner_exact_figure(models):
    replies = ["About 8 billion.", "Roughly 8 billion.", "8.2 billion", "8.2 billion", "7.8 billion"]
    assert checked(models, PEOPLE, "7.8 billion", replies).agreeing == 1
    assert checked(models, PEOPLE, "8.2 billion", replies).agreeing == 4


def test_an_exact_figure_behind_a_round_one_still_differs(models):
    replies = [
        "About **8 billion** people live on Earth. The UN counts 8.2 billion.",
        "The world has roughly **8 billion** people. The latest estimate is 8.2 billion.",
        "Roughly 8 billion.",
    ]
    result = checked(models, PEOPLE, "About **7.8 billion** people.", replies)
    assert [(fact.text, fact.others) for fact in result.facts_that("differs")] == [
        ("7.8 billion", [("8.2 billion", 2)])
    ]


@pytest.mark.parametrize(("medals", "status"), [("405", "not mentioned"), ("305", "differs")])
def test_a_side_figure_is_no_rival_of_a_bound_that_it_meets(models, medals, status):
    said = "The **United States** has won the most. Norway leads the Winter Games{} {} medals."
    replies = [said.format(link, "more than 400") for link in (", with", ", having won", " with")]
    result = checked(
        models, "Which country has the most Olympic medals?", said.format(", with", medals), replies
    )
    assert statuses(result)[medals] == status


def test_a_bare_figure_with_its_conversion_is_read(models):
    replies = ["About 238,855 miles (384,400 km).", "384,400 km (238,855 miles)", "Roughly 384,000 km."]
    assert checked(models, "How far is the Moon?", "384,400 km", replies).agreeing == 3


def test_two_decades_are_twenty_years():
    (decades,), (twenty,), (thirty,) = (find_values(t, "en") for t in ("two decades", "20 years", "30 years"))
    assert decades.matches(twenty)
    assert not decades.matches(thirty)


@pytest.mark.parametrize(
    ("answer", "agreeing"),
    [
        ("In the 19th century.", 3),
        ("In the late 1800s.", 3),
        ("In the early 1800s.", 0),
        ("In the 1880s.", 0),
    ],
)
def test_a_decade_or_century_stands_for_its_years(models, answer, agreeing):
    replies = ["In 1876.", "On 10 March 1876.", "In the 1870s."]
    assert checked(models, "When was the telephone invented?", answer, replies).agreeing == agreeing


def test_two_ends_of_a_century_are_two_answers(models):
    replies = ["In the late 19th century.", "In the late 1800s.", "The late nineteenth century."]
    assert checked(models, "When did bicycles catch on?", "In the early 19th century.", replies).agreeing == 0


@pytest.mark.parametrize(
    ("key", "answer", "is_right"),
    [("about 8 billion", "8.2 billion", True), ("8.2 billion", "About 8 billion.", False)],
)
def test_only_the_key_may_be_a_round_figure(key, answer, is_right):
    assert matches_gold(PEOPLE, answer, [key], None) == is_right
