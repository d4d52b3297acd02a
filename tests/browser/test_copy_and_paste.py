"""A first visit with nothing downloaded and no key."""

import re
from urllib.parse import parse_qs, urlsplit

import pytest
from playwright.sync_api import expect

from tests.browser.actions import click, go_to, pick, settle, type_in, unfold, verdict
from tests.building import NASTY, QUESTION


@pytest.fixture(scope="module")
def app(bare_app):
    return bare_app


def paste(page, reply):
    """Into whatever has the focus."""
    page.evaluate("text => navigator.clipboard.writeText(text)", reply)
    page.keyboard.press("Control+V")
    settle(page)


def step(page):
    return page.locator(".st-key-step")


def begin(page, app, question):
    page.goto(app.url)
    expect(page.get_by_role("textbox", name="Your question")).to_be_visible()
    type_in(page, "Your question", question)


def test_three_clicks_and_three_pastes_give_a_verdict_on_a_phone(page, app):
    page.set_viewport_size({"width": 390, "height": 760})
    opened = []
    # The chat app is never reached: the browser is handed an empty page in its place.
    page.context.route(
        "https://chatgpt.com/**", lambda route: opened.append(route.request.url) or route.fulfill(body="")
    )
    begin(page, app, QUESTION)
    click(page, "Check", exact=True)
    for number, reply in enumerate(["ChatGPT said:\nCanberra [cite: 3]", "It is Canberra.", "Sydney"], 1):
        expect(page.get_by_text(f"Reply {number} of 5")).to_be_in_viewport()
        expect(page.get_by_role("textbox", name=f"Reply to wording {number}")).to_be_in_viewport()
        assert len(opened) == number - 1
        with page.context.expect_page() as chat:
            page.get_by_role("link", name="Open in ChatGPT").click()
        chat.value.wait_for_load_state()
        chat.value.close()
        wording = step(page).locator(".prompt").inner_text()
        assert parse_qs(urlsplit(opened[-1]).query) == {"q": [wording], "temporary-chat": ["true"]}
        assert page.evaluate("navigator.clipboard.readText()") == wording
        paste(page, reply)
    expect(page.get_by_text("So far: Mixed. 2 of 3 answers said “Canberra”.")).to_be_in_viewport()
    expect(step(page)).to_contain_text("The last reply was read as “Sydney”.")
    expect(page.get_by_text("(967 MB) could not be downloaded")).to_be_visible()

    click(page, "Correct it")
    pick(page, "It answered", "Canberra")
    expect(verdict(page)).to_contain_text("3 of 3 answers")
    expect(verdict(page)).to_contain_text("ask another chatbot")
    click(page, "Ask Claude (copy and paste)")
    expect(page.get_by_role("textbox", name="Reply from Claude")).to_be_focused()
    paste(page, "Perth")
    expect(verdict(page)).to_contain_text("ChatGPT sticks to “Canberra”, but Claude says “Perth”.")
    expect(page.locator(".aa-others .aa-tile")).to_have_count(2)
    unfold(page, "Read wrongly?")
    page.get_by_text("The same answer", exact=True).click()
    expect(verdict(page)).to_contain_text("Claude gave the same answer as its commonest one.")


