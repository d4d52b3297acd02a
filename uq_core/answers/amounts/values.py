"""Finds the exact things in a text, and compares them as values: amounts, ranges, dates and codes."""

import cmath
import math
import re
from dataclasses import dataclass, field, replace
from functools import lru_cache
from itertools import pairwise, product

from uq_core.answers.amounts.dates import ERA, Date, find_dates
from uq_core.answers.amounts.formulas import find_formulas, samples_of
from uq_core.answers.amounts.numerals import Numeral, find_numerals
from uq_core.answers.amounts.rates import converted_rates, implied_by, rates_after
from uq_core.answers.amounts.rounding import Reach, last_place, reach_of
from uq_core.answers.amounts.shortcuts import find_shortcuts
from uq_core.answers.amounts.units import convert, currency_before, is_loose_name, leeway_of, unit_after
from uq_core.answers.language.vocabulary import listed, lowered

_CODE = re.compile(
    r"`[^`\n]{1,200}`"
    r"|(?<![\w.])(?:https?://[^\s\"]{0,200}[\w/]|(?:doi:)?10\.\d{4,9}/[^\s\"]{0,80}\w"
    r"|[\w.+-]{1,40}@[\w.-]{1,40}\w"
    r"|\d{1,4} (?:[A-Z][A-Za-z]{0,5}\. ?|[A-Z]{2,5} ){1,4}(?:\d(?:d|th|nd"
    r"|rd) )?(?:§{1,2} ?)?\d{1,5}[a-z]?(?:\(\w{1,3}\)){0,4}"
    r"|\d{1,4}[a-z]?(?:\(\w{1,3}\)){1,4}|(?:\+\d{1,3}[ -])?(?:\(\d{2,5}\) ?"
    r"|\d{1,5}-)\d{1,7}(?:-\d{1,7}){1,4}(?:-?X)?|97[89]\d{10}"
    r"|v?\d{1,3}(?:\.\d{1,3}){1,5}\.\d{1,2}(?!\d)|0\d{2,14}(?![\d.,:])|\d{1,3}:\d{1,3}(?:[-–:]\d{1,3})?"
    r"|(?:[4-9]\d|\d{3})/[1-9]\d(?![\d/])|\d{1,5} ?[x×] ?\d{1,5}(?![\d^])|[OΘ]\([^()]{1,20}\)"
    r"|\d{1,4}[A-Z]{1,3}-\d{1,4}\b(?! ?[A-Z]\b)"
    r"|(?:UTC|GMT) ?[-+−] ?\d{1,2}(?::\d\d)?)"
)
_BOUND = re.compile(
    r"(?:(?P<least>\b(?:at least|no less than|mindestens|au moins|al ?menos?|pelo menos|minstens)|≥)"
    r"|(?P<most>\b(?:no more than|at most|up to|bis zu)|≤)"
    r"|(?P<above>\b(?:more than|greater than|over|above|after|mehr als|uber|plus de|mas de|mais de)|>)"
    r"|(?P<below>\b(?:less than|fewer than|under|below|before|weniger als|moins de|menos de)|<)"
    r"|(?P<about>\b(?:about|around|approximately|approx\.?|roughly|nearly|almost|circa|ca?\.|etwa|rund"
    r"|estimated|close to|ungefahr"
    r"|environ|aproximadamente|unos|cerca de|около|примерно)|[~≈约約])) ?\Z"
)
_RANGE = re.compile(r" ?[-–—~〜] ?| (?:to|through|until|bis|a|al|tot|до) |到|至|から")
_BETWEEN = re.compile(r"\b(?:between|zwischen|entre|tra|tussen) (?:the years )?\Z")
_VAGUE = re.compile(r"\b(?:few|several|many|couple(?: of)?) \Z")  # a few hundred is not 100
_PLUS = re.compile(r"\+(?! ?\d)")  # as in "17,000+ islands"
_PERIOD = re.compile(r"'?s\b|[ -]century")
_BIRTHDAY = re.compile(r" (?:birthday|anniversary)")
_BELOW_ZERO = re.compile(r" below (?:zero|freezing)")
_OF_ONE = re.compile(r" (?:of )?an?(?= )")  # between a fraction and its unit
_ONE_PERIOD = re.compile(
    r"(?:^|(?<=\bis )|(?<=about )|(?<=within )|(?<=for ))an? "
    r"(minute|hour|day|week|month|year|decade|century)\b( and a half)?"
)
_AREA_OR_VOLUME = re.compile(r"[cdkm]m\^[23]")
_SLASHED = re.compile(r"(?:/[^\W\d]+(?:\^\d)?)+")  # as in "5 mg/kg/day"
_CLASHING_BOUNDS = {
    frozenset(pair)
    for pair in (("", "above"), ("", "below"), *product(("least", "above"), ("most", "below")))
}
_YEARS = frozenset(range(1000, 2101))  # a range would look for a float one by one
_ON_A_SCALE = ("celsius", "fahrenheit", "degree", "DECADE", "CENTURY")
_ROUNDING = 0.01  # the most that rounding may change a value
_ROUGHLY = 0.05  # and a round figure, as "two months" is for 63 days
_RULE_OF_THUMB = 0.1  # and a converted rate, as 2 mg per kg is for 1 mg per pound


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
    direction: str = ""  # "up" or "down", for the size of a change
    formula: str = field(default="", compare=False)  # as written; `code` then holds it without spaces
    is_rough: bool = field(default=False, compare=False)
    reach: Reach | None = field(default=None, compare=False)  # if it says that it is a round figure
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
        return not self.unit and all(
            isinstance(point, Quantity) and point.value in _YEARS for point in self.points or [None]
        )

    @property
    def is_time(self) -> bool:
        return self.is_date or self.could_be_year

    @property
    def is_a_score(self) -> bool:
        """As "7–2" and "3–3" are. A range rises."""
        numbers = [point.value for point in self.points if isinstance(point, Quantity) and not point.unit]
        return len(numbers) == 2 and numbers[0] >= numbers[1] >= 0 and not self.could_be_year

    def covers(self, other: "Value") -> bool:
        """Whether the other value says all that this one says: "500" and "0.5 g" cover "500 mg a day"."""
        if (self.formula or other.formula) and self.code != other.code:
            return _is_same_mathematics(self, other)
        other = other.at_the_rate_of(self)
        is_rough = self.is_rough or len(self.points) > 1  # so that 15–20 cm is 6–8 inches
        return (
            (self.code, len(self.points)) == (other.code, len(other.points))
            and frozenset((self.bound, other.bound)) not in _CLASHING_BOUNDS
            and self.rates <= implied_by(other.rates)
            and self.direction in ("", other.direction)
            and all(_covers(*pair, is_rough) for pair in zip(self.points, other.points, strict=True))
        )

    def at_the_rate_of(self, other: "Value") -> "Value":
        """Per kg, if this is per pound and the other per kg."""
        if not (self.rates and other.rates and (found := converted_rates(self.rates, other.rates))):
            return self
        factor, rates = found
        stated = [convert(p.value, p.unit, self.unit) for p in other.points if isinstance(p, Quantity)]

        def scaled(point: Quantity) -> Quantity:
            exact = point.value * factor
            near = (each for each in stated if each and math.isclose(each, exact, rel_tol=_RULE_OF_THUMB))
            return replace(point, value=next(near, exact))

        return replace(
            self, points=tuple(scaled(p) for p in self.points if isinstance(p, Quantity)), rates=rates
        )

    def rounds(self, other: "Value") -> bool:
        """As "about 8 billion" and "over 8 billion" do 8.2 billion."""
        is_alike = self.rates <= implied_by(other.rates) and self.direction in ("", other.direction)
        match self.reach, self.points, other.points:
            case Reach(below, above), (Quantity() as ours,), (Quantity() as theirs,) if is_alike:
                is_unlike = (self.bound and other.bound) or bool(ours.unit) != bool(theirs.unit)
                here = None if is_unlike else _in_our_unit(ours, theirs)
                return here is not None and -below < here - ours.value < above
        return False

    def allows(self, other: "Value") -> bool:
        """Whether the other, though not the same, lies in this range or rounds to this figure."""
        other = other.at_the_rate_of(self)
        if self.is_date:
            return any(Value((end,)).matches(other) for end in self.points)
        ends = [point.value for point in self.points if isinstance(point, Quantity)]
        point = other.points[0] if len(other.points) == 1 else None
        if not (ends and isinstance(point, Quantity) and self.unit and other.unit):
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


