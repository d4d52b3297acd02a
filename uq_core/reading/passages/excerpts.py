"""Finds the part of each reply that bears on a sentence, so that entailment reads little."""

from collections.abc import Sequence
from dataclasses import dataclass

import numpy as np

from uq_core.reading.language.key_words import key_words
from uq_core.reading.text_models import TextModels

_NEW_WORDS_FOR_A_SECOND_SENTENCE = 2


@dataclass(frozen=True)
class Excerpt:
    parts: tuple[str, ...]  # one or two sentences of a reply, the closest first
    text: str  # the same sentences in the reply's order
    overlap: float  # the share of the claim's key words that it has
    similarity: float  # of its closest sentence: the cosine, or the overlap without models

    @property
    def closeness(self) -> float:
        return (self.overlap + self.similarity) / 2


NO_EXCERPT = Excerpt((), "", 0.0, 0.0)


def find_excerpts(
    claims: Sequence[str], reply: Sequence[str], language: str, models: TextModels | None
) -> list[Excerpt]:
    """One excerpt a claim, from the sentences of one reply."""
    offered = [set(key_words(sentence, language)) for sentence in reply]
    cosines = models.embed(claims) @ models.embed(reply).T if models else None
    excerpts = []
    for row, claim in enumerate(claims):
        wanted = set(key_words(claim, language))
        overlaps = np.array([len(wanted & words) for words in offered]) / max(1, len(wanted))
        similarities = overlaps if cosines is None else cosines[row]
        chosen = [int(np.argmax(overlaps + similarities))]
        # What one answer says in a sentence, another may spread over two.
        missing = wanted - offered[chosen[0]]
        gains = np.array([len(missing & words) for words in offered])
        second = int(np.argmax(gains + similarities / 2))
        if gains[second] >= _NEW_WORDS_FOR_A_SECOND_SENTENCE:
            chosen.append(second)
            missing -= offered[second]
        excerpts.append(
            Excerpt(
                parts=tuple(reply[index] for index in chosen),
                text=" ".join(reply[index] for index in sorted(chosen)),
                overlap=(len(wanted) - len(missing)) / max(1, len(wanted)),
                similarity=float(similarities[chosen[0]]),
            )
        )
    return excerpts
