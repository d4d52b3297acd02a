"""Measures that need a model's own probabilities: entropy baselines, and the test of logistic noise."""

from collections.abc import Sequence
from dataclasses import dataclass

import numpy as np

from uq_core.maths.metrics import Floats

_SIMULATIONS = 499
_FEWEST_MARGINS = 20
_UNIT_DEVIATION = np.pi / np.sqrt(3)  # of the logistic distribution with scale 1
_CURVE_POINTS = 41


@dataclass(frozen=True)
class NoiseTest:
    count: int
    scale: float  # the first paper assumes 1
    unit_distance: float  # Kolmogorov-Smirnov, from the logistic with scale 1
    unit_p_value: float
    shape_distance: float  # from the logistic with the fitted scale
    shape_p_value: float
    curve: tuple[tuple[float, float], ...]  # the noise's cumulative distribution


def entropies(
    log_probabilities: Sequence[float], lengths: Sequence[int], groups: Sequence[int]
) -> dict[str, float]:
    """PE, SE, their length-normalised forms and discrete SE, in nats, from samples of one question."""
    whole = np.asarray(log_probabilities, dtype=float)
    per_token = whole / np.asarray(lengths)
    return {
        "pe": float(-whole.mean()),
        "ln_pe": float(-per_token.mean()),
        "se": _semantic_entropy(whole, groups),
        "ln_se": _semantic_entropy(per_token, groups),
        "d_se": _semantic_entropy(np.zeros(len(whole)), groups),
    }


def option_margins(logits: Sequence[Sequence[float]]) -> tuple[float, ...]:
    """For each wording's logits of the options: the likeliest option overall, less the next."""
    rows = np.asarray(logits, dtype=float)
    second, first = np.argsort(rows.mean(axis=0))[-2:]
    return tuple((rows[:, first] - rows[:, second]).tolist())


def logistic_cdf(values: Floats) -> Floats:
    return np.asarray(0.5 + 0.5 * np.tanh(values / 2))


def noise_test(margins: Sequence[Sequence[float]]) -> NoiseTest | None:
    """Whether each question's margins scatter around their mean as logistic noise would.

    Taking off the mean and fitting the scale both spoil the usual p-value, so it is simulated.
    """
    blocks = [block for block in margins if len(block) > 1]
    sizes = np.array([len(block) for block in blocks])
    if sizes.sum() < _FEWEST_MARGINS:
        return None
    imagined = np.random.default_rng(0).logistic(size=(_SIMULATIONS, sizes.sum()))
    rows = np.vstack([np.concatenate(blocks), imagined])
    means = np.add.reduceat(rows, sizes.cumsum() - sizes, axis=1) / sizes
    noise = (rows - np.repeat(means, sizes, axis=1)) * np.repeat(np.sqrt(sizes / (sizes - 1)), sizes)
    noise.sort(axis=1)
    scales = noise.std(axis=1, keepdims=True) / _UNIT_DEVIATION
    if scales[0, 0] < 1e-9:
        return None
    unit, shape = _distances(noise), _distances(noise / scales)
    shares = np.linspace(0, 1, _CURVE_POINTS)
    return NoiseTest(
        count=int(sizes.sum()),
        scale=float(scales[0, 0]),
        unit_distance=float(unit[0]),
        unit_p_value=float(np.mean(unit >= unit[0])),
        shape_distance=float(shape[0]),
        shape_p_value=float(np.mean(shape >= shape[0])),
        curve=tuple(zip(np.quantile(noise[0], shares).tolist(), shares.tolist(), strict=True)),
    )


def _distances(sorted_rows: Floats) -> Floats:
    count = sorted_rows.shape[1]
    middles = (np.arange(count) + 0.5) / count
    return np.asarray(np.abs(logistic_cdf(sorted_rows) - middles).max(axis=1) + 0.5 / count)


def _semantic_entropy(log_weights: Floats, groups: Sequence[int]) -> float:
    masses = np.bincount(np.unique(groups, return_inverse=True)[1], np.exp(log_weights - log_weights.max()))
    shares = masses[masses > 0] / masses.sum()
    return float(-(shares @ np.log(shares)))
