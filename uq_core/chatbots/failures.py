"""Turn what a hosted service complains of into one plain sentence, and say whether to try again."""

import json
import math
import re
from collections.abc import Mapping
from dataclasses import dataclass, field

from uq_core.chatbots.protocol import Sent
from uq_core.chatbots.services import service_name
from uq_core.data.errors import ChatbotError, SettingRefusedError, TemporaryError
from uq_core.data.plans import Connection
from uq_core.data.text import shorten, storable

_NO_CREDIT = re.compile(r"insufficient[_ ](quota|credit|funds)|credit[_ ]balance|spend_limit|billing_")
_BAD_KEY = re.compile(r"invalid[_ ](x-)?api[-_ ]key|api[-_ ]key[_ ](not valid|invalid)|valid api key")
_NO_MODEL = re.compile(r"model_not_found|model.{0,120}(not found|not exist)|(invalid|unknown|valid) model")
_TOO_LONG = re.compile(r"context[_ ](length|size|window)|too long")


@dataclass(frozen=True)
class Failures:
    connection: Connection
    key: str = field(repr=False)

    def unreachable(self) -> TemporaryError:
        return TemporaryError(
            f"Nothing answers at {self.connection.base_url}; check the address, "
            "your connection and that the server is running."
        )

    def too_slow(self) -> TemporaryError:
        return TemporaryError(f"{self._name} took too long to reply; try again, or choose a faster model.")

    def not_a_reply(self) -> TemporaryError:
        return TemporaryError(
            f"{self.connection.base_url} sent something that is not a chatbot's reply; check the address."
        )

    def refusal(self, status: int, body: object, headers: Mapping[str, str], settings: Sent) -> ChatbotError:
        text = json.dumps(body, default=str)[:4000].lower()
        if status == 402 or _NO_CREDIT.search(text):
            return ChatbotError(
                f"Your {self._name} account is out of credit; add credit there and ask again."
            )
        if status == 401 or _BAD_KEY.search(text):
            return ChatbotError(
                f"{self._name} did not accept the API key; check it, or make a new one there."
            )
        if status in (408, 409, 429) or status >= 500:
            trouble = (
                "is limiting how fast you may ask" if status == 429 else f"is in trouble (error {status})"
            )
            return TemporaryError(f"{self._name} {trouble}; wait a minute and ask again.", _wait(headers))
        if status in (400, 422) and (setting := _refused_setting(body, text, settings)):
            return SettingRefusedError(setting)
        return ChatbotError(self._lasting(status, body, text))

    def redact(self, text: str) -> str:
        """A server may echo the key. Very short ones are placeholders, and would blank ordinary words."""
        return storable(text.replace(self.key, "[key]") if len(self.key) >= 8 else text)

    def _lasting(self, status: int, body: object, text: str) -> str:
        model = self.connection.model
        if _NO_MODEL.search(text) or (status == 404 and "model" in text):
            return f"{self._name} has no model called {model!r}; pick one from the list in Settings."
        if status in (404, 405) or status < 400:
            return (
                f"There is no chatbot {model!r} at {self.connection.base_url}; "
                "check the model's name and the address, which often ends in /v1."
            )
        if status == 403:
            return f"{self._name} does not let this key use {model!r}; choose another model or key."
        if status == 413 or _TOO_LONG.search(text):
            return f"The question is too long for {model!r}; shorten it, or choose another model."
        reason = shorten(self.redact(_message(body)), 200)
        return f"{self._name} refused the request ({reason}); try another model."

    @property
    def _name(self) -> str:
        return service_name(self.connection)


def _refused_setting(body: object, text: str, settings: Sent) -> str | None:
    if isinstance(body, Mapping) and str(body.get("param")) in settings:
        return str(body["param"])
    # A complaint often goes on to name a second setting as the cure, so the first one named is at fault.
    named = [
        (match.start(), name) for name in settings if (match := re.search(name.replace("_", "[-_ ]?"), text))
    ]
    return min(named)[1] if named else None


def _message(body: object) -> str:
    if isinstance(body, list) and body:
        return _message(body[0])
    if isinstance(body, Mapping) and (inner := body.get("error") or body.get("message")):
        return _message(inner)
    return str(body)


def _wait(headers: Mapping[str, str]) -> float | None:
    try:
        seconds = float(headers.get("retry-after", ""))
    except ValueError:
        return None
    return seconds if math.isfinite(seconds) and seconds >= 0 else None
