"""A fact is named by words that mean something on their own, as the answer wrote them."""

import pytest

from tests.building import finished
from tests.facts.test_facts import checked, statuses
from tests.facts.test_words import GASES, LEAVES, differing
from uq_core.checks.recorded import transcript_from
from uq_core.checks.scoring import score_transcript
from uq_core.reports.checks import render
from uq_core.reports.checks.as_json import check_json
from uq_core.reports.checks.marked_answer import drawn_answer
from uq_core.reports.checks.others import disputes_of, shown_facts


@pytest.mark.parametrize(
    ("sentence", "ours", "theirs", "name"),
    [
        ("The wages go on **Form {}**, which the shop sends.", "8829", "941", "Form 8829"),
        ("The course takes **{} lessons** in the pool.", "twelve", "eight", "twelve lessons"),
        ("Leave **{} stems** on each plant.", "two or three", "six or seven", "two or three stems"),
        ("The usual dose is {} mg/kg for a child.", "40", "15", "40 mg/kg"),
        ("Let it rest for **about {} minutes** first.", "40", "15", "40 minutes"),
    ],
)
def test_a_number_that_differs_keeps_the_words_that_belong_to_it(models, sentence, ours, theirs, name):
    text = f"Here is how it works in most places, step by step, from start to finish. {sentence}"
    result = checked(models, "Explain it to me.", text.format(ours), [text.format(theirs)] * 3)
    assert [text for text, _ in differing(result)] == [name]


def test_two_neighbouring_numbers_are_one_range(models):
    text = "The paint is touch dry within the day, though it feels soft. It cures fully in {} days."
    result = checked(models, "Explain how paint dries.", text.format("3 or 4"), [text.format("3–4")] * 3)
    assert statuses(result) == {"3 or 4 days": "repeated"}


def test_powers_and_indices_are_drawn_and_exported_as_written(models):
    answer = "A circle's area is πr². A sheet of H₂O that size weighs little.\n\n```\nprint(πr^2)\n```"
    check = finished([answer] * 3, question="Explain the area of a circle.", answer=answer, models=models)
    blocks = [block for run in drawn_answer(check, check.result) for block in run]
    prose, code = ("".join(words for _, words in block.cells[0]) for block in blocks)
    assert ("πr²" in prose, "H₂O" in prose, "πr^2" in code) == (True, True, True)
    assert {"πr²", "H₂O"} <= {fact["text"] for fact in check_json(check)["facts"]}


def test_another_chatbots_dispute_marks_the_fact_under_either_name(models):
    said = "Yes, you can. The course takes **{} lessons** in the pool."
    wordings = [
        {"chatbot": "ChatGPT", "replies": [said.format(12)] * 3},
        {"chatbot": "Claude", "replies": [said.format(8)] * 2},
    ]
    record = {"question": "Can I learn to dive here?", "chatbot": "ChatGPT", "answer": said.format(12)}
    result = score_transcript(transcript_from({**record, "wordings": wordings}), models)
    assert [(f.text, f.status, disputes_of(f, result)) for f in shown_facts(result)] == [
        ("12", "differs", "Claude says “8”")
    ]


def test_the_verdict_and_the_votes_keep_powers_as_written(models):
    replies = ["The area is **9 m²**."] * 3
    check = finished(replies, question="What is the floor's area?", answer="It is **6 m²**.", models=models)
    pages = [
        check_json(check)["summary"],
        *(render(part, check) for part in ("verdict", "votes", "wordings")),
    ]
    assert [("9 m²" in page, "m^2" in page) for page in pages] == [(True, False)] * 4


def test_a_word_that_only_another_chatbot_disputes_is_marked(models):
    answer, others = LEAVES.format("release nitrogen"), {"chatbot": "Claude", "replies": GASES}
    record = {"question": "Explain how leaves feed a tree.", "chatbot": "ChatGPT", "answer": answer}
    result = score_transcript(
        transcript_from({**record, "wordings": [{"replies": [answer] * 3}, others]}), models
    )
    marked = [(f.text, disputes_of(f, result)) for f in shown_facts(result) if f.status == "differs"]
    assert (result.verdict, marked) == ("disputed", [("nitrogen", "Claude says “oxygen”")])


def test_a_label_after_an_emoji_is_no_fact_and_a_french_name_stays_whole(models):
    answer = "🎨 **Artist:** Claude Monet\n\n📍 **Place:** It hangs in the Musée d'Orsay."
    replies = ["Claude Monet painted it. It hangs in the Musée d'Orsay."] * 3
    result = checked(models, "Who painted Poppies, and where is it?", answer, replies)
    assert [fact.text for fact in result.facts] == ["Claude Monet", "Musée d'Orsay"]
