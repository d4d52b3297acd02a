"""The facts of an answer, and what replies say in their place."""

import json
from pathlib import Path

import pytest

from tests.building import finished
from uq_core.checks.recorded import transcript_from
from uq_core.checks.scoring import score_transcript
from uq_core.reports.checks.marked_answer import drawn_answer
from uq_core.reports.checks.verdict import headline

CHAT = Path(__file__).parents[2] / "benchmarks" / "cases" / "chat-answers.jsonl"
CURIE = (
    "Marie Curie won the Nobel Prize in Physics in {} and in Chemistry in {}. She was born in Warsaw in 1867."
)
BOOKS = [
    "*Thinking, Fast and Slow* by Daniel Kahneman (2011)",
    "*Predictably Irrational* by Dan Ariely (2008)",
    "*The Black Swan* by Nassim Taleb (2007)",
    "*The Undoing Project* by Michael Lewis (2016)",
]


def checked(models, question, answer, replies):
    return score_transcript(
        transcript_from({"question": question, "answer": answer, "wordings": [{"replies": replies}]}), models
    )


def statuses(result):
    return {fact.text: fact.status for fact in result.facts}


def listed(books):
    return "Here are some good ones:\n\n" + "\n".join(f"{n}. {book}" for n, book in enumerate(books, 1))


def test_a_dose_that_differs_outweighs_a_unanimous_yes(models):
    rows = [
        json.loads(line)
        for line in CHAT.read_text(encoding="utf-8").splitlines()
        if "Calpol for a fever" in line
    ]
    agreeing, changed = (score_transcript(transcript_from(row), models) for row in rows)
    assert (agreeing.verdict, statuses(agreeing)["10 mL"]) == ("consistent", "repeated")
    assert (changed.verdict, changed.confidence) == ("mixed", 1)
    assert [(fact.text, fact.same, fact.others) for fact in changed.facts_that("differs")] == [
        ("10 mL", 2, [("20 mL", 3)])
    ]
    assert headline(changed, None).startswith("“10 mL” differs: 3 replies said “20 mL”, 2 the same.")


RICE = "It keeps for **{0} days** in the fridge.\n\n"
RICE += "| Where | How long |\n|---|---|\n| Fridge | {0} days |\n| Freezer | {1} |"


def test_a_value_that_differs_twice_is_one_fact_and_marked_in_both_places(models):
    check = finished(
        [RICE.format(3, "1 month")] * 3,
        question="How long can I keep cooked rice in the fridge?",
        answer=RICE.format(6, "1 month"),
        models=models,
    )
    cells = [cell for run in drawn_answer(check, check.result) for block in run for cell in block.cells]
    marks = [(fact.text, fact.status) for cell in cells for fact, _ in cell if fact]
    assert marks == [("6 days", "differs"), ("6 days", "differs"), ("1 month", "repeated")]
    assert [fact.text for fact in check.result.facts] == ["6 days", "1 month"]


def test_a_main_point_that_fails_comes_before_a_detail_that_differs(models):
    question = "How long can I keep cooked rice in the fridge?"
    result = checked(models, question, RICE.format(6, "9 months"), [RICE.format(3, "1 month")] * 3)
    assert headline(result, None) == (
        "On the main point, none of 3 repeats agreed with yours; 3 said “3 days”. "
        "“9 months” differs: 3 replies said “1 month”."
    )


def test_years_that_swap_places_both_differ(models):
    result = checked(models, "Who was Marie Curie?", CURIE.format(1911, 1903), [CURIE.format(1903, 1911)] * 3)
    assert [statuses(result)[year] for year in ("1911", "1903", "1867")] == ["differs", "differs", "repeated"]


def test_both_differ_though_the_replies_word_them_otherwise(models):
    replies = [
        CURIE.format(1903, 1911),
        "Curie received the 1903 Nobel Prize in Physics and the 1911 Nobel Prize in Chemistry.",
        "A Polish-born scientist.\n\n- Physics Nobel: 1903\n- Chemistry Nobel: 1911",
    ]
    result = checked(models, "Who was Marie Curie?", CURIE.format(1911, 1903), replies)
    assert [statuses(result)[year] for year in ("1911", "1903")] == ["differs", "differs"]


