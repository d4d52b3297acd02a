"""Cuts a sentence into clauses. The entailment model sees a small change better in a short text."""

import re
from collections.abc import Iterable, Mapping
from functools import lru_cache
from typing import NamedTuple

from uq_core.answers.language.sentences import Passage
from uq_core.answers.language.words import has_negation, key_words
from uq_core.answers.replies.claims import Claims
from uq_core.answers.text_models import TextModels
from uq_core.data.readings import Fact
from uq_core.facts.statuses import evidence_against

_BREAK = re.compile(
    r"^No[.,!] |; | ?— ?| – |,? (?:but|because) "
    r"|, (?:and|so|though|although|while|whereas|yet|which|since|as) "
)
_MOST_CLAUSES = 150  # of one text


class Clause(NamedTuple):
    text: str
    start: int
    passage: Passage
    words: frozenset[str]
    is_negated: bool

    def shared_by(self, other: "Clause") -> float:
        return len(self.words & other.words) / max(1, len(self.words))

    def closeness(self, other: "Clause", models: TextModels) -> float:
        ours, theirs = models.embed([self.text, other.text])
        return round((self.shared_by(other) + float(ours @ theirs)) / 2, 3)


def clauses_in(text: str) -> list[tuple[int, int]]:
    """The start and end of each, without the words that join them."""
    edges = [0, *(edge for each in _BREAK.finditer(text) for edge in each.span()), len(text)]
    return [*zip(edges[::2], edges[1::2], strict=True)]


def clause_at(passage: Passage, start: int, end: int | None = None) -> Clause:
    said = passage.text[start:end]
    is_negated = has_negation("".join(said.split("`")[::2]), "en")  # not by `--no-edit`
    return Clause(said, start, passage, frozenset(key_words(said, "en")), is_negated)


@lru_cache(maxsize=256)
def clauses_of(claims: Claims) -> list[Clause]:
    """Those that claim something, in paragraphs and lists."""
    found = []
    for passage in claims.passages:
        if passage.kind in ("paragraph", "item") and not (passage.asks or passage.text.endswith(":")):
            found += [clause_at(passage, start, end) for start, end in clauses_in(passage.text)]
    return [each for each in found if each.words][:_MOST_CLAUSES]


def contradicted(ours: Clause, against: Mapping[int, Clause], replies: Iterable[int]) -> Fact:
    passage, start = ours.passage, ours.passage.start + ours.start
    evidence = evidence_against({index: each.passage.text for index, each in against.items()}, replies)
    return Fact(
        ours.text,
        "differs",
        "claim",
        passage.text,
        passage.block,
        start,
        start + len(ours.text),
        tuple(evidence),
    )