@lru_cache(maxsize=4096)
def find_values(text: str, language: str) -> tuple[Value, ...]:
    """Each with its bound and its rates: "up to 400 mg every 6 hours" is one value."""
    values = [_qualified(value, lowered(text)) for value in _unqualified(text, language)]
    return tuple(value for before, value in pairwise([Value(), *values]) if value.end > before.end)


@lru_cache(maxsize=4096)
def bare_values(text: str, language: str) -> tuple[Value, ...]:
    """Each alone: "up to 400 mg every 6 hours" is two. An amount still knows what it is per."""
    values = [(value, _qualified(value, lowered(text))) for value in _unqualified(text, language)]
    return tuple(
        replace(
            value,
            is_rough=full.is_rough,
            reach=full.reach,
            rates=frozenset(rate for rate in full.rates if rate.startswith("per ")),
            end=_end_of_its_units(text, value.end, language) if full.rates else value.end,
        )
        for value, full in values
    )


def _end_of_its_units(text: str, end: int, language: str) -> int:
    """Without them, "1 mg" would be said to differ from "1 mg"."""
    end = slashed.end() if (slashed := _SLASHED.match(text, end)) else end
    while text.startswith(" per ", end) and (unit := unit_after(text, end + len(" per"), language)):
        end = unit[1]
    return end


