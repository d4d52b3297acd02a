"""Finds the values in a text."""

import math
import re
from dataclasses import replace
from functools import lru_cache
from itertools import pairwise

from uq_core.answers.amounts.dates import ERA, Date, find_dates
from uq_core.answers.amounts.formulas import find_formulas
from uq_core.answers.amounts.numerals import Numeral, find_numerals
from uq_core.answers.amounts.rates import find_frequencies, rates_after
from uq_core.answers.amounts.rounding import Reach, reach_of, years_of
from uq_core.answers.amounts.shortcuts import find_shortcuts
from uq_core.answers.amounts.units import convert, currency_before, unit_after
from uq_core.answers.amounts.values import YEARS, Quantity, Value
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
_PART_OF_A_PERIOD = re.compile(r"\b(early|mid|late)[ -]\Z")
_BIRTHDAY = re.compile(r" (?:birthday|anniversary)")
_BELOW_ZERO = re.compile(r" below (?:zero|freezing)")
_OF_ONE = re.compile(r" (?:of )?an?(?= )")  # between a fraction and its unit
_ONE_PERIOD = re.compile(
    r"(?:^|(?<=\bis )|(?<=about )|(?<=within )|(?<=for )|\b(?=an? \w+ (?:before|after|later|ago)\b))an? "
    r"(minute|hour|day|week|month|year|decade|century)\b( and a half)?"
)
_AREA_OR_VOLUME = re.compile(r"[cdkm]m\^[23]")
_SLASHED = re.compile(r"(?:/[^\W\d]+(?:\^\d)?)+")  # as in "5 mg/kg/day"
_ON_A_SCALE = ("celsius", "fahrenheit", "degree", "DECADE", "CENTURY")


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
    found += [
        Value(tuple(Quantity(count, unit) for count in counts), start=start, end=end)
        for start, end, counts, unit in find_frequencies(low)
    ]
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
    years = None
    period = _PERIOD.match(low, end)
    if period and (numeral.is_ordinal or (number % 10 == 0 and number >= 1000)):
        unit, end = "CENTURY" if numeral.is_ordinal else "DECADE", period.end()
        part = _PART_OF_A_PERIOD.search(low, max(0, start - 8), start)
        years = None if ERA.match(low, end) else years_of(int(number), unit, part[1] if part else "")
    elif numeral.is_ordinal and (birthday := _BIRTHDAY.match(low, end)):
        return Value((Quantity(number, "year"),), start=start, end=birthday.end())
    elif currency := currency_before(low, start) or currency_before(
        low[: start + 2], start + 2 * (number < 0)
    ):
        unit, start = currency[0], min(start, currency[1])
    elif language in ("ja", "zh") and text.startswith("年", end) and number in YEARS:
        point, end = Date(int(number)), end + 1
    elif 0 < number < 1 and (numeral.is_spelled or not numeral.step) and (link := _OF_ONE.match(low, end)):
        unit, end = unit_after(text, link.end(), language) or (unit, end)
    elif not numeral.is_ordinal and (after := unit_after(text, end, language)):
        # Russian says "1961 года" for a year and "3 года" for three years.
        is_year = language == "ru" and number in YEARS and after[0] in ("year", "gram")
        unit, end = ("", end) if is_year else after
    if era := ERA.match(low, end):
        number, end = -number if era["bc"] else number, era.end()
        point = None if unit else Date(int(number))
    elif below := _BELOW_ZERO.match(low, end):
        number, end = -number, below.end()
    point = point or Quantity(float(f"{number:.15g}"), unit, numeral.step)
    return Value(
        (point,),
        is_spelled=numeral.is_spelled,
        is_ordinal=numeral.is_ordinal,
        period=years,
        start=start,
        end=end,
    )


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
        return replace(first, points=ends, period=None, end=second.end) if ends else None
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
        if left.value in YEARS and right.value < 100 and not right.unit:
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
    if not (value.is_date or value.unit.startswith("1/")):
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
