"""Checking an answer that the user already has: pasted, long, or carried by hand."""

import pytest
from playwright.sync_api import expect

from tests.browser.actions import click, connect, pick, type_in, unfold, verdict
from tests.building import QUESTION

PASTE = "ChatGPT said:\nIt is Sydney. :contentReference[oaicite:1]{index=1}\n\nChatGPT can make mistakes."
STORY = "Mary Anning was an English fossil collector. She was born in {}. She lived in Lyme Regis."


@pytest.fixture
def form(page, app, server):
    connect(page, app, server)
    return page


def paste(page, question, answer, source):
    type_in(page, "Your question", question)
    type_in(page, "The answer that you got", answer)
    pick(page, "Which chatbot gave it?", source)


def test_the_verdict_is_about_the_pasted_answer(form):
    paste(form, QUESTION, PASTE, "The chatbot being asked here")
    unfold(form, "See what will be checked")
    expect(form.locator(".aa-formatted")).to_have_text("It is Sydney.")
    click(form, "Check")
    expect(verdict(form)).to_contain_text("Inconsistent")
    expect(verdict(form)).to_contain_text("None of 15 repeats agreed with yours; 15 said “Canberra”.")
    form.goto(form.url.partition("?")[0])
    expect(form.get_by_role("textbox", name="The answer that you got")).to_have_value("")


def test_another_chatbots_answer_gets_a_second_opinion(form):
    paste(form, QUESTION, "Canberra", "Claude")
    click(form, "Check")
    expect(verdict(form)).to_contain_text("A second opinion from stand-in")
    expect(verdict(form)).not_to_contain_text("Confidence")


def test_an_answer_is_marked_fact_by_fact_and_the_unchecked_are_asked_about(form, server):
    server.answer = lambda seen: "Scotland" if "____" in seen.prompt else STORY.format(1799)
    answer = STORY.format("**1821**") + " She spent her summers in Scotland."
    paste(form, "Write a short biography of Mary Anning.", answer, "The chatbot being asked here")
    click(form, "Check")
    expect(verdict(form)).to_contain_text("“1821” differs: 15 replies said “1799”.")
    expect(verdict(form)).to_contain_text("No other reply gave “Scotland”.")
    marks = form.locator(".aa-answer summary")
    expect(marks).to_have_text(["English=", "1821≠", "Lyme Regis=", "Scotland?"])
    evidence = form.locator('[data-status="differs"] .aa-evidence')
    expect(evidence).to_be_hidden()
    marks.nth(1).click()
    expect(evidence).to_be_visible()
    expect(evidence).to_contain_text("She was born in 1799.")

    click(form, "Ask about these (3 calls)")
    expect(marks.last).to_have_text("Scotland=")
    unfold(form, "A fact marked wrongly?")
    pick(form, "Fact", "Lyme Regis")
    form.get_by_role("radiogroup", name="It is").get_by_text("differs").click()
    click(form, "Change its status")
    expect(marks.nth(2)).to_have_text("Lyme Regis≠")
    click(form, "Take my change back")
    expect(marks.nth(2)).to_have_text("Lyme Regis=")


def test_a_follow_up_gets_a_context_box(form, server):
    type_in(form, "Your question", "And for children?")
    expect(form.get_by_role("button", name="Check anyway")).to_be_visible()
    type_in(form, "What came before", "We spoke of good cities to visit.")
    click(form, "Check")
    expect(verdict(form)).to_be_visible()
    assert server.questions[-1].startswith("We spoke of good cities to visit.\n\n")
    click(form, "New question")


def test_several_questions_are_checked_one_by_one(form):
    type_in(form, "Your question", f"{QUESTION} Who wrote Emma?")
    click(form, "one by one")
    click(form, "Check")
    expect(form.locator(".aa-question")).to_have_text(QUESTION)
    click(form, "Next question")
    expect(form.get_by_role("textbox", name="Your question")).to_have_value("Who wrote Emma?")
