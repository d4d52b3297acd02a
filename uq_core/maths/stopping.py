"""When more votes are unlikely to change the verdict."""

import math

from uq_core.maths.votes import verdict_for

_SURE_ENOUGH = 0.9
_MIN_STEP = 5
_MAX_LOOKS = 6


def looks_for(budget: int) -> list[int]:
    """The numbers of replies after which a check may stop. The last is the whole budget."""
    step = max(_MIN_STEP, math.ceil(budget / _MAX_LOOKS))
    return [*range(step, budget, step), budget]


def chance_verdict_holds(agreeing: int, votes: int, remaining: int) -> float:
    """The chance that the verdict's word is the same after `remaining` more votes (Jeffreys prior)."""
    verdict = verdict_for(agreeing / votes)
    a, b = agreeing + 0.5, votes - agreeing + 0.5
    return sum(
        math.comb(remaining, more) * math.exp(_log_beta(a + more, b + remaining - more) - _log_beta(a, b))
        for more in range(remaining + 1)
        if verdict_for((agreeing + more) / (votes + remaining)) == verdict
    )


def is_clear(agreeing: int, votes: int, remaining: int) -> bool:
    return votes >= _MIN_STEP and chance_verdict_holds(agreeing, votes, remaining) >= _SURE_ENOUGH


def _log_beta(a: float, b: float) -> float:
    return math.lgamma(a) + math.lgamma(b) - math.lgamma(a + b)
