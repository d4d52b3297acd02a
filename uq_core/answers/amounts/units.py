"""Reads the unit after a number, and converts between units."""

import re
from functools import cache, lru_cache
from typing import Any

from babel.numbers import is_currency

from uq_core.answers.language.vocabulary import LANGUAGES, function_words, lowered

# Unicode's names for these, in every language, come from Babel; Pint knows their sizes.
_NAMED_BY_UNICODE = {
    "length": "kilometer meter centimeter millimeter micrometer nanometer mile yard foot inch light-year "
    "astronomical-unit nautical-mile parsec",
    "area": "square-kilometer square-meter square-centimeter square-mile square-foot hectare acre",
    "volume": "cubic-meter cubic-centimeter cubic-foot cubic-yard liter deciliter centiliter milliliter "
    "gallon quart pint cup fluid-ounce tablespoon teaspoon",
    "mass": "tonne kilogram gram milligram microgram ton stone pound ounce",
    "duration": "century decade year month week day hour minute second millisecond microsecond nanosecond",
    "speed": "kilometer-per-hour meter-per-second mile-per-hour knot",
    "temperature": "celsius fahrenheit kelvin",
    "digital": "terabyte gigabyte gigabit megabyte megabit kilobyte byte bit",
    "energy": "kilocalorie calorie kilojoule joule kilowatt-hour electronvolt",
    "power": "gigawatt megawatt kilowatt watt horsepower",
    "electric": "ampere milliampere ohm volt",
    "frequency": "gigahertz megahertz kilohertz hertz",
    "pressure": "bar millibar atmosphere pascal hectopascal kilopascal",
    "concentr": "percent mole",
    "force": "newton",
    "angle": "degree radian",
}
_PREFIXES = {"μ": "micro", "m": "milli", "": "", "k": "kilo", "M": "mega", "G": "giga"}
_TAKE_A_PREFIX = {
    "A": "ampere",
    "V": "volt",
    "W": "watt",
    "N": "newton",
    "J": "joule",
    "Ω": "ohm",
    "Pa": "pascal",
    "Wh": "watt_hour",
    "Ah": "ampere_hour",
    "eV": "electronvolt",
}
# Where case tells units apart, or a lower-case form would be an ordinary word.
_CASED = {
    **{p + sign: prefix + unit for p, prefix in _PREFIXES.items() for sign, unit in _TAKE_A_PREFIX.items()},
    "μF": "microfarad",
    "nF": "nanofarad",
    "pF": "picofarad",
    "C": "celsius",
    "F": "fahrenheit",
    "K": "kelvin",
    "Mb": "megabit",
    "Gb": "gigabit",
    "MB/s": "megabyte/second",
    "MBps": "megabyte/second",
    "GB/s": "gigabyte/second",
    "AU": "astronomical_unit",
    "Nm": "newton*meter",
    "MP": "MEGAPIXEL",
}
_SHORT_FORMS = {
    "kilometer": "km kms км",
    "meter": "m м 米",
    "centimeter": "cm см",
    "millimeter": "mm мм",
    "micrometer": "μm micron microns",
    "nanometer": "nm",
    "mile": "mi",
    "yard": "yd yds",
    "foot": "ft '",
    "inch": "\" '' in.",
    "light_year": "ly light-year light-years",
    "kilometer**2": "km^2 km2 sq_km",
    "meter**2": "m^2 m2 sq_m",
    "centimeter**2": "cm^2 cm2",
    "mile**2": "sq_mi sq_miles mi^2",
    "foot**2": "sq_ft ft^2",
    "meter**3": "m^3 m3",
    "centimeter**3": "cm^3 cm3 cc",
    "liter": "l л dm^3",
    "deciliter": "dl",
    "centiliter": "cl",
    "milliliter": "ml мл",
    "fluid_ounce": "fl_oz",
    "tablespoon": "tbsp tbs tbsps",
    "teaspoon": "tsp tsps",
    "tonne": "t tonne tonnes",
    "kilogram": "kg kgs kilo kilos кг",
    "gram": "g gm г",
    "milligram": "mg мг",
    "microgram": "mcg μg ug мкг",
    "nanogram": "ng",
    "pound": "lb lbs",
    "ounce": "oz",
    "year": "yr yrs",
    "week": "wk wks",
    "hour": "h hr hrs",
    "minute": "min mins",
    "second": "s sec secs",
    "millisecond": "ms",
    "kilometer/hour": "km/h kph kmh km/hr km_per_hour",
    "kilometer/second": "km/s km/sec km_per_second kilometers_per_second kilometres_per_second",
    "mile/hour": "mph miles_an_hour",
    "mile/second": "mi/s miles_per_second",
    "mile/gallon": "mpg miles_per_gallon",
    "meter/second": "m/s m_per_second",
    "meter/second**2": "m/s^2 m/s2 meters_per_second_squared metres_per_second_squared",
    "celsius": "°c °_c celsius centigrade degrees_c degrees_centigrade °_celsius",
    "fahrenheit": "°f °_f fahrenheit degrees_f °_fahrenheit",
    "kelvin": "degrees_kelvin",
    "degree": "° deg 度",
    "percent": "% per_cent pct pour_cent por_ciento",
    "terabyte": "tb",
    "gigabyte": "gb",
    "megabyte": "mb",
    "kilobyte": "kb",
    "kilobit/second": "kbps kbit/s kilobits_per_second",
    "megabit/second": "mbps mb/s mbit/s megabits_per_second",
    "gigabit/second": "gbps gb/s gbit/s gigabits_per_second",
    "kilocalorie": "kcal",
    "kilojoule": "kj",
    "kilowatt_hour": "kwh",
    "watt_hour": "wh watt-hours watt_hours",
    "kilowatt": "kw",
    "horsepower": "hp",
    "ampere": "amp amps",
    "Btu": "btu btus",
    "rpm": "rpm revolutions_per_minute",
    "lumen": "lm lumen lumens",
    "millisievert": "msv millisievert millisieverts",
    "newton*meter": "n·m newton-meters newton-metres newton_meters newton_metres",
    "foot*force_pound": "lb-ft ft-lb ft-lbs lb·ft ft·lb pound-feet foot-pounds",
    "hertz": "hz",
    "kilohertz": "khz",
    "megahertz": "mhz",
    "gigahertz": "ghz",
    "atmosphere": "atm",
    "pascal": "pa",
    "kilopascal": "kpa",
    "hectopascal": "hpa",
    "psi": "psi",
    "mmHg": "mmhg mm_hg",
    "mole": "mol",
    "millimole": "mmol millimole millimoles",
    "micromole": "μmol umol micromole micromoles",
    "nanomole": "nmol nanomole nanomoles",
    "ppm": "ppm parts_per_million",
    "ppb": "ppb parts_per_billion",
    "iu": "iu international_units",
    "milliiu": "miu",
    # Units in capitals are never converted.
    "PIXEL": "px pixel pixels",
    "BPM": "bpm beats_per_minute beats_a_minute beats/min",
    "MEQ": "meq",
    "MEGAPIXEL": "megapixel megapixels",
    "DECIBEL": "db dba decibel decibels",
    "DPI": "dpi",
    "DOLLAR": "$ dollar dollars dolares bucks",
    "USD": "us$ usd us_dollars",
    "EUR": "€ eur euro euros",
    "GBP": "£ gbp pounds_sterling",
    "JPY": "¥ jpy yen 円",
    "INR": "₹ inr rupees",
    "CHF": "chf francs",
    "CAD": "c$ ca$ cad canadian_dollars",
    "AUD": "a$ au$ aud australian_dollars",
    "CENT": "¢ cent cents",
    "PENNY": "p pence",
}
_CURRENCY_BEFORE = re.compile(r"(?:((?:\b(?:us|ca?|au?))?\$|[€£¥₹])|\b(usd|eur|gbp|jpy|inr|chf|cad|aud)) ?\Z")
_KIND_OF_DAY = re.compile(r"[a-z]{3,12} (hour|day|week|month|year)s\b")  # "7 consecutive days"
ON_A_SCALE = ("celsius", "fahrenheit", "degree", "DECADE", "CENTURY")  # their zero is arbitrary
_ALTERNATIVES = {"GBP": "pound", "celsius": "degree", "fahrenheit": "degree", "kilocalorie": "calorie"}
# What recipes, medicine spoons and calendars count, beside the exact American sizes that Pint has.
_BY_CUSTOM: dict[str, dict[str, tuple[int, ...]]] = {
    "milliliter": {
        "teaspoon": (5,),
        "tablespoon": (15,),
        "fluid_ounce": (30,),
        "ounce": (30,),
        "cup": (240, 250),
        "pint": (568,),
    },
    "day": {"month": (30,)},
    "week": {"month": (4,)},
}
_HUNDREDTHS = {"GBP": "PENNY"} | dict.fromkeys(("DOLLAR", "USD", "EUR"), "CENT")
_DOLLARS = {"USD", "CAD", "AUD"}  # a plain "$" may be any of them


