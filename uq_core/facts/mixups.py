"""Finds a value or name that the replies have too, but in another role: the freezer's time for the fridge's.

Such a fact looks repeated, and so do two that have changed places.
"""

import math
from collections.abc import Collection, Iterator, Mapping, Sequence
from functools import cache
from statistics import fmean
from typing import NamedTuple

import numpy as np

from uq_core.answers.amounts.values import Value
from uq_core.answers.replies.asserting import as_sentence
from uq_core.answers.text_models import TextModels
from uq_core.data.readings import Evidence
from uq_core.facts.details import Detail
from uq_core.facts.likeness import could_replace, is_on_its_scale, is_same
from uq_core.facts.mending import saying
from uq_core.facts.roles import Text, mentions_of
from uq_core.facts.statuses import FEWEST, status_of
from uq_core.facts.surroundings import overlap, surroundings

_NEAREST = 3  # passages of a reply in which the rival may stand
_NEAR_WORDS = 0.6  # the weight of the nearest words in a fit, beside the clause and the meaning
_UNSAID = 1.0  # the fit that a rival must beat in a reply that lacks the fact
_FEWEST_DETAILS = 6
_MOST_READ = 3  # suspects


class Signs(NamedTuple):
    """Each of the first five is a fit of two roles, in the two replies that speak most for the rival."""

    rival: float  # of the fact's and the rival's
    own: float  # of the fact's and the one that it has in the reply
    own_overall: float  # the same, in all the replies that have it
    rival_elsewhere: float  # of the rival's and one that the answer gives the rival
    own_elsewhere: float  # of the fact's in the reply and one that the answer gives either elsewhere
    is_in_the_answer: float  # the rival
    is_given_twice: float  # the fact, in the answer
    share: float  # of the replies, that have the rival nearby
    details: float  # the log of how many the answer has
    constant: float = 1.0


class Read(NamedTuple):
    unread: float  # the log odds by the signs
    relief: float  # how much less the replies contradict the sentence with the rival in it
    partner: float  # how far the signs say that the rival, too, stands in the wrong place: the fact's
    constant: float = 1.0


class Crossing(NamedTuple):
    """Where one reply has the rival and the fact, and how well each fits the fact's role."""

    reply: int
    rival: Detail
    rival_fit: float
    same: Detail | None
    own_fit: float

    @property
    def lead(self) -> float:
        return self.rival_fit - (self.own_fit if self.same else _UNSAID)


class Suspect(NamedTuple):
    fact: Detail
    crossings: tuple[Crossing, ...]  # of the replies that would differ, the clearest first
    signs: Signs


# Log odds, from `python -m benchmarks.mixups DATA fit`, which sees the development answers only.
_WEIGHTS = {
    "value": (
        Signs(
            rival=4.95,
            own=-1.91,
            own_overall=-2.55,
            rival_elsewhere=-4.16,
            own_elsewhere=3.65,
            is_in_the_answer=0.71,
            is_given_twice=-2.18,
            share=1.03,
            details=-0.57,
            constant=-1.29,
        ),
        Read(unread=0.59, relief=0.73, partner=0.45, constant=-1.09),
    ),
    "name": (
        Signs(
            rival=4.07,
            own=-0.22,
            own_overall=-3.15,
            rival_elsewhere=-2.85,
            own_elsewhere=2.58,
            is_in_the_answer=0.53,
            is_given_twice=-1.68,
            share=0.91,
            details=-1.15,
            constant=0.03,
        ),
        Read(unread=0.49, relief=1.13, partner=0.44, constant=-0.81),
    ),
}
WORTH_READING = -1.0
_NO_PARTNER = -3.0
_CONFIRMED = 3.5  # chosen on the same answers; the fit sees far more mix-ups than real answers hold


def mixups_among(
    facts: Sequence[Detail], answer: Text, replies: Mapping[int, Text], placed: Collection[str]
) -> dict[Detail, dict[int, Evidence]]:
    """For each such fact, the replies that give another in its place. `placed` holds the known rivals."""
    kinds = ("value", "name") if answer.readers else ("value",)
    every = suspects_among([fact for fact in facts if fact.kind in kinds], answer, replies)
    odds = {each: round(float(np.dot(each.signs, _WEIGHTS[each.fact.kind][0])), 2) for each in every}
    likely = sorted((each for each in odds if odds[each] >= WORTH_READING), key=lambda each: -odds[each])
    likely = [each for each in likely if not _is_placed(each, placed)]
    confirmed = [
        each
        for each in likely[:_MOST_READ]
        if np.dot(read(each, odds, answer.readers), _WEIGHTS[each.fact.kind][1]) >= _CONFIRMED
    ]
    partners = [each for each in likely if any(_have_changed_places(each, other) for other in confirmed)]
    return {each.fact: _evidence(each.crossings) for each in reversed([*confirmed, *partners])}


def _is_placed(suspect: Suspect, placed: Collection[str]) -> bool:
    """A name stands in for one thing only, and would mend any other place in a wrong sentence too."""
    rival = suspect.crossings[0].rival
    return rival.kind == "name" and any(label in rival.text or rival.text in label for label in placed)


def _evidence(crossings: Sequence[Crossing]) -> dict[int, Evidence]:
    label = crossings[0].rival.text
    return {
        each.reply: Evidence(each.reply, each.rival.passage.text, "contradicts", label) for each in crossings
    }