@lru_cache(maxsize=4096)
def _unqualified(text: str, language: str) -> list[Value]:
    low = lowered(text)
    numerals = find_numerals(text, language)
    found = [
        Value((date,), start=start, end=end) for start, end, date in find_dates(text, numerals, language)
    ]
    found += [Value(code=keys, start=start, end=end) for start, end, keys in find_shortcuts(text)]
    for match in _CODE.finditer(text):  # with its unit, or "120/80 mmHg" would be read as a fraction
        unit = unit_after(text, match.end(), language) if "/" in match[0][:4] else None
        found.append(Value(code=_code(match[0]), start=match.start(), end=unit[1] if unit else match.end()))
    found += [
        Value(code=text[start:end].replace(" ", ""), formula=text[start:end], start=start, end=unit_end)
        for start, end in find_formulas(text)
        if not _AREA_OR_VOLUME.fullmatch(text, start, end)
        for _, unit_end in [unit_after(text, end, language) or ("", end)]
    ]
    definite = [
        n for n in numerals if not (n.is_spelled and _VAGUE.search(low, max(0, n.start - 12), n.start))
    ]
    found += [_amount(numeral, text, low, language) for numeral in definite]
    for match in _ONE_PERIOD.finditer(low):
        amount = Quantity(1.5 if match[2] else 1.0, match[1])
        found.append(Value((amount,), is_spelled=True, start=match.start(), end=match.end()))
    values: list[Value] = []
    for value in sorted(found, key=lambda value: (value.start, -value.end)):
        if values and value.start < values[-1].end:
            continue
        if values and (joined := _joined(values[-1], value, low, language)):
            values[-1] = joined
        else:
            values.append(value)
    return values


def _code(text: str) -> str:
    if re.fullmatch(r"\d+ [A-Z].*", text):
        text = re.sub(r"[.§]", "", text)
    elif re.fullmatch(r"[-+()\d X]{9,}", text):
        text = re.sub(r"[-+()]", "", text)
    elif offset := re.fullmatch(r"(?:UTC|GMT) ?(\D) ?0?(\d+)(?::00|(:\d\d))?", text):
        text = f"UTC{offset[1].replace('−', '-')}{offset[2]}{offset[3] or ''}"
    text = re.sub(r"^(?:https?://(?:www\.|(?:dx\.)?doi\.org/)?|doi:|v(?=\d))|/$|\(\)$", "", text.strip("`"))
    return re.sub(r"\s", "", text).replace("–", "-").replace("×", "x").casefold()