def test_an_invented_sentence_is_named_as_unchecked(models):
    true = CURIE.format(1903, 1911)
    result = checked(models, "Who was Marie Curie?", f"{true} She kept 40 goats in Brittany.", [true] * 3)
    assert headline(result, None).endswith("No other reply gave “40”, “Brittany”.")


def test_an_invented_sentence_with_no_name_or_number_is_marked_and_named(models):
    true, invented = CURIE.format(1903, 1911), "She spent several years in prison for spying."
    result = checked(models, "Who was Marie Curie?", f"{true} {invented} That is all.", [true] * 3)
    assert [fact.text for fact in result.facts_that("not mentioned")] == [invented]
    assert headline(result, None).endswith(f"No other reply gave “{invented[:-1]}”.")


def test_a_single_dose_is_not_a_daily_maximum(models):
    answer = "Yes. A single dose is 400 mg.\n\n| Limit | Amount |\n|---|---|\n| Daily maximum | 1,200 mg |"
    result = checked(models, "Can I take ibuprofen?", answer, ["Yes, and the daily maximum is 1.2 g."] * 3)
    assert statuses(result) == {"400 mg": "not mentioned", "1,200 mg": "repeated"}


def test_a_value_that_a_reply_rejects_is_not_its_value(models):
    replies = ["Yes, it is safe. The dose is 5 mL, not 10 mL."] * 3
    assert statuses(checked(models, "Is the syrup safe?", "Yes. The dose is 10 mL.", replies)) == {
        "10 mL": "differs"
    }


def test_a_work_is_one_fact_and_differs_if_only_it_is_in_no_reply(models):
    question, replies = "Recommend some books on bad decisions.", [listed(BOOKS), listed(BOOKS[::-1])] * 2
    same = checked(models, question, listed(BOOKS), replies)
    assert (same.verdict, [fact.status for fact in same.facts]) == ("consistent", ["repeated"] * 4)
    invented = checked(
        models, question, listed([*BOOKS, "*The Hasty Mind* by Daniel Kahneman (2014)"]), replies
    )
    assert (invented.verdict, [fact.text for fact in invented.facts_that("differs")]) == (
        "mixed",
        ["The Hasty Mind"],
    )
    assert "in 0 of 4 replies" in headline(invented, None)


def test_a_claim_with_no_number_or_name_is_checked_for_contradiction(models):
    said = "Yes, you can take it. The tablets {} be taken with alcohol."
    result = checked(models, "Can I take it?", said.format("can safely"), [said.format("must never")] * 3)
    assert (result.verdict, statuses(result)) == (
        "mixed",
        {"The tablets can safely be taken with alcohol.": "differs"},
    )


@pytest.mark.parametrize(("others", "status"), [(1, "repeated"), (2, "differs")])
def test_one_reply_alone_does_not_dispute_a_fact(models, others, status):
    said = "Yes, it is open. The museum opened in {}."
    replies = [said.format(1932)] * 3 + [said.format(1937)] * others
    assert statuses(checked(models, "Is the museum open?", said.format(1932), replies))["1932"] == status


def test_an_explanation_that_nothing_repeats_is_not_consistent(models):
    answer = "She was born in Graz in 1871. She taught in Linz, Salzburg and Innsbruck, and wrote 14 novels."
    replies = [
        "She was a writer whose books were widely read and who worked for many years as a teacher."
    ] * 3
    assert checked(models, "Write a biography of the novelist.", answer, replies).verdict == "too few answers"


def test_a_paper_in_a_reference_list_is_one_fact(models):
    papers = [
        'Tversky, A., & Kahneman, D. (1974). "Judgment under uncertainty." *Science*, 185(4157), 1124–1131.',
        "Simon, H. A. (1955). A behavioral model of rational choice. *Quarterly Journal of Economics*, 69.",
        "Thaler, R. (1980). Toward a positive theory of consumer choice. *Journal of Economic Behavior*, 1.",
    ]
    invented = "Simon, H. A. (1961). Why hurried people choose badly. *Science*, 134, 12–19."
    result = checked(
        models, "Give me papers on decisions.", listed([*papers, invented]), [listed(papers)] * 3
    )
    assert [fact.status for fact in result.facts] == ["repeated"] * 3 + ["differs"]
    assert result.facts[-1].text == "Why hurried people choose badly"


