"""A group of replies that give one answer."""

from collections import Counter
from collections.abc import Iterable
from dataclasses import dataclass, field

from uq_core.answers.replies.answers import Answer

MEMBERS_ASKED = 5  # of a group, about another answer


@dataclass(eq=False)
class Cluster:
    fullest: Answer  # every member says this, or this with less detail
    members: list[Answer] = field(default_factory=list)
    joined: list[Answer] = field(default_factory=list)  # members whose own span was another
    named_by: Answer | None = None  # the round figure that all its members bear out, or one of their cases

    @property
    def own(self) -> list[Answer]:
        """The members whose own span gives its answer."""
        return [member for member in self.members if member not in self.joined]

    def label(self) -> str:
        """The commonest way to put it; of equals, the tidiest."""
        if self.named_by:
            return self.named_by.short
        own = self.own
        counts = Counter(member.short for member in own)

        def rank(member: Answer) -> tuple[int, bool, bool, bool, str]:
            short, place = member.short, member.place
            # A sentence from the middle of an explanation often makes no sense alone.
            is_inner = member.form == "statement" and bool(place and place.passage > member.claims.opening)
            return -counts[short], is_inner, short.isupper(), short != self.fullest.short, short

        return min(own, key=rank).short

    def plainest(self) -> Answer:
        label = self.label()
        return self.named_by or next(member for member in self.members if member.short == label)

    def absorb(self, other: "Cluster") -> None:
        self.members += other.members
        self.joined += other.joined
        other.members = []


def largest_first(groups: Iterable[Cluster]) -> list[Cluster]:
    kept = (group for group in groups if group.members)
    return sorted(kept, key=lambda group: (-len(group.members), group.label().casefold(), group.label()))
