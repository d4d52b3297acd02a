"""Finds dates and times of day."""

import re
from collections.abc import Iterator
from dataclasses import dataclass, replace
from functools import cache

from uq_core.answers.amounts.numerals import Numeral
from uq_core.answers.language.vocabulary import LANGUAGES, function_words, lowered

_BEFORE_CHRIST = r"b\.? ?c\.?(?:e\.?)?|v\. ?chr\.?|av\. ?j\.?-?c\.?|a\. ?c\.?|до н\. ?э\.?"
ERA = re.compile(rf" ?(?:(?P<bc>{_BEFORE_CHRIST})|a\.?d\.?|c\.?e\.?|n\. ?chr\.?)(?![a-z])")
_DAY = r"(?P<day>[0-3]?\d)(?:st|nd|rd|th|er|°)?"
_YEAR = r"(?P<year>\d{3,4}|\d\d(?= ?(?:bc|ad|ce)))(?!\d|,\d{3})"
_NUMERIC = (
    re.compile(r"(?<![\d.])(?P<year>\d{4})([-/.])(?P<month>[01]?\d)\2(?P<day>[0-3]?\d)(?!\d)"),
    re.compile(r"(?<![\d.])(?P<day>[0-3]?\d)([-/.])(?P<month>[0-3]?\d)\2(?P<year>\d{4})(?!\d)"),
    re.compile(r"(?:(?P<year>\d{3,4})[年년] ?)?(?P<month>[01]?\d)[月월](?: ?(?P<day>[0-3]?\d)[日号일])?"),
)
_CLOCK = re.compile(
    r"(?<![\w:.,])(?:(?P<hour>[0-2]?\d)(?:[:.h](?P<minute>[0-5]\d))? ?(?P<half>[ap])(?:\.m\b\.?|m\b)"
    r"|(?P<hour24>[0-2]?\d)(?:(?:[:h]|\.(?=\d\d uhr))(?P<minute24>[0-5]\d)(?![\d:])(?: uhr)?| uhr| o'clock)"
    r"|(?:12 )?(?P<named>noon|midday|midnight)\b)"
)
_HALF_A_DAY = 12 * 60  # minutes
# Only the first is consumed, so that the second may start a range of its own.
_ONE_OR_TWO_WORDS = re.compile(r"\b([A-Z][a-z]{2,8})\b(?=(?: ?[-–—] ?| to | through )([A-Z][a-z]+)\b|)")
_MAY_OPENS = re.compile(r"May (?!(?:is|was|has|and|or|to|through|until)\b)[a-z]")


@dataclass(frozen=True)
class Date:
    year: int | None = None  # negative before Christ
    month: int | None = None
    day: int | None = None
    minute: int | None = None  # of the day
    either_order: bool = False  # 03/04/2020

    def covers(self, other: "Date") -> bool:
        """Whether the other date has every part that this one has."""
        if self.either_order and not other.either_order:
            swapped = Date(self.year, self.day, self.month)
            return replace(self, either_order=False).covers(other) or swapped.covers(other)
        if other.either_order and not self.either_order and self.month:
            return False
        ours, theirs = ((date.year, date.month, date.day, date.minute) for date in (self, other))
        return all(part in (None, counterpart) for part, counterpart in zip(ours, theirs, strict=True))


def find_dates(text: str, numerals: list[Numeral], language: str) -> Iterator[tuple[int, int, Date]]:
    """The start, end and value of each; they may overlap. A year alone is left as a number."""
    low = lowered(text)
    for numeral in numerals:
        # "The Fourth of July" becomes "the      4 of july".
        if numeral.is_spelled and numeral.value in range(1, 3000):
            digits = f"{numeral.value:.0f}".rjust(numeral.end - numeral.start, "\0")
            if len(digits) == numeral.end - numeral.start:
                low = low[: numeral.start] + digits + low[numeral.end :]
    months, layouts = _layouts(language)
    for layout in (*_NUMERIC, *layouts):
        for match in layout.finditer(low):
            if date := _date(match, months, text, language):
                era = ERA.match(low, match.end()) if date.year else None
                signed = replace(date, year=-date.year) if date.year and era and era["bc"] else date
                yield match.start(), era.end() if era else match.end(), signed
    if language == "en":
        yield from _lone_months(text, months)
    for match in _CLOCK.finditer(low):
        hour = int(match["hour24"] or 0) if match["named"] in (None, "midnight") else 12
        if match["half"]:
            hour = int(match["hour"]) % 12 + 12 * (match["half"] == "p")
        yield *match.span(), Date(minute=hour * 60 + int(match["minute"] or match["minute24"] or 0))


