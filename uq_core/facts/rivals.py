"""Decides which offers are rivals: "20 mL" in the place of "10 mL", or "oxygen" in that of "nitrogen"."""

import math
from collections import Counter
from collections.abc import Iterator, Mapping, Sequence
from itertools import permutations
from statistics import fmean
from typing import NamedTuple

from uq_core.answers.language.words import split_words
from uq_core.answers.text_models import TextModels
from uq_core.data.readings import Evidence
from uq_core.facts.details import Detail
from uq_core.facts.likeness import is_same
from uq_core.facts.odds import Read, Signs, exclusion, is_a_kind_of, odds_of, relief
from uq_core.facts.offers import Offer, Repeats, Search, would_differ
from uq_core.facts.statuses import FEWEST

# Log odds, chosen on the development answers of benchmarks/facts.py.
_WORTH_READING, _SYNONYM, _CONFIRMED = -4.0, -2.0, 0.3
_STRAY = -3.0  # for a value that is judged as if its reply were the only one, unless it looks made up
_MOST_WORDS = 6  # suspects for an answer's names and words, the likeliest, are read
_MOST_FOR_ONE = 2  # suspects for one fact, apart from stray values


class Suspect(NamedTuple):
    """What one or more replies give alike in a fact's place."""

    fact: Detail
    offers: tuple[Offer, ...]  # one a reply, the likeliest first
    odds: float


def rivals_in(search: Search, repeats: Mapping[Detail, Repeats]) -> dict[Detail, dict[int, Evidence]]:
    """For each detail that differs, the replies that give something else."""
    every = [each for ours, same in repeats.items() for each in _suspects(search, ours, same)]
    every.sort(key=lambda each: -each.odds)
    values = [each for each in every if each.fact.kind == "value"]
    words = [each for each in every if each.fact.kind != "value"][:_MOST_WORDS]
    confirmed = [*_confirmed([*values, *words], repeats, search.answer.readers)]
    confirmed.sort(key=lambda each: -each.odds)
    found: dict[Detail, dict[int, Evidence]] = {}
    placed: list[tuple[Detail, Detail, str]] = []
    for ours in dict.fromkeys(each.fact for each in confirmed):
        backers = _backers([each for each in confirmed if each.fact is ours], repeats[ours], search)
        offers = [o for o in backers if not any(_is_placed(ours, o.rival, *each) for each in placed)]
        if would_differ(repeats[ours], offers) and not any(map(ours.overlaps, found)):
            labels = {offer: _label(ours, offer, offers) for offer in offers}
            placed += [(ours, offer.rival, label.lower()) for offer, label in labels.items()]
            found[ours] = {
                offer.reply: Evidence(offer.reply, offer.rival.passage.text, "contradicts", label)
                for offer, label in labels.items()
            }
    return found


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
    return [each for each in found[:_MOST_FOR_ONE] if each.odds > _WORTH_READING]


def read(suspect: Suspect, models: TextModels) -> Read | None:
    """None if it is another word for the same."""
    ours, offers = suspect.fact, suspect.offers[:FEWEST]
    words = [_label(ours, o, suspect.offers) if o.rival.kind == "term" else o.rival.text for o in offers]
    if (excludes := 0.0 if ours.kind == "value" else exclusion(ours, words[0], models)) < _SYNONYM:
        return None
    return Read(
        unread=suspect.odds,
        exclusion=excludes,
        relief=fmean(relief(ours, o.rival, each, models) for o, each in zip(offers, words, strict=True)),
        has_both=fmean(each.has_both for each in offers),
        are_names=ours.kind != "value" and "term" not in (ours.kind, offers[0].rival.kind),
    )


def _suspects(search: Search, ours: Detail, repeats: Repeats) -> list[Suspect]:
    signs = search.offers(ours, repeats)
    found = shared_suspects(ours, {offer: odds_of(ours, each) for offer, each in signs.items()}, repeats)
    shared = {offer for each in found for offer in each.offers}
    strays = [_stray(ours, o, each) for o, each in signs.items() if ours.kind == "value" and o not in shared]
    strays.sort(key=lambda each: (each.odds, each.offers[0].rival.passage.text))
    likeliest = {each.offers[0].reply: each for each in strays if each.odds > _WORTH_READING}
    return [*found, *reversed(likeliest.values())]


def _stray(ours: Detail, offer: Offer, signs: Signs) -> Suspect:
    """A chatbot that makes a value up gives another one each time, and so none of them is backed."""
    alone = odds_of(ours, signs._replace(wordings=0.0, share=1.0, repeated=offer.has_both))
    looks_made_up = signs.is_near or signs.is_time
    return Suspect(ours, (offer,), alone if looks_made_up else alone + _STRAY)


def _confirmed(
    suspects: Sequence[Suspect], repeats: Mapping[Detail, Repeats], models: TextModels | None
) -> Iterator[Suspect]:
    """The model is slow, so it reads only while a fact's status is open, and no reply that is settled."""
    for ours in dict.fromkeys(each.fact for each in suspects):
        waiting = [each for each in suspects if each.fact is ours]
        waiting.sort(key=lambda each: len(each.offers) == 1)
        found: list[Offer] = []
        while waiting and would_differ(repeats[ours], [*found, *(o for s in waiting for o in s.offers)]):
            suspect = waiting.pop(0)
            if {each.reply for each in suspect.offers} <= {each.reply for each in found}:
                continue
            if (odds := _read_odds(suspect, models) if models else suspect.odds) >= _CONFIRMED:
                found += suspect.offers
                yield suspect._replace(odds=odds + suspect.odds)


def _read_odds(suspect: Suspect, models: TextModels) -> float:
    """One word may only be more general than the other."""
    ours, reading = suspect.fact, read(suspect, models)
    odds = odds_of(ours, reading) if reading else -math.inf
    pairs = permutations((ours.text, _label(ours, suspect.offers[0], suspect.offers)))
    is_asked = odds >= _CONFIRMED and ours.kind != "value"
    return -math.inf if is_asked and any(is_a_kind_of(*pair, models) for pair in pairs) else odds


def _backers(confirmed: Sequence[Suspect], repeats: Repeats, search: Search) -> list[Offer]:
    """One offer a reply. A word that is confirmed counts wherever a reply has it and lacks the fact."""
    offers = [offer for each in confirmed for offer in each.offers]
    having = search.having(offers[0].rival) if confirmed[0].fact.kind != "value" else {}
    offers += [Offer(i, place, 0.0) for i, place in having.items() if i in repeats and not repeats[i]]
    return [*{offer.reply: offer for offer in reversed(offers)}.values()]


def _is_placed(ours: Detail, rival: Detail, other: Detail, its_rival: Detail, label: str) -> bool:
    """A rival stands in for one thing, though the answer may give that twice or in two units."""
    if ours.kind == "value":
        return rival is its_rival and not is_same(ours, other)
    return rival.text.lower() in label or label in rival.text.lower()


def _label(ours: Detail, offer: Offer, offers: Sequence[Offer]) -> str:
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
    return first.text
