"""Pairs a fact that most replies lack with a thing that they have in common and the answer lacks.

That pattern says more than the entailment model can: to it "at least 1,560" agrees with "at least 1,250".
"""

import math
from collections import Counter
from collections.abc import Callable, Collection, Iterator, Mapping, Sequence
from functools import partial
from statistics import fmean

from uq_core.answers.amounts.values import Value
from uq_core.answers.replies.asserting import LIKELY
from uq_core.data.readings import Evidence, Fact
from uq_core.facts.details import Detail
from uq_core.facts.likeness import could_replace, is_a_near_miss, is_on_its_scale, is_same
from uq_core.facts.roles import WELL_BACKED, Sighting, Text, in_context, likeness, margin_in_role
from uq_core.facts.statuses import FEWEST
from uq_core.facts.swaps import excludes, label_of, words_of

# These were chosen on the development pairs of benchmarks/facts.py.
_NEARLY_ALL = 0.85  # the share of the replies that must have a word
_VALUE_IN_PLACE, _KEY_VALUE_IN_PLACE, _WORD_IN_PLACE = 0.33, 0.23, 0.1
_MOST, _NEAR_MISS_IN_PLACE = 0.75, 0.15  # for a value near the answer's own
_FEW_DATES = 5
_MOST_LACKED = 3  # words; an answer that lacks more covers other ground
_MOST_VALUES = 40  # the commonest, which keeps time linear
_EXCLUDES = 0.85
_AKIN = 0.4  # the cosine of two words of one kind, as "kidney" and "lung" are

Places = dict[int, list[Detail]]  # by reply
Checked = list[tuple[Detail, Fact]]
Found = Iterator[tuple[Detail, list[Evidence]]]


def exchanged_values(
    answer: Text, replies: Mapping[int, Text], given: Sequence[Detail], checked: Checked
) -> Found:
    """`given` holds the question's own details."""
    lone = [(ours, f) for ours, f in checked if ours.kind == "value" and 2 * f.same < len(replies)]
    lacked = _lacked_values(replies, [*answer.details, *given]) if lone else []
    return _exchanged(answer, replies, checked, lone, lacked)


def exchanged_words(
    answer: Text,
    replies: Mapping[int, Text],
    asked: Collection[str],
    checked: Checked,
    among: Callable[[Detail], bool],
) -> Found:
    """`asked` holds the question's stems, and `among` picks the facts to try."""
    lone = [(ours, fact) for ours, fact in checked if ours.kind != "value" and among(ours) and not fact.same]
    return _exchanged(answer, replies, checked, lone, _lacked_words(answer, replies, asked) if lone else [])


def _exchanged(
    answer: Text, replies: Mapping[int, Text], checked: Checked, suspects: Checked, lacked: Sequence[Places]
) -> Found:
    if len(replies) < WELL_BACKED:  # too few to have things in common
        return
    lone = {
        detail: {each.reply: each for each in fact.evidence if each.stance == "repeats"}
        for detail, fact in suspects
        if fact.status != "differs"
    }
    pairs = []
    for ours, repeating in lone.items():
        for places in lacked:
            # A reply that has both shows that both can hold.
            is_apart = not repeating or (repeating.keys().isdisjoint(places) and len(places) >= WELL_BACKED)
            if is_apart and (rivals := _in_its_role(ours, answer, replies, places)):
                pairs.append((_fit(ours, rivals, answer), ours, rivals))
    # A rival has one place.
    placed = [
        label for _, fact in checked if fact.status == "differs" and not fact.same for label, _ in fact.others
    ]
    for _, ours, rivals in sorted(pairs, key=lambda pair: -pair[0]):
        likest = sorted(rivals.values(), key=partial(_has_its_unit, ours), reverse=True)
        label = likest[0].text if ours.kind == "value" else label_of(likest, ours)
        is_placed = any(each.text.lower() in other.lower() for each in rivals.values() for other in placed)
        if ours in lone and not is_placed and _cannot_both_hold(ours, [*rivals.values()], answer):
            placed.append(label)
            said = lone.pop(ours) | {
                i: Evidence(i, each.passage.text, "contradicts", label) for i, each in rivals.items()
            }
            yield ours, [said.get(index, Evidence(index, "", "neither")) for index in replies]


def _lacked_values(replies: Mapping[int, Text], known: Sequence[Detail]) -> list[Places]:
    offered = {index: [d for d in reply.details if d.kind == "value"] for index, reply in replies.items()}
    every = sorted(
        (d for values in offered.values() for d in values if not d.is_incidental), key=lambda d: d.text
    )
    counts = Counter(detail.text for detail in every)
    forms = {detail.text: detail for detail in every}
    seen, lacked = list(known), []
    for value in (forms[text] for text, _ in counts.most_common(_MOST_VALUES)):
        if not any(is_same(value, each) for each in seen):
            seen.append(value)
            found = {
                i: same for i, each in offered.items() if (same := [d for d in each if is_same(value, d)])
            }
            lacked += [found] * (len(found) >= FEWEST)
    return lacked


