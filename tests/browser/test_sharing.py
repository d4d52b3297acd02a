"""One app, several visitors."""

import subprocess
import sys

import pytest
from playwright.sync_api import expect

from tests.browser.actions import answer_quiz, ask, click, download, go_to, settle, type_in, verdict
from tests.browser.app_server import ROOT, AppServer, free_port
from tests.building import KEY, QUESTION
from tests.stand_in import StandIn

ACCESS_CODE, HOST_CODE = "open sesame", "the-hosts-own-long-code"


@pytest.fixture(scope="module")
def app(tmp_path_factory, models):
    models.load()
    with StandIn() as chatbot:
        command = [sys.executable, "-m", "uq_core.cli.main", "share", "--address", "127.0.0.1"]
        command += ["--provider", "compatible", "--model", "stand-in", "--base-url", chatbot.url]
        command += ["--access-code", ACCESS_CODE, "--visitor-calls", "30", "--port"]
        secrets = {"ASK_AGAIN_API_KEY": KEY, "ASK_AGAIN_HOST_CODE": HOST_CODE}
        with AppServer(tmp_path_factory.mktemp("app"), command, **secrets) as running:
            yield running


def enter(page, url, code=ACCESS_CODE):
    page.goto(url)
    page.get_by_role("textbox", name="Access code").fill(code)
    click(page, "Enter")
    return page


def test_visitors_are_kept_apart_and_capped(new_visitor, app):
    first = enter(new_visitor(), app.url, "a guess")
    expect(first.get_by_role("alert")).to_contain_text("not the access code")
    ask(enter(first, app.url), QUESTION)
    first.reload()
    expect(verdict(first)).to_contain_text("Canberra")
    assert KEY not in download(first, "JSON")

    second = enter(new_visitor(), first.url)
    expect(second.get_by_role("alert")).to_contain_text("not in History")
    expect(second.get_by_role("textbox", name="Your question")).to_have_value("")
    go_to(second, "History")
    expect(second.get_by_text("No checks yet.")).to_be_visible()

    click(first, "Run again")
    expect(first.get_by_role("alert")).to_contain_text("allows you 7 more today")


def test_only_the_host_can_name_a_server(new_visitor, app):
    visitor, host = enter(new_visitor(), f"{app.url}/settings"), new_visitor()
    visitor.get_by_role("combobox", name="Service").click()
    expect(visitor.get_by_role("option")).to_have_text(["OpenAI", "Anthropic", "Gemini", "OpenRouter"])
    visitor.keyboard.press("Escape")
    type_in(visitor, "API key", "sk-the-visitors-own")
    click(visitor, "Use this chatbot")

    host.goto(f"{app.url}/?host={HOST_CODE}")
    expect(host.get_by_text("Asking stand-in")).to_be_visible()
    assert HOST_CODE not in host.url
    go_to(host, "Settings")
    expect(host.get_by_role("textbox", name="Address")).to_be_visible()
    assert KEY not in host.content()
    assert not any(b"sk-the-visitors-own" in path.read_bytes() for path in app.home.iterdir())
    assert not (app.home / "settings.json").exists()


def test_a_class_quiz(new_visitor, app):
    teacher = enter(new_visitor(), f"{app.url}/learn?lesson=quiz")
    teacher.get_by_text("5", exact=True).click()
    settle(teacher)
    click(teacher, "Open it to a class")
    expect(teacher.get_by_role("img", name="QR code")).to_be_visible()
    link = teacher.get_by_test_id("stCode").inner_text().strip()
    assert link.startswith(f"{app.url}/learn?join=")  # the only address that this server listens on

    student = enter(new_visitor(), link)
    answer_quiz(student, 5)
    expect(teacher.get_by_text("1 of 1 student finished")).to_be_visible()
    expect(teacher.get_by_role("heading", name="The class was 95% sure")).to_be_visible()
    student.goto(teacher.url)
    expect(student.get_by_role("alert")).to_contain_text("not yours")


def test_an_unshared_app_will_not_listen_beyond_loopback():
    flags = ["--server.address=0.0.0.0", f"--server.port={free_port()}", "--server.headless=true"]
    command = [sys.executable, "-m", "streamlit", "run", str(ROOT / "app.py"), *flags]
    ended = subprocess.run(command, capture_output=True, text=True, timeout=120, check=False)
    assert ended.returncode == 1
    assert "ask-again share" in ended.stderr
