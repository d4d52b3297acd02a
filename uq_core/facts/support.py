"""Turns what was found for each claim into one figure that ranks the claims."""

import math
from collections.abc import Iterable, Sequence
from typing import NamedTuple

import numpy as np
from numpy.typing import NDArray

from uq_core.facts.sentences import Claim

NO_CLAIM = 0.5


class Signals(NamedTuple):
    unshared: float  # how many of its names and numbers the replies lack, on a log scale
    closeness: float  # of the closest replies
    votes: float  # the share of replies that repeat it, less the share that contradict it
    backing: float  # by the entailment model, even where that is too little for a vote


# From `python -m benchmarks.long_answers DATA fit`, which sees none of the held-out passages.
WEIGHTS = Signals(unshared=-1.1, closeness=4.7, votes=4.0, backing=4.8)
INTERCEPT = -4.2
# A chatbot that does not know a subject errs throughout, so a sentence's neighbours say much about it.
PASSAGE_SHARE = 0.5
_CLOSEST_SHARE = 0.3


def signals_of(claim: Claim) -> Signals:
    replies = max(1, len(claim.evidence))
    stances = [each.stance for each in claim.evidence]
    closest = sorted(claim.closeness, reverse=True) or [0.0]
    return Signals(
        # Cubed, a fact counts only when nearly no reply has it.
        unshared=math.log1p(sum((1 - fact.same / replies) ** 3 for fact in claim.facts)),
        closeness=float(np.mean(closest[: math.ceil(_CLOSEST_SHARE * len(closest))])),
        votes=(stances.count("repeats") - stances.count("contradicts")) / replies,
        backing=claim.backing,
    )


def with_passage(signals: Sequence[Signals]) -> NDArray[np.float64]:
    rows = np.array(signals, dtype=np.float64)
    return np.asarray((1 - PASSAGE_SHARE) * rows + PASSAGE_SHARE * rows.mean(axis=0))


def supports(signals: Sequence[Signals], repeated: Sequence[bool]) -> list[float]:
    """For each claim of one passage. It ranks; it is no chance of being right."""
    if not signals:
        return []
    return to_support(with_passage(signals) @ np.array(WEIGHTS) + INTERCEPT, repeated)


def to_support(log_odds: Iterable[float], repeated: Iterable[bool]) -> list[float]:
    """Only a repeated claim gets more than a half, however sound its neighbours are."""
    return [(1 / (1 + math.exp(-odds)) + upper) / 2 for odds, upper in zip(log_odds, repeated, strict=True)]
