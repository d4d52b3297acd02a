"""Decides which suspects are rivals: "20 mL" in the place of "10 mL", or "oxygen" in that of "nitrogen"."""

import math
from collections.abc import Mapping, Sequence
from typing import Literal

from uq_core.answers.text_models import TextModels
from uq_core.data.readings import Evidence
from uq_core.facts.details import Detail
from uq_core.facts.likeness import is_same, only_look_alike
from uq_core.facts.mending import are_hardly_known, is_only_more_general, read
from uq_core.facts.odds import odds_of
from uq_core.facts.offers import Offer, Repeats, Search, would_differ
from uq_core.facts.roles import Text
from uq_core.facts.statuses import FEWEST
from uq_core.facts.suspects import Suspect, label_of, suspects_for

_CONFIRMED = 0.3  # log odds, chosen on the development answers of benchmarks/facts.py
_DOUBTFUL = -1.5  # from here, a detail that no reply has is worth a look
_HOPELESS = -2.5  # on its first reply; no development rival was confirmed after that
_LEAST_FOR_A_WORD = -3.0  # before the reading, which confirms about 1 in 250 of those below
_FOREIGN_NAME = -2.0  # to models that know only English, any two such names look alike
_MOST_WORDS = 6  # suspects for an answer's names and words, the likeliest, are read

Weighed = dict[Suspect, float]  # with its odds after the reading


def rivals_in(search: Search, repeats: Mapping[Detail, Repeats]) -> dict[Detail, dict[int, Evidence]]:
    """For each detail that differs or is doubtful, what the replies give in its place."""
    every = [each for ours, same in repeats.items() for each in suspects_for(search, ours, same)]
    every.sort(key=lambda each: -each.odds)
    words = [each for each in every if each.fact.kind != "value" and each.odds > _LEAST_FOR_A_WORD]
    suspects: dict[Detail, list[Suspect]] = {}
    for each in (*(each for each in every if each.fact.kind == "value"), *words[:_MOST_WORDS]):
        suspects.setdefault(each.fact, []).append(each)
    weighed = {ours: _weighed(suspects[ours], repeats[ours], search.answer) for ours in suspects}
    # With the sum of the odds before and after the reading.
    confirmed = {
        ours: {each: each.odds + odds for each, odds in weighed[ours].items() if odds >= _CONFIRMED}
        for ours in weighed
    }
    found: dict[Detail, list[Offer]] = {}
    placed: list[tuple[Detail, Detail, str]] = []
    for ours in sorted(filter(confirmed.get, confirmed), key=lambda each: -max(confirmed[each].values())):
        backers = _backers(ours, confirmed[ours], repeats[ours], search)
        offers = [o for o in backers if not any(_is_placed(ours, o.rival, *each) for each in placed)]
        if would_differ(repeats[ours], offers) and not any(map(ours.overlaps, found)):
            placed += [(ours, offer.rival, label_of(ours, offer, offers).lower()) for offer in offers]
            found[ours] = offers
    taken = {rival for _, rival, _ in placed}
    doubtful = {
        ours: _evidence(ours, unsure, "neither")
        for ours in weighed
        if not any(repeats[ours].values()) and (unsure := _likeliest(weighed[ours], taken))
    }
    return doubtful | {ours: _evidence(ours, offers, "contradicts") for ours, offers in found.items()}


def _likeliest(weighed: Weighed, taken: set[Detail]) -> Sequence[Offer]:
    free = (each for each, odds in weighed.items() if odds >= _DOUBTFUL and each.offers[0].rival not in taken)
    return best.offers if (best := max(free, key=weighed.__getitem__, default=None)) else ()


def _evidence(
    ours: Detail, offers: Sequence[Offer], stance: Literal["contradicts", "neither"]
) -> dict[int, Evidence]:
    return {
        each.reply: Evidence(each.reply, each.rival.passage.text, stance, label_of(ours, each, offers))
        for each in offers
    }


def _weighed(suspects: Sequence[Suspect], repeats: Repeats, answer: Text) -> Weighed:
    """The model is slow, so it reads only while the status is open, and no reply that is settled."""
    waiting = sorted(suspects, key=lambda each: len(each.offers) == 1)
    weighed: Weighed = {}
    while waiting:
        found = [each for each, odds in weighed.items() if odds >= _CONFIRMED]
        is_open = would_differ(repeats, [offer for each in (*found, *waiting) for offer in each.offers])
        if not is_open or len(weighed) - len(found) > FEWEST + len(found):
            break
        suspect, settled = waiting.pop(0), {offer.reply for each in found for offer in each.offers}
        if not settled.issuperset(offer.reply for offer in suspect.offers):
            weighed[suspect] = _final_odds(suspect, answer)
    return weighed


def _final_odds(suspect: Suspect, answer: Text) -> float:
    if suspect.odds >= _CONFIRMED and only_look_alike(suspect.fact, suspect.offers[0].rival):
        return suspect.odds
    if answer.readers:
        return _read_odds(suspect, answer.readers)
    if answer.models and suspect.fact.kind != "value":
        return _read_odds(suspect, answer.models) + _FOREIGN_NAME
    return suspect.odds


def _read_odds(suspect: Suspect, models: TextModels) -> float:
    for replies in (1, FEWEST):
        reading = read(suspect, models, replies)
        if (odds := odds_of(suspect.fact, reading) if reading else -math.inf) < _HOPELESS:
            break
    odds = -math.inf if odds >= _CONFIRMED and is_only_more_general(suspect, models) else odds
    return max(odds, _DOUBTFUL) if suspect.odds >= _CONFIRMED and are_hardly_known(suspect, models) else odds


def _backers(
    ours: Detail, confirmed: Mapping[Suspect, float], repeats: Repeats, search: Search
) -> list[Offer]:
    """One offer a reply. A word that is confirmed counts wherever a reply has it and lacks the fact."""
    offers = [offer for each in sorted(confirmed, key=lambda each: -confirmed[each]) for offer in each.offers]
    for index, place in search.having(offers[0].rival).items() if ours.kind != "value" else ():
        if index in repeats and not (repeats[index] or is_same(ours, place)):
            offers.append(Offer(index, place, 0.0))
    return [*{offer.reply: offer for offer in reversed(offers)}.values()]


def _is_placed(ours: Detail, rival: Detail, other: Detail, its_rival: Detail, label: str) -> bool:
    """A rival stands in for one thing, though the answer may give that twice or in two units."""
    if ours.kind == "value":
        return rival is its_rival and not is_same(ours, other)
    return rival.text.lower() in label or label in rival.text.lower()
