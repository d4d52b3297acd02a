"""Finds what else might stand in the place of a fact that the replies have too, and how well each fits."""

import math
from collections.abc import Iterator, Mapping, Sequence
from statistics import fmean
from typing import NamedTuple

from uq_core.answers.amounts.values import Value
from uq_core.facts.amounts import is_on_its_scale
from uq_core.facts.details import Detail
from uq_core.facts.examples import is_an_examples_measure
from uq_core.facts.likeness import could_replace, is_an_alias, is_same
from uq_core.facts.roles import Text, likeness, mentions_of
from uq_core.facts.statuses import FEWEST
from uq_core.facts.surroundings import overlap, surroundings

_NEAREST = 3  # passages of a reply in which the rival may stand
_NEAR_WORDS = 0.6  # the weight of the nearest words in a fit, beside the clause and the meaning
_UNSAID = 1.0  # the fit that a rival must beat in a reply that lacks the fact
_CLEAR_LEAD = 0.5
_FEWEST_DETAILS = 6

Fitted = tuple[Detail, float]  # a place in a reply, and how well its role fits the fact's


class Signs(NamedTuple):
    """Each of the first five is a fit of two roles, in the two replies that decide."""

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
    crossings: tuple[Crossing, ...]  # of the replies that would differ, the deciding two first
    signs: Signs
    unclear: tuple[Crossing, ...]  # of the replies in which the two fit about as well


def suspects_among(facts: Sequence[Detail], answer: Text, replies: Mapping[int, Text]) -> Iterator[Suspect]:
    for fact in (each for each in facts if not (each.row in answer.crowded_rows or _is_in_a_step(each))):
        own = {
            index: _likest(fact, answer, places, reply)
            for index, reply in replies.items()
            if (places := [each for each in mentions_of(fact, reply.claims) if _is_whole(fact, each)])
        }
        for rivals in _alike_nearby(fact, answer, replies) if own else ():
            found = [
                Crossing(index, *_likest(fact, answer, places, replies[index]), *own.get(index, (None, 0.0)))
                for index, places in rivals.items()
            ]
            found.sort(key=lambda each: (-each.lead, each.rival.passage.text))
            # Of many replies, two will always seem clear. So the last two that it takes to differ decide.
            needed = max(FEWEST, math.ceil(len({*own, *rivals}) / 3))
            clearer, deciding = found[: needed - FEWEST], found[needed - FEWEST : needed]
            is_another = not is_an_alias(found[0].rival, (place for place, _ in own.values()))
            if is_another and len(found) >= needed and any(each.same for each in deciding):
                signs = _signs(fact, deciding, len(found) / len(replies), own, answer, replies)
                others = (each for each in found[needed:] if each.lead > 0)
                unclear = tuple(each for each in found[needed:] if -_CLEAR_LEAD < each.lead <= 0)
                yield Suspect(fact, (*deciding, *clearer, *others), signs, unclear)


def _is_in_a_step(fact: Detail) -> bool:
    """The steps of a sum share their words, and so do those through a menu."""
    return "=" in fact.passage.text or (fact.kind == "name" and fact.passage.is_numbered and fact.is_stressed)


def _signs(
    fact: Detail,
    deciding: Sequence[Crossing],
    share: float,
    own: Mapping[int, Fitted],
    answer: Text,
    replies: Mapping[int, Text],
) -> Signs:
    def elsewhere(roles: Sequence[Detail], place: Detail | None, index: int) -> float:
        return max((_fit(role, answer, place, replies[index]) for role in roles if place), default=0.0)

    twins, others = (
        [place for place in mentions_of(each, answer.claims) if not place.overlaps(fact)]
        for each in (fact, deciding[0].rival)
    )
    return Signs(
        rival=fmean(each.rival_fit for each in deciding),
        own=fmean(each.own_fit for each in deciding),
        own_overall=fmean(fit for _, fit in own.values()),
        rival_elsewhere=fmean(elsewhere(others, each.rival, each.reply) for each in deciding),
        own_elsewhere=fmean(elsewhere([*twins, *others], each.same, each.reply) for each in deciding),
        is_in_the_answer=bool(others),
        is_given_twice=bool(twins),
        share=share,
        details=math.log(max(len(answer.details), _FEWEST_DETAILS)),
    )


def _likest(fact: Detail, answer: Text, places: Sequence[Detail], reply: Text) -> Fitted:
    return max(((place, _fit(fact, answer, place, reply)) for place in places), key=lambda each: each[1])


def _fit(role: Detail, answer: Text, place: Detail, reply: Text) -> float:
    """Finer than `roles.likeness`, since the two places often share a sentence."""
    ours, theirs = (surroundings(each, answer.claims.language) for each in (role, place))
    beside = fmean(map(str.__eq__, ours.neighbours, theirs.neighbours))
    near = overlap(ours.frame, theirs.frame) + beside
    return round(2 * likeness(role, answer, place, reply) + _NEAR_WORDS * near, 3)


def _alike_nearby(fact: Detail, answer: Text, replies: Mapping[int, Text]) -> list[dict[int, list[Detail]]]:
    """Each other thing of its kind that several replies have near it, with its places in each."""
    nearby = [
        (each, index)
        for index, reply in replies.items()
        for rows in [
            {*answer.nearest(fact.row, reply, _NEAREST)} - reply.crowded_rows if reply.details else ()
        ]
        for each in reply.details
        if each.row in rows
        and each.kind == fact.kind
        and could_replace(fact, each)
        and is_on_its_scale(fact, each)
        and (is_an_examples_measure(fact, answer.claims) or not is_an_examples_measure(each, reply.claims))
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
