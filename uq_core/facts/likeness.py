"""Whether two details are the same thing, or two things of one kind."""

import re
from collections.abc import Iterable
from dataclasses import replace
from functools import lru_cache
from itertools import permutations

from uq_core.answers.amounts.values import Quantity, Value
from uq_core.answers.replies.answers import Item
from uq_core.answers.replies.names import (
    Keys,
    Term,
    are_rivals,
    are_two_countries,
    position_in,
    without_titles,
)
from uq_core.facts.amounts import are_rival_values, have_other_rates, only_one_goes_by_weight
from uq_core.facts.details import Detail, is_reference

_SYMBOL = re.compile(r"(?:[A-Z][a-z]?[\d#+]*){1,6}")
_SMALL = frozenset(range(32))


def is_same(first: Detail, second: Detail) -> bool:
    ours, theirs = first.item, second.item
    if isinstance(ours, Term) and isinstance(theirs, Term):
        short, full = sorted((ours.keys, theirs.keys), key=len)
        if len(cases := [*filter(None, map(_parties, (short, full)))]) == 2:
            # Each is often cut short: Caparo Industries v Dickman is Caparo v Dickman.
            return all(position_in(*sorted(pair, key=len)) is not None for pair in zip(*cases, strict=True))
        if "citation" in (first.kind, second.kind):  # with or without its subtitle
            return position_in(short, full) == 0 and (len(short) > 1 or short == full)
        without_initials = tuple(key for key in full if len(key) > 1)
        is_part = position_in(short, full) is not None or short == without_initials
        is_part = is_part and (len(short) > 1 or short[0] in (full[0], full[-1]))
        return is_part and not are_two_countries(ours, theirs)
    if isinstance(ours, Term) or isinstance(theirs, Term):
        return False
    theirs = theirs.in_the_terms_of(ours)
    if have_other_rates(ours, theirs) or only_one_goes_by_weight(first, second):
        return False
    # Sums leave units out, but a bare 4 is no mention of 4 hours.
    if bool(ours.unit) != bool(theirs.unit) and (is_small(ours) or ours.is_time or theirs.is_time):
        return False
    point, span = sorted(
        (replace(value, rates=frozenset()) if value.rates else value for value in (ours, theirs)),
        key=lambda value: len(value.points),
    )
    is_a_range = len(span.points) > len(point.points) and not (span.is_a_score or span.code)
    ends = span.ends if is_a_range else [span]
    return any(map(point.matches, ends))  # "4 hours" repeats "4 to 6 hours"


def rounds(rough: Detail, exact: Detail) -> bool:
    if _months_alone(rough):
        return not _months_alone(exact) and is_same(rough, exact)
    return isinstance(rough.item, Value) and isinstance(exact.item, Value) and rough.item.rounds(exact.item)


def bears_out(mention: Detail, fact: Detail) -> bool:
    """As the same does; or as 8.2 billion does "about 8 billion", and `kill -9 1234` does `-9`."""
    if is_same(fact, mention):  # a month alone shows neither a day nor a whole season
        own, its = _months_alone(fact), _months_alone(mention)
        return not its or 0 < own <= 2 * its
    if isinstance(mention.item, Value) and is_the_day_of_a_rate(fact):
        return mention.item.unit == "1/day" or "per day" in mention.item.rates
    if all(each.passage.text.startswith("`", each.item.start) for each in (fact, mention)):
        return fact.text in re.split(r"[\s=(),]", mention.text)
    # Any history has some year in a given century, so that shows nothing.
    return isinstance(fact.item, Value) and not fact.item.period and rounds(fact, mention)


def is_the_day_of_a_rate(detail: Detail) -> bool:
    """As in "4 doses in 24 hours"."""
    wholes = detail.wholes if detail.text == "24 hours" else ()
    return any("per day" in each.rates and each.start < detail.item.start for each in wholes)


def _months_alone(detail: Detail) -> int:
    """How many it spans, if it names nothing else."""
    return len(detail.item.months) if isinstance(detail.item, Value) and detail.item.is_a_month else 0


def says_less(mention: Detail, fact: Detail) -> bool:
    """As "2001" does than "21 September 2001", and "Dyson" than "Frank Dyson"."""
    ours, theirs = fact.item, mention.item
    if isinstance(ours, Term) and isinstance(theirs, Term):
        return fact.kind == "name" and {key for key in ours.keys if len(key) > 1} > {*theirs.keys}
    if isinstance(ours, Term) or isinstance(theirs, Term) or not ours.is_date:
        return False
    return not any(map(ours.covers, (theirs, *theirs.ends)))


def is_among(detail: Detail, known: Iterable[Detail]) -> bool:
    """Whether one of these already says all of it."""
    return any(is_same(detail, each) and not says_less(each, detail) for each in known)


def could_replace(fact: Detail, other: Detail) -> bool:
    """Whether it is another thing of the same kind, so that both can't hold in one role."""
    ours, theirs = fact.item, other.item
    if "term" in (fact.kind, other.kind) or is_reference(fact) or is_reference(other) or other.is_no_claim:
        return False
    if isinstance(ours, Term) and isinstance(theirs, Term):
        is_alike = are_two_countries(ours, theirs) or not _may_be_one_name(ours, theirs)
    else:
        is_alike = are_rival_values(fact, other)
    return is_alike and not is_same(fact, other)


def is_an_alias(rival: Detail, mentions: Iterable[Detail]) -> bool:
    """A reply that writes "Mumbai (Bombay)" speaks for those that give only the one name."""
    return rival.kind != "value" and any(
        f"{first} ({second})".casefold() in mention.passage.text.casefold()
        for mention in mentions
        for first, second in permutations((rival.text, mention.text))
    )


def are_names(fact: Detail, other: Detail) -> bool:
    """Or titles."""
    return fact.kind != "value" and "term" not in (fact.kind, other.kind)


def only_look_alike(fact: Detail, other: Detail) -> bool:
    """As H2O2 and H2O do, or Henry VII and Henry VIII. The entailment model takes such a pair for one."""
    ours, theirs, texts = fact.item, other.item, (fact.text, other.text)
    if fact.kind != "name" or not (isinstance(ours, Term) and isinstance(theirs, Term)):
        return False
    are_symbols = all(map(_SYMBOL.fullmatch, texts)) and not all(map(str.isalpha, texts))
    bare = [replace(each, keys=tuple(k for k in each.keys if not k.isdigit())) for each in (ours, theirs)]
    return are_symbols or (
        are_rivals(ours, theirs, "en") and all(each.keys for each in bare) and _may_be_one_name(*bare)
    )


def is_small(value: Item) -> bool:
    """Such numbers come up by coincidence."""
    points = value.points if isinstance(value, Value) else ()
    return bool(points) and all(isinstance(p, Quantity) and p.value in _SMALL for p in points)


def _may_be_one_name(first: Term, second: Term) -> bool:
    """With a middle name it may be the same or not, and so may "Mr. Keating" and "John Keating"."""
    (ours, our_titles), (theirs, their_titles) = (without_titles(each.keys, "en") for each in (first, second))
    if (our_titles and their_titles) or first.keys[-1] != second.keys[-1]:
        ours, theirs = first.keys, second.keys
    return {*ours} <= {*theirs} or {*theirs} <= {*ours}


@lru_cache(maxsize=4096)
def _parties(keys: Keys) -> tuple[Keys, Keys] | None:
    """Of a court case."""
    return next(
        ((keys[:at], keys[at + 1 :]) for at in range(1, len(keys) - 1) if keys[at] in ("v", "vs")), None
    )