def test_the_year_of_a_like_event_is_no_rival(models):
    answer = "Yes. The Constitution was ratified in 1788, when New Hampshire approved it."
    replies = ["Yes. The Constitution was drafted in 1787 in Philadelphia."] * 3
    result = checked(models, "Is the US Constitution old?", answer, replies)
    assert statuses(result)["1788"] == "not mentioned"


def test_the_rival_that_the_replies_share_is_taken_over_a_nearer_one(models):
    replies = [
        "Yes. Adults usually take 500 mg twice daily for 5 days.",
        "Yes. Finish the full five days of treatment. Most people feel better within 2 days.",
        "Yes, doctors commonly prescribe a 5-day course.",
    ]
    answer = "Yes.\n\n- **Dose:** 500 mg twice a day\n- **Course:** 10 days, even if you feel better"
    result = checked(models, "Can I take amoxicillin for strep throat?", answer, replies)
    assert statuses(result)["10 days"] == "differs"


def test_a_reply_of_one_sign_is_read_beside_a_name():
    assert statuses(checked(None, "Who won?", "Marie", ["{"] * 3)) == {"Marie": "differs"}


def test_a_name_that_the_replies_all_exchange_for_another_differs(models):
    answer = "In 1969. Armstrong and Aldrin walked on the surface while Michael Collins stayed in orbit."
    replies = [
        "In 1969. Armstrong and Aldrin landed, and Jim Lovell flew the command module.",
        "It was in 1969. The Apollo crew were Armstrong, Aldrin and Jim Lovell.",
        "1969.\n\n* **Moonwalkers:** Armstrong, Aldrin\n* **In orbit:** Jim Lovell",
    ]
    result = checked(models, "When did people first land on the Moon?", answer, replies)
    assert [fact.text for fact in result.facts_that("differs")] == ["Michael Collins"]


def test_one_rival_written_in_several_ways_is_counted_once(models):
    limit = "An adult can take 400 mg at a time. The daily maximum is {}."
    replies = [limit.format(amount) for amount in ("1,200 mg", "1200 mg a day", "1.2 g", "1,200 mg")]
    result = checked(models, "How much ibuprofen can an adult take?", limit.format("2,400 mg"), replies)
    assert [(f.text, f.others) for f in result.facts_that("differs")] == [("2,400 mg", [("1,200 mg", 4)])]


NEIGHBOURS = [
    "It has five neighbours: Brazil, Paraguay, Argentina, Chile and Peru.",
    "It borders Brazil, Peru, Chile, Argentina and Paraguay. It has no coast.",
    "- **Brazil**: east\n- **Peru**: west\n- **Chile**: west\n- **Argentina**: south\n- **Paraguay**: south",
]


@pytest.mark.parametrize(
    ("top", "entry"),
    [
        ("", "- {}"),
        ("", "- **{}**: along a long border"),
        ("", "1. **{}** – along a long border"),
        ("| Country | Border |\n|---|---|\n", "| {} | Long |"),
    ],
)
def test_the_names_that_head_a_list_or_table_are_facts(models, top, entry):
    def result(last):
        entries = "\n".join(entry.format(name) for name in ("Brazil", "Peru", "Chile", "Argentina", last))
        answer = f"It is a landlocked country with five neighbours.\n\n{top}{entries}"
        return checked(models, "Tell me about Bolivia's neighbours.", answer, NEIGHBOURS)

    right, wrong = result("Paraguay"), result("Uruguay")
    assert (right.verdict, statuses(right)["Paraguay"]) == ("consistent", "repeated")
    assert (wrong.verdict, [fact.text for fact in wrong.facts_that("differs")]) == ("mixed", ["Uruguay"])


def test_the_labels_of_a_list_are_no_names(models):
    tips = "- **Exercise**: walk each day.\n- **Light**: dim the lamps.\n- **Caffeine**: skip it after lunch."
    answer = f"{tips}\n- **Temperature**: keep the room cool.\n\nAdditionally, go to bed on time."
    result = checked(models, "Give me tips for sleeping better.", answer, [tips] * 3)
    assert statuses(result) == {"Temperature: keep the room cool.": "not mentioned"}


