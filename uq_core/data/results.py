"""What scoring makes of a transcript."""

from collections.abc import Mapping
from dataclasses import dataclass
from typing import Literal

from uq_core.data.readings import Fact, FactStatus, Reading, Sentence
from uq_core.data.votes import Group, winner

Verdict = Literal[
    "consistent", "disputed", "mixed", "inconsistent", "declined", "too few answers", "second opinion"
]
# Unclear: another answer, which may fit with this one. Silent: it declined, failed, or could not be read.
Stance = Literal["agrees", "unclear", "differs", "silent"]


@dataclass(frozen=True)
class Split:
    """Uncertainty by source. A part that the replies cannot show is None, never zero."""

    aleatoric: float | None = None
    epistemic: float | None = None
    epistemic_corrected: float | None = None
    total: float | None = None


@dataclass(frozen=True)
class Opinion:
    """What another chatbot makes of the answer that is being checked."""

    name: str
    top_answer: str | None
    agreeing: int
    votes: int
    stance: Stance
    weight: float  # how far it agrees with itself
    trust: float | None
    groups: tuple[Group, ...] = ()
    facts: tuple[Fact, ...] = ()  # those of the answer, by this chatbot's replies alone
    gave_the_votes: bool = False  # in a second opinion, the result's own votes and facts are its too


@dataclass(frozen=True)
class Scored:
    verdict: Verdict
    groups: tuple[Group, ...]
    declined: int
    unusable: int  # the unread ones included
    agreeing: int  # votes for the user's answer if there is one, else for the largest group
    confidence: float | None
    confidence_range: tuple[float, float] | None
    embedding_split: Split
    vote_split: Split
    entropy_split: Split
    wording_p_value: float | None
    scores: Mapping[str, float | None]
    reading: Reading
    sentences: tuple[Sentence, ...] | None
    correct: bool | None
    used_text_models: bool
    scorer_version: int
    facts: tuple[Fact, ...] | None = None
    examined: int | None = None  # the reply that the facts are from, if the user brought no answer
    others: tuple[Opinion, ...] = ()

    @property
    def unread(self) -> int:
        return sum(reply.kind == "unread" for reply in self.reading.replies)

    def facts_that(self, status: FactStatus) -> list[Fact]:
        return [fact for fact in self.facts or () if fact.status == status]

    @property
    def votes(self) -> int:
        return sum(group.count for group in self.groups) + self.declined

    @property
    def dissenters(self) -> list[Opinion]:
        return [each for each in self.others if each.stance == "differs"]

    @property
    def top_answer(self) -> str | None:
        return winner(self.groups)
