"""What one reply answers, in a form that can be compared."""

from dataclasses import dataclass
from typing import Literal

from uq_core.answers.amounts.values import Value
from uq_core.answers.replies.claims import Claims
from uq_core.answers.replies.names import Term

Item = Term | Value


@dataclass(frozen=True, order=True)
class Place:
    passage: int  # an index into Claims.passages
    start: int
    end: int

    def overlaps(self, other: "Place") -> bool:
        return self.passage == other.passage and self.start < other.end and other.start < self.end


@dataclass(frozen=True, eq=False)
class Answer:
    """A pick is an option, yes or no. A statement is an explanation, or any reply with no short answer."""

    form: Literal["pick", "items", "statement", "decline", "unread"]
    claims: Claims
    short: str = ""
    items: tuple[Item, ...] = ()
    is_undecided: bool = False  # "Oslo or Bergen"
    place: Place | None = None
    beside: frozenset[str] = frozenset()  # the other words with its values: "tablet" in "2 tablets"

    @property
    def key(self) -> object:
        """Equal for answers that are the same beyond doubt."""
        return self.form, self.items or self.text.casefold(), self.is_undecided, self.beside

    @property
    def text(self) -> str:
        """All that it rests on."""
        return " ".join(p.text for p in self.claims.passages) if self.form == "statement" else self.short

    @property
    def is_one_of_many(self) -> bool:
        """Whether its reply says several things, so that another span might have been picked as well."""
        return self.form == "items" and len(self.claims.passages) > 1

    @property
    def is_round(self) -> bool:
        value = self.items[0] if len(self.items) == 1 else None
        return isinstance(value, Value) and bool(value.reach or value.period)

    @property
    def is_in_bold(self) -> bool:
        return bool(self.place and self.is_bold_at(self.place))

    @property
    def is_in_the_opening(self) -> bool:
        return bool(self.place and self.place.passage <= self.claims.opening)

    def is_bold_at(self, place: Place) -> bool:
        bold = self.claims.passages[place.passage].emphasis
        return any(place.overlaps(Place(place.passage, *stretch)) for stretch in bold)

    def has_alias(self, other: "Answer") -> bool:
        """As "George Eliot (Mary Ann Evans)" has."""
        is_a_term = len(other.items) == 1 and isinstance(other.items[0], Term)
        return is_a_term and f"{self.short} ({other.short})".casefold() in self.sentence.casefold()

    @property
    def sentence(self) -> str:
        return self.claims.passages[self.place.passage].text if self.place else self.short