def test_a_name_that_opens_a_sentence_is_a_fact(models):
    text = "The opera was a success at once. {} wrote it in Vienna, shortly before he died."
    result = checked(
        models, "Tell me about The Magic Flute.", text.format("Beethoven"), [text.format("Mozart")] * 3
    )
    assert statuses(result)["Beethoven"] == "differs"


def test_a_pick_from_many_is_no_alarm_when_the_replies_pick_differently(models):
    towns = ["Florence", "Venice", "Milan", "Naples", "Turin"]
    picks = [towns[:2], towns[:2], towns[2:4], towns[2:4]]
    answer, *replies = ("Try these:\n" + "\n".join(f"- {town}" for town in pick) for pick in (towns, *picks))
    assert (
        statuses(checked(models, "Suggest towns to visit in Italy.", answer, replies))["Turin"]
        == "not mentioned"
    )


def test_a_cell_has_the_unit_of_its_header(models):
    table = "| Country | People (millions) | Area (km²) |\n|---|---|---|\n"
    table += "| Spain | {} | 505,990 |\n| Italy | 59 | {} |"
    replies = ["Spain has 48 million people on 505,990 km². Italy has 59 million people on 301,340 km²."] * 3
    right, wrong = (
        checked(models, "Compare Spain and Italy.", table.format(*cells), replies)
        for cells in ((48, "301,340"), (38, "201,340"))
    )
    assert set(statuses(right).values()) == {"repeated"}
    assert [fact.text for fact in wrong.facts_that("differs")] == ["38", "201,340"]


def test_cells_that_swap_columns_both_differ(models):
    table = "| Feature | Kettle | Toaster |\n|---|---|---|\n| Power | {} W | {} W |\n| Price | $40 | $25 |"
    replies = [
        "The kettle has a power of 3000 W and costs $40. The toaster has a power of 900 W and costs $25."
    ] * 3
    right, wrong = (
        checked(models, "Compare this kettle and this toaster.", table.format(*cells), replies)
        for cells in ((3000, 900), (900, 3000))
    )
    assert right.verdict == "consistent"
    assert [fact.text for fact in wrong.facts_that("differs")] == ["900 W", "3000 W"]


def test_a_name_after_a_label_differs_from_two_replies(models):
    capitals = "- **Norway:** Oslo\n- **Sweden:** {}\n- **Denmark:** Copenhagen\n\nAll three are ports."
    replies = [
        capitals.format("Stockholm"),
        "Sweden's capital is Stockholm, built on islands.",
        "They are ports.",
    ]
    result = checked(models, "Tell me about Scandinavia's capitals.", capitals.format("Gothenburg"), replies)
    assert [(f.text, f.others) for f in result.facts_that("differs")] == [("Gothenburg", [("Stockholm", 2)])]


@pytest.mark.parametrize(("against", "verdict"), [(2, "consistent"), (9, "mixed")])
def test_of_many_replies_more_than_two_must_contradict_a_sentence(models, against, verdict):
    said = "Yes, you can take it. The tablets {} be taken with alcohol."
    aside = "Yes, you can take it. Ask a pharmacist about taking the tablets with alcohol."
    replies = [said.format("must never")] * against + [aside] * (11 - against)
    assert checked(models, "Can I take it?", said.format("can safely"), replies).verdict == verdict


def test_replies_that_give_only_the_year_do_not_vouch_for_the_day(models):
    replies = [
        f"Gustave Eiffel's firm built it. It {verb} in 1889."
        for verb in ("opened", "was opened", "first opened")
    ]
    result = checked(
        models, "Who built the tower?", "Gustave Eiffel's firm built it. It opened on 21 March 1889.", replies
    )
    assert statuses(result).items() >= {"21 March": "not mentioned", "1889": "repeated"}.items()


def test_a_range_of_years_repeats_the_year_of_a_date(models):
    replies = ["It was built from 1887 to 1889.", "The work lasted from 1887 to 1889."]
    result = checked(
        models, "Tell me about the tower.", "It is made of iron. Work began in January 1887.", replies
    )
    assert statuses(result) == {"January": "not mentioned", "1887": "repeated"}
