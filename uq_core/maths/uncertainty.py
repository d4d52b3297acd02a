"""Split the spread of replies into chance (aleatoric) and wording (epistemic)."""

from collections import Counter
from collections.abc import Sequence

import numpy as np
from numpy.typing import ArrayLike, NDArray

from uq_core.data.results import Split

SIGNIFICANCE = 0.05
_PERMUTATIONS = 1999


def decompose(vectors: ArrayLike, wording_of_row: Sequence[int]) -> Split:
    """Equation 2 of Ensemble-of-Ensembles as traces, with an EU that is free of sampling noise."""
    if not len(wording_of_row):
        return Split()
    rows = np.asarray(vectors, dtype=np.float64)
    rows = rows - rows[0]  # identical replies then give exactly zero
    wordings = np.asarray(wording_of_row)
    blocks = [rows[wordings == wording] for wording in np.unique(wordings)]
    counts = np.array([len(block) for block in blocks])
    scatters = np.array([_scatter(block) for block in blocks])

    repeated = counts > 1
    aleatoric = float(np.mean(scatters[repeated] / (counts[repeated] - 1))) if repeated.any() else None
    if len(blocks) < 2:
        return Split(aleatoric)
    epistemic = _scatter(np.array([block.mean(axis=0) for block in blocks])) / (len(blocks) - 1)
    if aleatoric is None:
        return Split(None, epistemic)

    # The squared distances of all pairs among n rows sum to n times their scatter.
    across = len(rows) * _scatter(rows) - float(counts @ scatters)
    pairs_across = (len(rows) ** 2 - int(counts @ counts)) / 2
    return Split(aleatoric, epistemic, across / pairs_across / 2 - aleatoric, aleatoric + epistemic)


def decompose_votes(groups: Sequence[int], wording_of_row: Sequence[int]) -> Split:
    """The same on one-hot vectors, where AU is the chance that two replies to one wording differ."""
    kinds, column = np.unique(np.asarray(groups, dtype=np.int64), return_inverse=True)
    return decompose(column[:, None] == np.arange(len(kinds)), wording_of_row)


def decompose_entropy(groups: Sequence[int], wording_of_row: Sequence[int]) -> Split:
    """Mean entropy, mutual information and their sum, in nats. Biased when a wording has few replies."""
    tallies: dict[int, Counter[int]] = {}
    for group, wording in zip(groups, wording_of_row, strict=True):
        tallies.setdefault(wording, Counter())[group] += 1
    if all(tally.total() < 2 for tally in tallies.values()):
        return Split()
    kinds = sorted(set(groups))
    shares = np.array([[tally[kind] / tally.total() for kind in kinds] for tally in tallies.values()])
    aleatoric = float(np.mean([_entropy(row) for row in shares]))
    if len(tallies) < 2:
        return Split(aleatoric)
    total = _entropy(shares.mean(axis=0))
    return Split(aleatoric, max(total - aleatoric, 0.0), None, total)


def wording_p_value(groups: Sequence[int], wording_of_row: Sequence[int], seed: int = 0) -> float | None:
    """How often replies shuffled across wordings bunch by wording at least as much as these do."""
    by_wording: dict[int, list[int]] = {}
    for group, wording in zip(groups, wording_of_row, strict=True):
        by_wording.setdefault(wording, []).append(group)
    # One fixed order, so that the seeded shuffles don't depend on the order of arrival.
    blocks = sorted(sorted(block) for block in by_wording.values())
    sizes = np.array([len(block) for block in blocks])
    if len(blocks) < 2 or sizes.max() < 2:
        return None
    observed = np.unique(np.concatenate(blocks), return_inverse=True)[1]
    shuffled = np.random.default_rng(seed).permuted(np.tile(observed, (_PERMUTATIONS, 1)), axis=1)
    bunching = _bunching(np.vstack([observed, shuffled]), sizes)
    return float(np.mean(bunching >= bunching[0] - 1e-9))


def _bunching(arrangements: NDArray[np.int64], sizes: NDArray[np.int64]) -> NDArray[np.float64]:
    """For each row, the between-wording sum of squares up to a constant; equal sizes rank it as EU does."""
    kinds = int(arrangements.max()) + 1
    blocks = np.arange(len(arrangements))[:, None] * len(sizes) + np.repeat(np.arange(len(sizes)), sizes)
    cells, counts = np.unique(blocks * kinds + arrangements, return_counts=True)
    row, wording = np.divmod(cells // kinds, len(sizes))
    return np.bincount(row, weights=counts**2 / sizes[wording]).astype(np.float64)


def _scatter(rows: NDArray[np.float64]) -> float:
    return float(((rows - rows.mean(axis=0)) ** 2).sum())


def _entropy(shares: NDArray[np.float64]) -> float:
    present = shares[shares > 0]
    return float(present @ np.log(1 / present))
