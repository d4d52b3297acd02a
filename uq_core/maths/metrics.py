"""Accuracy and calibration metrics with bootstrap ranges.

A metric takes a matrix of weights with a column for each question, and gives a value for each row.
Row 0 weighs every question once; the others are resamples.
"""

from dataclasses import dataclass
from functools import lru_cache

import numpy as np
from numpy.typing import ArrayLike, NDArray

from uq_core.maths.votes import wilson_range

Floats = NDArray[np.float64]

BINS = 10
_RESAMPLES = 1000
_FEWEST_TO_RESAMPLE = 5
_TACE_THRESHOLD = 0.01


@dataclass(frozen=True)
class Estimate:
    value: float
    low: float
    high: float


@dataclass(frozen=True)
class Forecasts:
    """A row for each question. For multiple choice, `shares` and `truth` have a column for each option."""

    confidence: Floats
    right: Floats
    shares: Floats
    truth: Floats
    options: float = 1

    @classmethod
    def two_outcome(cls, confidence: ArrayLike, right: ArrayLike) -> "Forecasts":
        chances, outcomes = np.asarray(confidence, dtype=float), np.asarray(right, dtype=float)
        return cls(chances, outcomes, chances[:, None], outcomes[:, None])

    @property
    def squared_errors(self) -> Floats:
        return np.asarray(((self.shares - self.truth) ** 2).sum(axis=1))


@dataclass(frozen=True)
class Figures:
    questions: int
    accuracy: Estimate
    ece: Estimate
    tace: Estimate
    brier: Estimate
    auroc: Estimate | None  # None when every answer is right, or every one wrong


@dataclass(frozen=True)
class Bin:
    index: int
    count: int
    confidence: float
    accuracy: float
    low: float  # the accuracies that chance allows a perfectly calibrated chatbot
    high: float


@dataclass(frozen=True)
class Reliability:
    bins: tuple[Bin, ...]  # none is empty
    chance_ece: float  # a perfectly calibrated chatbot stays under this 19 times in 20


def figures_of(forecasts: Forecasts) -> Figures:
    count = len(forecasts.right)
    weights = _weights(count)
    accuracy = _estimate(weights @ forecasts.right / count)
    if accuracy.low == accuracy.high:  # resampling answers that are all right would claim certainty
        accuracy = Estimate(accuracy.value, *wilson_range(accuracy.value, count))
    confidence = forecasts.confidence
    return Figures(
        questions=count,
        accuracy=accuracy,
        ece=_estimate(_gaps(weights, forecasts.right - confidence, bin_of(confidence))),
        tace=_estimate(_tace(weights, forecasts)),
        brier=mean_of(forecasts.squared_errors),
        auroc=auroc(confidence, forecasts.right),
    )


def auroc(scores: ArrayLike, right: ArrayLike) -> Estimate | None:
    """The chance that a right answer outscores a wrong one; a tie counts half."""
    values, outcomes = np.asarray(scores, dtype=float), np.asarray(right, dtype=float)
    if len(set(outcomes)) < 2:
        return None
    order = np.argsort(values)
    starts = np.unique(values[order].round(12), return_index=True)[1]
    weights = _weights(len(values))[:, order]
    rights = np.add.reduceat(weights * outcomes[order], starts, axis=1)
    wrongs = np.add.reduceat(weights, starts, axis=1) - rights
    wins = (rights * (wrongs.cumsum(axis=1) - wrongs / 2)).sum(axis=1)
    pairs = rights.sum(axis=1) * wrongs.sum(axis=1)
    found = _estimate(wins[pairs > 0] / pairs[pairs > 0])
    rarer = int(min(outcomes.sum(), len(outcomes) - outcomes.sum()))
    if len(starts) > 1 and (rarer < _FEWEST_TO_RESAMPLE or found.low == found.high):
        # Resampling would claim too much. An AUROC varies at most as a share of the rarer kind does.
        low, high = wilson_range(found.value, rarer)
        return Estimate(found.value, min(low, found.low), max(high, found.high))
    return found


def brier_lead(first: Forecasts, second: Forecasts) -> Estimate:
    """How much lower the first's Brier score is, resampling the same questions for both."""
    return mean_of(second.squared_errors - first.squared_errors)


def mean_of(values: Floats) -> Estimate:
    return _estimate(_weights(len(values)) @ values / len(values))


def reliability(forecasts: Forecasts, bin_count: int = BINS) -> Reliability:
    confidence, places = forecasts.confidence, bin_of(forecasts.confidence, bin_count)
    imagined = np.random.default_rng(0).random((_RESAMPLES, len(confidence))) < confidence
    bins, errors = [], np.zeros(_RESAMPLES)
    for index in np.unique(places):
        inside = places == index
        stated, by_chance = float(confidence[inside].mean()), imagined[:, inside].mean(axis=1)
        errors += inside.mean() * np.abs(by_chance - stated)
        low, high = np.quantile(by_chance, [0.025, 0.975])
        accuracy = float(forecasts.right[inside].mean())
        bins.append(Bin(int(index), int(inside.sum()), stated, accuracy, float(low), float(high)))
    return Reliability(tuple(bins), float(np.quantile(errors, 0.95)))


def coverage(forecasts: Forecasts) -> list[tuple[float, float, float]]:
    """For each confidence, highest first: itself, the share of questions that reach it, their accuracy."""
    confidence = forecasts.confidence
    reached = ((level, confidence >= level) for level in np.unique(confidence)[::-1])
    return [
        (float(level), float(kept.mean()), float(forecasts.right[kept].mean())) for level, kept in reached
    ]


def bin_of(confidence: Floats, count: int = BINS) -> NDArray[np.int64]:
    """Bins of equal width, each with its lower edge: of ten, 80% belongs with 85%."""
    return np.minimum((confidence * count + 1e-9).astype(np.int64), count - 1)


@lru_cache(maxsize=2)
def _weights(count: int) -> Floats:
    resamples = np.random.default_rng(0).multinomial(count, np.full(count, 1 / count), _RESAMPLES)
    return np.vstack([np.ones(count), resamples])


def _estimate(values: Floats) -> Estimate:
    value = float(values[0])
    low, high = np.quantile(values, [0.025, 0.975])
    return Estimate(value, min(value, float(low)), max(value, float(high)))


def _gaps(weights: Floats, errors: Floats, places: NDArray[np.int64]) -> Floats:
    """The gap between accuracy and confidence in each bin, weighted by its share of all questions."""
    by_bin = errors[:, None] * (places[:, None] == np.unique(places))
    return np.asarray(np.abs(weights @ by_bin).sum(axis=1) / len(errors))


def _tace(weights: Floats, forecasts: Forecasts) -> Floats:
    total = np.zeros(len(weights))
    for shares, truth in zip(forecasts.shares.T, forecasts.truth.T, strict=True):
        if (kept := shares > _TACE_THRESHOLD).any():
            # Equal shares stay in one bin, so that the order of the questions cannot matter.
            edges = np.quantile(shares[kept], np.arange(1, BINS) / BINS)
            total += _gaps(weights, (truth - shares) * kept, np.searchsorted(edges, shares))
    return total / forecasts.options
