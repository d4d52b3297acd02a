"""Finds the values in a text."""

import re
from dataclasses import replace
from functools import lru_cache
from itertools import pairwise

from uq_core.answers.amounts.addresses import find_addresses
from uq_core.answers.amounts.dates import ERA, Date, find_dates
from uq_core.answers.amounts.formulas import find_formulas
from uq_core.answers.amounts.frequencies import find_frequencies
from uq_core.answers.amounts.joining import PART_OF_A_PERIOD, joined_values
from uq_core.answers.amounts.numerals import Numeral, find_numerals
from uq_core.answers.amounts.rates import EVERY, rates_after
from uq_core.answers.amounts.reactions import find_reactions
from uq_core.answers.amounts.rounding import Reach, reach_of, years_of
from uq_core.answers.amounts.shortcuts import find_shortcuts
from uq_core.answers.amounts.units import ON_A_SCALE, convert, currency_before, unit_after
from uq_core.answers.amounts.values import YEARS, Quantity, Value
from uq_core.answers.language.vocabulary import lowered

_CODE = re.compile(
    r"`[^`\n]{1,200}`"
    r"|(?<![\w.])(?:(?:(?:https?://)?(?:dx\.)?doi\.org/|doi:)?10\.\d{4,9}/[^\s\"]{0,80}\w"
    r"|[\w.+-]{1,40}@[\w.-]{1,40}\w"
    r"|\d{1,4} (?:[A-Z][A-Za-z]{0,5}\. ?|[A-Z]{2,5} ){1,4}(?:\d(?:d|th|nd"
    r"|rd) )?(?:§{1,2} ?)?\d{1,5}[a-z]?(?:\(\w{1,3}\)){0,4}"
    r"|\d{1,4}[a-z]?(?:\(\w{1,3}\)){1,4}"
    r"|(?:\(\d{2,5}\) ?|\d{1,5}-)\d{1,7}(?:-\d{1,7}){1,4}(?:-?X)?|97[89]-?\d{10}"
    r"|v?\d{1,3}(?:\.\d{1,3}){1,5}\.\d{1,2}(?!\d)|0\d{2,14}(?![\d.,:])|\d{1,3}:\d{1,3}(?:[-–:]\d{1,3}(?![\d:]))?"
    r"|P?\d{3}/\d\d ?Z?R\d\d|(?:[4-9]\d|\d{3})/[1-9]\d(?![\d/])|[OΘ]\([^()]{1,20}\)"
    r"|\d{1,4}[A-Z]{1,3}-\d{1,4}\b(?! ?[A-Z]\b)"
    r"|(?:UTC|GMT) ?[-+−] ?\d{1,2}(?::\d\d)?)"
)
# With letters that are no unit, such as "1040-SR", the end of a postcode, or a colour.
_LETTERED = re.compile(
    r"(?<![\w.,/^-])\d{1,6}(?!(?:X|ST|ND|RD|TH)\b)(?:-(?=[A-Z]{1,4}\b))?[A-Z][A-Z\d]{0,8}\b"
    r"|#(?=\d*[A-Fa-f])[\dA-Fa-f]{6}\b"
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
_BOUND_AFTER = re.compile(
    r" (?:or|and) (?:(?P<least>more|over|older|above|higher|longer)"
    r"|(?P<most>less|fewer|under|younger|below|lower))\b(?! (?:than|the|an?)\b| \d)"
)
_X_BETWEEN_SIDES = re.compile(r'(?<=[\d"])x(?=\d)')
# A race's time. With a zero before it, or "pm" or a time zone after it, it is a time of day.
_STOPWATCH = re.compile(r"(?<![\w:.])[1-9]\d?:[0-5]\d(?::[0-5]\d|\.\d\d?)(?![\d:]| ?[ap]\.?m| (?:utc|gmt))")
_EVERY = re.compile(rf"\b(?:once every|{EVERY}) \Z")
_WHICH_DAYS = re.compile(r"(?:(?P<working>business|working)|(?P<calendar>calendar)) day")
_VAGUE = re.compile(r"\b(?:few|several|many|couple(?: of)?) \Z")  # a few hundred is not 100
_LARGE = re.compile(r"(?:hundred|thousand|\w+illion)\b(?!-)")  # as in "over a billion"
_PLUS = re.compile(r"\+(?! ?\d)")  # as in "17,000+ islands"
_PERIOD = re.compile(r"'?s\b|[ -]century")
_SHORT_DECADE = re.compile(r"(?:'|\bthe )\Z")  # "the 70s", and not "her 70s"
_AGED = re.compile(r"\bage[sd]?(?: of|:)? \Z")
_BIRTHDAY = re.compile(r" (?:birthday|anniversary)")
_ERA_BEFORE = re.compile(r"\b(?:AD|A\.D\.) \Z")
_BEARING = re.compile(r" ?([NSEW]|(?i:north|south|east|west))\b(?! of\b|-)")  # of a latitude or longitude
_BELOW_ZERO = re.compile(r" below (?:zero|freezing)")
_OF_ONE = re.compile(r" (?:of )?an?(?= )")  # between a fraction and its unit
_ONE_UNIT = re.compile(
    r"(?:^|(?<=\bis )|(?<=about )|(?<=within )|(?<=for )|(?<=under )|(?<=over )|(?<=than )"
    r"|\b(?=an? (?:\w+ (?:before|after|later|ago)|\w+spoon)\b))an? "
    r"(minute|hour|day|week|fortnight|month|year|decade|century|teaspoon|tablespoon|pint|inch|mile)\b"
    r"( and a half| or two)?"
)
_AREA_OR_VOLUME = re.compile(r"[cdkm]m\^[23]")
_SLASHED = re.compile(r"(?:/[^\W\d]+(?:\^\d)?)+")  # as in "5 mg/kg/day"


@lru_cache(maxsize=4096)
def find_values(text: str, language: str, *, implied: bool = False) -> tuple[Value, ...]:
    """Each with its bound and its rates: "up to 400 mg every 6 hours" is one value.

    `implied` adds those such as "every day", which are mostly said in passing.
    """
    low = lowered(text)
    values = [
        _qualified(each, low) for each in _unqualified(text, language) if implied or not each.is_implied
    ]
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
            sense=full.sense,
            recurs=full.recurs and not full.bound,  # "up to four times a day" fits many intervals
            rates=frozenset(rate for rate in full.rates if rate.startswith("per ")),
            end=_end_of_its_units(text, value.end, language) if full.rates else value.end,
        )
        for (_, before), (value, full) in pairwise([(Value(), Value()), *values])
        if not (value.is_implied and value.start < before.end)  # in "3 g daily" it is only the rate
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
    numerals = find_numerals(_X_BETWEEN_SIDES.sub("×", text), language)
    found = [
        Value((date,), start=start, end=end) for start, end, date in find_dates(text, numerals, language)
    ]
    codes = *find_addresses(text), *find_reactions(text), *find_shortcuts(text)
    found += [Value(code=code, start=start, end=end) for start, end, code in codes]
    found += find_frequencies(low)
    for match in _STOPWATCH.finditer(low):
        seconds = sum(float(part) * 60**place for place, part in enumerate(reversed(match[0].split(":"))))
        found.append(Value((Quantity(seconds, "second", 0.01),), start=match.start(), end=match.end()))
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
    found += [  # last, so that "5G" is a code only if it is no amount
        Value(code=_code(match[0].lstrip("#")), start=match.start(), end=match.end())
        for match in _LETTERED.finditer(text)
    ]
    for match in _ONE_UNIT.finditer(low):
        amounts = {" and a half": [1.5], " or two": [1.0, 2.0]}.get(match[2], [1.0])
        points = tuple(Quantity(amount, match[1]) for amount in amounts)
        found.append(Value(points, is_spelled=True, start=match.start(), end=match.end()))
    return joined_values(found, low, language)


