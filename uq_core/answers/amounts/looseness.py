"""Figures that are too loose to repeat an exact one, and yet don't compete with it."""

from uq_core.answers.amounts.rounding import last_place
from uq_core.answers.amounts.units import ON_A_SCALE, convert
from uq_core.answers.amounts.values import Quantity, Value

_ROUGHLY = 0.1  # a share of the figure
_PAST_A_BOUND = 1.5  # times the figure
_WAYS = {"above": 1, "below": -1}


def may_both_hold(first: Value, second: Value) -> bool:
    """As "nearly 40" and 38 may, or "under $20" and $17.99. Two bounds are two limits, and may not."""
    is_per_the_same = not (first.rates and second.rates) or first.rates == second.rates
    return is_per_the_same and (_leaves_room(first, second) or _leaves_room(second, first))


def as_percentages(ours: Value, theirs: Value) -> tuple[float, float] | None:
    """If one is a percentage, and the other a fraction such as "a third" or "1 in 4"."""
    for one, other in ((ours, theirs), (theirs, ours)):
        match one.points, other.points:
            case (Quantity(fraction, "", step),), (Quantity(percent, "percent"),):
                if 0 < fraction < 1 and (one.is_spelled or not step) and percent <= 100:
                    return (100 * fraction, percent) if one is ours else (percent, 100 * fraction)
    return None


def _leaves_room(loose: Value, exact: Value) -> bool:
    match loose.points, exact.points:
        case (Quantity(figure, unit, step),), (Quantity(other, its_unit),) if not exact.bound:
            here = other if unit == its_unit else convert(other, its_unit, unit)
            if shares := as_percentages(loose, exact):
                (figure, here), step = shares, step if unit else 10
            if loose.is_time or unit in ON_A_SCALE or not here or min(figure, here) <= 0:
                return False
            if loose.bound in _WAYS:
                return bool(1 <= (here / figure) ** _WAYS[loose.bound] < _PAST_A_BOUND)
            return loose.is_rough and abs(here - figure) < min(
                last_place(figure, step) / 2, _ROUGHLY * figure
            )
    return False
