"""What the app holds while it runs, so that a reload or a new tab loses nothing."""

from dataclasses import dataclass, field
from functools import cache
from typing import Any

import streamlit as st

from uq_core.chatbots.keys import Keys
from uq_core.chatbots.services import connection_to
from uq_core.checks.background import Checks, Download
from uq_core.data.errors import StorageError
from uq_core.data.plans import BUILT_IN, Connection
from uq_core.storage.preferences import Preferences, load_preferences, save_preferences
from uq_core.testing.background import RunningTests


def _read_secrets() -> dict[str, str]:
    try:
        return {name: value for name, value in st.secrets.items() if isinstance(value, str)}
    except FileNotFoundError:
        return {}


@dataclass
class Workspace:
    keys: Keys = field(default_factory=lambda: Keys(lambda name: _read_secrets().get(name)))
    checks: Checks = field(default_factory=Checks)
    tests: RunningTests = field(default_factory=RunningTests)
    preferences: Preferences = field(default_factory=load_preferences)
    preferences_problem: str | None = None
    downloads: dict[str | None, Download] = field(default_factory=dict)
    draft: dict[str, Any] = field(default_factory=dict)  # the Check form, by widget key
    waiting_questions: list[str] = field(default_factory=list)  # to be checked one by one

    @property
    def chatbot(self) -> Connection:
        return self.preferences.chatbot or connection_to(BUILT_IN)

    def prefer(self, preferences: Preferences) -> None:
        self.preferences, self.preferences_problem = preferences, None
        try:
            save_preferences(preferences)
        except StorageError as error:
            self.preferences_problem = str(error)


workspace = cache(Workspace)


def kept(key: str, default: object) -> dict[str, Any]:
    """Arguments that make a widget keep its value through a page switch and a reload."""
    draft = workspace().draft
    draft[key] = st.session_state.setdefault(key, draft.get(key, default))
    return {"key": key, "persist_state": "session"}


def fill_form(**values: object) -> None:
    """Only before the widgets are drawn: in a callback, or on another view."""
    workspace().draft.update(values)
    st.session_state.update(values)
