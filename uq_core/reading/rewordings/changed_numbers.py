"""Finds a number that a new wording has lost, changed or added."""

import re
from collections.abc import Sequence

from uq_core.reading.amounts.values import Value, find_values
from uq_core.reading.passages.claims import is_figure_of_speech

_SIGN = re.compile(
    r"(?<=[\d)])(?: ?([+*×÷^]) ?| ([-x/]|plus|minus|times|divided by|multiplied by) )(?=[\d(])"
)
_SIGNS = {"plus": "+", "minus": "-", "divided by": "÷", "/": "÷"} | dict.fromkeys(
    ("times", "multiplied by", "x", "*"), "×"
)
_SAYS_A_BOUND = re.compile(
    r"(?i)\b(?:than|prior|pre|post|since|until|preced\w+|follow\w+|exceed\w*|beyond|past"
    r"|or (?:more|less|older))\b"
)
_STAND_INS = {"two": "both|pair|twice|couple|duo", "one": "an?|single"}


def changed_number(question: str, wording: str, language: str, *, may_add: bool) -> str | None:
    if _signs(question) and _signs(wording) and _signs(question) != _signs(wording):
        return "It changed the sum."
    before, after = find_values(question, language), find_values(wording, language)
    # Most are copied as they stand, and comparing each with each would be slow for a table of numbers.
    copied = {question[v.start : v.end] + v.bound for v in before} & {
        wording[v.start : v.end] + v.bound for v in after
    }
    for value in before:
        said = question[value.start : value.end]
        if said + value.bound in copied or is_figure_of_speech(value):
            continue
        if not _is_kept(value, said, after, wording):
            return f"It lost the number {said}."
    for value in [] if may_add else after:
        said = wording[value.start : value.end]
        # "Which of the two" adds nothing, but "the second largest" does.
        is_slight = is_figure_of_speech(value) or (value.is_spelled and not value.is_ordinal)
        if not is_slight and said + value.bound not in copied and not _is_kept(value, said, before, question):
            return f"It added the number {said}."
    return None


def _signs(text: str) -> list[str]:
    return sorted(_SIGNS.get(sign, sign) for sign in map("".join, _SIGN.findall(text)))


def _is_kept(value: Value, said: str, values: Sequence[Value], text: str) -> bool:
    if any(value.covers(other) for other in values):
        return True
    if value.code:
        digits = set(re.findall(r"\d+", said))
        return said.strip("`") in text or (bool(digits) and digits <= set(re.findall(r"\d+", text)))
    # "1914-1918" may become two years, "before 1990" "prior to 1990", and "5 mg a day" "a daily 5 mg".
    points = [Value((point,)) for other in values for point in other.points]
    if all(any(Value((point,)).covers(other) for other in points) for point in value.points):
        periods = (rate.split()[-1].rstrip("ys") for rate in value.rates)
        has_rates = all(re.search(rf"(?i)\b{re.escape(period)}(?:y|ily|ly|s)?\b", text) for period in periods)
        return has_rates and (not value.bound or bool(_SAYS_A_BOUND.search(text)))
    stand_in = _STAND_INS.get(re.split(r"\W", said.lower())[0])
    return bool(stand_in and re.search(rf"(?i)\b(?:{stand_in})\b", text))
