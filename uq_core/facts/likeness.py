"""Whether two details are the same thing, or two things of one kind."""

import math
import re
from collections.abc import Iterable
from dataclasses import replace
from functools import lru_cache
from itertools import permutations

from uq_core.answers.amounts.addresses import are_on_one_site, could_be_rivals
from uq_core.answers.amounts.dates import Date
from uq_core.answers.amounts.rates import implied_by, is_measured
from uq_core.answers.amounts.rounding import last_place
from uq_core.answers.amounts.units import convert, is_loose_name, is_money, leeway_of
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
from uq_core.facts.details import Detail, is_reference

_NEAR = 0.03  # a rough or converted value this close may be another rounding of the same
_ROUNDED = 0.05
_ROUGH_SHARE = 0.25  # "a third" may be said of 27% or of 44%, and "half" of 38% or 62%
_HAIR = 0.005  # this close, the zeros that end a measure may be a rounding
_OTHER_SCALE = 100  # times
_DOSES = {
    "gram",
    "milligram",
    "microgram",
    "nanogram",
    "millimole",
    "micromole",
    "nanomole",
    "milliliter",
    "iu",
}
_BY_WEIGHT = {"per kg", "per pound"}
_WEIGHT = re.compile(r"(?i)kg\b|kilo|\blbs?\b|pound|weigh")
_SYMBOL = re.compile(r"(?:[A-Z][a-z]?[\d#+]*){1,6}")
_NEAR_YEARS, _NEAR_TIMES = 10, 2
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
    if _have_other_rates(ours, theirs) or _only_one_goes_by_weight(first, second):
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
    elif isinstance(ours, Term) or isinstance(theirs, Term):
        is_alike = False
    elif ours.code or theirs.code:
        is_alike = bool(ours.code and theirs.code) and bool(ours.formula) == bool(theirs.formula)
        is_alike &= could_be_rivals(ours.code, theirs.code)
    elif ours.period and theirs.period:
        is_alike = {*ours.period}.isdisjoint(theirs.period)
    elif shares := _as_percentages(ours, theirs):
        is_alike = max(shares) - min(shares) > _ROUGH_SHARE * min(max(shares), 50)
    elif ours.is_time or theirs.is_time:
        is_alike = len(ours.points) == len(theirs.points) and bool(_date_parts(ours) & _date_parts(theirs))
        is_alike |= ours.is_a_month and theirs.is_a_month and {*ours.months}.isdisjoint(theirs.months)
        is_alike &= ours.is_a_month or not theirs.is_a_month
    else:
        is_figure_of_speech = other.is_incidental and theirs.is_ordinal and not ours.is_ordinal
        is_alike = not is_figure_of_speech and _is_another_amount(ours, theirs.in_the_terms_of(ours))
        is_alike |= ours.points == theirs.points and _only_one_goes_by_weight(fact, other)
        is_alike |= len({ours.sense, theirs.sense} - {""}) > 1
        is_alike |= _ends(ours) == _ends(theirs) and _are_easily_mixed_up(ours.unit, theirs.unit)
    return is_alike and not is_same(fact, other)


def is_an_alias(rival: Detail, mentions: Iterable[Detail]) -> bool:
    """A reply that writes "Mumbai (Bombay)" speaks for those that give only the one name."""
    return rival.kind != "value" and any(
        f"{first} ({second})".casefold() in mention.passage.text.casefold()
        for mention in mentions
        for first, second in permutations((rival.text, mention.text))
    )


def leaves_room_for(other: Detail, fact: Detail) -> bool:
    """As "142–149 g" does for "145 g", and "about 3 km" for "2,950 m"."""
    ours, theirs = fact.item, other.item
    return isinstance(ours, Value) and isinstance(theirs, Value) and theirs.allows(ours)


def is_on_its_scale(fact: Detail, other: Detail) -> bool:
    """Inches and miles are both lengths, but seldom of one thing. A dose may be out by any factor."""
    ours, theirs = fact.item, other.item
    if isinstance(ours, Term) or isinstance(theirs, Term):
        return True
    if (ours.period and theirs.period) or _as_percentages(ours, theirs):
        return True
    if ours.unit == (theirs := theirs.in_the_terms_of(ours)).unit:
        return True
    is_a_slip = _ends(ours) == _ends(theirs) and convert(1, ours.unit, "hour") is None  # as mV for V
    if is_a_slip or is_money(ours.unit) or {ours.unit, theirs.unit} <= _DOSES:
        return True
    small, large = sorted((abs(_ends(ours)[1]), abs(_ends_in_our_unit(ours, theirs)[1] or 0.0)))
    return large < _OTHER_SCALE * small


