"""A check as it is stored: its plan, a log of what happened, and the result."""

from collections.abc import Mapping
from dataclasses import dataclass, field
from datetime import datetime
from typing import Literal

from uq_core.data.messages import Reply
from uq_core.data.plans import Plan
from uq_core.data.readings import FactStatus
from uq_core.data.results import Scored, Stance

Status = Literal["running", "collecting", "finished", "stopped early", "stopped", "failed", "interrupted"]
Mark = Literal["right", "wrong"]
Purpose = Literal["wording", "answer", "plain", "judge", "stated", "probe", "fact", "other"]


@dataclass(frozen=True)
class ChosenWording:
    slot: int | None  # which of the N wordings; None for a candidate in the pool
    text: str
    fallback: bool = False  # made from a fixed pattern, since no chatbot wrote a usable one


@dataclass(frozen=True)
class SetAside:
    text: str
    reason: str


@dataclass(frozen=True)
class Call:
    purpose: Purpose
    reply: Reply
    slot: int | None = None
    sent: Mapping[str, str | int | float] = field(default_factory=dict)
    dropped: tuple[str, ...] = ()  # settings that were wanted and not sent
    attempts: int = (
        1  # requests sent; none for another chatbot's reply that was pasted, or could not be asked
    )
    # The two answers that a judge compared, the keys of the facts asked about, or another chatbot's name.
    about: tuple[str, ...] = ()


Entry = ChosenWording | SetAside | Call


@dataclass(frozen=True)
class Check:
    id: str
    created_at: datetime
    plan: Plan
    status: Status = "running"
    log: tuple[Entry, ...] = ()
    result: Scored | None = None
    problem: str | None = None
    seconds: float = 0.0
    mark: Mark | None = None
    # The user's own grouping: a reply's text to its group's label, or to None for "no answer".
    regrouping: Mapping[str, str | None] = field(default_factory=dict)
    fact_corrections: Mapping[str, FactStatus] = field(default_factory=dict)  # by a fact's key
    stances: Mapping[str, Stance] = field(default_factory=dict)  # as the user says, by another chatbot's name
    scored_entries: int | None = None  # of the log, if more was being asked since the result was made

    @property
    def wordings(self) -> dict[int, ChosenWording]:
        chosen = {e.slot: e for e in self.log if isinstance(e, ChosenWording) and e.slot is not None}
        return dict(sorted(chosen.items()))

    @property
    def pool(self) -> list[str]:
        return [e.text for e in self.log if isinstance(e, ChosenWording) and e.slot is None]

    @property
    def set_aside(self) -> list[SetAside]:
        return [entry for entry in self.log if isinstance(entry, SetAside)]

    def calls(self, purpose: Purpose | None = None) -> list[Call]:
        return [e for e in self.log if isinstance(e, Call) and purpose in (None, e.purpose)]

    @property
    def plain_reply(self) -> Reply | None:
        """The answer to the original question, which is shown and is no vote."""
        return next((call.reply for call in self.calls("plain") if call.reply.ending != "failed"), None)


@dataclass(frozen=True)
class Query:
    """What to look for in History."""

    words: str = ""
    verdict: str | None = None
    mark: Mark | Literal["unmarked"] | None = None


@dataclass(frozen=True)
class Summary:
    """One line of History."""

    number: int
    id: str
    created_at: datetime
    question: str
    chatbot: str
    status: Status
    verdict: str | None
    top_answer: str | None
    confidence: float | None
    mark: Mark | None
    own_answer: str | None = None  # in short
    answers: int | None = None  # that the verdict rests on
    planned: int | None = None
    dissenters: str | None = None  # the other chatbots that differ
    differing: str | None = None  # the facts that differ
    unchecked: int | None = None  # how many too few replies mention