def _amount(numeral: Numeral, text: str, low: str, language: str) -> Value:
    start, end, unit, number = numeral.start, numeral.end, "", numeral.value
    point: Quantity | Date | None = None
    period = _PERIOD.match(low, end)
    if period and (numeral.is_ordinal or (number % 10 == 0 and number >= 1000)):
        unit, end = "CENTURY" if numeral.is_ordinal else "DECADE", period.end()
    elif numeral.is_ordinal and (birthday := _BIRTHDAY.match(low, end)):
        return Value((Quantity(number, "year"),), start=start, end=birthday.end())
    elif currency := currency_before(low, start) or currency_before(
        low[: start + 2], start + 2 * (number < 0)
    ):
        unit, start = currency[0], min(start, currency[1])
    elif language in ("ja", "zh") and text.startswith("年", end) and number in _YEARS:
        point, end = Date(int(number)), end + 1
    elif 0 < number < 1 and (numeral.is_spelled or not numeral.step) and (link := _OF_ONE.match(low, end)):
        unit, end = unit_after(text, link.end(), language) or (unit, end)
    elif not numeral.is_ordinal and (after := unit_after(text, end, language)):
        # Russian says "1961 года" for a year and "3 года" for three years.
        is_year = language == "ru" and number in _YEARS and after[0] in ("year", "gram")
        unit, end = ("", end) if is_year else after
    if era := ERA.match(low, end):
        number, end = -number if era["bc"] else number, era.end()
        point = None if unit else Date(int(number))
    elif below := _BELOW_ZERO.match(low, end):
        number, end = -number, below.end()
    point = point or Quantity(float(f"{number:.15g}"), unit, numeral.step)
    return Value((point,), is_spelled=numeral.is_spelled, is_ordinal=numeral.is_ordinal, start=start, end=end)


def _joined(first: Value, second: Value, low: str, language: str) -> Value | None:
    """Two values that are one: a range, "5 feet 11 inches", or a date with its time."""
    between = low[first.end : second.start]
    yearless = tuple(
        point for point in first.points if isinstance(point, Date) and point.day and not point.year
    )
    if len(yearless) == 2 and second.could_be_year and between in (", ", " "):
        year = next(int(point.value) for point in second.points if isinstance(point, Quantity))
        return replace(first, points=tuple(replace(date, year=year) for date in yearless), end=second.end)
    if len(first.points) != 1 or len(second.points) != 1:
        return None
    (left,), (right,) = first.points, second.points
    opener = _BETWEEN.search(low, max(0, first.start - 20), first.start)
    is_and = between.strip() in {"and", *listed("and", language)}
    if _RANGE.fullmatch(between) or (opener and is_and):
        ends = _range(left, right, low[second.start : second.end])
        return replace(first, points=ends, end=second.end) if ends else None
    if isinstance(left, Quantity) and isinstance(right, Quantity) and between.strip() in ("±", "+/-"):
        return replace(first, points=(replace(left, unit=left.unit or right.unit),), end=second.end)
    if isinstance(left, Quantity) and isinstance(right, Quantity) and between in (" in ", " out of "):
        is_share = 0 < left.value < right.value and not (left.unit or right.unit or second.could_be_year)
        return (
            replace(first, points=(Quantity(left.value / right.value, step=0),), end=second.end)
            if is_share
            else None
        )
    if isinstance(left, Date) and isinstance(right, Date) and between in (" at ", ", at ", " ", ", "):
        if left.minute is None and right.minute is not None:
            return replace(first, points=(replace(left, minute=right.minute),), end=second.end)
    elif (
        isinstance(left, Quantity) and isinstance(right, Quantity) and (is_and or between in ("", " ", ", "))
    ):
        unit = right.unit or ("inch" if left.unit == "foot" and between != ", " else "")
        size = convert(1.0, unit, left.unit) if unit and left.unit and unit != left.unit else None
        if size and 0 < size * right.value < 1:
            total = Quantity(round(left.value / size + right.value, 9), unit, right.step)
            return replace(first, points=(total,), end=second.end)
    return None


