"""Finds how often something happens. "Every 6 hours" is a length of time too, and is found as one."""

import re
from collections.abc import Iterator

from uq_core.answers.amounts.rates import COUNT_OR_RANGE, counts_in
from uq_core.answers.amounts.values import Quantity, Value
from uq_core.answers.language.vocabulary import function_words

_ADVERBS = {
    "hourly": (1, "hour"),
    "daily": (1, "day"),
    "weekly": (1, "week"),
    "fortnightly": (0.5, "week"),
    "monthly": (1, "month"),
    "quarterly": (4, "year"),
    "yearly": (1, "year"),
    "annually": (1, "year"),
}
_PERIOD = "hour|day|week|month|year"
_TIMES = r" ?(?:times|x)\b"
_FREQUENCY = re.compile(
    r"(?<![\w.,-])(?:(?!other)"
    rf"(?P<count>once or twice|once|twice|thrice|{COUNT_OR_RANGE}(?={_TIMES}))(?:{_TIMES})?[ -])?"
    r"(?:(?:every|each|(?(count)(?:an?|per)|(?!)))[ -](?P<other>other |second (?!to))?"
    rf"(?P<period>{_PERIOD})(?P<or_two> or two)?|(?P<adverb>{'|'.join(_ADVERBS)}))\b"
)
_NEXT_WORD = re.compile(r"[ -]([a-z]+)")


def find_frequencies(low: str) -> Iterator[Value]:
    """Such as "twice a day", "every other week" and "monthly"."""
    for match in _FREQUENCY.finditer(low):
        after = _NEXT_WORD.match(low, match.end())
        if not match["count"] and match["adverb"] and after and after[1] not in function_words("en"):
            continue  # as in "the daily limit"
        share, period = _ADVERBS.get(match["adverb"]) or (0.5 if match["other"] else 1, match["period"])
        counts = [float(count) * share for count in counts_in(match["count"] or "once").split("-")]
        counts = [counts[0] / 2, counts[-1]] if match["or_two"] else counts
        yield Value(
            tuple(Quantity(count, f"1/{period}") for count in counts),
            recurs=all(counts),
            is_implied=not (match["count"] or match["other"] or match["or_two"]),
            start=match.start(),
            end=match.end(),
        )