def unit_after(text: str, position: int, language: str) -> tuple[str, int] | None:
    """The unit that starts at this position, or after a space or hyphen there, and where it ends."""
    start = position + (text[position : position + 1] in (" ", "-"))
    rest = text[start : start + 32]
    names, low = _names(language), lowered(rest)
    for length in range(len(rest), 0, -1):
        unit = _CASED.get(rest[:length]) or names.get(low[:length])
        ends_word = not re.match(r"[a-zа-я]{2}|[a-z]\d", low[length - 1 : length + 1])
        is_quote = rest[0] in "'\"" and (start > position or text.count(rest[0], 0, position) % 2 == 1)
        if unit and ends_word and not is_quote:
            return unit, start + length
    follows_a_year = position >= 4 and text[position - 4 : position].isdigit()  # "in 1945 eight months later"
    days = _KIND_OF_DAY.match(low) if language == "en" and not follows_a_year else None
    return (days[1], start + days.end()) if days and days[0].split()[0] not in function_words("en") else None


def currency_before(low: str, position: int) -> tuple[str, int] | None:
    match = _CURRENCY_BEFORE.search(low, max(0, position - 5), position)
    return (_names("en")[match[1] or match[2]], match.start()) if match else None


def customary_sizes(unit: str, smaller: str) -> tuple[int, ...]:
    return _BY_CUSTOM.get(smaller, {}).get(unit, ())


