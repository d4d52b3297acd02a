"""The exact things that a text may hold, compared as values: amounts, ranges, dates and codes."""

import math
from collections.abc import Iterable
from dataclasses import dataclass, field, replace
from itertools import product

from uq_core.answers.amounts.addresses import is_same_number, leads_to
from uq_core.answers.amounts.algebra import are_the_same, constant_of, parse_formula
from uq_core.answers.amounts.dates import Date
from uq_core.answers.amounts.rates import converted_rates, implied_by
from uq_core.answers.amounts.rounding import Reach, last_place
from uq_core.answers.amounts.units import convert, customary_sizes, is_loose_name, leeway_of

_CLASHING_BOUNDS = {
    frozenset(pair)
    for pair in (("", "above"), ("", "below"), *product(("least", "above"), ("most", "below")))
}
SIZE = "×"  # the code of a value whose points are the sides of something
YEARS = frozenset(range(1000, 2101))  # a range would look for a float one by one
_AGES = ("year", "month")
_ROUNDING = 0.01  # the most that rounding may change a value
_ROUGHLY = 0.05  # and a round figure, as "two months" is for 63 days
_RULE_OF_THUMB = 0.1  # and a converted rate, as 2 mg per kg is for 1 mg per pound
_IN_A_RECIPE, _COOLEST_OVEN = 0.025, 120  # where 180 °C is 350 °F


@dataclass(frozen=True)
class Quantity:
    value: float
    unit: str = ""
    step: float = field(default=1.0, compare=False)