def _range(left: Quantity | Date, right: Quantity | Date, right_text: str) -> tuple[Quantity | Date, ...]:
    """The ends of a range, each with what is said only once: "200-400 mg", "1-3 July 1863", "1914-18"."""
    if isinstance(left, Quantity) and isinstance(right, Quantity):
        if left.value in _YEARS and right.value < 100 and not right.unit:
            right = Quantity(left.value // 100 * 100 + right.value)
        elif right.step > 1 and left.step <= 1 and left.value < 1000:
            scaled = find_numerals(right_text, "en")
            left = replace(left, value=left.value * (scaled[0].scale if scaled else 1))
        return replace(left, unit=left.unit or right.unit), replace(right, unit=right.unit or left.unit)
    if isinstance(left, Quantity) and isinstance(right, Date):
        if right.day and left.value <= 31:
            return replace(right, day=int(left.value)), right
        return Date(int(math.copysign(left.value, right.year or 1))), right
    if isinstance(left, Date) and isinstance(right, Quantity):
        is_day = left.day and right.value <= 31
        return left, replace(left, day=int(right.value)) if is_day else Date(int(right.value))
    assert isinstance(left, Date) and isinstance(right, Date)
    return replace(left, year=left.year or right.year), right


def _qualified(value: Value, low: str) -> Value:
    if value.code:
        return value
    if not value.is_date:
        rates, end = rates_after(low, value.end)
        value = replace(value, rates=rates, end=end)
        if rates in ({"per second"}, {"per hour"}) and value.unit in ("meter", "kilometer", "mile", "foot"):
            speed = f"{value.unit}/{min(rates).removeprefix('per ')}"
            value = replace(
                value,
                points=tuple(replace(p, unit=speed) for p in value.points if isinstance(p, Quantity)),
                rates=frozenset(),
            )
    if not (before := _BOUND.search(low, max(0, value.start - 18), value.start)):
        return replace(value, reach=_reach(value, "above", low)) if _PLUS.match(low, value.end) else value
    value = replace(value, reach=_reach(value, hedge := before.lastgroup or "", low))
    return (
        replace(value, is_rough=True)
        if hedge == "about"
        else replace(value, bound=hedge, start=before.start())
    )


def _reach(value: Value, hedge: str, low: str) -> Reach | None:
    """A share of a year or a temperature means little, since its zero is arbitrary."""
    is_a_year = value.could_be_year and low[value.start : value.end].isdigit()
    match value.points:
        case (Quantity(number, unit, step),) if not (is_a_year or unit in _ON_A_SCALE):
            return reach_of(number, step, hedge)
    return None


def _covers(ours: Quantity | Date, theirs: Quantity | Date, is_rough: bool) -> bool:
    if isinstance(ours, Date):
        is_year = isinstance(theirs, Quantity) and not theirs.unit and ours == Date(int(theirs.value))
        return is_year or (isinstance(theirs, Date) and ours.covers(theirs))
    if isinstance(theirs, Date):
        return not ours.unit and ours.value == theirs.year
    if {ours.unit, theirs.unit} == {"", "percent"}:
        share, percent = (ours, theirs) if theirs.unit else (theirs, ours)
        is_rounded = share.step == 0 and _rounds_to(share.value * 100, percent, _ROUNDING)
        if share.value < 1 and (is_rounded or _equal(share.value * 100, percent.value)):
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
    is_exact_kind = ours.unit.endswith("gram") or (not ours.unit and ours.value in _YEARS)
    return (
        (is_rough or ours.step == 0)
        and not is_exact_kind
        and _rounds_to(theirs_here, ours, 0.005, theirs.step)
    )


def _is_loose(ours: Quantity, theirs: Quantity) -> bool:
    return not ours.unit or is_loose_name(ours.unit, theirs.unit)


def _in_our_unit(ours: Quantity, theirs: Quantity) -> float | None:
    if _is_loose(ours, theirs):
        return theirs.value
    return convert(theirs.value, theirs.unit, ours.unit) if theirs.unit else None


def _is_same_mathematics(first: Value, second: Value) -> bool:
    if not first.formula:
        first, second = second, first
    ours = samples_of(first.formula) or ()
    if second.formula:
        theirs = samples_of(second.formula) or ()
        return 0 < len(ours) == len(theirs) and all(map(cmath.isclose, ours, theirs))
    if len(ours) != 1 or len(second.points) != 1 or not isinstance(number := second.points[0], Quantity):
        return False
    return _equal(ours[0].real, number.value) or _rounds_to(ours[0].real, number, _ROUNDING)


def _equal(first: float, second: float) -> bool:
    return math.isclose(first, second, rel_tol=1e-13)


def _is_another_system(unit: str, other: str) -> bool:
    size = abs(convert(1.0, unit, other) or 1.0)
    return not math.isclose(math.log10(size), round(math.log10(size)), abs_tol=1e-9)


def _is_converted(exact: float, stated: Quantity, is_rough: bool) -> bool:
    """A share of a temperature means little, since its zero is arbitrary: 40 °F is 4 °C, though 11% off."""
    if stated.unit in ("celsius", "fahrenheit"):
        return abs(exact - stated.value) < stated.step / 2 or _rounds_to(exact, stated, _ROUNDING)
    return _rounds_to(exact, stated, _ROUGHLY if is_rough else _ROUNDING)


def _rounds_to(exact: float, stated: Quantity, tolerance: float, fraction_step: float = 0.0) -> bool:
    step, error = last_place(stated.value, stated.step or fraction_step), abs(exact - stated.value)
    return error <= step * 0.5001 and error <= max(tolerance * abs(stated.value), 1e-9)
