"""Retries, refused settings and the limit on calls in flight, for every chatbot."""

import random
from collections.abc import Callable
from contextlib import AbstractContextManager, nullcontext
from threading import BoundedSemaphore, Event, Lock

from uq_core.chatbots.protocol import Chatbot, Sent
from uq_core.data.checks import Call, Purpose
from uq_core.data.errors import CancelledError, ChatbotError, SettingRefusedError, TemporaryError
from uq_core.data.messages import Reply, Request

MAX_ATTEMPTS = 4
FIRST_WAIT = 0.5
_LONGEST_WAIT = 60
_FAILURES_IN_A_ROW = 5

Gate = Callable[[Event], AbstractContextManager[None]]  # around each attempt: it may wait, or refuse


class Caller:
    """Calls one chatbot, from any number of threads."""

    def __init__(self, chatbot: Chatbot, gate: Gate = lambda _: nullcontext()) -> None:
        self._chatbot = chatbot
        self._gate = gate
        self._places = BoundedSemaphore(chatbot.concurrency)
        self._lock = Lock()
        self._refused: frozenset[str] = frozenset()
        self._failures_in_a_row = 0
        self.problem: str | None = None  # set once further calls are pointless

    def call(self, purpose: Purpose, request: Request, cancel: Event, slot: int | None = None) -> Call:
        """One reply, or a failed one that says why. Raises CancelledError if it was never really asked."""
        with self._places:
            attempts = 0
            while True:
                if cancel.is_set() or self.problem:
                    raise CancelledError
                settings = self._chatbot.settings_for(request, self._refused)
                attempts += 1
                try:
                    with self._gate(cancel):
                        reply = self._chatbot.reply(request, settings, cancel)
                except ChatbotError as error:
                    if self._try_again(error, request, settings, attempts, cancel):
                        continue
                    reply = Reply(None, "failed", error=str(error))
                else:
                    self._failures_in_a_row = 0
                return Call(purpose, reply, slot, dict(settings), _dropped(request, settings), attempts)

    def _try_again(
        self, error: ChatbotError, request: Request, sent: Sent, attempts: int, cancel: Event
    ) -> bool:
        if isinstance(error, SettingRefusedError):
            with self._lock:
                self._refused |= {error.setting}
            if self._chatbot.settings_for(request, self._refused) != sent:
                return True
        if not isinstance(error, TemporaryError):
            self.problem = str(error)
            return False
        wait = error.retry_after or FIRST_WAIT * 2 ** (attempts - 1) * random.uniform(1, 1.5)
        if attempts < MAX_ATTEMPTS and wait <= _LONGEST_WAIT:
            cancel.wait(wait)
            return True
        with self._lock:
            self._failures_in_a_row += 1
            if self._failures_in_a_row >= _FAILURES_IN_A_ROW:
                self.problem = str(error)
        return False


def _dropped(request: Request, sent: Sent) -> tuple[str, ...]:
    wanted = {
        "temperature": request.temperature != 1,
        "top_k": request.top_k is not None and request.temperature > 0,
    }
    return tuple(name for name, matters in wanted.items() if matters and name not in sent)
