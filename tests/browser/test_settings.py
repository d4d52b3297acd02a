"""Settings: signing in to a stand-in for OpenRouter, and keeping what was typed."""

import hashlib
import secrets
import sys
from base64 import urlsafe_b64encode
from urllib.parse import parse_qsl, urlsplit

import pytest
from playwright.sync_api import expect

from tests.browser.actions import click, go_to, pick, settle, type_in
from tests.browser.app_server import AppServer
from tests.stand_in import Raw, StandIn

HOST_CODE = "the-hosts-own-long-code"
SIGNED_IN_KEY = "sk-or-from-signing-in"


class OpenRouter:
    """A `fault` that signs everyone in at once, and gives a key for a code with the right verifier."""

    def __init__(self):
        self.challenges, self.callbacks, self.exchanges = {}, [], 0
        self.outcome = "grants"

    def __call__(self, seen):
        address = urlsplit(seen.path)
        if address.path == "/auth":
            asked, code = dict(parse_qsl(address.query)), secrets.token_hex(8)
            assert asked["code_challenge_method"] == "S256"
            if self.outcome != "expires":
                self.challenges[code] = asked["code_challenge"]
            self.callbacks.append(f"{asked['callback_url']}?code={code}")
            return Raw(200) if self.outcome == "waits" else Raw(302, headers={"Location": self.callbacks[-1]})
        if address.path == "/api/v1/auth/keys":
            self.exchanges += 1
            proof = urlsafe_b64encode(hashlib.sha256(seen.body["code_verifier"].encode()).digest())
            is_valid = self.challenges.get(seen.body["code"]) == proof.decode().rstrip("=")
            return (
                Raw(200, {"key": SIGNED_IN_KEY}) if is_valid and self.outcome != "refuses" else Raw(403, {})
            )
        if address.path == "/api/v1/models":
            return Raw(200, {"data": [{"id": "a/dear"}, {"id": "z/small:free"}, {"id": "openrouter/free"}]})
        return None


@pytest.fixture(scope="module")
def service():
    with StandIn() as stand_in:
        yield stand_in


@pytest.fixture(autouse=True)
def openrouter(service):
    service.fault = OpenRouter()
    return service.fault


@pytest.fixture(scope="module")
def app(tmp_path_factory, service):
    """Shared, and with a chatbot that doesn't answer."""
    command = [sys.executable, "-m", "uq_core.cli.main", "share", "--address", "127.0.0.1"]
    command += ["--provider", "openrouter", "--model", "a/dear", "--port"]
    variables = {"OPENROUTER_BASE_URL": f"{service.root}/api/v1", "ASK_AGAIN_HOST_CODE": HOST_CODE}
    with AppServer(tmp_path_factory.mktemp("app"), command, **variables) as running:
        yield running


def sign_in(page, app):
    page.goto(f"{app.url}/settings")
    with page.context.expect_page() as opened:
        page.get_by_role("link", name="Sign in with OpenRouter").click()
    return opened.value


def test_signing_in_ends_in_the_models_and_serves_that_visitor_alone(new_visitor, app, service, openrouter):
    page = sign_in(new_visitor(), app)
    expect(page.get_by_text("You are signed in to OpenRouter")).to_be_visible()
    settle(page)
    assert "code=" not in page.url
    page.get_by_role("combobox", name="Pick a model").click()
    expect(page.get_by_role("option")).to_have_text(["z/small:free", "a/dear"])
    page.get_by_role("option").first.click()
    click(page, "Test connection")
    expect(page.get_by_text("The connection works.")).to_be_visible()
    assert service.seen[-1].headers["authorization"] == f"Bearer {SIGNED_IN_KEY}"
    assert SIGNED_IN_KEY not in page.content()
    assert not any(SIGNED_IN_KEY.encode() in path.read_bytes() for path in app.home.iterdir())

    other = new_visitor()
    other.goto(app.url)
    type_in(other, "Your question", "Who wrote Emma?")
    click(other, "Check")
    expect(other.get_by_role("alert")).to_contain_text("is missing; ask the host")

    page.goto(openrouter.callbacks[-1])
    expect(page.get_by_role("alert")).to_contain_text("used already")
    assert openrouter.exchanges == 1


@pytest.mark.parametrize("outcome", ["refuses", "expires"])
def test_a_code_that_is_refused_gives_no_key(page, app, openrouter, outcome):
    openrouter.outcome = outcome
    page = sign_in(page, app)
    expect(page.get_by_role("alert")).to_contain_text("OpenRouter refused that sign-in")
    expect(page.get_by_role("link", name="Sign in with OpenRouter")).to_be_visible()


def test_a_code_works_only_in_the_browser_that_began(new_visitor, app, openrouter):
    openrouter.outcome = "waits"
    first, second = new_visitor(), new_visitor()
    for page in (first, second):
        page.goto(f"{app.url}/?host={HOST_CODE}")  # so that both are the same person
    sign_in(first, app).wait_for_load_state()
    second.goto(openrouter.callbacks[-1])
    expect(second.get_by_role("alert")).to_contain_text("not begun in this browser")
    assert openrouter.exchanges == 0


def test_the_host_is_told_of_a_silent_chatbot_and_of_an_expired_link(page, app):
    assert "Warning: visitors can't ask a/dear (OpenRouter) yet" in app.log
    page.goto(f"{app.url}/history?host=a-code-from-last-week")
    expect(page.get_by_role("alert")).to_contain_text("host link has expired")
    expect(page.get_by_text("No checks yet")).to_have_count(0)
    click(page, "Go on as a visitor")
    expect(page.get_by_text("No checks yet")).to_be_visible()


def test_settings_keeps_what_was_typed(page, app, server):
    page.goto(f"{app.url}/?host={HOST_CODE}")
    expect(page.get_by_role("textbox", name="Your question")).to_be_visible()
    go_to(page, "Settings")
    pick(page, "Service", "Another OpenAI-compatible server")
    for label, typed in {"Address": server.root, "API key": "sk-typed-by-hand", "Model": "my-model"}.items():
        type_in(page, label, typed)
    type_in(page, "Address", server.url)
    expect(page.get_by_role("textbox", name="Model")).to_have_value("my-model")
    click(page, "Use the key above for this address")
    click(page, "Test connection")
    expect(page.get_by_text("The connection works.")).to_be_visible()
    assert server.seen[-1].headers["authorization"] == "Bearer sk-typed-by-hand"
    click(page, "Forget it")
    expect(page.get_by_text("The connection works.")).to_have_count(0)


def test_a_saved_chatbot_is_removed_on_the_second_click(page, app, server):
    page.goto(f"{app.url}/?host={HOST_CODE}")
    expect(page.get_by_role("textbox", name="Your question")).to_be_visible()
    for model in ("first-model", "second-model"):
        go_to(page, "Settings")
        pick(page, "Service", "Another OpenAI-compatible server")
        type_in(page, "Address", server.url)
        type_in(page, "Model", model)
        click(page, "Use this chatbot")
    go_to(page, "Settings")
    click(page, "Remove")
    expect(page.get_by_text("Saved: first-model")).to_be_visible()
    click(page, "Remove it from the saved chatbots")
    expect(page.get_by_text("Saved: first-model")).to_have_count(0)
