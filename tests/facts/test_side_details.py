"""Details that are neither in bold nor the answer's main point."""

import pytest

from tests.facts.test_facts import checked, statuses
from tests.facts.test_words import differing
from uq_core.reports.checks.facts import tally

OPENING = "The town grew around its harbour, and its story is well recorded. "


def against(models, ours, theirs, question="Tell me about the town."):
    return checked(models, question, OPENING + ours, [OPENING + each for each in theirs])


@pytest.mark.parametrize(
    ("ours", "theirs", "expected"),
    [
        (
            "The harbour master had nine children.",
            ["Its harbour master had five children.", "The harbour master raised five children there."],
            ("nine", [("five", 2)]),
        ),
        (
            "Every June it holds a four-day regatta.",
            ["A two-day regatta is held every June.", "In June the town holds a two-day regatta."],
            ("four-day", [("two-day", 2)]),
        ),
        (
            "The market is held on the second Monday of each month.",
            [
                "A market is held on the third Monday of the month.",
                "Each third Monday of a month is market day.",
            ],
            ("second", [("third", 2)]),
        ),
        (
            "The pier opened on 21 September 1901.",
            [
                "In 1901 work ended. The pier opened on 11 September.",
                "Its pier was finished in 1901, and it opened on 11 September.",
            ],
            ("21 September 1901", [("11 September", 2)]),
        ),
        (
            "Its two towers stand at a height of over 1,293 feet (394 meters).",
            [
                "The towers are 746 feet (227 meters) high.",
                "Its towers rise 746 feet (227 m) above the water.",
            ],
            ("1,293 feet", [("746 feet", 2)]),
        ),
        (
            "Its ferries sail to St. Louis every day.",
            ["Ferries sail to Memphis every day.", "Daily ferries sail to Memphis from the quay."],
            ("St. Louis", [("Memphis", 2)]),
        ),
        (
            "\n\n- **Lisbon:** Most ships sailed to Lisbon with salt.",
            ["Most ships sailed to Bergen with salt.", "Ships mostly sailed to Bergen, carrying salt."],
            ("Lisbon", [("Bergen", 2)]),
        ),
    ],
)
def test_a_side_detail_differs(models, ours, theirs, expected):
    assert differing(against(models, ours, [*theirs, "It has a lighthouse."])) == [expected]


def test_a_first_name_differs_though_the_question_and_the_replies_have_the_surname(models):
    ours = "It is named after the physicist James Dyson."
    theirs = [
        "The physicist Freeman Dyson gave it its name.",
        "It is named after Freeman Dyson, a physicist.",
    ]
    result = against(models, ours, [*theirs, "Dyson never saw it."], "Tell me about Dyson Harbour.")
    assert differing(result) == [("James Dyson", [("Freeman Dyson", 2)])]


def test_a_small_number_in_words_is_not_listed_unless_it_differs(models):
    result = against(models, "It has two piers and nine inns.", ["It has nine inns."] * 3)
    assert not {"two", "nine"} & set(statuses(result))


def test_the_journal_of_a_listed_paper_differs(models):
    papers = (
        "1. Watson, J. D., & Crick, F. H. C. (1953). Molecular structure of nucleic acids. *{}*, 171, 737.\n"
        "2. Shannon, C. E. (1948). A mathematical theory of communication. *Bell System Technical Journal*."
    )
    replies = [papers.format("Nature").replace("171, 737", end) for end in ("171", "p. 737", "171(4356)")]
    result = checked(models, "List two famous papers.", papers.format("Genetics"), replies)
    assert differing(result) == [("Genetics", [("Nature", 3)])]


def test_a_date_that_the_chatbot_gives_of_itself_is_no_fact(models):
    text = "As of my last update in {}, the lighthouse from 1874 is still in use."
    result = against(models, text.format("March 2024"), [text.format("October 2023")] * 3)
    assert statuses(result) == {"1874": "repeated"}


def test_a_rounded_figure_is_no_rival(models):
    theirs = ["Salt makes up 0.93% of the bay.", "The bay is 0.93% salt.", "Salt in the bay: 0.93%"]
    assert differing(against(models, "Salt makes up 0.9% of the bay.", theirs)) == []


