"""A first visit with nothing downloaded and no key."""

import pytest
from playwright.sync_api import expect

from tests.browser.actions import click, pick, type_in, unfold, verdict
from tests.building import QUESTION


@pytest.fixture(scope="module")
def app(bare_app):
    return bare_app


def test_copy_and_paste(page, app):
    page.goto(app.url)
    expect(page.get_by_role("button", name="Download the model (4.4 GB)")).to_be_visible()
    click(page, "Mine, by copy and paste")
    type_in(page, "Your question", QUESTION)
    click(page, "Get my five wordings")
    wordings = page.get_by_test_id("stCode")
    expect(wordings).to_have_count(5)
    expect(page.get_by_text("fakes agreement")).to_be_visible()
    expect(page.get_by_text("(967 MB) could not be downloaded")).to_be_visible()

    page.get_by_role("button", name="Edit").nth(1).click()
    type_in(page, "Put it in your own words", "Which city is Australia's capital?")
    page.keyboard.press("Escape")
    expect(wordings.first).to_have_text("Which city is Australia's capital?")
    wordings.first.get_by_role("button").click()
    assert page.evaluate("navigator.clipboard.readText()") == "Which city is Australia's capital?"

    type_in(page, "Reply to wording 1", "ChatGPT said:\nCanberra [cite: 3]")
    type_in(page, "Reply to wording 2", "It is Canberra.")
    page.reload()
    expect(page.get_by_text("2 of 5 replies saved")).to_be_visible()
    expect(verdict(page)).to_have_count(0)
    type_in(page, "Reply to wording 3", "Sydney")
    expect(verdict(page)).to_contain_text("2 of 3 answers said “Canberra”.")
    expect(page.locator(".aa-figure").first).to_have_text("Not measured")

    for number in (4, 5):
        type_in(page, f"Reply to wording {number}", "Canberra")
    click(page, "Do a second round")
    type_in(page, "Another reply to wording 3", "Canberra")
    expect(verdict(page)).to_contain_text("5 of 6 answers")
    expect(page.locator(".aa-figure").first).to_have_text("100%")

    type_in(page, "Another reply to wording 4", "People argue about that, and the seat has moved before.")
    expect(verdict(page)).to_contain_text("1 answer that could not be read")
    unfold(page, "1 could not be read")
    pick(page, "It answered", "Sydney")
    click(page, "Count it")
    expect(verdict(page)).to_contain_text("5 of 7 answers")
