"""A fair queue for the built-in model: people take turns, and a turn is about one default check."""

import time
from collections import Counter
from collections.abc import Iterator
from contextlib import contextmanager
from threading import Condition, Event

from uq_core.data.errors import CancelledError

_CALLS_A_TURN = 32
_GRACE_SECONDS = 0.5  # a check is briefly silent between its wordings and its answers


class Turns:
    def __init__(self) -> None:
        self._changed = Condition()
        self._line: list[str] = []  # the first is being served
        self._waiting: Counter[str] = Counter()
        self._under_way = 0
        self._served = 0
        self._idle_since = 0.0

    def ahead_of(self, person: str) -> int:
        line = self._line.copy()
        return line.index(person) if person in line else 0

    @contextmanager
    def turn(self, person: str, cancel: Event) -> Iterator[None]:
        """Wait until this person may make one more call."""
        with self._changed:
            self._waiting[person] += 1
            if person not in self._line:
                self._line.append(person)
            try:
                while not self._admits(person):
                    self._changed.wait(_GRACE_SECONDS)
                    if cancel.is_set():
                        raise CancelledError
            finally:
                self._waiting -= Counter([person])
                self._line[1:] = [other for other in self._line[1:] if self._waiting[other]]
            self._under_way += 1
            self._served += 1
        try:
            yield
        finally:
            with self._changed:
                self._under_way -= 1
                self._idle_since = time.monotonic()
                self._changed.notify_all()

    def _admits(self, person: str) -> bool:
        if len(self._line) == 1:
            self._served *= self._idle_for() < _GRACE_SECONDS  # a new check gets a whole turn
            # Nothing interrupts a call, so a visitor may not fill the model even when alone.
            return not person or self._under_way < _CALLS_A_TURN
        first, is_spent = self._line[0], self._served >= _CALLS_A_TURN
        has_left = not self._waiting[first] and self._idle_for() >= _GRACE_SECONDS
        if has_left or (is_spent and not self._under_way):
            self._line = [*self._line[1:], *([first] if self._waiting[first] else [])]
            self._served, self._idle_since = 0, time.monotonic()
            self._changed.notify_all()
        return self._line[0] == person and self._served < _CALLS_A_TURN

    def _idle_for(self) -> float:
        return 0.0 if self._under_way else time.monotonic() - self._idle_since


TURNS = Turns()