def _code(text: str) -> str:
    if re.fullmatch(r"\d+ [A-Z].*", text):
        text = re.sub(r"[.§]", "", text)
    elif re.fullmatch(r"[-+()\d X]{9,}", text):
        text = re.sub(r"[-+()]", "", text)
    elif offset := re.fullmatch(r"(?:UTC|GMT) ?(\D) ?0?(\d+)(?::00|(:\d\d))?", text):
        text = f"UTC{offset[1].replace('−', '-')}{offset[2]}{offset[3] or ''}"
    text = re.sub(
        r"^(?:(?:https?://)?(?:dx\.)?doi\.org/|doi:|v(?=\d)|P(?=\d{3}/))|/$|\(\)$", "", text.strip("`")
    )
    return re.sub(r"\s", "", text).replace("–", "-").replace("×", "x").casefold()


def _amount(numeral: Numeral, text: str, low: str, language: str) -> Value:
    start, end, unit, number = numeral.start, numeral.end, "", numeral.value
    point: Quantity | Date | None = None
    years, sense = None, ""
    period = _PERIOD.match(low, end)
    if period and number in range(20, 100, 10) and _SHORT_DECADE.search(low, max(0, start - 6), start):
        number += 1900
    if period and (numeral.is_ordinal or (number % 10 == 0 and number >= 1000)):
        unit, end = "CENTURY" if numeral.is_ordinal else "DECADE", period.end()
        part = PART_OF_A_PERIOD.search(low, max(0, start - 8), start)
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
    elif not unit and (era := _ERA_BEFORE.search(text, max(0, start - 5), start)):
        point, start = Date(int(number)), era.start()
    elif unit == "degree" and (bearing := _BEARING.match(text, end)):
        sense, end = bearing[1][0].upper(), bearing.end()
    elif below := _BELOW_ZERO.match(low, end):
        number, end = -number, below.end()
    point = point or Quantity(float(f"{number:.15g}"), unit, numeral.step)
    return Value(
        (point,),
        sense=sense,
        is_spelled=numeral.is_spelled,
        is_ordinal=numeral.is_ordinal,
        is_an_age=not unit and bool(_AGED.search(low, max(0, start - 12), start)),
        period=years,
        start=start,
        end=end,
    )