@dataclass(frozen=True)
class Value:
    """One point or the two ends of a range; or else a code, such as a citation or a formula."""

    points: tuple[Quantity | Date, ...] = ()
    code: str = ""
    bound: str = ""  # "above" or "below"; or "least" or "most", which allow the value itself
    rates: frozenset[str] = frozenset()  # "per day", "every 6 hours"
    sense: str = ""  # "up" or "down" for a change, "working" or "calendar" for days, "N" for a latitude
    formula: str = field(default="", compare=False)  # as written; `code` then holds it without spaces
    is_rough: bool = field(default=False, compare=False)
    reach: Reach | None = field(default=None, compare=False)  # if it says that it is a round figure
    period: range | None = None  # the years of a decade or century, or of the part of it that is named
    recurs: bool = field(default=False, compare=False)  # as "twice a day" and "every 6 hours" say
    is_an_age: bool = field(default=False, compare=False)  # with no unit, as in "aged 6"
    is_implied: bool = field(default=False, compare=False)  # as the 1 of "every day" is
    is_spelled: bool = field(default=False, compare=False)
    is_ordinal: bool = field(default=False, compare=False)
    start: int = field(default=0, compare=False)
    end: int = field(default=0, compare=False)

    @property
    def is_date(self) -> bool:
        return bool(self.points) and isinstance(self.points[0], Date)

    @property
    def unit(self) -> str:
        return self.points[-1].unit if self.points and isinstance(self.points[-1], Quantity) else ""

    @property
    def could_be_year(self) -> bool:
        return not (self.unit or self.code) and all(
            isinstance(point, Quantity) and point.value in YEARS for point in self.points or [None]
        )

    @property
    def is_time(self) -> bool:
        return self.is_date or self.could_be_year

    @property
    def is_a_frequency(self) -> bool:
        return self.unit.startswith("1/")

    @property
    def is_a_month(self) -> bool:
        """Or a run of them, with no day or year."""
        return self.is_date and all(isinstance(p, Date) and p == Date(month=p.month) for p in self.points)

    @property
    def months(self) -> list[int]:
        """Those that it spans, if it names no year."""
        ends = [p.month for p in self.points if isinstance(p, Date) and p.month and not p.year]
        count = (ends[-1] - ends[0]) % 12 + 1 if ends else 0
        return [(ends[0] - 1 + later) % 12 + 1 for later in range(count)]

    @property
    def ends(self) -> list["Value"]:
        """Each of its points as a value of its own."""
        return [Value((point,)) for point in self.points]

    @property
    def is_a_score(self) -> bool:
        """As "7–2" and "3–3" are. A range rises."""
        numbers = [point.value for point in self.points if isinstance(point, Quantity) and not point.unit]
        return len(numbers) == 2 and numbers[0] >= numbers[1] >= 0 and not (self.could_be_year or self.code)

    @property
    def _quantities(self) -> list[Quantity]:
        return [point for point in self.points if isinstance(point, Quantity)]

    @property
    def _is_in_days_a_week(self) -> bool:
        return self.unit == "day" and [*self.rates] == ["per week"]

    @property
    def _years(self) -> list[float]:
        years = (point.year if isinstance(point, Date) else point.value for point in self.points)
        return [year for year in years if year] if self.is_time else []

    @property
    def _as_ratio(self) -> str:
        """So that "2 to 1" is 2:1."""
        return self.code or ":".join(f"{p.value:g}{p.unit}" for p in self._quantities)

    def covers(self, other: "Value") -> bool:
        """Whether the other value says all that this one says: "500" and "0.5 g" cover "500 mg a day"."""
        if (self.formula or other.formula) and self.code != other.code:
            return _is_same_mathematics(self, other)
        if self.code != other.code and ":" in self._as_ratio and self._as_ratio == other._as_ratio:
            return True
        if is_same_number(self.code, other.code):
            return True
        other = other.in_the_terms_of(self)
        if self.bound in ("least", "most") and len(other.points) > len(self.points) and not other.code:
            end = other.points[self.bound == "most"]  # "up to 4 days" says less than "3-4 days"
            other = replace(other, points=(end,))
        is_rough = self.is_rough or len(self.points) > 1  # so that 15–20 cm is 6–8 inches
        return (
            (self.code, len(self.points)) == (other.code, len(other.points))
            and frozenset((self.bound, other.bound)) not in _CLASHING_BOUNDS
            and self.rates <= implied_by(other.rates)
            and (self.sense in ("", other.sense) or (self.unit == "day" and not other.sense))
            and not (self.period and other.period and not {*other.period} <= {*self.period})
            and all(_covers(*pair, is_rough) for pair in zip(self.points, other.points, strict=True))
        )

    def in_the_terms_of(self, other: "Value") -> "Value":
        """Per kg for per pound, "every 12 hours" for "twice a day", and "6 years" for "aged 6"."""
        ours = self._quantities
        if self.rates and other.rates and (found := converted_rates(self.rates, other.rates)):
            factor, rates = found
            points = other._near(replace(p, value=p.value * factor) for p in ours)
            return replace(self, points=points, rates=rates)
        if self.is_an_age and other.unit in _AGES:
            return replace(self, points=tuple(replace(p, unit="year") for p in ours), is_an_age=False)
        if other.is_an_age and self.unit in _AGES and (size := convert(1, self.unit, "year")):
            return replace(self, points=tuple(Quantity(round(p.value * size, 9)) for p in ours))
        if self._is_in_days_a_week and other.is_a_frequency:
            weekly = replace(self, points=tuple(replace(p, unit="1/week") for p in ours), rates=frozenset())
            return weekly.in_the_terms_of(other)
        if other._is_in_days_a_week and self.unit == "1/week":
            return replace(self, points=tuple(replace(p, unit="day") for p in ours), rates=other.rates)
        if _counts_the_same(self, other) or _counts_the_same(other, self):
            return replace(self, points=other.points, rates=other.rates)
        points = other._near(Quantity(size, other.unit) for size in self._as_often_as(other))
        return replace(self, points=points) if points else self

    def _as_often_as(self, other: "Value") -> list[float]:
        """Its numbers in the other's unit, if they say how often in two ways."""
        if self.is_a_frequency and other.is_a_frequency and self.unit != other.unit:
            return [convert(p.value, p.unit, other.unit) or 0.0 for p in self._quantities]
        if self.is_a_frequency != other.is_a_frequency and self.recurs and other.recurs:
            turned = self.unit.removeprefix("1/") if self.is_a_frequency else f"1/{self.unit}"
            return [convert(1 / p.value, turned, other.unit) or 0.0 for p in reversed(self._quantities)]
        return []

    def _near(self, converted: Iterable[Quantity]) -> tuple[Quantity, ...]:
        """Each as this value states it, if it is that by a rule of thumb."""

        def stated(exact: Quantity) -> float:
            own = (convert(p.value, p.unit, exact.unit) for p in self._quantities)
            near = (each for each in own if each and math.isclose(each, exact.value, rel_tol=_RULE_OF_THUMB))
            return next(near, exact.value)

        return tuple(replace(each, value=stated(each)) for each in converted)

    def rounds(self, other: "Value") -> bool:
        """As "about 8 billion" does 8.2 billion, "the 1870s" does 1876, and a site does its pages."""
        if self.code:
            return leads_to(self.code, other.code)
        if self.period:
            years = other.period or other._years
            return (
                bool(years) and not (self.bound or other.bound) and all(year in self.period for year in years)
            )
        is_alike = self.rates <= implied_by(other.rates) and self.sense in ("", other.sense)
        match self.reach, self.points, other.points:
            case Reach(below, above), (Quantity() as ours,), (Quantity() as theirs,) if is_alike:
                is_unlike = (self.bound and other.bound) or bool(ours.unit) != bool(theirs.unit)
                here = None if is_unlike else _in_our_unit(ours, theirs)
                return here is not None and -below < here - ours.value < above
        return False

    def allows(self, other: "Value") -> bool:
        """Whether the other, though not the same, lies in this range or rounds to this figure."""
        other = other.in_the_terms_of(self)
        if self.is_a_month or (self.months and other.is_a_month):
            return other.is_a_month and {*other.months} <= {*self.months}
        if self.is_date:
            return any(end.matches(other) for end in self.ends)
        ends = [point.value for point in self._quantities]
        point = other.points[0] if len(other.points) == 1 else None
        if self.code or not (ends and isinstance(point, Quantity) and self.unit and other.unit):
            return False
        clashes = frozenset((self.bound, other.bound)) in _CLASHING_BOUNDS
        has_other_rate = self.rates and other.rates and self.rates != other.rates
        if clashes or has_other_rate or (value := convert(point.value, other.unit, self.unit)) is None:
            return False
        leeway = _ROUGHLY + leeway_of(self.unit, other.unit)
        is_rounded = round(value / (place := last_place(ends[0], 1))) * place == ends[0] and math.isclose(
            value, ends[0], rel_tol=leeway
        )
        is_measured = self.is_rough or other.is_rough or self.unit != other.unit
        return min(ends) <= value <= max(ends) if len(ends) > 1 else is_rounded and is_measured

    def as_year(self) -> "Value":
        """Only the year of a date."""
        years = [point.year for point in self.points if isinstance(point, Date) and point.year]
        return replace(self, points=tuple(map(Date, years))) if len(years) == len(self.points) else self

    def matches(self, other: "Value") -> bool:
        return self.covers(other) or other.covers(self)