def is_money(unit: str) -> bool:
    return unit == "DOLLAR" or is_currency(unit)


def leeway_of(unit: str, other: str) -> float:
    """The share by which a conversion may be off. People call four weeks a month."""
    return 0.06 if {unit, other} in ({"month", "week"}, {"month", "day"}) else 0.0


def is_loose_name(loose: str, exact: str) -> bool:
    """Whether people say the first unit for the second, as they say degrees for degrees Celsius."""
    return _ALTERNATIVES.get(exact) == loose


@lru_cache(maxsize=4096)
def convert(value: float, unit: str, target: str) -> float | None:
    """The value in the target unit, or None if the units measure different things."""
    if unit == target or ("DOLLAR" in (unit, target) and {unit, target} & _DOLLARS):
        return value
    if _HUNDREDTHS.get(target) == unit:
        return value / 100
    if _HUNDREDTHS.get(unit) == target:
        return value * 100
    # Pint holds that angles, percentages and bytes are all plain numbers.
    if unit.isupper() or target.isupper() or _family(unit) != _family(target):
        return None
    import pint

    unit, target = (each.replace("decade", "decayear") for each in (unit, target))  # to Pint, a factor of ten
    try:
        return float(_registry().Quantity(value, unit).to(target).magnitude)
    except pint.PintError:
        return None


def _family(unit: str) -> str:
    families = {"percent": "share", "ppm": "share", "ppb": "share", "degree": "angle", "radian": "angle"}
    return "data" if unit.removesuffix("/second").endswith(("byte", "bit")) else families.get(unit, "")


@cache
def _registry() -> Any:
    import pint

    registry: Any = pint.UnitRegistry()
    for definition in ("ppb = ppm / 1000", "iu = [effect]"):
        registry.define(definition)
    return registry


@cache
def _names(language: str) -> dict[str, str]:
    from babel.units import format_unit

    names: dict[str, str] = {}
    for locale in ("en", "en_GB", language if language in LANGUAGES else "en"):
        for family, units in _NAMED_BY_UNICODE.items():
            for unit in units.split():
                powered = re.sub(
                    r"^(square|cubic)-(.+)", lambda m: f"{m[2]}**{2 if m[1] == 'square' else 3}", unit
                )
                for count in (1, 2, 5):  # enough for the plural forms
                    name = format_unit(count, f"{family}-{unit}", locale=locale).replace(str(count), "")
                    names[lowered(" ".join(name.split()))] = powered.replace("-per-", "/").replace("-", "_")
    if language == "de":  # Babel has no dative: "in drei Tagen", "unter 2 Metern"
        names |= {f"{name}n": unit for name, unit in names.items() if name.endswith(("e", "er"))}
    for unit, forms in _SHORT_FORMS.items():
        names |= {form.replace("_", " "): unit for form in forms.split()}
    return names