def time_before(text: str, end: Date, end_text: str) -> Date | None:
    """The start of "9-5pm" or "1:30 to 3 pm", which leaves its half of the day to the end."""
    start = re.fullmatch(r"(1[0-2]|0?[1-9])(?:[:.]([0-5]\d))?", text)
    if not (start and end.minute is not None and "m" in end_text):
        return None
    minute = int(start[1]) * 60 + int(start[2] or 0)
    return Date(minute=(end.minute - (end.minute - minute) % _HALF_A_DAY) % (2 * _HALF_A_DAY))


def _lone_months(text: str, months: dict[str, int]) -> Iterator[tuple[int, int, Date]]:
    """With no day or year. A short form such as "Jan" counts only in a range."""
    for match in _ONE_OR_TWO_WORDS.finditer(text):
        found = [(*match.span(n), months.get((match[n] or "").lower())) for n in (1, 2)]
        if all(month for *_, month in found):
            yield from ((start, end, Date(month=month)) for start, end, month in found)
        elif month := found[0][2]:
            start, end = match.span(1)
            is_in_full = len(match[1]) == max(len(name) for name in months if months[name] == month)
            if is_in_full and not _is_another_word(text[max(0, start - 20) : start], text[start : end + 9]):
                yield start, end, Date(month=month)


def _is_another_word(before: str, rest: str) -> bool:
    """As in "Theresa May", "the October Revolution" and "May cause a rash"."""
    first = re.search(r"([A-Z][a-z]+) \Z", before)
    ends_a_name = first and first[1].lower() not in {*function_words("en"), "early", "mid", "late"}
    is_a_verb = _MAY_OPENS.match(rest) and not re.search(r"[a-z,][ -]\Z", before)
    return bool(ends_a_name or is_a_verb or re.match(r"\w+ [A-Z]\w", rest))


def _date(match: re.Match[str], months: dict[str, int], text: str, language: str) -> Date | None:
    parts = match.groupdict()
    year, day = (int(parts[name]) if parts.get(name) else None for name in ("year", "day"))
    month = months.get(parts["month"]) or int(parts["month"])
    if parts["month"] in ("may", "march", "mar") and not year and text[match.start("month")].islower():
        return None
    either_order = False
    if match.re is _NUMERIC[1] and day:
        if month > 12:
            day, month = month, day
        either_order = language == "en" and match[2] != "." and day <= 12 and day != month
    return (
        Date(year, month, day, either_order=either_order) if 1 <= month <= 12 and (day or 1) <= 31 else None
    )


@cache
def _layouts(language: str) -> tuple[dict[str, int], list[re.Pattern[str]]]:
    from babel.dates import get_month_names

    months = {"sept": 9}
    for locale in ("en", language if language in LANGUAGES else "en"):
        for names in (
            get_month_names("wide", "format", locale),
            get_month_names("wide", "stand-alone", locale),
            get_month_names("abbreviated", "format", locale),
        ):
            months |= {lowered(name).rstrip("."): number for number, name in names.items()}
    month = rf"\b(?P<month>{'|'.join(sorted(map(re.escape, months), key=len, reverse=True))})\b"
    then_year = rf"\.?,? ?(?:of |del? |in )?\0{{0,30}}{_YEAR}"
    layouts = (
        rf"(?<![\w,.\0])\0{{0,20}}{_DAY}\.?[ -](?:of |de |day of )?{month}(?:-?{then_year})?",
        rf"{month}\.? (?:the )?\0{{0,20}}{_DAY}(?!\w|[.:]\d)(?:{then_year})?",
        rf"{month}{then_year}",
        *([r"(?<![\w.])(?P<day>[0-3]?\d)\.(?P<month>[01]?\d)\.(?!\d)"] * (language == "de")),  # 31.07.
    )
    return months, [re.compile(layout) for layout in layouts]
