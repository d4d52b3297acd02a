import json
from itertools import cycle
from threading import Event

from playwright.sync_api import expect

from tests.browser.actions import ask, click, connect, download, go_to, pick, settle, type_in, unfold, verdict
from tests.building import KEY, NASTY, QUESTION
from tests.stand_in import Raw


def test_a_check_from_settings_to_its_exports(page, app, server):
    server.answer = lambda seen: "Sydney" if seen.prompt.startswith("Say") else "It is Canberra."
    openings = cycle(["Say,", "So,", "Now,"])
    server.reword = lambda seen: f"{next(openings)} what is the capital of Australia?"
    connect(page, app, server, KEY)
    click(page, "Check", exact=True)
    expect(page.get_by_role("alert")).to_have_text("Type a question first.")

    type_in(page, "Your question", QUESTION)
    pick(page, "Rule", "Say it afresh")
    page.get_by_role("spinbutton", name="Wordings").fill("3")
    page.keyboard.press("Enter")
    expect(page.get_by_text("15 calls")).to_be_visible()
    page.reload()
    expect(page.get_by_role("textbox", name="Your question")).to_have_value(QUESTION)
    expect(page.get_by_text("15 calls")).to_be_visible()
    click(page, "Check", exact=True)

    expect(verdict(page)).to_contain_text("6 of 9 answers said “Canberra”.")
    expect(verdict(page)).to_be_in_viewport()
    expect(page.locator(".aa-votes")).to_contain_text("Confidence 67%")
    expect(page.locator(".aa-bar strong")).to_have_text(["6 of 9", "3 of 9"])
    expect(page.locator(".aa-doubt .aa-tile").first).to_contain_text("Changes when asked again")
    expect(page.locator(".aa-cell")).to_have_count(9)
    expect(page.locator(".aa-reply")).to_have_count(3)
    click(page, "Copy summary")
    assert "Mixed. 6 of 9 answers said “Canberra”." in page.evaluate("navigator.clipboard.readText()")
    assert len(server.seen) == 15 + 2  # and the model list and the connection test

    exports = [download(page, name) for name in ("Report (HTML)", "CSV", "JSON")]
    assert all("Sydney" in export and KEY not in export for export in exports)
    assert json.loads(exports[2])["settings"]["rule"] == "paraphrase"
    assert not any(KEY.encode() in path.read_bytes() for path in app.home.iterdir())

    unfold(page, "Merge or split")
    for label in ("Canberra", "Sydney"):
        pick(page, "Groups that are the same answer", label)
        page.keyboard.press("Escape")
    click(page, "Merge", exact=True)
    expect(verdict(page)).to_contain_text("9 of 9 answers")
    page.reload()
    expect(page.locator(".aa-caveat")).to_contain_text("Changed by hand: how the answers are grouped.")
    assert len(server.seen) == 17


def test_a_running_check_survives_a_reload_and_can_be_stopped_and_continued(page, app, server):
    connect(page, app, server)
    released = Event()
    server.delay = lambda seen: (
        0 if len(server.questions) < 8 or seen.wants_wording else released.wait(300) * 0
    )
    type_in(page, "Your question", "What is the capital of the ACT?")
    page.get_by_role("spinbutton", name="Wordings").fill("5")
    page.keyboard.press("Enter")
    settle(page)
    click(page, "Check", exact=True)
    expect(page.locator(".aa-reply").first).to_contain_text("Canberra")
    page.reload()
    go_to(page, "History")
    go_to(page, "Check")
    expect(page.get_by_text("of 15 answers are in")).to_be_visible()

    click(page, "Stop and score now")
    expect(verdict(page)).to_contain_text("of the 15 answers that were planned")
    released.set()
    click(page, "Continue")
    expect(verdict(page)).to_contain_text("15 of 15 answers")


def test_replies_are_formatted_and_nothing_in_them_is_fetched_or_followed(page, app, server):
    connect(page, app, server)
    table = "### Years\n\n| Event | Year |\n|---|---|\n| **First** | 1968 |\n\n[More](http://127.0.0.1:9/z)"
    answers, fetched = cycle([NASTY, "1968", table]), []
    server.answer = lambda seen: next(answers)
    page.on("request", lambda request: fetched.append(request.url))
    ask(page, f"What is {NASTY}?")
    expect(page.locator(".aa-question")).to_have_text(f"What is {NASTY}?")
    report = download(page, "Report (HTML)")
    go_to(page, "History")
    expect(page.get_by_text(f"What is {NASTY}?")).to_be_visible()

    for show in (lambda: go_to(page, "Check"), lambda: page.set_content(report)):
        show()
        expect(page.locator(".aa-reply td strong").first).to_have_text("First")
        expect(page.locator(".aa-reply math").first).to_be_visible()
        expect(page.locator(".aa-reply", has_text=":red[b] <b>c</b>").first).to_be_visible()
        expect(page.locator(".aa").locator("img, a, b, .katex")).to_have_count(0)
    assert not [url for url in fetched if "127.0.0.1:9/" in url]


def test_a_wrong_key_gets_one_sentence(page, app, server):
    connect(page, app, server, key="sk-revoked")
    server.fault = lambda seen: Raw(401, {})
    type_in(page, "Your question", QUESTION)
    click(page, "Check", exact=True)
    expect(page.get_by_role("alert")).to_contain_text("did not accept the API key")
    server.fault = lambda seen: None
    click(page, "Continue")
    expect(verdict(page)).to_contain_text("Canberra")


def test_history_after_a_restart_by_deep_link(page, app, server):
    connect(page, app, server)
    ask(page, "Which city hosts Floriade?")
    link = page.url
    page.goto("about:blank")
    app.restart()

    page.goto(f"{app.url}/history")
    expect(page.get_by_role("link", name="Settings")).to_be_visible()
    type_in(page, "Search", "floriade")
    expect(page.get_by_role("link", name="Open")).to_have_count(1)
    page.get_by_text("Wrong", exact=True).click()
    settle(page)
    assert '"wrong"' in download(page, "Summary (CSV)")
    go_to(page, "Open")
    expect(verdict(page)).to_contain_text("Canberra")
    assert page.url == link

    click(page, "Delete")
    click(page, "Delete this check for good")
    page.goto(link)
    expect(page.get_by_role("alert")).to_contain_text("not in History")
