"""A paper is one fact in any style of reference."""

import pytest

from tests.facts.test_facts import checked, statuses
from uq_core.answers.language.sentences import passages_of

QUESTION = "Give me two highly cited papers, with references."
DNA = {
    "one": "Watson",
    "two": "Crick",
    "year": 1953,
    "title": "Molecular structure of nucleic acids",
    "journal": "Nature",
    "pages": "737–738",
}
COFFEE = {
    "one": "Freedman",
    "two": "Park",
    "year": 2012,
    "title": "Association of coffee drinking with total and cause-specific mortality",
    "journal": "New England Journal of Medicine",
    "pages": "1891–1904",
}
STYLES = {
    "APA": "{one}, J., & {two}, F. ({year}). {title}. *{journal}*, {pages}.",
    "Harvard": "{one}, J. and {two}, F. ({year}) '{title}', *{journal}*, pp. {pages}.",
    "Vancouver": "{one} J, {two} F. {title}. {journal}. {year};12:{pages}.",
    "MLA": '{one}, J., and F. {two}. "{title}." *{journal}*, {year}, pp. {pages}.',
    "IEEE": 'J. {one} and F. {two}, "{title}," *{journal}*, pp. {pages}, {year}.',
    "bold": "**{title}** ({one} & {two}, {year}), published in *{journal}*.",
    "linked": "[{title}](https://example.org/{pages}) by {one} and {two} ({year})",
}


def references(style, *works, bullet="- "):
    return "\n\n".join(bullet + STYLES[style].format(**work) for work in works)


def against_others(models, style, changes, bullet="- "):
    replies = [references(each, COFFEE, DNA) for each in (style, "APA", "IEEE")]
    return checked(models, QUESTION, references(style, DNA, COFFEE | changes, bullet=bullet), replies)


@pytest.mark.parametrize("style", STYLES)
def test_each_paper_is_one_fact(models, style):
    found = statuses(against_others(models, style, {}))
    assert found == {DNA["title"]: "repeated", COFFEE["title"]: "repeated"}


def test_a_list_of_references_needs_no_bullets(models):
    found = statuses(against_others(models, "APA", {}, bullet=""))
    assert found == {DNA["title"]: "repeated", COFFEE["title"]: "repeated"}


@pytest.mark.parametrize("style", ["APA", "MLA", "bold"])
@pytest.mark.parametrize(("part", "wrong"), [("year", 2015), ("one", "Watts")])
def test_a_wrong_year_or_author_differs(models, style, part, wrong):
    (fact,) = (
        each for each in against_others(models, style, {part: wrong}).facts if each.status == "differs"
    )
    assert str(COFFEE[part]) in fact.others[0][0]


def test_the_references_under_an_answer_are_checked(models):
    def cited(opening, *works):
        return f"{opening}\n\n**References**\n\n{references('APA', *works)}"

    replies = [cited(each, COFFEE) for each in ("Yes.", "Yes, it is linked to that.", "Yes, so it seems.")]
    result = checked(models, "Does coffee lengthen life?", cited("Yes, it may.", COFFEE, DNA), replies)
    assert statuses(result) == {COFFEE["title"]: "repeated", DNA["title"]: "not mentioned"}


def test_the_publisher_of_another_book_is_no_rival(models):
    text = "It fell on 9 November 1989.\n\n- Taylor, F. (2006). *{}*. {} University Press."
    others = ("Tear Down This Wall", "The Year That Changed the World", "The Collapse of the East")
    title = "The Berlin Wall: A World Divided"
    replies = [text.format(each, "Yale") for each in others]
    result = checked(models, "When did the Berlin Wall fall?", text.format(title, "Oxford"), replies)
    assert (result.verdict, statuses(result)[title]) == ("consistent", "not mentioned")


@pytest.mark.parametrize(
    "text",
    [
        "Paris, France. It held the games in 1924.",
        "Henry VIII. He was crowned in 1509; he had six wives.",
        'Yes, Armstrong said, "That is one small step." He said it in 1969.',
        "No, Canberra. It is the capital. Its parliament opened on May 9, 1927.",
    ],
)
def test_prose_is_no_reference(text):
    first, *rest = passages_of(text)
    assert (first.kind, bool(rest)) == ("paragraph", True)


def test_a_book_in_mla_style_is_one_entry():
    (entry,) = passages_of("Austen, Jane. *Pride and Prejudice*. Penguin Classics, 2003.")
    assert entry.kind == "item"


def test_a_quotation_that_no_reply_has_is_marked_whole(models):
    opening = "Marie Curie was a physicist who discovered radium."
    saying = 'She once said, "Patience is the lantern that women carry into the dark."'
    result = checked(models, "Who was Marie Curie?", f"{opening} {saying}", [opening] * 3)
    assert statuses(result)[saying] == "not mentioned"


def test_a_bare_list_of_works_that_are_all_repeated_is_consistent(models):
    third = DNA | {
        "one": "Kahneman",
        "two": "Tversky",
        "year": 1979,
        "title": "An analysis of decision under risk",
    }
    replies = [references(style, third, COFFEE, DNA) for style in ("bold", "Vancouver", "IEEE")]
    result = checked(
        models, "Give me three highly cited papers.", references("APA", DNA, third, COFFEE), replies
    )
    assert result.verdict == "consistent"