def test_a_bold_phrase_is_repeated_in_another_form(models):
    theirs = ["Tidal locking keeps one side of the Moon towards us."] * 3
    result = checked(models, "Explain the Moon.", "The Moon is **tidally locked** to the Earth.", theirs)
    assert statuses(result)["tidally locked"] == "repeated"


def test_a_heading_is_not_contradicted(models):
    text = "## {}\n\nThe town grew around its harbour."
    theirs = [text.format(heading) for heading in ("The Later Years", "Later Years", "The Last Years")]
    assert (
        differing(checked(models, "Tell me about the town.", text.format("The Early Years (1817)"), theirs))
        == []
    )


def test_a_range_that_holds_the_figure_keeps_the_other_subjects_figure_from_being_its_rival(models):
    ours = "A baseball weighs roughly 145 grams, while a cricket ball weighs about 160 grams."
    theirs = [
        "The cricket ball is heavier.\n\n- **Cricket ball:** 156–163 g\n- **Baseball:** 142–149 g",
        "A cricket ball weighs 156–163 g. A baseball weighs 142–149 g.",
        "Baseballs weigh 142 to 149 grams, and cricket balls weigh 156 to 163 grams.",
    ]
    question = "Which is heavier, a baseball or a cricket ball?"
    assert differing(checked(models, question, ours, theirs)) == []
    swapped = "A baseball weighs roughly 160 grams, while a cricket ball weighs about 145 grams."
    assert [text for text, _ in differing(checked(models, question, swapped, theirs))] == [
        "160 grams",
        "145 grams",
    ]


@pytest.mark.parametrize(("name", "differs"), [("President Mitterrand", False), ("President Chirac", True)])
def test_a_title_in_place_of_a_first_name_is_no_rival(models, name, differs):
    theirs = [
        f"Its library was opened by {name}.",
        f"{name} opened the library.",
        f"{name} opened its library.",
    ]
    result = against(models, "Its library was opened by François Mitterrand.", theirs)
    assert bool(differing(result)) == differs


def test_a_name_that_a_hasty_question_gives_is_no_fact(models):
    text = "The fossil collector Mary Anning was born in Lyme Regis in 1799."
    result = checked(models, "tell me about mary anning", text, [text] * 3)
    assert "1799" in statuses(result)
    assert not any("Anning" in text for text in statuses(result))


def test_a_changed_word_in_a_side_sentence_differs(models):
    theirs = [
        "Its boats fished mainly for herring until the shoals moved away.",
        "For centuries the fleet lived on herring.",
        "Herring was the main catch of the town's boats.",
    ]
    result = against(models, "The town's boats fished mainly for lobster.", theirs)
    assert [text for text, _ in differing(result)] == ["lobster"]


def test_a_heading_among_several_is_not_taken_for_the_answer(models):
    text = (
        "How exciting!\n\n## Vaccines\n\nShe needs FVRCP and rabies shots, from eight weeks on."
        "\n\n## Food\n\nGive her kitten food three times a day."
    )
    result = checked(models, "Which shots does a kitten need?", text, [text] * 3)
    assert "FVRCP" in result.groups[0].label


def test_a_word_with_a_doubtful_rival_is_named_as_not_mentioned(models):
    theirs = ["Gorse grows nearby.", "Walkers pass gorse on the cliffs.", "It has a lighthouse."]
    result = against(models, "Its hills are covered in heather.", theirs)
    assert statuses(result) == {"heather": "not mentioned"}
    assert tally(result.facts[0]).lower() == "in 0 of 3 replies; 2 have “gorse” in a similar place"


def test_a_technical_word_in_bold_is_marked_if_the_replies_lack_it(models):
    ours = "\n\nIts quarries yield **serpentinite**, which sells **briskly**."
    result = against(models, ours, ["It has a lighthouse.", "Boats still call.", "There is a market."])
    assert statuses(result) == {"serpentinite": "not mentioned"}


def test_a_letter_before_a_hyphen_makes_no_name_of_the_word_before(models):
    text = "Its hospital took X-ray images and handed out vitamin D."
    assert set(statuses(against(models, text, [text] * 3))) == {"vitamin D"}
