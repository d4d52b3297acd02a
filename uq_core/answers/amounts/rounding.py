"""Which exact numbers a round figure may stand for."""

from typing import NamedTuple

_NEAR, _ROUGHLY, _PAST = 0.01, 0.05, 0.1  # shares of the figure
_COARSE = 100  # a place; "over 400" is a round figure, where "over 60" may be the very limit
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


def reach_of(number: float, step: float, hedge: str) -> Reach | None:
    """After "about" it is rounded, or cut short if that matters little. "Up to" gives an exact limit."""
    place, size = last_place(number, step), abs(number)
    if hedge == "about":
        either_way = max(min(place / 2, _ROUGHLY * size) * _UP_TO, min(place, _NEAR * size) * _SHORT_OF)
        return Reach(either_way, either_way)
    one_way = min(place, _PAST * size) * _SHORT_OF
    sides = {"above": Reach(above=one_way), "below": Reach(below=one_way)}
    return sides.get(hedge) if place >= _COARSE else None