def test_a_check_can_be_edited_left_and_taken_up_again(page, app):
    begin(page, app, QUESTION)
    click(page, "Check", exact=True)
    click(page, "Edit this wording")
    page.get_by_role("textbox", name="Put it in your own words").fill(NASTY)
    click(page, "Save wording")
    page.keyboard.press("Escape")
    expect(step(page).locator(".prompt")).to_have_text(NASTY)
    click(page, "Copy", exact=True)
    page.keyboard.press("Control+V")
    expect(page.get_by_role("alert").first).to_contain_text("That is the question itself")
    page.get_by_role("textbox", name="Reply to wording 1").fill("Canberra")
    click(page, "Save reply")

    click(page, "New question")
    expect(page.get_by_text(f"Unfinished: {QUESTION}")).to_be_visible()
    go_to(page, "Go on with it")
    expect(verdict(page)).to_have_count(0)
    for number, reply in enumerate(["Canberra", "Sydney", "Canberra", "Canberra"], 2):
        expect(page.get_by_role("textbox", name=f"Reply to wording {number}")).to_be_focused()
        paste(page, reply)
    expect(page.locator(".aa-figure").first).to_have_text("Not measured")
    click(page, "Do a second round")
    expect(page.get_by_role("textbox", name="Reply to wording 1")).to_be_focused()
    paste(page, "People argue about that, and the seat has moved before.")
    expect(page.locator(".aa-notes")).to_contain_text("1 answer that could not be read")
    unfold(page, "1 could not be read")
    pick(page, "It answered", "Sydney")
    expect(verdict(page)).to_contain_text("4 of 6 answers")


def test_one_question_is_picked_from_a_conversation_and_its_answer_can_be_corrected(page, app):
    begin(page, app, "")
    turn = "You said:\nWho wrote {}?\nChatGPT said:\n{}\n"
    turns = turn.format("Emma", "Austen") + turn.format("Dracula", "Stoker")
    type_in(page, "Your question", turns)
    click(page, "Check", exact=True)
    expect(page.get_by_role("alert").first).to_contain_text("Pick one question of that conversation")
    type_in(page, "Your question", "")
    type_in(page, "The answer that you got", turns)
    pick(page, "That is a conversation with 2 questions", "Who wrote Emma?")
    expect(page.get_by_role("textbox", name="Your question")).to_have_value("Who wrote Emma?")
    click(page, "Check", exact=True)
    expect(page.get_by_role("textbox", name="Reply to wording 1")).to_be_focused()
    paste(page, "A Lady")
    expect(step(page)).to_contain_text("Your own answer was read as “Austen”.")
    step(page).get_by_role("button", name="Correct it").last.click()
    pick(page, "It answered", "Lady")
    expect(step(page)).not_to_contain_text("Austen")
    expect(page.get_by_role("textbox", name="Reply to wording 2")).to_be_focused()


def test_an_exact_answer_is_shown_beside_the_round_figure_that_it_is_counted_with(page, app):
    begin(page, app, "How long is the Great Wall?")
    type_in(page, "The answer that you got", "It is 21,196 km.")
    click(page, "Check", exact=True)
    expect(page.get_by_role("textbox", name="Reply to wording 1")).to_be_focused()
    paste(page, "More than 21,000 km.")
    expect(step(page)).to_contain_text("was read as “21,196 km”, and counted with “More than 21,000 km”.")


def test_a_slip_of_the_clipboard_is_questioned_and_a_held_key_pastes_once(page, app):
    long_answer = "Canberra is the capital. " + " ".join(f"It has a point {n}." for n in range(8))
    begin(page, app, QUESTION)
    type_in(page, "The answer that you got", long_answer)
    click(page, "Check", exact=True)
    expect(page.get_by_role("textbox", name="Reply to wording 1")).to_be_focused()
    for slip, cause in ("https://example.org/share/12ab", "is a link"), (long_answer, "your own answer"):
        paste(page, slip)
        expect(step(page).get_by_role("alert")).to_contain_text(cause)
    click(page, "Copy", exact=True)
    paste(page, long_answer)
    expect(page.get_by_text("Reply 2 of 5")).to_be_visible()
    page.evaluate("navigator.clipboard.writeText('Canberra')")
    page.keyboard.down("Control")
    for _ in range(3):
        page.keyboard.down("v")
        expect(page.get_by_text("Reply 3 of 5")).to_be_visible()
        settle(page)
    expect(page.get_by_text("Reply 3 of 5")).to_be_visible()


