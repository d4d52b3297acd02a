"""What was read out of replies."""

from dataclasses import dataclass
from typing import Literal

from uq_core.data.votes import Group, count_votes

SentenceStatus = Literal["repeated", "contradicted", "not mentioned", "not a claim"]
FactStatus = Literal["differs", "not mentioned", "repeated"]
FactKind = Literal["value", "name", "term", "citation", "claim"]
DIRECT = -1  # in place of a reply's index: the chatbot was asked about this fact directly


@dataclass(frozen=True)
class ReadReply:
    kind: Literal["answer", "declined", "unread", "unusable"]  # unread: no answer found, or none comparable
    short: str = ""  # the short answer, for showing and embedding
    hedged: bool = False
    group: int | None = None  # an index into Reading.labels

    @property
    def is_vote(self) -> bool:
        return self.kind in ("answer", "declined")


@dataclass(frozen=True)
class Reading:
    """The replies of a transcript, in its order, and the groups that they form, largest first."""

    replies: tuple[ReadReply, ...]
    labels: tuple[str, ...]
    answer: ReadReply | None = None  # the user's own answer; no group if no reply agrees with it
    is_by_sides: bool = False  # each reply was read as picking one of the question's alternatives
    rejects_the_question: bool = False  # many texts deny something that it takes for granted

    @property
    def has_two_camps(self) -> bool:
        """Both may rest on the same facts, so those show no agreement."""
        return self.is_by_sides or self.rejects_the_question


@dataclass(frozen=True)
class Evidence:
    reply: int  # an index into Transcript.replies
    text: str  # the part of that reply that bears on the sentence
    stance: Literal["repeats", "contradicts", "neither"]
    label: str = ""  # what it gives in a fact's place


@dataclass(frozen=True)
class Sentence:
    text: str
    status: SentenceStatus
    support: float
    evidence: tuple[Evidence, ...] = ()


@dataclass(frozen=True)
class Fact:
    """A detail of an answer that someone might act on or quote."""

    text: str
    status: FactStatus
    kind: FactKind
    sentence: str
    block: int  # where it stands: which of the answer's blocks, and from where to where in that block's text
    start: int
    end: int
    evidence: tuple[Evidence, ...] = ()
    is_corrected: bool = False  # the user chose its status
    also_at: tuple[tuple[int, int, int], ...] = ()  # each further place where it differs
    is_in_an_example: bool = False  # one that the answer made up to show how an equation is used

    @property
    def key(self) -> str:
        """Names it in the log and in the user's corrections."""
        return f"{self.text}\n{self.sentence}"

    @property
    def places(self) -> tuple[tuple[int, int, int], ...]:
        return (self.block, self.start, self.end), *self.also_at

    @property
    def is_a_lone_sentence(self) -> bool:
        """Honest explanations share few sentences, so it is shown and counts for nothing."""
        return self.kind == "claim" and self.status == "not mentioned"

    @property
    def counts(self) -> bool:
        """Towards the verdict. No reply can be expected to make up the same example."""
        return not (self.is_a_lone_sentence or (self.is_in_an_example and self.status == "not mentioned"))

    @property
    def is_a_missing_work(self) -> bool:
        """A paper, case or book that is in no reply, though they repeat most of its list."""
        return self.kind == "citation" and self.status == "differs" and not self.others

    def overlaps(self, other: "Fact") -> bool:
        return self.block == other.block and self.start < other.end and other.start < self.end

    @property
    def same(self) -> int:
        return sum(each.stance == "repeats" for each in self.evidence)

    @property
    def others(self) -> list[tuple[str, int]]:
        """What replies give in its place, the commonest first."""
        rivals = count_votes(each.label for each in self.evidence if each.stance == "contradicts")
        return [(rival.label, rival.count) for rival in rivals]

    @property
    def possible_rival(self) -> Group | None:
        """What several replies have in a like place, where that is too unsure to make it differ."""
        found = count_votes(each.label for each in self.evidence if each.stance == "neither" and each.label)
        return found[0] if found and found[0].count > 1 and self.status == "not mentioned" else None