def _qualified(value: Value, low: str) -> Value:
    if value.code:
        return value
    if days := _WHICH_DAYS.search(low, value.start, value.end):
        value = replace(value, sense=days.lastgroup or "")
    if (every := _EVERY.search(low, max(0, value.start - 24), value.start)) and _is_an_interval(value):
        value = replace(value, recurs=True, start=every.start())
    elif not (value.is_date or value.is_a_frequency):
        rates, end = rates_after(low, value.end)
        value = replace(value, rates=rates, end=end)
        if rates in ({"per second"}, {"per hour"}) and value.unit in ("meter", "kilometer", "mile", "foot"):
            speed = f"{value.unit}/{min(rates).removeprefix('per ')}"
            value = replace(
                value,
                points=tuple(replace(p, unit=speed) for p in value.points if isinstance(p, Quantity)),
                rates=frozenset(),
            )
    if not value.is_time and (after := _BOUND_AFTER.match(low, value.end)):
        return replace(value, bound=after.lastgroup or "", end=after.end())
    is_one_of = value.is_spelled and low.endswith(" a ", 0, value.start) and _LARGE.match(low, value.start)
    start = value.start - len("a ") * bool(is_one_of)
    if not (before := _BOUND.search(low, max(0, start - 18), start)):
        return replace(value, reach=_reach(value, "above", low)) if _PLUS.match(low, value.end) else value
    value = replace(value, reach=_reach(value, hedge := before.lastgroup or "", low))
    return (
        replace(value, is_rough=True)
        if hedge == "about"
        else replace(value, bound=hedge, start=before.start())
    )


def _is_an_interval(value: Value) -> bool:
    is_positive = all(isinstance(point, Quantity) and point.value > 0 for point in value.points)
    return bool(is_positive and value.unit and convert(1, value.unit, "hour"))


def _reach(value: Value, hedge: str, low: str) -> Reach | None:
    """A share of a year or a temperature means little, since its zero is arbitrary."""
    is_a_year = value.could_be_year and low[value.start : value.end].isdigit()
    match value.points:
        case (Quantity(number, unit, step),) if not (is_a_year or unit in ON_A_SCALE):
            return reach_of(number, step, hedge)
    return None
