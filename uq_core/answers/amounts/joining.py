"""Joins values that are one: a range, a size, "5 feet 11 inches", or a date with its time."""

import math
import re
from collections.abc import Iterator, Sequence
from dataclasses import replace
from itertools import pairwise

from uq_core.answers.amounts.dates import Date, time_before
from uq_core.answers.amounts.numerals import find_numerals
from uq_core.answers.amounts.units import convert
from uq_core.answers.amounts.values import SIZE, YEARS, Quantity, Value
from uq_core.answers.language.vocabulary import listed

PART_OF_A_PERIOD = re.compile(r"\b(early|mid|late)[ -]\Z")
_RANGE = re.compile(r" ?[-–—~〜] ?| (?:to|through|until|bis|a|al|tot|до) |到|至|から")
_BETWEEN = re.compile(r"\b(?:between|zwischen|entre|tra|tussen) (?:the years |early |mid[ -]|late )?\Z")
_ONE_MORE = re.compile(r", |,? (?:and|or|&) |/")
_BY = re.compile(r"(?: (?:wide|long|high|tall|deep))?(?: ?[x×] ?|(?P<in_words> by ))")
_MOST_SIDES = 3
_FEW = 10
_AFTER_A_LARGER = {("foot", ""): "inch", ("hour", "meter"): "minute"}  # as in "5 ft 11" and "3h 14m"


def joined_values(found: Sequence[Value], low: str, language: str) -> list[Value]:
    """Of those that overlap, the first and longest is kept."""
    values: list[Value] = []
    for value in sorted(found, key=lambda value: (value.start, -value.end)):
        if values and value.start < values[-1].end:
            continue
        if values and (joined := _size(values[-1], value, low) or _joined(values[-1], value, low, language)):
            values[-1] = joined
        else:
            values.append(value)
    return [*_with_seasons(values, low)]


def _with_seasons(values: Sequence[Value], low: str) -> Iterator[Value]:
    """A list of months with no gap, such as "June, July and August", is a range."""
    lists: list[list[Value]] = []
    for before, value in pairwise([Value(), *values]):
        if before.is_a_month and value.is_a_month and _ONE_MORE.fullmatch(low, before.end, value.start):
            lists[-1].append(value)
        else:
            lists.append([value])
    for first, *rest in lists:
        whole = rest and replace(first, points=(first.points[0], rest[-1].points[-1]), end=rest[-1].end)
        months = [month for each in (first, *rest) for month in each.months]
        yield from [whole] if whole and whole.months == months else [first, *rest]


def _size(first: Value, second: Value, low: str) -> Value | None:
    """Such as "210 × 297 mm". Lengths may come in any order."""
    sides = [point for point in (*first.points, *second.points) if isinstance(point, Quantity)]
    is_open = len(first.points) == 1 or first.code == SIZE
    by = _BY.fullmatch(low, first.end, second.start)
    if not (by and is_open and len(first.points) < len(sides) <= _MOST_SIDES):
        return None
    unit = second.unit or first.unit
    if by["in_words"] and not second.unit:  # as in "1 m by 2100"
        return None
    if unit and convert(1, unit, "meter"):
        sides = [replace(side, unit=side.unit or unit) for side in sides]
        sides.sort(key=lambda side: convert(side.value, side.unit, unit) or 0.0)
    elif unit not in ("", "PIXEL") or any(side.step != 1 for side in sides):  # "2 × 500 mg", "3/4 × 2"
        return None
    return Value(tuple(sides), SIZE, start=first.start, end=second.end)


def _joined(first: Value, second: Value, low: str, language: str) -> Value | None:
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
    between = PART_OF_A_PERIOD.sub("", between) if second.is_a_month else between
    opener = _BETWEEN.search(low, max(0, first.start - 20), first.start)
    is_and = between.strip() in {"and", *listed("and", language)}
    texts = low[first.start : first.end], low[second.start : second.end]
    is_an_age = first.is_an_age and not second.unit
    is_a_height = between == "-" and texts[0].endswith("-foot")  # "6-foot-9"
    if first.is_a_frequency != second.is_a_frequency:  # as in "monthly until six months"
        return None
    if (_RANGE.fullmatch(between) and not is_a_height) or (opener and is_and):
        ends = _range(left, right, *texts)
        return replace(first, points=ends, period=None, is_an_age=is_an_age, end=second.end) if ends else None
    points: tuple[Quantity | Date, ...] = ()
    if isinstance(left, Date) and isinstance(right, Date) and between in (" at ", ", at ", " ", ", "):
        is_its_time = left.minute is None and right.minute is not None and not first.is_a_month
        points = (replace(left, minute=right.minute),) * is_its_time
    elif isinstance(left, Quantity) and isinstance(right, Quantity):
        link = " " if is_and or is_a_height else between
        points = _one_amount(left, link, right, is_a_year=second.could_be_year and _is_a_year(texts[1]))
    return replace(first, points=points, is_an_age=is_an_age, end=second.end) if points else None


def _is_a_year(text: str) -> bool:
    return text.isdigit() and text != "1000"


def _one_amount(left: Quantity, link: str, right: Quantity, *, is_a_year: bool) -> tuple[Quantity, ...]:
    if link.strip() in ("±", "+/-"):
        return (replace(left, unit=left.unit or right.unit),)
    if link in (" in ", " out of "):
        is_share = 0 < left.value < right.value and not (left.unit or right.unit or is_a_year)
        return (Quantity(left.value / right.value, step=0),) if is_share else ()
    if link == " or " and right.value == left.value + 1 and not left.unit:
        is_a_range = right.unit or right.value <= _FEW  # "two or three eggs" is one, and "18 or 19" is none
        return (replace(left, unit=right.unit), right) if is_a_range else ()
    if link not in ("", " ", ", "):
        return ()
    unit = right.unit if link == ", " else _AFTER_A_LARGER.get((left.unit, right.unit), right.unit)
    size = convert(1.0, unit, left.unit) if unit and left.unit else None
    if not (size and 0 < size < 1 and 0 <= size * right.value < 1):
        return ()
    return (Quantity(round(left.value / size + right.value, 9), unit, right.step),)


def _range(
    left: Quantity | Date, right: Quantity | Date, left_text: str, right_text: str
) -> tuple[Quantity | Date, ...]:
    """The ends of a range, each with what is said only once: "200-400 mg", "1-3 July 1863", "1914-18"."""
    if isinstance(left, Quantity) and isinstance(right, Quantity):
        if left.value in YEARS and right.value < 100 and not right.unit:
            right = Quantity(left.value // 100 * 100 + right.value)
        elif right.step > 1 and left.step <= 1 and left.value < 1000:
            scaled = find_numerals(right_text, "en")
            left = replace(left, value=left.value * (scaled[0].scale if scaled else 1))
        return replace(left, unit=left.unit or right.unit), replace(right, unit=right.unit or left.unit)
    if isinstance(right, Date) and (start := time_before(left_text, right, right_text)):
        return start, right
    if type(left) is not type(right) and any(Value((end,)).is_a_month for end in (left, right)):
        return ()  # as in "June - 20 °C"
    if isinstance(left, Quantity) and isinstance(right, Date):
        if right.day and left.value <= 31:
            return replace(right, day=int(left.value)), right
        return Date(int(math.copysign(left.value, right.year or 1))), right
    if isinstance(left, Date) and isinstance(right, Quantity):
        is_day = left.day and right.value <= 31
        return left, replace(left, day=int(right.value)) if is_day else Date(int(right.value))
    assert isinstance(left, Date) and isinstance(right, Date)
    return replace(left, year=left.year or right.year), right