def times_apart(first: Detail, second: Detail) -> float | None:
    """The larger of two amounts over the smaller, if both are above zero and of one kind."""
    ours, theirs = first.item, second.item
    if isinstance(ours, Term) or isinstance(theirs, Term):
        return None
    small, large = sorted((_ends(ours)[1], _ends_in_our_unit(ours, theirs)[1] or 0.0))
    return large / small if small > 0 else None


def is_a_near_miss(fact: Detail, other: Detail) -> bool:
    """A wrong figure mostly lies near the right one, and a figure about something else mostly doesn't."""
    ours, theirs = fact.item, other.item
    if isinstance(ours, Term) or isinstance(theirs, Term) or ours.unit != theirs.unit:
        return False
    if are_on_one_site(ours.code, theirs.code):
        return True
    if ours.could_be_year and theirs.is_time:
        years = [point.year for point in theirs.points if isinstance(point, Date) and point.year]
        return abs(max(years, default=_ends(theirs)[1]) - _ends(ours)[1]) <= _NEAR_YEARS
    small, large = sorted((_ends(ours)[1], _ends(theirs)[1]))
    return ours.unit not in ("", "DECADE", "CENTURY") and 0 < large <= _NEAR_TIMES * small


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


def _is_another_amount(ours: Value, theirs: Value) -> bool:
    if bool(ours.unit) != bool(theirs.unit):
        return False
    if ours.is_a_score or theirs.is_a_score:
        return len(ours.points) == len(theirs.points) and _ends(ours) != _ends(theirs)
    least, most = _ends_in_our_unit(ours, theirs)
    if least is None or most is None or ours.rounds(theirs) or theirs.rounds(ours):
        return False
    (low, high), is_rough = _ends(ours), ours.is_rough or theirs.is_rough
    slack = _NEAR * (is_rough or ours.unit != theirs.unit) + leeway_of(ours.unit, theirs.unit)
    slack += _ROUNDED * _is_a_rounding(ours, theirs) * (1 + is_rough)
    overlaps = least <= high + abs(high) * slack and low - abs(low) * slack <= most
    # Another amount at the same rate, or the same amount a day in place of a week.
    return overlaps == (_have_other_rates(ours, theirs) and is_measured(ours.rates | theirs.rates))


def _as_percentages(ours: Value, theirs: Value) -> tuple[float, float] | None:
    """If one is a percentage, and the other a fraction such as "a third" or "1 in 4"."""
    for one, other in ((ours, theirs), (theirs, ours)):
        match one.points, other.points:
            case (Quantity(fraction, "", step),), (Quantity(percent, "percent"),):
                is_a_share = 0 < fraction < 1 and (one.is_spelled or not step) and percent <= 100
                return (100 * fraction, percent) if is_a_share else None
    return None


def _are_easily_mixed_up(unit: str, other: str) -> bool:
    """£250 for $250 is no conversion, and nor is 5 mg for 5 mL."""
    are_of_a_kind = (is_money(unit) and is_money(other)) or {unit, other} <= _DOSES - {"gram"}
    return are_of_a_kind and convert(1, unit, other) is None


def _is_a_rounding(ours: Value, theirs: Value) -> bool:
    """As 0.9 is of 0.93, and 6,260 km of 6,259 km."""
    match ours.points, theirs.points:
        case (Quantity() as one,), (Quantity() as other,) if one.unit == other.unit:
            is_a_hair_off = one.unit and math.isclose(one.value, other.value, rel_tol=_HAIR)
            steps = [last_place(q.value, q.step) if is_a_hair_off else q.step for q in (one, other)]
            return 2 * abs(one.value - other.value) < max(steps)
    return False


def _have_other_rates(ours: Value, theirs: Value) -> bool:
    shared = ours.rates & implied_by(theirs.rates) or theirs.rates & implied_by(ours.rates)
    return bool(ours.rates and theirs.rates) and not shared


def _only_one_goes_by_weight(first: Detail, second: Detail) -> bool:
    """10 mg is another dose than 10 mg per kg, unless its sentence names the weight elsewhere."""
    return any(
        isinstance(one.item, Value)
        and one.item.rates & _BY_WEIGHT
        and not _WEIGHT.search(f"{other.passage.lead} {other.passage.text}")
        for one, other in ((first, second), (second, first))
    )


def _date_parts(value: Value) -> set[str]:
    dates = [point for point in value.points if isinstance(point, Date)]
    parts = {
        part for part in ("year", "month", "minute") for date in dates if getattr(date, part) is not None
    }
    return {"year"} if value.could_be_year else parts


def _ends_in_our_unit(ours: Value, theirs: Value) -> list[float | None]:
    is_loose = is_loose_name(ours.unit, theirs.unit) or is_loose_name(theirs.unit, ours.unit)
    return [end if is_loose else convert(end, theirs.unit, ours.unit) for end in _ends(theirs)]


def _ends(value: Value) -> list[float]:
    numbers = [point.value for point in value.points if isinstance(point, Quantity)] or [0.0]
    return [min(numbers), max(numbers)]
