"""Hand one prompt to a chat app, and take its reply back: one click and one paste."""

import textwrap
from collections.abc import Callable
from pathlib import Path
from typing import Literal, NamedTuple
from urllib.parse import quote

import streamlit as st

from pages.common.layout import notice, text
from pages.common.workspace import desk
from uq_core.data.checks import Check
from uq_core.data.errors import AskAgainError
from uq_core.reports.checks import CAUTION, verdict_text
from uq_core.work import checks
from uq_core.work.editing import MIN_VOTES, by_hand


class ChatApp(NamedTuple):
    address: str  # with {} where it takes the prompt
    fresh_chat: str  # how to get a chat that remembers nothing


_APPS = {
    "ChatGPT": ChatApp(
        "https://chatgpt.com/?q={}&temporary-chat=true", "The link asks for a temporary chat."
    ),
    "Claude": ChatApp(
        "https://claude.ai/new?q={}&incognito",
        "The link asks for an incognito chat. If it isn't one, click the ghost at the top right.",
    ),
    "Gemini": ChatApp(
        "https://gemini.google.com/app", "Click Temporary chat beside New chat, and paste it there."
    ),
    "Grok": ChatApp("https://grok.com/?q={}", "Click Private at the top right, and paste it there."),
    "Copilot": ChatApp(
        "https://copilot.microsoft.com/", "Turn memory off in its privacy settings, and paste it there."
    ),
    "Perplexity": ChatApp(
        "https://www.perplexity.ai/search?q={}", "Turn on Incognito in its account menu first."
    ),
    "Le Chat": ChatApp(
        "https://chat.mistral.ai/chat?q={}", "Turn on Incognito at the top right, and paste it there."
    ),
}
_LONGEST_LINK = 2000
_MOVED_ON = "That reply was not saved, since its prompt has been answered or changed. Go on with this one."
_HERE = Path(__file__)
_PARTS = {
    "html": """
        <div class="prompt" dir="auto" tabindex="0"></div>
        <div class="buttons"><a target="_blank" rel="noopener noreferrer"></a>
        <button class="copy">Copy</button></div>
        <textarea rows="2" dir="auto" placeholder="Paste the reply here"></textarea>
        <button class="save" hidden>Save reply</button>
        <p role="status"></p>""",
    "css": _HERE.with_suffix(".css").read_text(encoding="utf-8"),
    "js": _HERE.with_suffix(".js").read_text(encoding="utf-8"),
}
_STEP = st.components.v2.component("paste_step", html=_PARTS["html"], css=_PARTS["css"], js=_PARTS["js"])


def link_to(app: str, prompt: str) -> str | None:
    """A prompt that is too long for a link is only copied."""
    if app not in _APPS:
        return None
    link = _APPS[app].address.format(quote(prompt, safe=""))
    return link if len(link) <= _LONGEST_LINK else _APPS[app].address.format("")


def show_so_far(check: Check) -> None:
    """While more replies are wanted, since the page scrolls to the step and away from the verdict."""
    is_under_way = check.plan.by_hand and by_hand.next_slot(check) is not None
    if is_under_way and check.result and len(check.calls("answer")) >= MIN_VOTES:
        so_far = verdict_text(check, check.result)
        text(f"So far: {so_far.word}. {textwrap.shorten(so_far.headline, 160, placeholder=' …')}", bold=True)
        if check.result.verdict == "consistent":
            text(CAUTION)


def ask_by_hand(
    check: Check,
    place: Literal["wording", "other", "facts"],
    app: str,
    prompt: str,
    label: str,
    take: Callable[[Check, str], Check],
    *,
    takes_focus: bool = False,
) -> None:
    """`take` puts the pasted reply into the check."""
    # The key outlasts the turn and the process, so a paste from a page that has fallen behind still arrives.
    key = f"step {check.id} {place}"
    arrived, problem = f"arrived {key}", st.session_state.pop(f"problem {key}", None)
    how = (
        _APPS[app].fresh_chat
        if app in _APPS
        else "Use a new temporary chat (some apps say incognito or private)."
    )
    link = link_to(app, prompt)
    if link and "{}" in _APPS[app].address and link == link_to(app, ""):
        how += " This prompt is too long for a link, so the link copies it for you to paste there."
    text(f"{how} A chatbot that remembers its last answer repeats it, and that fakes agreement.", quiet=True)
    data = {"prompt": prompt, "app": app, "link": link, "label": label}
    step = _STEP(
        key=key,
        data={
            **data,
            "turn": f"{label} {len(check.calls())}",
            "corrections": str(hash((*check.regrouping.items(),))),
            "takes_focus": takes_focus,
            "problem": problem,
        },
        on_pasted_change=lambda: st.session_state.update(
            {arrived: st.session_state.get(key, {}).get("pasted")}
        ),
    )
    # The callback survives a run that is cut short, but a new session has none yet.
    if pasted := st.session_state.pop(arrived, None) or step.pasted:
        try:
            if (pasted["prompt"], pasted["app"]) != (prompt, app):
                raise AskAgainError(_MOVED_ON)
            _keep(check, str(pasted["reply"]), take, is_from_another=place == "other")
        except AskAgainError as error:
            st.session_state[f"problem {key}"] = str(error)
        st.rerun()
    if problem:
        notice(problem, problem=True)


def _keep(check: Check, reply: str, take: Callable[[Check, str], Check], *, is_from_another: bool) -> None:
    """What looks like a slip is taken when it is pasted a second time."""
    doubt = by_hand.doubt_about(check, reply, is_from_another=is_from_another)
    if st.session_state.pop("doubted paste", None) != reply and doubt:
        st.session_state["doubted paste"] = reply
        raise AskAgainError(f"{doubt} If that really is the new reply, paste it once more.")
    checks.change(desk(), check.id, lambda latest: take(latest, reply))