def _counts_the_same(count: Value, frequency: Value) -> bool:
    """As "3 meals a day" and "three times a day" do."""
    is_per_its_period = [*count.rates] == [frequency.unit.replace("1/", "per ")]
    return is_per_its_period and [*count.points] == [replace(p, unit="") for p in frequency._quantities]


def _covers(ours: Quantity | Date, theirs: Quantity | Date, is_rough: bool) -> bool:
    if isinstance(ours, Date):
        is_year = isinstance(theirs, Quantity) and not theirs.unit and ours == Date(int(theirs.value))
        return is_year or (isinstance(theirs, Date) and ours.covers(theirs))
    if isinstance(theirs, Date):
        return not ours.unit and ours.value == theirs.year
    if {ours.unit, theirs.unit} == {"", "percent"}:
        share, percent = (ours, theirs) if theirs.unit else (theirs, ours)
        is_rounded = share.step == 0 and _rounds_to(share.value * 100, percent, _ROUGHLY)
        if share.value < 1 and (is_rounded or _equal(share.value * 100, percent.value)):
            return True
    if _is_by_custom(ours, theirs) or _is_by_custom(theirs, ours):
        return True
    if (theirs_here := _in_our_unit(ours, theirs)) is None:
        return False
    if _equal(ours.value, theirs_here):
        return True
    # Feet never come out exactly in metres, and "about 300,000" is a fair way to say 299,792.
    if not _is_loose(ours, theirs) and _is_another_system(ours.unit, theirs.unit):
        ours_there = convert(ours.value, ours.unit, theirs.unit) or 0.0
        return _is_converted(theirs_here, ours, is_rough) or _is_converted(ours_there, theirs, is_rough)
    if (
        0 < theirs.step < ours.step
        and ours.unit == theirs.unit
        and abs(ours.value - theirs_here) <= ours.step / 2
    ):
        return math.isclose(ours.value, theirs_here, rel_tol=_ROUNDING)  # 8,849 m for 8,848.86 m
    is_exact_kind = ours.unit.endswith("gram") or (not ours.unit and ours.value in YEARS)
    return (
        (is_rough or ours.step == 0)
        and not is_exact_kind
        and _rounds_to(theirs_here, ours, 0.005, theirs.step)
    )