def _lacked_words(answer: Text, replies: Mapping[int, Text], asked: Collection[str]) -> list[Places]:
    if not answer.models or answer.claims.language != "en":
        return []
    known = {*asked, *(stem for stems in (*answer.words, *words_of(answer)) for stem in stems)}
    found: dict[str, Places] = {}
    for index, reply in replies.items():
        for words in words_of(reply):
            for stem, places in words.items():
                if stem not in known and places[0].kind != "value":
                    found.setdefault(stem, {}).setdefault(index, []).extend(places)
    having = Counter(stem for reply in replies.values() for stem in reply.stems)  # in code too
    lacked = [
        found[stem]
        for stem in sorted(found)
        if max(len(found[stem]), having[stem]) >= max(WELL_BACKED, _NEARLY_ALL * len(replies))
    ]
    return lacked if len(lacked) <= _MOST_LACKED else []


def _in_its_role(
    ours: Detail, answer: Text, replies: Mapping[int, Text], places: Places
) -> dict[int, Detail]:
    """Each reply's likest place, the likest first, or none if they are too unlike."""
    found = [
        (round(likeness(ours, answer, place, replies[index]), 3), index, place)
        for index, each in places.items()
        for place in each
        if ours.kind != "value" or (could_replace(ours, place) and is_on_its_scale(ours, place))
    ]
    best: dict[int, tuple[float, Detail]] = {}
    for fit, index, place in sorted(found, key=lambda each: (-each[0], each[2].passage.text)):
        best.setdefault(index, (fit, place))
    if not best:
        return {}
    fits, rivals = [fit for fit, _ in best.values()], {index: place for index, (_, place) in best.items()}
    is_common = len(places) >= _MOST * len(replies)
    fewest, least = min(_needed(ours, answer, rival, is_common=is_common) for rival in rivals.values())
    is_backed = len(fits) >= max(fewest, len(replies) / 2)
    return rivals if is_backed and fmean(fits[: max(FEWEST, len(fits) // 2)]) >= least else {}


def _needed(ours: Detail, answer: Text, rival: Detail, *, is_common: bool) -> tuple[float, float]:
    """How many replies must have the rival, and how alike the roles must be in the better half of them."""
    if not isinstance(ours.item, Value):
        return WELL_BACKED, _WORD_IN_PLACE
    # Accounts of one subject each pick their own events, and in a chronology some year is always near.
    dates = sum(isinstance(each.item, Value) and each.item.is_time for each in answer.details)
    if is_common and is_a_near_miss(ours, rival) and not (ours.item.is_time and dates > _FEW_DATES):
        return FEWEST, _NEAR_MISS_IN_PLACE
    if ours.item.is_time:
        return math.inf, math.inf
    is_key = ours.is_bold and _has_its_unit(ours, rival)
    return (FEWEST, _KEY_VALUE_IN_PLACE) if is_key else (WELL_BACKED, _VALUE_IN_PLACE)


def _has_its_unit(ours: Detail, rival: Detail) -> bool:
    return (
        isinstance(ours.item, Value)
        and isinstance(rival.item, Value)
        and rival.item.unit == ours.item.unit != ""
    )


def _fit(ours: Detail, rivals: Mapping[int, Detail], answer: Text) -> float:
    """By the span model, which tells best which of several facts the rival stands in for."""
    if not answer.models:
        return 0.0
    likest = [*rivals.values()][:WELL_BACKED]
    return round(fmean(margin_in_role(ours.alone, Sighting(rival=each), answer.models) for each in likest), 3)


def _cannot_both_hold(ours: Detail, rivals: Sequence[Detail], answer: Text) -> bool:
    """Two words may be synonyms, and two years may be those of like events."""
    if isinstance(ours.item, Value) and not ours.item.is_time:
        return True
    if not answer.models:
        return False
    if ours.kind != "value":
        one, other = answer.models.embed([ours.text.lower(), rivals[0].text.lower()])
        are_akin = ours.heads_an_entry or one @ other >= _AKIN
        return excludes(ours, rivals[0].text, answer.models) >= (LIKELY if are_akin else _EXCLUDES)
    claim, *said = (
        in_context(each.passage.lead, each.passage.text) for each in (ours, *rivals[:WELL_BACKED])
    )
    return any(
        found.contradiction >= _EXCLUDES for found in answer.models.entailment([(s, claim) for s in said])
    )
