"""Decides which offers are rivals: "20 mL" in the place of "10 mL", or "oxygen" in that of "nitrogen"."""

import math
from collections import Counter
from collections.abc import Mapping, Sequence

from uq_core.answers.amounts.values import Value
from uq_core.answers.language.words import split_words
from uq_core.data.readings import Evidence
from uq_core.facts.details import Detail
from uq_core.facts.likeness import is_same
from uq_core.facts.odds import Signs, odds_of, read
from uq_core.facts.offers import Offer, Repeats, Search, would_differ
from uq_core.facts.statuses import FEWEST

# Log odds, chosen on the development pairs of benchmarks/facts.py.
_WORTH_READING, _WORTH_READING_A_WORD, _CONFIRMED = -3.5, -1.5, -0.5
_SETTLES = 1.5  # then one reading is enough for other replies whose signs are as good
_STRAY = -3.0  # for a value that is judged as if its reply were the only one, unless it looks made up
_MOST_WORDS = 6  # of an answer, the likeliest, are read

Odds = dict[Offer, float]


def rivals_in(search: Search, repeats: Mapping[Detail, Repeats]) -> dict[Detail, dict[int, Evidence]]:
    """For each detail that differs, the replies that give something else."""
    unread = {ours: _likeliest_first(search, ours, same) for ours, same in repeats.items()}
    hopeful = sorted((ours for ours in unread if unread[ours]), key=lambda ours: -_strength(unread[ours]))
    words = [ours for ours in hopeful if ours.kind != "value"][:_MOST_WORDS]
    confirmed = {
        ours: _confirmed(search, ours, repeats[ours], unread[ours])
        for ours in hopeful
        if ours.kind == "value" or ours in words
    }
    found: dict[Detail, dict[int, Evidence]] = {}
    placed: list[tuple[Detail, Detail, str]] = []
    for ours in sorted(confirmed, key=lambda each: -_strength(confirmed[each])):
        offers = [o for o in confirmed[ours] if not any(_is_placed(ours, o.rival, *each) for each in placed)]
        if would_differ(repeats[ours], offers) and not any(map(ours.overlaps, found)):
            labels = {offer: _label(ours, offer, offers) for offer in offers}
            placed += [(ours, offer.rival, label.lower()) for offer, label in labels.items()]
            found[ours] = {
                offer.reply: Evidence(offer.reply, offer.rival.passage.text, "contradicts", label)
                for offer, label in labels.items()
            }
    return found


def is_worth_reading(rival: Detail, odds: float) -> bool:
    """An ordinary word may not fit the sentence's grammar, and then the model's reading is erratic."""
    return odds > (_WORTH_READING_A_WORD if rival.kind == "term" else _WORTH_READING)


def _strength(odds: Odds) -> float:
    return sum(sorted(odds.values())[-FEWEST:])


def _likeliest_first(search: Search, ours: Detail, repeats: Repeats) -> Odds:
    """Each reply's likeliest offer, or none if too few are worth reading."""
    odds = {
        offer: _unread_odds(ours, signs, has_the_fact=bool(repeats[offer.reply]))
        for offer, signs in search.offers(ours, repeats).items()
    }
    best: dict[int, Offer] = {}
    for offer in sorted(odds, key=lambda offer: (-odds[offer], offer.rival.passage.text)):
        best.setdefault(offer.reply, offer)
    is_open = would_differ(repeats, [o for o in best.values() if is_worth_reading(o.rival, odds[o])])
    return {offer: odds[offer] for offer in best.values()} if is_open else {}


def _confirmed(search: Search, ours: Detail, repeats: Repeats, unread: Odds) -> Odds:
    """The model is slow, so it reads only while the status is open, and nothing that is settled."""
    models, misses = search.answer.readers, 0
    found: Odds = {}

    def is_settled(offer: Offer) -> bool:
        earlier = [odds for each, odds in found.items() if is_same(offer.rival, each.rival)]
        is_sure = earlier and min(earlier[0], unread.get(offer, 0.0)) >= _SETTLES
        return not repeats[offer.reply] and (len(earlier) >= FEWEST or bool(is_sure))

    waiting = [offer for offer in unread if is_worth_reading(offer.rival, unread[offer])]
    while waiting and misses <= FEWEST + len(found) and would_differ(repeats, [*found, *waiting]):
        offer = waiting.pop(0)
        words = _label(ours, offer, [*unread]) if offer.rival.kind == "term" else offer.rival.text
        if is_settled(offer):
            odds = max(_CONFIRMED, min(found.values()))
        elif not models:
            odds = unread[offer]
        else:
            reading = read(ours, offer.rival, words, unread[offer], models)
            odds = odds_of(ours, reading) if reading else -math.inf
        found |= {offer: odds} if odds >= _CONFIRMED else {}
        misses += odds < _CONFIRMED
    # A word that is settled counts wherever a reply has it.
    likeliest = [offer.rival for offer in found if ours.kind != "value"][:1]
    elsewhere = [Offer(i, place, 0.0) for word in likeliest for i, place in search.having(word).items()]
    for offer in (*unread, *elsewhere):
        is_new = offer.reply in repeats and all(offer.reply != each.reply for each in found)
        found |= {offer: _CONFIRMED} if is_new and is_settled(offer) else {}
    return found


def _unread_odds(ours: Detail, signs: Signs, *, has_the_fact: bool) -> float:
    """A chatbot that makes a value up gives another one each time, and so none of them is backed."""
    if not isinstance(ours.item, Value):
        return odds_of(ours, signs)
    alone = odds_of(ours, signs._replace(wordings=0.0, share=1.0, repeated=has_the_fact))
    looks_made_up = signs.is_near or ours.item.is_time
    return max(odds_of(ours, signs), alone if looks_made_up else alone + _STRAY)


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