def _is_by_custom(one: Quantity, other: Quantity) -> bool:
    return any(_equal(one.value * size, other.value) for size in customary_sizes(one.unit, other.unit))


def _is_loose(ours: Quantity, theirs: Quantity) -> bool:
    return not ours.unit or is_loose_name(ours.unit, theirs.unit)


def _in_our_unit(ours: Quantity, theirs: Quantity) -> float | None:
    if _is_loose(ours, theirs):
        return theirs.value
    return convert(theirs.value, theirs.unit, ours.unit) if theirs.unit else None


def _is_same_mathematics(first: Value, second: Value) -> bool:
    if not first.formula:
        first, second = second, first
    if second.formula:
        return are_the_same(parse_formula(first.formula), parse_formula(second.formula))
    if len(second.points) != 1 or not isinstance(number := second.points[0], Quantity):
        return False
    ours = constant_of(parse_formula(first.formula))
    return ours is not None and (_equal(ours, number.value) or _rounds_to(ours, number, _ROUNDING))


def _equal(first: float, second: float) -> bool:
    return math.isclose(first, second, rel_tol=1e-13)


def _is_another_system(unit: str, other: str) -> bool:
    size = abs(convert(1.0, unit, other) or 1.0)
    return not math.isclose(math.log10(size), round(math.log10(size)), abs_tol=1e-9)


def _is_converted(exact: float, stated: Quantity, is_rough: bool) -> bool:
    """A share of a temperature means little, since its zero is arbitrary: 40 °F is 4 °C, though 11% off."""
    if stated.unit in ("celsius", "fahrenheit"):
        leeway = _IN_A_RECIPE if stated.unit == "celsius" and stated.value >= _COOLEST_OVEN else _ROUNDING
        return abs(exact - stated.value) < stated.step / 2 or _rounds_to(exact, stated, leeway)
    return _rounds_to(exact, stated, _ROUGHLY if is_rough else _ROUNDING)


def _rounds_to(exact: float, stated: Quantity, tolerance: float, fraction_step: float = 0.0) -> bool:
    step, error = last_place(stated.value, stated.step or fraction_step), abs(exact - stated.value)
    return error <= step * 0.5001 and error <= max(tolerance * abs(stated.value), 1e-9)
