"""The log odds that what a reply offers stands in a fact's place, by two fitted logistic regressions.

The first needs no reading, and so picks out the few offers that the entailment model reads for the second.
"""

import math
from typing import NamedTuple

import numpy as np

from uq_core.answers.text_models import TextModels
from uq_core.facts.details import Detail
from uq_core.facts.roles import in_context

_LEAST_CHANCE = 1e-5
_SYNONYM, _BOTH_HOLD, _PLAIN = -2.0, -4.0, 3.0  # log odds


class Signs(NamedTuple):
    fit: float  # how alike the two roles are
    kinship: float  # for values whether they have one unit, and for words their cosine
    is_near: float  # a near miss for a value, and a name for a name
    wordings: float  # the log of how many different sentences offer it
    share: float  # that offer this value, or have this word anywhere, of the replies that could
    repeated: float  # the share of all replies that have the fact
    is_in_the_answer: float  # in another role
    is_stressed: float  # the fact
    is_an_entry: float  # the fact, of a list
    opens_the_reply: float
    details: float  # the log of how many the answer has; the more, the likelier is a chance resemblance
    constant: float = 1.0


class Read(NamedTuple):
    """In log odds. To mend the fact's sentence is to put the rival into it."""

    unread: float  # from the signs alone
    exclusion: float  # that the mended sentence contradicts the sentence as it is; two values always do
    relief: float  # how much less the reply contradicts the mended one
    constant: float = 1.0


# From `python -m benchmarks.rivals DATA fit`, which sees the development pairs only.
_OF_VALUES = (
    Signs(
        fit=6.59,
        kinship=-0.07,
        is_near=2.02,
        wordings=3.73,
        share=4.92,
        repeated=-4.49,
        is_in_the_answer=-3.56,
        is_stressed=1.59,
        is_an_entry=-0.88,
        opens_the_reply=0.78,
        details=-1.62,
        constant=-4.73,
    ),
    Read(unread=0.98, exclusion=0.0, relief=0.33, constant=-1.32),
)
_OF_WORDS = (
    Signs(
        fit=3.58,
        kinship=5.86,
        is_near=2.87,
        wordings=4.33,
        share=6.64,
        repeated=-3.9,
        is_in_the_answer=-3.65,
        is_stressed=3.26,
        is_an_entry=3.13,
        opens_the_reply=0.58,
        details=-1.61,
        constant=-14.28,
    ),
    Read(unread=0.7, exclusion=0.31, relief=0.34, constant=-1.58),
)


def odds_of(fact: Detail, found: Signs | Read) -> float:
    by_signs, by_reading = _OF_VALUES if fact.kind == "value" else _OF_WORDS
    return round(float(np.dot(found, by_signs if isinstance(found, Signs) else by_reading)), 2)


def read(fact: Detail, rival: Detail, words: str, unread: float, models: TextModels) -> Read | None:
    """`words` are the rival's, in full. None if it is another word for the same, or if both may hold."""

    def contradiction(premise: str, hypothesis: str) -> float:
        chance = models.entailment([(premise, hypothesis)])[0].contradiction
        return math.log((chance + _LEAST_CHANCE) / (1 - chance + _LEAST_CHANCE))

    said, claim, mended = _saying(rival, rival.text), _saying(fact, fact.text), _saying(fact, words)
    if (exclusion := 0.0 if fact.kind == "value" else contradiction(mended, claim)) < _SYNONYM:
        return None
    # To the model "at least 1,560" holds beside "at least 1,250", so plain signs overrule it.
    if (at_odds := contradiction(said, claim)) < _BOTH_HOLD and unread < _PLAIN:
        return None
    return Read(unread, exclusion, max(0.0, at_odds - contradiction(said, mended)))


def _saying(detail: Detail, words: str) -> str:
    """Its sentence, with these words in its place."""
    passage, item = detail.alone.passage, detail.alone.item
    return in_context(passage.lead, passage.text[: item.start] + words + passage.text[item.end :])