def read(suspect: Suspect, odds: Mapping[Suspect, float], models: TextModels | None) -> Read:
    partner = max(
        (odds[each] - _NO_PARTNER for each in odds if _have_changed_places(suspect, each)), default=0
    )
    return Read(odds[suspect], _relief(suspect, models) if models else 0.0, max(partner, 0))


def _have_changed_places(one: Suspect, other: Suspect) -> bool:
    return is_same(one.fact, other.crossings[0].rival) and is_same(other.fact, one.crossings[0].rival)


def _relief(suspect: Suspect, models: TextModels) -> float:
    def of_reply(crossing: Crossing) -> float:
        places = sorted(filter(None, (crossing.same, crossing.rival)), key=lambda place: place.row)
        said = " ".join(dict.fromkeys(as_sentence(saying(place, place.text)) for place in places))
        claims = saying(fact, fact.text), saying(fact, crossing.rival.text, swaps=True)
        before, after = models.entailment([(said, claim) for claim in claims])
        return before.log_odds[1] - after.log_odds[1]

    fact = suspect.fact
    return fmean(map(of_reply, suspect.crossings[:FEWEST]))


def suspects_among(facts: Sequence[Detail], answer: Text, replies: Mapping[int, Text]) -> Iterator[Suspect]:
    @cache
    def fit(role: Detail, place: Detail, index: int) -> float:
        ours, theirs = (surroundings(each, answer.claims.language) for each in (role, place))
        one, other = answer.vector_of(role), replies[index].vector_of(place)
        clause, beside = (
            overlap(ours.clause, theirs.clause),
            map(str.__eq__, ours.neighbours, theirs.neighbours),
        )
        meaning = clause if one is None or other is None else float(one @ other)
        return round(clause + meaning + _NEAR_WORDS * (overlap(ours.frame, theirs.frame) + fmean(beside)), 3)

    def likest(fact: Detail, places: Sequence[Detail], index: int) -> tuple[Detail, float]:
        return max(((place, fit(fact, place, index)) for place in places), key=lambda each: each[1])

    def elsewhere(roles: Sequence[Detail], place: Detail | None, index: int) -> float:
        return max((fit(role, place, index) for role in roles if place), default=0.0)

    for fact in (each for each in facts if "=" not in each.passage.text):  # a sum's steps share their words
        having = {
            i: [m for m in mentions_of(fact, r.claims) if _is_whole(fact, m)] for i, r in replies.items()
        }
        own = {index: likest(fact, places, index) for index, places in having.items() if places}
        twins = [each for each in mentions_of(fact, answer.claims) if not each.overlaps(fact)]
        for places in _alike_nearby(fact, answer, replies) if own else ():
            found = [
                Crossing(i, *likest(fact, its, i), *own.get(i, (None, 0.0))) for i, its in places.items()
            ]
            found.sort(key=lambda each: (-each.lead, each.rival.passage.text))
            clearest, against = found[:FEWEST], [*found[:FEWEST], *(c for c in found[FEWEST:] if c.lead > 0)]
            same = own.keys() - {each.reply for each in against}
            if any(each.same for each in clearest) and status_of(len(same), len(against)) == "differs":
                others = [
                    each for each in mentions_of(found[0].rival, answer.claims) if not each.overlaps(fact)
                ]
                signs = Signs(
                    rival=fmean(each.rival_fit for each in clearest),
                    own=fmean(each.own_fit for each in clearest),
                    own_overall=fmean(its_fit for _, its_fit in own.values()),
                    rival_elsewhere=fmean(elsewhere(others, each.rival, each.reply) for each in clearest),
                    own_elsewhere=fmean(
                        elsewhere([*twins, *others], each.same, each.reply) for each in clearest
                    ),
                    is_in_the_answer=bool(others),
                    is_given_twice=bool(twins),
                    share=len(found) / len(replies),
                    details=math.log(max(len(answer.details), _FEWEST_DETAILS)),
                )
                yield Suspect(fact, tuple(against), signs)


def _alike_nearby(fact: Detail, answer: Text, replies: Mapping[int, Text]) -> list[dict[int, list[Detail]]]:
    """Each other thing of its kind that several replies have near it, with its places in each."""
    nearby = [
        (each, index)
        for index, reply in replies.items()
        for rows in [answer.nearest(fact.row, reply, _NEAREST) if reply.details else []]
        for each in reply.details
        if each.row in rows
        and each.kind == fact.kind
        and could_replace(fact, each)
        and is_on_its_scale(fact, each)
    ]
    groups: dict[Detail, dict[int, list[Detail]]] = {}
    for each, index in sorted(nearby, key=lambda place: (-len(place[0].text), place[0].text)):
        first = next((known for known in groups if is_same(known, each)), each)
        groups.setdefault(first, {}).setdefault(index, []).append(each)
    return [places for places in groups.values() if len(places) >= FEWEST]


def _is_whole(fact: Detail, mention: Detail) -> bool:
    """The 4 of "4–2" has no role of its own."""
    ours, theirs = fact.item, mention.item
    if not (isinstance(ours, Value) and isinstance(theirs, Value)):
        return True
    return bool(theirs.unit) or len(ours.points) == len(theirs.points)
