"""Which exact numbers a round figure may stand for."""

from typing import NamedTuple

_NEAR, _CLOSE, _ROUGHLY, _PAST = 0.01, 0.03, 0.05, 0.1  # shares of the figure
_COARSE = 100  # a place; "over 400" is a round figure, where "over 60" may be the very limit
_PARTS = {"": (0, 10), "early": (0, 5), "mid": (2, 8), "late": (5, 10)}  # in tenths
_A_DECADE_FROM = 2000  # the 1800s are a century, and the 2000s are not
_UP_TO, _SHORT_OF = 1.001, 0.999  # so that floats don't decide a tie


class Reach(NamedTuple):
    """The exact number lies less than this far below or above the figure."""

    below: float = 0.0
    above: float = 0.0


def last_place(number: float, step: float) -> float:
    """That of its last digit before any closing zeros: 100 for 7,100. `step` is that of the last written."""
    while step >= 1 and number and number % (step * 10) == 0:
        step *= 10
    return step


def years_of(number: int, unit: str, part: str) -> range:
    """Those of a decade or century. `part` is "early", "mid", "late" or empty."""
    first = (number - 1) * 100 if unit == "CENTURY" else number
    length = 100 if unit == "CENTURY" or (number % 100 == 0 and number < _A_DECADE_FROM) else 10
    start, end = _PARTS[part]
    return range(first + length * start // 10, first + length * end // 10)


def reach_of(number: float, step: float, hedge: str) -> Reach | None:
    """After "about" it is rounded, or cut short if that matters little. "Up to" gives an exact limit."""
    place, size = last_place(number, step), abs(number)
    if hedge == "about":
        most = _CLOSE if place > step and size < _COARSE else _ROUGHLY  # the 0 of 20 may be exact
        either_way = max(min(place / 2, most * size) * _UP_TO, min(place, _NEAR * size) * _SHORT_OF)
        return Reach(either_way, either_way)
    one_way = min(place, _PAST * size) * _SHORT_OF
    sides = {"above": Reach(above=one_way), "below": Reach(below=one_way)}
    return sides.get(hedge) if place >= _COARSE else None
