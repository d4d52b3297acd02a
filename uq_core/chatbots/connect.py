"""From a connection to a chatbot that can be called. The SDKs are slow to import, so each loads on need."""

from collections.abc import Iterable, Iterator
from contextlib import contextmanager
from functools import partial
from threading import Event
from typing import TYPE_CHECKING

from uq_core.chatbots.caller import Caller
from uq_core.chatbots.keys import Keys, checked_key
from uq_core.chatbots.services import SERVICES
from uq_core.chatbots.turns import TURNS
from uq_core.data.errors import ChatbotError
from uq_core.data.messages import Message, Request
from uq_core.data.plans import BUILT_IN, COPY_AND_PASTE, Connection

if TYPE_CHECKING:
    from uq_core.chatbots.anthropic_chatbot import AnthropicChatbot
    from uq_core.chatbots.openai_chatbot import OpenAIChatbot


def connect(connection: Connection, keys: Keys) -> Caller:
    if not connection.model:
        raise ChatbotError("No model is chosen; pick one in Settings, or name one with --model.")
    if connection.service == BUILT_IN:
        from uq_core.chatbots.local.chatbot import LocalChatbot

        keys.permit(connection)
        return Caller(LocalChatbot(connection.model), partial(TURNS.turn, keys.owner))
    return Caller(_hosted(connection, keys), lambda _: _charged(connection, keys))


@contextmanager
def _charged(connection: Connection, keys: Keys) -> Iterator[None]:
    keys.charge(connection)
    yield


def make_sure_of(connections: Iterable[Connection | None], keys: Keys, calls: int) -> None:
    """Refuse work that lacks a key or an allowance before it is stored or begun."""
    for connection in connections:
        if connection and connection.service != COPY_AND_PASTE:
            keys.permit(connection, calls)
            if connection.service != BUILT_IN:
                key_for(connection, keys)


def list_models(connection: Connection, keys: Keys) -> list[str]:
    return _hosted(connection, keys).list_models()


def try_connection(connection: Connection, keys: Keys) -> str:
    """Make one real call and return what the chatbot said."""
    request = Request((Message("user", "Say hello in one word."),), max_tokens=12)
    reply = connect(connection, keys).call("plain", request, Event()).reply
    if reply.error:
        raise ChatbotError(reply.error)
    return reply.text or ""


def key_for(connection: Connection, keys: Keys) -> str:
    """The key to send; empty where none is needed."""
    keys.permit(connection)
    service = SERVICES[connection.service]
    if found := keys.find(connection):
        return checked_key(found[0])
    if service.needs_key:
        raise ChatbotError(
            f"{service.name} needs an API key; add it in Settings, or set {service.key_variable}."
        )
    return ""


def _hosted(connection: Connection, keys: Keys) -> "AnthropicChatbot | OpenAIChatbot":
    key = key_for(connection, keys)
    if connection.service == "anthropic":
        from uq_core.chatbots.anthropic_chatbot import AnthropicChatbot

        return AnthropicChatbot(connection, key)
    from uq_core.chatbots.openai_chatbot import OpenAIChatbot

    return OpenAIChatbot(connection, key)
