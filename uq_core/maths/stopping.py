"""When more votes are unlikely to change the verdict."""

import math

from uq_core.maths.votes import verdict_for

_SURE_ENOUGH = 0.9
_FEWEST_VOTES = 5
_LATEST_FIRST_LOOK = 10
_MIN_STEP = 3
_MAX_LOOKS = 6


def looks_for(budget: int) -> list[int]:
    """The numbers of replies after which a check may stop. The last is the whole budget."""
    # Five votes often settle the verdict's word, but leave the confidence too coarse to rank answers by.
    first = max(_FEWEST_VOTES, min(math.ceil(budget / 2), _LATEST_FIRST_LOOK))
    step = max(_MIN_STEP, math.ceil((budget - first) / (_MAX_LOOKS - 1)))
    return [*range(first, budget, step), budget]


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
    return votes >= _FEWEST_VOTES and chance_verdict_holds(agreeing, votes, remaining) >= _SURE_ENOUGH


def _log_beta(a: float, b: float) -> float:
    return math.lgamma(a) + math.lgamma(b) - math.lgamma(a + b)
