"""Facts that replies give in a shorter form, in another place, or only in part."""

import pytest

from tests.facts.test_facts import checked, listed, statuses
from tests.facts.test_rivals import pair
from uq_core.answers.replies.claims import claims_in
from uq_core.facts.details import details_of


def found(markdown, kind):
    return [detail.text for detail in details_of(claims_in(markdown, "en")) if detail.kind == kind]


@pytest.mark.parametrize(
    "entry",
    [
        "***Silent Spring*** by Rachel Carson (1962). A warning about pesticides and birds.",
        "**Silent Spring** by Rachel Carson (1962). A warning about pesticides and birds.",
        "**Carson, R.** (1962). *Silent Spring*. Houghton Mifflin.",
    ],
)
def test_what_describes_a_book_is_not_its_title(entry):
    assert found(listed([entry, entry]), "citation") == ["Silent Spring"] * 2


def test_a_name_is_found_behind_a_sentences_first_word():
    assert found("Usually the Nile floods in summer.", "name") == ["Nile"]


@pytest.mark.parametrize(
    ("theirs", "status"),
    [("Carlill vs Carbolic (1893)", "repeated"), ("Carlill v Carbolic (1899)", "differs")],
)
def test_a_case_is_known_by_its_shortened_parties(models, theirs, status):
    others = ["*Hyde v Wrench* (1840)", "*Fisher v Bell* (1961)"]
    answer = listed(["*Carlill v Carbolic Smoke Ball* (1893)", *others])
    result = checked(models, "List some contract cases.", answer, [listed([theirs, *others])] * 3)
    assert statuses(result)["Carlill v Carbolic Smoke Ball (1893)"] == status


@pytest.mark.parametrize(
    ("kind", "fact"),
    [
        ("cusco-altitude", "3,400 m"),
        ("premium-bonds-how", "£50,000"),
        ("git-undo-last-commit", "--soft"),
        ("value-sistine-ceiling-finished", "1516"),
        ("value-iss-orbit-time", "120 minutes"),
    ],
)
def test_a_changed_fact_is_named_though_its_sentence_is_unlike_the_replies(models, kind, fact):
    agreeing, changed = pair(models, kind)
    assert not agreeing.facts_that("differs")
    assert [fact in each.text for each in changed.facts_that("differs")] == [True]


@pytest.mark.parametrize("kind", ["bio-shackleton", "faulty-kettle-refund", "turkey-fridge-thaw"])
def test_a_rough_reading_alone_raises_no_alarm(models, kind):
    agreeing, _ = pair(models, kind)
    assert agreeing.verdict == "consistent"


def test_a_value_from_elsewhere_in_the_answer_can_be_a_rival(models):
    _, changed = pair(models, "tennis-tiebreak")
    assert ["four" in fact.text for fact in changed.facts_that("differs")] == [True]


def test_every_reply_that_gives_a_rival_name_is_counted(models):
    _, changed = pair(models, "louisiana-president")
    assert [count for fact in changed.facts_that("differs") for _, count in fact.others] == [4]


def test_one_capital_letter_tells_kinds_apart(models):
    text = "Travellers are offered two jabs. The one against hepatitis {} protects you from unclean food."
    result = checked(models, "Tell me about travel jabs.", text.format("B"), [text.format("D")] * 3)
    assert [(fact.text, fact.others) for fact in result.facts_that("differs")] == [
        ("hepatitis B", [("hepatitis D", 3)])
    ]


def test_a_work_is_shown_with_its_year_if_that_is_what_differs(models):
    books = listed(["*Silent Spring* by Rachel Carson ({})", "*Walden* by Henry Thoreau (1854)"])
    result = checked(models, "List some nature books.", books.format(1962), [books.format(1971)] * 3)
    assert statuses(result)["Silent Spring by Rachel Carson (1962)"] == "differs"
