"""The log odds that what a reply offers stands in a fact's place, by two fitted logistic regressions.

The first needs no reading, and so picks out the few offers that the entailment model reads for the second.
"""

from typing import NamedTuple

import numpy as np

from uq_core.answers.amounts.values import Value
from uq_core.facts.counterparts import pairing
from uq_core.facts.details import Detail
from uq_core.facts.likeness import are_names, is_a_near_miss
from uq_core.facts.roles import Text
from uq_core.facts.surroundings import overlap, surroundings

_USUAL_KINSHIP = 0.7  # of two values, for when there is no model
_RAREST = 14.0  # beyond it, a word is only cut into more tokens


class Signs(NamedTuple):
    kinship: float  # the cosine of the fact and the rival
    is_near: float  # a near miss for a value, and a name for a name
    rarity: float  # of the commoner of the two; common words have many synonyms
    is_same_form: float
    frame: float  # how many of the nearest words they share
    neighbours: float  # and of the two right beside them
    is_time: float  # a history has many dates in like roles
    is_in_a_heading: float
    fit: float  # how alike the two roles are
    wordings: float  # the log of how many different sentences offer it
    share: float  # that offer this value, or have this word anywhere, of the replies that could
    repeated: float  # the share of all replies that have the fact
    is_in_the_answer: float  # in another role
    lead: float  # by how much it fits this role better than that one
    is_stressed: float  # the fact
    is_an_entry: float  # the fact, of a list
    details: float  # the log of how many the answer has; the more, the likelier is a chance resemblance
    kinship_in_place: float = 0.0  # as each is used in its sentence
    company: float = 0.0  # how alike in meaning the words near them are
    counterpart: float = 0.0  # how like the fact another word of the rival's sentence is
    rivals_counterpart: float = 0.0  # and how like the rival another word of the fact's sentence
    constant: float = 1.0


class Read(NamedTuple):
    """In log odds."""

    unread: float  # from the signs alone
    exclusion: float  # that the mended sentence contradicts the sentence as it is; two values always do
    relief: float  # how much less the replies contradict the mended one
    has_both: float  # the share of them that have the fact too
    are_names: float  # to the model any two names exclude each other
    fills_the_gap: float  # the span model's margin for the rival, asked what stands in the fact's place
    constant: float = 1.0


# From `python -m benchmarks.rivals DATA fit`, which sees the development answers only.
_OF_VALUES = (
    Signs(
        kinship=5.73,
        is_near=0.52,
        rarity=0.0,
        is_same_form=-0.86,
        frame=2.42,
        neighbours=0.48,
        is_time=-1.52,
        is_in_a_heading=-2.82,
        fit=3.69,
        wordings=3.11,
        share=3.44,
        repeated=-4.04,
        is_in_the_answer=-3.44,
        lead=7.24,
        is_stressed=1.83,
        is_an_entry=-0.32,
        details=-0.97,
        constant=-7.1,
    ),
    Read(
        unread=0.88,
        exclusion=0.0,
        relief=0.4,
        has_both=-3.99,
        are_names=0.0,
        fills_the_gap=0.0,
        constant=-1.53,
    ),
)
_OF_WORDS = (
    Signs(
        kinship=3.31,
        is_near=1.41,
        rarity=0.56,
        is_same_form=0.88,
        frame=2.57,
        neighbours=0.76,
        is_time=0.0,
        is_in_a_heading=-0.42,
        fit=-1.45,
        wordings=3.59,
        share=3.12,
        repeated=-3.27,
        is_in_the_answer=-3.31,
        lead=4.27,
        is_stressed=2.01,
        is_an_entry=2.35,
        details=-0.7,
        kinship_in_place=2.49,
        company=5.36,
        counterpart=-3.95,
        rivals_counterpart=-4.26,
        constant=-8.3,
    ),
    Read(
        unread=0.74,
        exclusion=0.23,
        relief=0.32,
        has_both=-2.45,
        are_names=-0.96,
        fills_the_gap=0.12,
        constant=-0.11,
    ),
)


def resemblance(fact: Detail, rival: Detail, answer: Text) -> dict[str, float]:
    """The signs for which no other reply matters."""
    models, is_value = answer.models, fact.kind == "value"
    ours, theirs = (surroundings(each, answer.claims.language) for each in (fact, rival))
    kinship, rarity = _USUAL_KINSHIP, _RAREST
    if models:
        one, other = models.embed([fact.text.lower(), rival.text.lower()])
        kinship = float(one @ other)
        rarity = rarity if is_value else min(rarity, models.rarity(fact.text), models.rarity(rival.text))
    return {
        "kinship": kinship,
        "is_near": is_a_near_miss(fact, rival) or are_names(fact, rival),
        "rarity": rarity - _RAREST,
        "is_same_form": ours.form == theirs.form,
        "frame": overlap(ours.frame, theirs.frame),
        "neighbours": sum(map(str.__eq__, ours.neighbours, theirs.neighbours)),
        "is_time": isinstance(fact.item, Value) and fact.item.is_time,
        "is_in_a_heading": "heading" in (fact.passage.kind, rival.passage.kind),
        **pairing(fact, rival, models),
    }


def odds_of(fact: Detail, found: Signs | Read) -> float:
    by_signs, by_reading = _OF_VALUES if fact.kind == "value" else _OF_WORDS
    return round(float(np.dot(found, by_signs if isinstance(found, Signs) else by_reading)), 2)
