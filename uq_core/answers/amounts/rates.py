"""Reads how often, or per what, an amount applies: 400 mg a dose is not 400 mg a day."""

import re

from uq_core.answers.amounts.units import convert, unit_after

_SAME_WORDS = {
    "day": "day|d|24 hours|tag|jour|dia|giorno|dag|день|сутки",
    "hour": "hours?|hrs?|h|stunden?|heures?|horas?|or[ae]|uur",
    "minute": "minutes?|min",
    "second": "seconds?|sec|s",
    "week": "weeks?|wk|woche|semaine|semana",
    "month": "months?|mo|monat|mois|mes",
    "year": "years?|annum|yr|jahr|an|ano|anno|jaar",
    "kg": "kg|kilo(?:gram)?",
    "pound": "lbs?|pounds?",
    "liter": "l|liter|litre|dm",
    "dose": "dose|dosis|prise|time",
}
_ADVERBS = {
    "daily": "day",
    "taglich": "day",
    "diarios": "day",
    "hourly": "hour",
    "weekly": "week",
    "monthly": "month",
    "yearly": "year",
    "annually": "year",
}
_SPELLED = "one two three four five six seven eight nine ten eleven twelve"
_COUNTS = {
    "once": "1",
    "twice": "2",
    "thrice": "3",
    "other": "2",
    "einmal": "1",
    "zweimal": "2",
    "dreimal": "3",
} | {word: str(number) for number, word in enumerate(_SPELLED.split(), 1)}
_COUNT = rf"(?:\d{{1,3}}|{'|'.join(_COUNTS)})"
COUNT_OR_RANGE = rf"{_COUNT}(?:(?: ?[-–] ?| to | or ){_COUNT})?"
_PERIODS = "|".join(
    _SAME_WORDS[name] for name in ("day", "hour", "minute", "second", "week", "month", "year", "dose")
)
EVERY = "every|alle|cada|toutes les"
_KIND_OF_PERIOD = r"(?:tax|calendar|working|school) (?=day|week|month|year)"
_RATE = re.compile(
    r"(?: (?!per |a |every |each |and |or |but )[a-z]{2,14}){0,3}?,?(?:"
    rf" (?P<times>once|twice|thrice|\w{{3,4}}mal|{COUNT_OR_RANGE}(?= ?(?:times|x)\b))(?: ?(?:times|x))?"
    rf"| (?:{EVERY}) (?P<interval>{COUNT_OR_RANGE}) (?P<period>[a-z]{{1,9}})"
    rf"|(?: ?/ ?| (?:per|pro|par) (?:{_KIND_OF_PERIOD})?)(?P<per>(?:\d{{1,3}} ?)?[a-z]{{1,14}})"
    rf"| (?:an?|each|every|in(?= 24)|in a|at a|am|al|por|au|в) (?P<each>{_PERIODS})"
    rf"| (?P<adverb>{'|'.join(_ADVERBS)}))(?![a-zа-я])"
)


def rates_after(low: str, position: int) -> tuple[frozenset[str], int]:
    """The rates that follow an amount, each in one spelling, and where they end."""
    rates: set[str] = set()
    for _ in range(4):
        if not (match := _RATE.match(low, position)):
            break
        position = match.end()
        if match["times"]:
            rates.add(f"{counts_in(match['times'])} times")
        elif match["interval"]:
            rates.add(f"every {counts_in(match['interval'])} {_period(match['period'])}")
        else:
            rates.add(f"per {_period(match['per'] or match['each'] or _ADVERBS[match['adverb']])}")
    rates = {"per day" if rate == "every 24 hour" else rate for rate in rates}
    # 500 mg twice a day is not 500 mg a day, so the count and its period are one rate.
    if times := next((rate for rate in sorted(rates) if rate.endswith("times")), None):
        periods = rates & {"per day", "per week", "per month", "per hour", "per year"}
        rates = (rates - periods - {times}) | {
            f"{times} {period}".removeprefix("1 times ") for period in periods or {""}
        }
    return frozenset(rates), position


def is_measured(rates: frozenset[str]) -> bool:
    """Whether one is a count, period or measure. Anything else has many names, as "per person" has."""
    return any(rate.removeprefix("per ") in _SAME_WORDS or not re.match(r"per \D", rate) for rate in rates)


def implied_by(rates: frozenset[str]) -> frozenset[str]:
    """What is taken every four hours, or twice a day, is also the amount at a time."""
    is_repeated = any(rate.startswith("every ") or " times" in rate for rate in rates)
    return rates | {"per dose"} if is_repeated else rates


def converted_rates(rates: frozenset[str], wanted: frozenset[str]) -> tuple[float, frozenset[str]] | None:
    """The factor and the rates that turn an amount per pound into one per kg."""
    ours, theirs = ({rate: size for rate in each if (size := _measure(rate))} for each in (rates, wanted))
    if len(ours) != 1 or len(theirs) != 1 or ours == theirs:
        return None
    ((count, unit),), (target,) = ours.values(), theirs.values()
    wanted_count = convert(*target, unit)
    return (wanted_count / count, rates.difference(ours).union(theirs)) if wanted_count else None


def _measure(rate: str) -> tuple[float, str] | None:
    """The 10 and the kg of "per 10kg". A period is none, since a weekly dose can't be taken daily."""
    per = re.fullmatch(r"per ([1-9]\d*)?(\D+)", rate)
    unit = unit_after(per[2], 0, "en") if per else None
    return (float(per[1] or 1), unit[0]) if per and unit and not convert(1, unit[0], "hour") else None


def counts_in(text: str) -> str:
    """In digits, as "2" or "2-3"."""
    return "-".join(_COUNTS.get(count, count) for count in re.findall(rf"\b{_COUNT}", text))


def _period(word: str) -> str:
    return next(
        (name for name, same in _SAME_WORDS.items() if re.fullmatch(same, word)), word.replace(" ", "")
    )
