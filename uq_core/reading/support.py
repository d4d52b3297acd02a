"""Turns what was found for each claim into one figure that ranks the claims."""

import math
from collections.abc import Sequence
from typing import NamedTuple

import numpy as np
from numpy.typing import NDArray

from uq_core.reading.claims import Statement
from uq_core.reading.excerpts import Excerpt
from uq_core.reading.stances import Stance


class Signals(NamedTuple):
    unshared: float  # how many of its names and numbers the replies lack, on a log scale
    closeness: float  # of the closest replies
    entailment: float  # log odds against contradiction, in the closest reply; 0 without a model
    votes: float  # the share of replies that repeat it, less the share that contradict it


# `python -m benchmarks.long_answers` fits these, and checks them on passages that the fit did not see.
WEIGHTS = Signals(unshared=-1.2, closeness=5.0, entailment=0.2, votes=1.0)
INTERCEPT = -3.5
# A chatbot that does not know a subject errs throughout, so a sentence's neighbours say much about it.
PASSAGE_SHARE = 0.5
_CLOSEST_SHARE = 0.3
_LEAST_CHANCE = 1e-5


def signals_of(
    claim: Statement,
    replies: Sequence[frozenset[str]],
    excerpts: Sequence[Excerpt],
    stances: Sequence[Stance],
    chances: Sequence[float] | None,
) -> Signals:
    exact = {word.stem for name in claim.names for word in name}
    exact |= {word.stem for word in claim.words if word.text[0].isdigit()}
    # Cubed, a word counts only when nearly no reply has it. A repeat has it, however it is spelled there.
    lacking = [
        sum(stem not in keys and stance != "repeats" for keys, stance in zip(replies, stances, strict=True))
        for stem in exact & claim.keys
    ]
    closest = sorted((excerpt.closeness for excerpt in excerpts), reverse=True)
    contradiction, _, entailment = chances or (1.0, 0.0, 1.0)
    return Signals(
        unshared=math.log1p(sum((count / len(replies)) ** 3 for count in lacking)),
        closeness=float(np.mean(closest[: math.ceil(_CLOSEST_SHARE * len(closest))])),
        entailment=math.log(max(entailment, _LEAST_CHANCE) / max(contradiction, _LEAST_CHANCE)),
        votes=(stances.count("repeats") - stances.count("contradicts")) / len(stances),
    )


def with_passage(signals: Sequence[Signals]) -> NDArray[np.float64]:
    rows = np.array(signals, dtype=np.float64)
    return np.asarray((1 - PASSAGE_SHARE) * rows + PASSAGE_SHARE * rows.mean(axis=0))


def supports(signals: Sequence[Signals]) -> list[float]:
    """From 0 to 1 for each claim of one passage. It ranks; it is no chance of being right."""
    if not signals:
        return []
    return [1 / (1 + math.exp(-odds)) for odds in with_passage(signals) @ np.array(WEIGHTS) + INTERCEPT]
