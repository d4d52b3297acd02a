"""Whether two words or names fill the same slot, by what the models make of each in its own sentence."""

from collections.abc import Callable
from typing import NamedTuple

import numpy as np

from uq_core.answers.language.sentences import Passage, in_context
from uq_core.answers.language.words import split_words
from uq_core.answers.replies.claims import Claims
from uq_core.answers.text_models import Rows, TextModels, TokenVectors
from uq_core.facts.details import Detail


class Alignment(NamedTuple):
    """Cosines. Values have none, since with them more wrong quantities passed."""

    usage: float = 0.0
    sense: float = 0.0
    other_in_the_reply: float = 0.0  # of the fact and the likest of the reply's other words
    other_in_the_answer: float = 0.0  # of the rival and the likest of the answer's other words


class Slots:
    """The vectors of one text's words."""

    def __init__(self, claims: Claims, models: TextModels) -> None:
        self._tokens = [models.token_vectors(_whole(passage)) for passage in claims.passages]
        words = [
            (row, word.start, word.end)
            for row, passage in enumerate(claims.passages)
            for word in split_words(passage.text, claims.language)
            if not word.is_function
        ]
        self._rows, self._starts, self._ends = np.array(words, dtype=np.int64).reshape(-1, 3).T
        senses = [_vector(self._tokens[row][1], claims.passages[row], *place) for row, *place in words]
        self._senses = np.array(senses, dtype=np.float32)
        self._known: dict[Detail, tuple[Rows, Rows]] = {}

    def vectors(self, detail: Detail) -> tuple[Rows, Rows]:
        """Of its usage and of its sense."""
        if detail not in self._known:
            item = detail.item
            usage, sense = (
                _vector(each, detail.passage, item.start, item.end) for each in self._tokens[detail.row]
            )
            self._known[detail] = usage, sense
        return self._known[detail]

    def likest_beside(self, detail: Detail, sense: Rows) -> float:
        is_own = (
            (self._rows == detail.row) & (self._ends > detail.item.start) & (self._starts < detail.item.end)
        )
        return float((self._senses.reshape(-1, len(sense)) @ sense)[~is_own].max(initial=0))


def alignment(fact: Detail, answer: Slots, rival: Detail, reply: Slots) -> Alignment:
    (our_usage, ours), (their_usage, theirs) = answer.vectors(fact), reply.vectors(rival)
    return Alignment(
        float(our_usage @ their_usage),
        float(ours @ theirs),
        reply.likest_beside(rival, ours),
        answer.likest_beside(fact, theirs),
    )


def coarse_usage(fact: Detail, rival: Detail, models: TextModels) -> float:
    return _cosine(fact, rival, lambda text: models.token_vectors(text)[0])


def finer_usage(fact: Detail, rival: Detail, models: TextModels) -> float:
    return _cosine(fact, rival, models.finer_token_vectors)


def _cosine(fact: Detail, rival: Detail, read: Callable[[str], TokenVectors]) -> float:
    ours, theirs = (
        _vector(read(_whole(each.passage)), each.passage, each.item.start, each.item.end)
        for each in (fact, rival)
    )
    return float(ours @ theirs)


def _whole(passage: Passage) -> str:
    return in_context(passage.lead, passage.text)


def _vector(tokens: TokenVectors, passage: Passage, start: int, end: int) -> Rows:
    lead = len(_whole(passage)) - len(passage.text)
    return tokens.of(lead + start, lead + end)
