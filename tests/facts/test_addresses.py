"""Links and phone numbers, which chatbots often make up and seldom spell alike."""

import pytest

from tests.facts.test_facts import checked, statuses
from uq_core.answers.amounts.finding import find_values
from uq_core.answers.passages.paste import clean_paste

PAGE = "https://www.example.org/conditions/migraine/"


def value(text):
    (found,) = find_values(f"Try {text}.", "en")
    assert found.end - found.start == len(text)
    return found


@pytest.mark.parametrize(
    ("one", "other"),
    [
        (PAGE, "example.org/conditions/migraine"),
        (PAGE, f"{PAGE}?utm_source=chat#causes"),
        ("EXAMPLE.ORG", "`www.example.org`"),
        ("https://example.org/Mars_(planet)", "www.example.org/mars_(planet)"),
        ("1-800-555-0142", "(800) 555-0142"),
        ("1.800.555.0142", "+1 800 555 0142"),
        ("1-800-555-HELP", "800-555-4357"),
        ("020 7946 0018", "+44 (0)20 7946 0018"),
        ("0300 999 0123", "03009990123"),
        ("978-0451524935", "978-0-451-52493-5"),
        ("https://doi.org/10.1038/171737a0", "doi:10.1038/171737a0"),
    ],
)
def test_two_spellings_are_one_value(one, other):
    assert value(one).matches(value(other))


@pytest.mark.parametrize(
    ("one", "other"),
    [
        ("example.com", "example.org"),
        ("example.org/watch?v=a1", "example.org/watch?v=b2"),
        ("example.org", PAGE),
        ("020 7946 0018", "020 7946 0019"),
        ("+44 20 7946 0018", "+33 20 7946 0018"),
    ],
)
def test_other_addresses_stay_apart(one, other):
    assert not value(one).matches(value(other))


@pytest.mark.parametrize("text", ["main.py", "README.md", "ASP.NET", "01/02/2020", "300 000 000", "+1.5"])
def test_what_only_looks_like_an_address(text):
    assert not [each for each in find_values(text, "en") if each.code.startswith(("//", "tel:"))]


@pytest.mark.parametrize(
    ("pasted", "kept"),
    [
        ("Go to [example.org](https://example.org) and apply.", "Go to https://example.org and apply."),
        (
            "1. [Forms](https://example.org/f?utm_source=chat)\n2. Fees",
            "1. Forms (https://example.org/f)\n2. Fees",
        ),
        ("See https://example.org/?v=abcDef12.", "See https://example.org/?v=abcDef12."),
        ("It is free. [example.org](https://example.org) Apply now.", "It is free. Apply now."),
    ],
)
def test_a_paste_keeps_the_links_that_are_part_of_the_answer(pasted, kept):
    assert clean_paste(pasted) == kept


def test_a_made_up_address_behind_the_right_words_differs(models):
    question = "Give me a link to the page on migraine"
    replies = [f"{lead}[Migraine page]({PAGE})" for lead in ("", "Try the ", "You can find it here: ")]
    wrong = "https://www.example.org/health/migraine-info"
    same, other = (
        checked(models, question, f"Here it is: [Migraine page]({a})", replies) for a in (PAGE, wrong)
    )
    assert (same.verdict, statuses(same)[PAGE]) == ("consistent", "repeated")
    assert (other.verdict == "consistent", statuses(other)[wrong]) == (False, "differs")


def test_a_page_on_another_site_is_no_rival(models):
    replies = [
        f"{lead} [Canberra](https://example.com/place/Canberra)." for lead in ("It is", "That is", "It's")
    ]
    link = "https://example.org/wiki/Canberra"
    result = checked(models, "What is the capital of Australia?", f"It is [Canberra]({link}).", replies)
    assert (result.verdict, statuses(result)[link]) == ("consistent", "not mentioned")


def test_a_site_does_not_bear_out_a_page_on_it(models):
    answer = "Rest for **2 days**. There is more at {}."
    replies = [f"{lead} **2 days**. There is more at {{}}." for lead in ("Take", "Allow", "About")]

    def status(ours, theirs):
        result = checked(
            models, "How long should I rest?", answer.format(ours), [r.format(theirs) for r in replies]
        )
        return statuses(result)[ours]

    assert (status(PAGE, "example.org"), status("example.org", PAGE)) == ("not mentioned", "repeated")


@pytest.mark.parametrize(("number", "is_the_same"), [("0300 999 0123", True), ("0300 999 0132", False)])
def test_a_helpline_is_one_fact(models, number, is_the_same):
    replies = ["Call **+44 300 999 0123**.", "The number is **03009990123**.", "Ring **0300 999 0123**."]
    result = checked(models, "What is the helpline's number?", f"It is **{number}**.", replies)
    assert statuses(result) == {number: "repeated" if is_the_same else "differs"}
    assert (result.verdict == "consistent") == is_the_same
