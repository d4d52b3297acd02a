"""What one reply says, in a form that can be compared."""

from dataclasses import dataclass, field
from typing import Literal

from uq_core.reading.amounts.values import Value


@dataclass(frozen=True)
class Term:
    """A name or a noun phrase."""

    keys: tuple[str, ...]
    within: tuple[str, ...] = ()  # the "Texas" of "Paris, Texas"
    is_name: bool = field(default=False, compare=False)
    alias: tuple[str, ...] = field(default=(), compare=False)  # another name that the reply gives for it


@dataclass(frozen=True)
class Answer:
    """Equal answers are the same answer. `short` and the rest are for showing and for closer comparison."""

    form: Literal["pick", "items", "statement", "decline"]
    short: str = field(default="", compare=False)
    pick: str = ""  # an option's letter, yes or no, or one side of an either-or question
    items: tuple[Term | Value, ...] = ()
    words: tuple[str, ...] = ()  # of a statement: the stems that the question lacks
    is_negated: bool = False
    is_undecided: bool = False  # "Oslo or Bergen"
    is_hedged: bool = field(default=False, compare=False)
    clause: str = field(default="", compare=False)  # where the answer was found
    others: tuple[Term, ...] = field(default=(), compare=False)  # what else that clause names


DECLINE = Answer("decline", is_hedged=True)
