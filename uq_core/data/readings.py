"""What was read out of replies."""

from dataclasses import dataclass
from typing import Literal

SentenceStatus = Literal["repeated", "contradicted", "not mentioned", "not a claim"]


@dataclass(frozen=True)
class ReadReply:
    kind: Literal["answer", "declined", "unusable"]
    short: str = ""  # the short answer, for showing and embedding
    hedged: bool = False
    group: int | None = None  # an index into Reading.labels


@dataclass(frozen=True)
class Reading:
    """The replies of a transcript, in its order, and the groups that they form, largest first."""

    replies: tuple[ReadReply, ...]
    labels: tuple[str, ...]
    answer: ReadReply | None = None  # the user's own answer; no group if no reply agrees with it


@dataclass(frozen=True)
class Evidence:
    reply: int  # an index into Transcript.replies
    text: str  # the part of that reply that bears on the sentence
    stance: Literal["repeats", "contradicts", "neither"]


@dataclass(frozen=True)
class Sentence:
    text: str
    status: SentenceStatus
    support: float
    evidence: tuple[Evidence, ...] = ()
