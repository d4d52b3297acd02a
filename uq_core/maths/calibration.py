"""From a score to a chance of being right, and a confidence above which few answers are wrong."""

import numpy as np
from numpy.typing import ArrayLike

from uq_core.data.calibrations import Curve, Threshold
from uq_core.maths.metrics import Floats

ERROR_RATE = 0.1
CERTAINTY = 0.95
ISOTONIC_FROM = 1000
FOLDS = 5
_LEVELS = (1.0, 0.9, 0.8, 0.7, 0.6, 0.5)
_KNOTS = 101


def fit_curve(scores: ArrayLike, right: ArrayLike, kind: str | None = None) -> Curve:
    """A curve that never falls: a sigmoid, or isotonic with plenty of questions."""
    from sklearn.isotonic import IsotonicRegression
    from sklearn.linear_model import LogisticRegression

    values, outcomes = np.asarray(scores, dtype=float), np.asarray(right, dtype=bool)
    kind = kind or ("isotonic" if len(values) >= ISOTONIC_FROM else "sigmoid")
    # Platt's softened targets keep the curve short of certainty, even if every answer was right.
    rights, wrongs = outcomes.sum(), (~outcomes).sum()
    targets = np.where(outcomes, (rights + 1) / (rights + 2), 1 / (wrongs + 2))
    if kind == "isotonic":
        steps = IsotonicRegression().fit(values, targets)
        return Curve(kind, tuple(steps.X_thresholds_.tolist()), tuple(steps.y_thresholds_.tolist()))
    sigmoid = LogisticRegression(C=100).fit(
        np.tile(values, 2)[:, None],
        np.repeat([1, 0], len(values)),
        sample_weight=np.concatenate([targets, 1 - targets]),
    )
    knots = np.unique(np.linspace(values.min(), values.max(), _KNOTS))
    rises = sigmoid.coef_[0, 0] > 0
    chances = sigmoid.predict_proba(knots[:, None])[:, 1] if rises else np.full(len(knots), targets.mean())
    return Curve(kind, tuple(knots.tolist()), tuple(chances.tolist()))


def chances_at(curve: Curve, scores: ArrayLike) -> Floats:
    return np.atleast_1d(np.interp(np.asarray(scores, dtype=float), curve.scores, curve.chances))


def held_out_chances(scores: ArrayLike, right: ArrayLike, seed: int = 0) -> Floats:
    """Each question's chance, from a curve fitted without it."""
    from sklearn.model_selection import KFold

    values, outcomes = np.asarray(scores, dtype=float), np.asarray(right, dtype=bool)
    kind = "isotonic" if len(values) >= ISOTONIC_FROM else "sigmoid"
    chances = np.empty(len(values))
    for fitted, held_out in KFold(FOLDS, shuffle=True, random_state=seed).split(values):
        chances[held_out] = chances_at(fit_curve(values[fitted], outcomes[fitted], kind), values[held_out])
    return chances


def safe_threshold(confidence: ArrayLike, right: ArrayLike) -> Threshold | None:
    """The lowest confidence from which answers are wrong at most ERROR_RATE of the time, if any.

    For independent questions, the chance of returning a level that breaks this is at most 1 - CERTAINTY.
    Each fixed level gets an exact binomial test and an equal part of that allowance; a level that
    passes hands its part on to the next (the fallback procedure for testing several hypotheses).
    """
    from scipy.special import bdtr

    values, outcomes = np.asarray(confidence, dtype=float), np.asarray(right, dtype=bool)
    found, allowance = None, 0.0
    for level in _LEVELS:
        allowance += (1 - CERTAINTY) / len(_LEVELS)
        accepted = outcomes[values >= level - 1e-9]
        wrong = int((~accepted).sum())
        if len(accepted) and bdtr(wrong, len(accepted), ERROR_RATE) <= allowance:
            found = Threshold(level, len(accepted), wrong)
        else:
            allowance = 0.0
    return found


def fewest_for_a_threshold() -> int:
    """How many answers a level must accept, with none wrong, to pass alone."""
    return int(np.ceil(np.log((1 - CERTAINTY) / len(_LEVELS)) / np.log(1 - ERROR_RATE)))
