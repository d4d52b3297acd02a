"""One reply in the making."""

from collections.abc import Callable, Collection
from dataclasses import dataclass, field
from threading import Event
from typing import Protocol

import numpy as np
from numpy.typing import NDArray

from uq_core.data.messages import Ending


@dataclass(eq=False)
class Sample:
    prompt: list[int]
    max_tokens: int
    end_tokens: Collection[int]
    temperature: float = 0.0
    top_k: int | None = None
    is_enough: Callable[[list[int]], bool] | None = None  # ends a reply before the model does
    preamble: int = 0  # how many of the prompt's tokens later calls are likely to repeat
    random: np.random.Generator = field(default_factory=np.random.default_rng)
    cancel: Event = field(default_factory=Event)
    watched: list[int] = field(default_factory=list)  # if any, the reply is one of these tokens

    written: list[int] = field(default_factory=list)
    log_probability: float = 0.0  # of what was written, before temperature and top-k
    watched_logits: tuple[float, ...] = ()
    ending: Ending = "cut_off"
    error: Exception | None = None
    done: Event = field(default_factory=Event)

    @property
    def is_active(self) -> bool:
        return not (self.done.is_set() or self.cancel.is_set())

    def advance(self, logits: NDArray[np.float32]) -> None:
        """Draw the next token. Every engine comes here with the model's raw logits, once a token."""
        token = self.watched[self._draw(logits[self.watched])] if self.watched else self._draw(logits)
        self.watched_logits = tuple(logits[self.watched].tolist())
        shifted = logits - logits.max()
        self.log_probability += float(shifted[token] - np.log(np.exp(shifted).sum()))
        self.written.append(token)
        if self.watched or token in self.end_tokens or (self.is_enough and self.is_enough(self.written)):
            self.ending = "complete"
            self.done.set()
        elif len(self.written) >= self.max_tokens:
            self.done.set()

    def fail(self, error: Exception) -> None:
        if not self.done.is_set():
            self.error = error
            self.done.set()

    def _draw(self, logits: NDArray[np.float32]) -> int:
        best = logits.argmax()
        if not np.isfinite(logits[best]):
            raise FloatingPointError("its output is not a number")
        if self.temperature <= 0:
            return int(best)
        if self.top_k and 0 < self.top_k < len(logits):
            choices = np.argpartition(logits, -self.top_k)[-self.top_k :]
        else:
            choices = np.arange(len(logits))
        weights = np.exp((logits[choices].astype(np.float64) - logits[best]) / self.temperature)
        return int(self.random.choice(choices, p=weights / weights.sum()))


class Engine(Protocol):
    @property
    def context(self) -> int:
        """The most tokens that a prompt and its reply may have together."""
        ...

    def step(self, samples: list[Sample]) -> None:
        """Do some work on these, oldest first, and let go of all others."""
        ...
