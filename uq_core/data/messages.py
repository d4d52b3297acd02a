"""One call to a chatbot: what is sent and what comes back."""

from dataclasses import dataclass, field
from typing import Literal

Ending = Literal["complete", "cut_off", "filtered", "failed"]


@dataclass(frozen=True)
class Message:
    role: Literal["system", "user", "assistant"]
    text: str


@dataclass(frozen=True)
class Request:
    """A whole fresh conversation. Temperature 0 is greedy decoding."""

    messages: tuple[Message, ...]
    max_tokens: int
    temperature: float = 1.0
    top_k: int | None = None
    one_line: bool = False  # only the first line is wanted, so a chatbot may stop there
    watched: tuple[str, ...] = ()  # the built-in model replies with one of these, and reports their logits


@dataclass(frozen=True)
class Reply:
    text: str | None
    ending: Ending = "complete"
    error: str | None = None
    input_tokens: int | None = None
    output_tokens: int | None = None
    # Only the built-in model shows these.
    log_probability: float | None = field(default=None, compare=False)
    watched_logits: tuple[float, ...] = ()
