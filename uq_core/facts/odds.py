"""The log odds that what a reply offers stands in a fact's place, by two fitted logistic regressions.

The first needs no reading, and so picks out the few offers that the entailment model reads for the second.
"""

from typing import NamedTuple

import numpy as np

from uq_core.answers.amounts.values import Value
from uq_core.facts.amounts import is_a_near_miss
from uq_core.facts.details import Detail
from uq_core.facts.likeness import are_names
from uq_core.facts.roles import Text
from uq_core.facts.surroundings import overlap, surroundings

_USUAL_KINSHIP = 0.7  # for when there is no model
RAREST = 14.0  # beyond it, a word is only cut into more tokens


class Signs(NamedTuple):
    kinship: float  # the cosine of two values
    usage: float  # this and the next three are the `Alignment` of two words or names
    sense: float
    other_in_the_reply: float
    other_in_the_answer: float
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
    constant: float = 1.0


class Read(NamedTuple):
    """In log odds."""

    unread: float  # from the signs alone
    exclusion: float  # that the mended sentence contradicts the sentence as it is; two values always do
    relief: float  # how much less the replies contradict the mended one
    has_both: float  # the share of them that have the fact too
    are_names: float  # to the model any two names exclude each other
    usage: float  # the cosine of two words or names by the larger model
    constant: float = 1.0


# From `python -m benchmarks.rivals DATA fit`, which sees the development answers only.
_OF_VALUES = (
    Signs(
        kinship=5.42,
        usage=0.0,
        sense=0.0,
        other_in_the_reply=0.0,
        other_in_the_answer=0.0,
        is_near=0.42,
        rarity=0.0,
        is_same_form=-0.66,
        frame=2.43,
        neighbours=0.51,
        is_time=-1.65,
        is_in_a_heading=-2.68,
        fit=3.74,
        wordings=3.06,
        share=3.49,
        repeated=-4.02,
        is_in_the_answer=-3.54,
        lead=7.16,
        is_stressed=1.51,
        is_an_entry=-0.11,
        details=-1.13,
        constant=-6.25,
    ),
    Read(unread=0.86, exclusion=0.0, relief=0.37, has_both=-3.89, are_names=0.0, usage=0.0, constant=-1.49),
)
_OF_WORDS = (
    Signs(
        kinship=0.0,
        usage=10.02,
        sense=-3.77,
        other_in_the_reply=-3.28,
        other_in_the_answer=-2.98,
        is_near=1.2,
        rarity=0.44,
        is_same_form=0.71,
        frame=1.63,
        neighbours=0.62,
        is_time=0.0,
        is_in_a_heading=-0.94,
        fit=2.79,
        wordings=3.46,
        share=2.82,
        repeated=-2.39,
        is_in_the_answer=-3.25,
        lead=4.24,
        is_stressed=2.16,
        is_an_entry=1.93,
        details=-0.55,
        constant=-8.14,
    ),
    Read(unread=0.65, exclusion=0.22, relief=0.39, has_both=-3.5, are_names=-1.11, usage=5.81, constant=-3.7),
)


def resemblance(fact: Detail, rival: Detail, answer: Text) -> dict[str, float]:
    """The signs for which no other reply matters."""
    ours, theirs = (surroundings(each, answer.claims.language) for each in (fact, rival))
    kinship, rarity = _USUAL_KINSHIP, RAREST
    if (models := answer.models) and fact.kind == "value":
        one, other = models.embed([fact.text.lower(), rival.text.lower()])
        kinship = float(one @ other)
    elif models:
        kinship, rarity = 0.0, min(rarity, models.rarity(fact.text), models.rarity(rival.text))
    return {
        "kinship": kinship,
        "is_near": is_a_near_miss(fact, rival) or are_names(fact, rival),
        "rarity": rarity - RAREST,
        "is_same_form": ours.form == theirs.form,
        "frame": overlap(ours.frame, theirs.frame),
        "neighbours": sum(map(str.__eq__, ours.neighbours, theirs.neighbours)),
        "is_time": isinstance(fact.item, Value) and fact.item.is_time,
        "is_in_a_heading": "heading" in (fact.passage.kind, rival.passage.kind),
    }


def odds_of(fact: Detail, found: Signs | Read) -> float:
    by_signs, by_reading = _OF_VALUES if fact.kind == "value" else _OF_WORDS
    return round(float(np.dot(found, by_signs if isinstance(found, Signs) else by_reading)), 2)
