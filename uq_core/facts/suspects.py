"""Joins the offers that are one thing in several replies, and keeps those that are worth reading."""

from collections import Counter
from collections.abc import Mapping, Sequence
from statistics import fmean
from typing import NamedTuple

from uq_core.answers.amounts.values import Value
from uq_core.answers.language.words import split_words
from uq_core.facts.details import Detail
from uq_core.facts.likeness import is_same
from uq_core.facts.odds import Signs, odds_of
from uq_core.facts.offers import Offer, Repeats, Search, would_differ
from uq_core.facts.statuses import FEWEST

_WORTH_READING = -4.0  # log odds
_STRAY = -3.0  # for a value that is judged as if its reply were the only one, unless it looks made up
_MOST_SHARED = 2  # suspects for one fact


class Suspect(NamedTuple):
    """What one or more replies give alike in a fact's place."""

    fact: Detail
    offers: tuple[Offer, ...]  # one a reply, the likeliest first
    odds: float


def suspects_for(search: Search, ours: Detail, repeats: Repeats) -> list[Suspect]:
    signs = search.offers(ours, repeats)
    found = shared_suspects(ours, {offer: odds_of(ours, each) for offer, each in signs.items()}, repeats)
    shared = {offer for each in found for offer in each.offers}
    strays = [_stray(ours, o, each) for o, each in signs.items() if ours.kind == "value" and o not in shared]
    strays.sort(key=lambda each: (each.odds, each.offers[0].rival.passage.text))
    likeliest = {each.offers[0].reply: each for each in strays if each.odds > _WORTH_READING}
    return [*found, *likeliest.values()]


def shared_suspects(ours: Detail, odds: Mapping[Offer, float], repeats: Repeats) -> list[Suspect]:
    """Those that several replies give. The two likeliest speak for the rest."""
    left, found = sorted(odds, key=lambda offer: (-odds[offer], offer.rival.passage.text)), []
    while left and odds[first := left[0]] > _WORTH_READING:
        alike = [each for each in left if each is first or is_same(each.rival, first.rival)]
        left = [each for each in left if each not in alike]
        best = {each.reply: each for each in reversed(alike)}
        offers = [each for each in alike if best[each.reply] is each]
        # A reply that has the fact too is not turned against it on the word of others.
        offers[FEWEST:] = [each for each in offers[FEWEST:] if not each.has_both or odds[each] > 0]
        if len(offers) >= FEWEST and (ours.kind == "value" or would_differ(repeats, offers)):
            found.append(Suspect(ours, tuple(offers), fmean(odds[each] for each in offers[:FEWEST])))
    found.sort(key=lambda each: -each.odds)
    return [each for each in found[:_MOST_SHARED] if each.odds > _WORTH_READING]


def _stray(ours: Detail, offer: Offer, signs: Signs) -> Suspect:
    """A chatbot that makes a value up gives another one each time, and so none of them is backed."""
    alone = odds_of(ours, signs._replace(wordings=0.0, share=1.0, repeated=offer.has_both))
    looks_made_up = signs.is_near or signs.is_time
    return Suspect(ours, (offer,), alone if looks_made_up else alone + _STRAY)


def label_of(ours: Detail, offer: Offer, offers: Sequence[Offer]) -> str:
    """One form for "1,200 mg" and "1.2 g". A word gets its neighbour if every reply has it: "baking soda"."""
    alike = [each.rival for each in offers if each is offer or is_same(each.rival, offer.rival)]
    forms = Counter(each.text for each in alike)
    first = min(alike, key=lambda each: (-forms[each.text], len(each.text), each.text, each.passage.text))
    item, known = first.item, ours.passage.text.lower()
    for word in split_words(first.passage.text, "en") if first.kind == "term" else ():
        is_beside = word.end == item.start - 1 or word.start == item.end + 1
        if is_beside and not word.is_function and word.lower not in known:
            whole = first.passage.text[min(word.start, item.start) : max(word.end, item.end)]
            if all(whole.lower() in each.passage.text.lower() for each in alike):
                return whole
    return _at_its_rate(first, ours)


def _at_its_rate(rival: Detail, fact: Detail) -> str:
    """With its "a year" or its "every", where that is what differs."""
    ours, theirs, text = fact.item, rival.item, rival.passage.text
    if isinstance(ours, Value) and isinstance(theirs, Value):
        has_another_rate = ours.rates and theirs.rates and ours.rates != theirs.rates
        for whole in rival.wholes if has_another_rate or ours.is_a_frequency else ():
            if whole.points == theirs.points:
                return text[theirs.start if whole.bound else whole.start : whole.end]
    return rival.text
