"""Errors meant for users. Each message is one plain sentence that names the fix."""


class AskAgainError(Exception):
    """Something the user can mend."""


class ChatbotError(AskAgainError):
    """No call to this chatbot can work until the user mends something, so the check stops."""


class TemporaryError(ChatbotError):
    """This call failed, and the same call may work after a wait."""

    def __init__(self, message: str, retry_after: float | None = None) -> None:
        super().__init__(message)
        self.retry_after = retry_after


class SettingRefusedError(ChatbotError):
    """The model rejects one setting of the request; the call may work without it."""

    def __init__(self, setting: str) -> None:
        super().__init__(f"The chatbot refuses the setting {setting}; choose another model in Settings.")
        self.setting = setting


class CancelledError(Exception):
    """The user stopped the work."""


class StorageError(AskAgainError):
    """History or settings could not be read or written."""
