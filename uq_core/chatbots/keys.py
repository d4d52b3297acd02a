"""Where API keys come from. A key belongs to one service at one address, and goes nowhere else."""

import os
from collections.abc import Callable
from contextlib import suppress

from uq_core.chatbots.services import SERVICES
from uq_core.data.errors import AskAgainError
from uq_core.data.plans import Connection

_KEYRING_NAME = "ask-again"


class Keys:
    """The keys of whoever runs the program, who may call anything. A visitor's are in sharing/."""

    owner = ""

    def __init__(self, secrets: Callable[[str], str | None] = lambda name: None) -> None:
        self._typed: dict[str, str] = {}
        self._secrets = secrets

    def permit(self, connection: Connection, calls: int = 0) -> None:
        """Raise ChatbotError unless this chatbot may be called that often."""

    def charge(self, connection: Connection) -> None:
        """Count one call, or raise ChatbotError if there is none left."""

    def typed(self, connection: Connection) -> tuple[str, str] | None:
        key = self._typed.get(_account(connection))
        return (key, "typed in") if key else None

    def find(self, connection: Connection) -> tuple[str, str] | None:
        """The key, and in plain words where it came from."""
        if typed := self.typed(connection):
            return typed
        if key := _remembered(connection):
            return key, "remembered by this computer"
        if variable := SERVICES[connection.service].key_variable:
            if key := os.environ.get(variable, "").strip():
                return key, f"from {variable}"
            if key := (self._secrets(variable) or "").strip():
                return key, "from Streamlit's secrets"
        return None

    def use(self, connection: Connection, key: str) -> None:
        """Keep a key until the program ends."""
        self._typed[_account(connection)] = checked_key(key)

    def remember(self, connection: Connection) -> None:
        """Put the typed key in the system keyring."""
        import keyring

        try:
            keyring.set_password(_KEYRING_NAME, _account(connection), self._typed[_account(connection)])
        except Exception:  # each keyring backend has errors of its own
            raise AskAgainError(
                "The key works until you close the app, but the system keyring would not store it; "
                "unlock the keyring and save again."
            ) from None

    def forget(self, connection: Connection) -> None:
        self._typed.pop(_account(connection), None)
        self._forget_remembered(connection)

    def _forget_remembered(self, connection: Connection) -> None:
        import keyring

        with suppress(Exception):  # nothing was stored, or there is no keyring
            keyring.delete_password(_KEYRING_NAME, _account(connection))


def checked_key(key: str) -> str:
    key = key.strip().strip("\"'")
    if not key or not key.isascii() or not key.isprintable() or " " in key:
        raise AskAgainError("The key has spaces or unusual characters in it; copy it again from the service.")
    return key


def has_keyring() -> bool:
    import keyring

    return keyring.get_keyring().priority >= 1  # lower ones are absent or store plain text


def _remembered(connection: Connection) -> str | None:
    import keyring

    try:
        return keyring.get_password(_KEYRING_NAME, _account(connection))
    except Exception:  # a locked or absent keyring is the same as an empty one
        return None


def _account(connection: Connection) -> str:
    return f"{connection.service} {connection.base_url}"