def test_a_paste_for_a_wording_that_another_tab_answered_is_refused(page, app):
    begin(page, app, QUESTION)
    click(page, "Check", exact=True)
    expect(page.get_by_role("textbox", name="Reply to wording 1")).to_be_focused()
    other_tab = page.context.new_page()
    other_tab.goto(page.url)
    other_tab.get_by_role("textbox", name="Reply to wording 1").fill("Canberra")
    other_tab.get_by_role("button", name="Save reply").click()
    expect(other_tab.get_by_text("Reply 2 of 5")).to_be_visible()
    other_tab.close()
    paste(page, "Sydney")
    expect(step(page).get_by_role("alert")).to_contain_text("That reply was not saved")
    expect(page.get_by_text("Reply 2 of 5")).to_be_visible()


def test_the_first_paste_after_a_restart_is_kept(page, app):
    begin(page, app, QUESTION)
    click(page, "Check", exact=True)
    expect(page.get_by_role("textbox", name="Reply to wording 1")).to_be_focused()
    with page.expect_websocket():
        app.restart()
    expect(page.get_by_test_id("stApp")).to_have_attribute("data-test-connection-state", "CONNECTED")
    page.get_by_role("textbox", name="Reply to wording 1").focus()
    paste(page, "Canberra")
    expect(page.get_by_text("Reply 2 of 5")).to_be_visible()


def test_an_answer_in_the_question_box_gets_a_note(page, app):
    sources = "".join(f"\n[{n}]: https://example.org/{n}?from=chat" for n in (1, 2))
    begin(page, app, "The tower was built for a fair. " * 12 + f"Would you like a timeline?\n{sources}")
    expect(page.get_by_text("This looks like an answer")).to_be_visible()
    expect(page.get_by_role("button", name="Check anyway")).to_be_visible()


def test_the_other_ways_say_what_they_need(page, app):
    begin(page, app, QUESTION)
    for way, button in [
        ("With a key", "Connect a chatbot"),
        ("Built-in model", "Download the model"),
        ("Copy and paste", "Check"),
    ]:
        page.get_by_text(way, exact=True).click()
        expect(page.get_by_role("button", name=button)).to_be_visible()


def test_the_second_chats_reply_about_the_facts_goes_where_the_first_did(page, app):
    begin(page, app, "Is the museum open?")
    type_in(page, "The answer that you got", "Yes, it is open. It was founded in 1932 and has 40 rooms.")
    click(page, "Check", exact=True)
    for number in (1, 2, 3):
        expect(page.get_by_role("textbox", name=f"Reply to wording {number}")).to_be_focused()
        paste(page, "Yes.")
    unfold(page, "Ask about these")
    box = page.get_by_role("textbox", name="Reply to this prompt")
    box.click()
    paste(page, "1. 1937\n2. 40")
    expect(page.get_by_text("Now put the same prompt in a second new chat.")).to_be_visible()
    expect(box).to_be_focused()
    expect(box).to_be_in_viewport()
    paste(page, "1. In 1937\n2. 40")
    expect(verdict(page)).to_contain_text("“1932” differs: 2 replies said “1937”.")


def test_a_conversation_says_which_chatbot_to_ask_again(page, app):
    turn = "You said\nWho wrote {}?\nGemini said\n{}\n"
    begin(page, app, turn.format("Emma", "Jane Austen.") + turn.format("Ulysses", "James Joyce."))
    pick(page, "Which one do you want to check?", "Who wrote Emma?")
    click(page, "Check", exact=True)
    expect(page.get_by_role("link", name="Open in Gemini")).to_be_visible()


def test_any_later_question_of_a_conversation_can_take_what_came_before(page, app):
    turn = "You said:\n{}\nChatGPT said:\n{}\n"
    later = "the usual number of days for the climb up there would be what?"
    begin(page, app, turn.format("How high is Kilimanjaro?", "5,895 m.") + turn.format(later, "Seven."))
    pick(page, "Which one do you want to check?", "2. the usual")
    click(page, "Include what came before")
    expect(page.get_by_role("textbox", name="What came before")).to_have_value(re.compile("Kilimanjaro"))
