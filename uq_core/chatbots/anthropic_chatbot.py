"""Anthropic's Claude."""

from collections.abc import Iterator
from contextlib import contextmanager
from itertools import islice
from threading import Event
from typing import Any

import anthropic

from uq_core.chatbots.failures import Failures
from uq_core.chatbots.protocol import THINKING_TOKENS, Sent, token_count
from uq_core.chatbots.services import SERVICES
from uq_core.data.messages import Ending, Reply, Request
from uq_core.data.plans import Connection

# The SDK's own API version refuses temperature and top_k on every model. This one takes them on some.
_VERSION_HEADER = "anthropic-version"
_VERSION_WITH_SAMPLING = "2023-06-01"
_ENDINGS: dict[str | None, Ending] = {
    "max_tokens": "cut_off",
    "model_context_window_exceeded": "cut_off",
    "pause_turn": "cut_off",
    "refusal": "filtered",
}


class AnthropicChatbot:
    def __init__(self, connection: Connection, key: str) -> None:
        service = SERVICES[connection.service]
        self._model = connection.model
        self._failures = Failures(connection, key)
        self.concurrency = service.concurrency
        self._client = anthropic.Anthropic(
            api_key=key,
            base_url=connection.base_url,
            timeout=anthropic.Timeout(service.timeout, connect=5),
            max_retries=0,
            http_client=anthropic.DefaultHttpxClient(follow_redirects=False),
        )

    def settings_for(self, request: Request, refused: frozenset[str]) -> Sent:
        sampling: dict[str, str | float] = {}
        if request.temperature != 1 and "temperature" not in refused:  # 1 is the service's own default
            sampling["temperature"] = request.temperature
        if request.top_k and "top_k" not in refused:
            sampling["top_k"] = request.top_k
        limit = {"max_tokens": request.max_tokens + THINKING_TOKENS}
        if not sampling or _VERSION_HEADER in refused:
            return limit
        return {**limit, **sampling, _VERSION_HEADER: _VERSION_WITH_SAMPLING}

    def reply(self, request: Request, settings: Sent, cancel: Event) -> Reply:
        turns: list[Any] = [
            {"role": m.role, "content": m.text} for m in request.messages if m.role != "system"
        ]
        system = "\n".join(message.text for message in request.messages if message.role == "system")
        with self._plain_errors(settings):
            message = self._client.messages.create(
                model=self._model,
                max_tokens=int(settings["max_tokens"]),
                system=system or anthropic.omit,
                messages=turns,
                extra_body={name: settings[name] for name in ("temperature", "top_k") if name in settings},
                extra_headers={
                    name: str(value) for name, value in settings.items() if name == _VERSION_HEADER
                },
            )
            return Reply(
                self._failures.redact(
                    "".join(block.text for block in message.content if block.type == "text")
                ),
                _ENDINGS.get(message.stop_reason, "complete"),
                input_tokens=token_count(message.usage, "input_tokens"),
                output_tokens=token_count(message.usage, "output_tokens"),
            )

    def list_models(self) -> list[str]:
        with self._plain_errors({}):
            models = islice(self._client.models.list(limit=100, timeout=20), 500)
            return [model.id for model in models if model.lifecycle != "retired"]

    @contextmanager
    def _plain_errors(self, settings: Sent) -> Iterator[None]:
        try:
            yield
        except anthropic.APITimeoutError:
            raise self._failures.too_slow() from None
        except anthropic.APIConnectionError:
            raise self._failures.unreachable() from None
        except anthropic.APIStatusError as error:
            raise self._failures.refusal(
                error.status_code, error.body, error.response.headers, settings
            ) from None
        except (anthropic.AnthropicError, AttributeError, LookupError, TypeError, ValueError):
            raise self._failures.not_a_reply() from None
