"""OpenAI, and every server that speaks its Chat Completions format."""

import os
from collections.abc import Iterator
from contextlib import contextmanager
from threading import Event
from typing import Any

import openai

from uq_core.chatbots.failures import Failures
from uq_core.chatbots.protocol import THINKING_TOKENS, Sent, token_count
from uq_core.chatbots.services import SERVICES
from uq_core.data.messages import Ending, Reply, Request
from uq_core.data.plans import Connection

_ENDINGS: dict[str | None, Ending] = {"length": "cut_off", "content_filter": "filtered", "error": "failed"}
_NOT_FOR_CHAT = (
    "embed",
    "tts",
    "whisper",
    "audio",
    "realtime",
    "image",
    "dall-e",
    "moderation",
    "transcribe",
)


class OpenAIChatbot:
    def __init__(self, connection: Connection, key: str) -> None:
        self._connection = connection
        self._service = SERVICES[connection.service]
        self._is_openai = connection.service == "openai"
        self._failures = Failures(connection, key)
        self.concurrency = self._service.concurrency
        headers: dict[str, Any] = {} if self._is_openai else dict.fromkeys(_openai_headers(), openai.omit)
        self._client = openai.OpenAI(
            api_key=key or "none",  # given no key, the SDK would send OPENAI_API_KEY to any server
            base_url=connection.base_url,
            timeout=openai.Timeout(self._service.timeout, connect=5),
            max_retries=0,
            default_headers={**headers, "Authorization": f"Bearer {key or 'none'}"},
            http_client=openai.DefaultHttpxClient(follow_redirects=False),
        )

    def settings_for(self, request: Request, refused: frozenset[str]) -> Sent:
        limits = ["max_completion_tokens", "max_tokens"][:: 1 if self._is_openai else -1]
        limit = next((name for name in limits if name not in refused), limits[0])
        settings: dict[str, str | float] = {
            "temperature": request.temperature,
            limit: request.max_tokens + THINKING_TOKENS,
        }
        if request.top_k and self._service.takes_top_k:
            settings["top_k"] = request.top_k
        if self._is_openai and request.temperature != 1 and "temperature" not in refused:
            settings["reasoning_effort"] = "none"  # reasoning models take a temperature only then
        return {name: value for name, value in settings.items() if name not in refused}

    def reply(self, request: Request, settings: Sent, cancel: Event) -> Reply:
        messages: list[Any] = [{"role": m.role, "content": m.text} for m in request.messages]
        with self._plain_errors(settings):
            completion = self._client.chat.completions.create(
                model=self._connection.model, messages=messages, extra_body=dict(settings)
            )
            if error := getattr(completion, "error", None):  # some servers send errors with status 200
                code = error.get("code") if isinstance(error, dict) else None
                raise self._failures.refusal(code if isinstance(code, int) else 502, error, {}, settings)
            choice = completion.choices[0]
            text: object = choice.message.content or choice.message.refusal or ""
            if isinstance(text, list):
                text = "".join(part["text"] for part in text if part.get("type") == "text")
            return Reply(
                self._failures.redact(str(text)),
                "filtered" if choice.message.refusal else _ENDINGS.get(choice.finish_reason, "complete"),
                input_tokens=token_count(completion.usage, "prompt_tokens"),
                output_tokens=token_count(completion.usage, "completion_tokens"),
            )

    def list_models(self) -> list[str]:
        with self._plain_errors({}):
            names = {model.id for model in self._client.models.list(timeout=20).data}
            return sorted(name for name in names if not any(word in name for word in _NOT_FOR_CHAT))

    @contextmanager
    def _plain_errors(self, settings: Sent) -> Iterator[None]:
        try:
            yield
        except openai.APITimeoutError:
            raise self._failures.too_slow() from None
        except openai.APIConnectionError:
            raise self._failures.unreachable() from None
        except openai.APIStatusError as error:
            raise self._failures.refusal(
                error.status_code, error.body, error.response.headers, settings
            ) from None
        except (openai.OpenAIError, AttributeError, LookupError, TypeError, ValueError):
            # The SDK hands on whatever came with a status 200: HTML, nothing, or JSON of another shape.
            raise self._failures.not_a_reply() from None


def _openai_headers() -> list[str]:
    """Headers that the SDK fills from the environment, and that are for OpenAI's eyes only."""
    custom = [
        line.partition(":")[0].strip() for line in os.environ.get("OPENAI_CUSTOM_HEADERS", "").split("\n")
    ]
    return [
        "OpenAI-Organization",
        "OpenAI-Project",
        *(n for n in custom if n and n.lower() != "authorization"),
    ]
