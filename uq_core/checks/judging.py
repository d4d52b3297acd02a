"""The connected chatbot as a judge of whether two answers are the same."""

import re
from collections.abc import Sequence
from concurrent.futures import ThreadPoolExecutor
from threading import Event

from uq_core.chatbots.caller import Caller
from uq_core.checks.prompts import judge_request
from uq_core.data.checks import Call
from uq_core.data.errors import CancelledError

_RULING = re.compile(r"\W*(yes|no)\b", re.IGNORECASE)


class ChatbotJudge:
    def __init__(self, chatbot: Caller, cancel: Event) -> None:
        self._chatbot = chatbot
        self._cancel = cancel
        self.calls: list[Call] = []

    def __call__(self, question: str, pairs: Sequence[tuple[str, str]]) -> list[bool | None]:
        with ThreadPoolExecutor(max(1, len(pairs))) as pool:
            return list(pool.map(lambda pair: self._ruling(question, *pair), pairs))

    def _ruling(self, question: str, first: str, second: str) -> bool | None:
        try:
            call = self._chatbot.call("judge", judge_request(question, first, second), self._cancel)
        except CancelledError:
            return None
        self.calls.append(call)
        ruling = _RULING.match((call.reply.text or "").rpartition("</think>")[2])
        return ruling[1].lower() == "yes" if ruling else None
