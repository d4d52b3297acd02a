"""Finds two values or names that have changed places. Every reply has both, so each alone looks repeated."""

from collections.abc import Iterator, Mapping, Sequence
from itertools import combinations
from statistics import fmean
from typing import NamedTuple

from uq_core.answers.amounts.values import Value
from uq_core.answers.replies.asserting import as_sentence
from uq_core.data.readings import Evidence
from uq_core.facts.details import Detail
from uq_core.facts.likeness import could_replace
from uq_core.facts.mending import saying
from uq_core.facts.roles import Text, mentions_of
from uq_core.facts.statuses import FEWEST, status_of
from uq_core.facts.surroundings import overlap, surroundings

_FARTHEST = 3  # passages between the two
_MOST_READ = 3  # pairs
# Log odds, fitted on the development answers of benchmarks/facts.py, as they are and with two facts swapped.
_CLAUSE, _FRAME, _RELIEF = 5.3, 1.9, 1.3
_WORTH_READING = {"value": -0.5, "name": 0.1}
_CONFIRMED = {"value": 3.5, "name": 8.0}  # to the entailment model, any two names exclude each other


class Crossing(NamedTuple):
    """Of the two in one reply."""

    odds: float  # that each has the other's role there, by the words around them
    reply: int
    places: tuple[Detail, Detail]


def swaps_among(
    facts: Sequence[Detail], answer: Text, replies: Mapping[int, Text]
) -> dict[Detail, dict[int, Evidence]]:
    """For each such fact, the replies that give the other in its place."""
    kinds = ("value", "name") if answer.readers else ("value",)
    movable = [fact for fact in facts if fact.kind in kinds and "=" not in fact.passage.text]
    suspects = {
        pair: crossed
        for pair in combinations(movable, 2)
        if abs(pair[0].row - pair[1].row) <= _FARTHEST and could_replace(*pair)
        if (crossed := _crossed_in(pair, answer, replies))
    }
    found: dict[Detail, dict[int, Evidence]] = {}
    for pair in sorted(suspects, key=lambda pair: -_odds(suspects[pair]))[:_MOST_READ]:
        crossed = suspects[pair]
        least = _CONFIRMED[pair[0].kind]
        if found.keys().isdisjoint(pair) and _odds(crossed) + _relief(pair, crossed, answer) >= least:
            for ours, other in zip(pair, (1, 0), strict=True):
                said = ((each.reply, each.places[other].passage.text) for each in crossed)
                found[ours] = {i: Evidence(i, text, "contradicts", pair[other].text) for i, text in said}
    return found


def _odds(crossed: Sequence[Crossing]) -> float:
    return round(fmean(each.odds for each in crossed), 2)


def _crossed_in(pair: tuple[Detail, Detail], answer: Text, replies: Mapping[int, Text]) -> list[Crossing]:
    """The replies that may have them the other way round, if those are enough to make them differ."""
    having = [*_crossings(pair, answer.claims.language, replies)]
    crossed = [each for each in having if each.odds >= _WORTH_READING[pair[0].kind]]
    crossed.sort(key=lambda each: [place.passage.text for place in each.places])
    return crossed if status_of(len(having) - len(crossed), len(crossed)) == "differs" else []


def _crossings(pair: tuple[Detail, Detail], language: str, replies: Mapping[int, Text]) -> Iterator[Crossing]:
    def fit(role: Detail, place: Detail) -> float:
        ours, theirs = surroundings(role, language), surroundings(place, language)
        return _CLAUSE * overlap(ours.clause, theirs.clause) + _FRAME * overlap(ours.frame, theirs.frame)

    def best(role: Detail, places: Sequence[Detail]) -> float:
        return max(fit(role, place) for place in places)

    one, other = pair
    for index, reply in replies.items():
        ones, others = ([p for p in mentions_of(each, reply.claims) if _is_whole(each, p)] for each in pair)
        if ones and others:
            odds = best(one, others) + best(other, ones) - best(one, ones) - best(other, others)
            first, second = (
                max(its, key=lambda p: max(fit(one, p), fit(other, p))) for its in (ones, others)
            )
            yield Crossing(round(odds, 2), index, (first, second))


def _is_whole(fact: Detail, mention: Detail) -> bool:
    """The 4 of "4–2" can't change places with anything."""
    ours, theirs = fact.item, mention.item
    if not (isinstance(ours, Value) and isinstance(theirs, Value)):
        return True
    return bool(theirs.unit) or len(ours.points) == len(theirs.points)


def _relief(pair: tuple[Detail, Detail], crossed: Sequence[Crossing], answer: Text) -> float:
    """How much less the replies contradict the answer's sentences once the two are swapped."""
    if not (models := answer.readers):
        return 0.0
    as_it_stands = _joined(pair, pair)
    swapped = _joined(pair, pair[::-1])
    theirs = [_joined(*[sorted(each.places, key=lambda place: place.row)] * 2) for each in crossed[:FEWEST]]
    before, after = (
        fmean(found.log_odds[1] for found in models.entailment([(said, claim) for said in theirs]))
        for claim in (as_it_stands, swapped)
    )
    return _RELIEF * (before - after)


def _joined(places: Sequence[Detail], values: Sequence[Detail]) -> str:
    """The sentences of these places, with these values in them."""
    sentences = (
        saying(at, value.text, swaps=at is not value) for at, value in zip(places, values, strict=True)
    )
    return " ".join(dict.fromkeys(map(as_sentence, sentences)))
