"""How two values stand to each other: whether both can hold in one role, and how far apart they are."""

import math
import re
from dataclasses import replace

from uq_core.answers.amounts.addresses import are_on_one_site, could_be_rivals
from uq_core.answers.amounts.algebra import exclude_each_other, parse_formula
from uq_core.answers.amounts.dates import Date
from uq_core.answers.amounts.looseness import as_percentages, may_both_hold
from uq_core.answers.amounts.rates import implied_by, is_measured
from uq_core.answers.amounts.rounding import last_place
from uq_core.answers.amounts.units import convert, is_loose_name, is_money, leeway_of
from uq_core.answers.amounts.values import Quantity, Value
from uq_core.answers.replies.names import Term
from uq_core.facts.details import Detail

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
_NEAR_YEARS, _NEAR_TIMES = 10, 2


def are_rival_values(fact: Detail, other: Detail) -> bool:
    """Unless they are the same."""
    ours, theirs = fact.item, other.item
    if isinstance(ours, Term) or isinstance(theirs, Term):
        return False
    if ours.code or theirs.code:
        is_alike = bool(ours.code and theirs.code) and bool(ours.formula) == bool(theirs.formula)
        is_alike &= could_be_rivals(ours.code, theirs.code)
        if ours.formula and theirs.formula:
            is_alike &= exclude_each_other(parse_formula(ours.formula), parse_formula(theirs.formula))
    elif ours.period and theirs.period:
        is_alike = {*ours.period}.isdisjoint(theirs.period)
    elif shares := as_percentages(ours, theirs):
        is_alike = max(shares) - min(shares) > _ROUGH_SHARE * min(max(shares), 50)
    elif ours.is_time or theirs.is_time:
        is_alike = len(ours.points) == len(theirs.points) and bool(_date_parts(ours) & _date_parts(theirs))
        is_alike |= ours.is_a_month and theirs.is_a_month and {*ours.months}.isdisjoint(theirs.months)
        is_alike &= ours.is_a_month or not theirs.is_a_month
    else:
        is_figure_of_speech = other.is_incidental and theirs.is_ordinal and not ours.is_ordinal
        is_alike = not is_figure_of_speech and _is_another_amount(ours, theirs.in_the_terms_of(ours))
        is_alike |= ours.points == theirs.points and only_one_goes_by_weight(fact, other)
        is_alike |= len({ours.sense, theirs.sense} - {""}) > 1
        is_alike |= _ends(ours) == _ends(theirs) and _are_easily_mixed_up(ours.unit, theirs.unit)
    return is_alike and not may_both_hold(_with_its_bound(ours, fact), _with_its_bound(theirs, other))


def leaves_room_for(other: Detail, fact: Detail) -> bool:
    """As "142–149 g" does for "145 g", and "about 3 km" for "2,950 m"."""
    ours, theirs = fact.item, other.item
    return isinstance(ours, Value) and isinstance(theirs, Value) and theirs.allows(ours)


def is_on_its_scale(fact: Detail, other: Detail) -> bool:
    """Inches and miles are both lengths, but seldom of one thing. A dose may be out by any factor."""
    ours, theirs = fact.item, other.item
    if isinstance(ours, Term) or isinstance(theirs, Term):
        return True
    if (ours.period and theirs.period) or as_percentages(ours, theirs):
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
    return overlaps == (have_other_rates(ours, theirs) and is_measured(ours.rates | theirs.rates))


def _with_its_bound(value: Value, detail: Detail) -> Value:
    return replace(value, bound=next((each.bound for each in detail.wholes), ""))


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


def have_other_rates(ours: Value, theirs: Value) -> bool:
    shared = ours.rates & implied_by(theirs.rates) or theirs.rates & implied_by(ours.rates)
    return bool(ours.rates and theirs.rates) and not shared


def only_one_goes_by_weight(first: Detail, second: Detail) -> bool:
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
