import math
from itertools import combinations

import numpy as np
import pytest
from pytest import approx

from uq_core.data.results import Split
from uq_core.maths.uncertainty import decompose, decompose_entropy, decompose_votes, wording_p_value


def test_equation_two_by_hand():
    # Means 1 and 6; variances 2 and 8; the means' variance is 12.5.
    split = decompose([[0], [2], [4], [8]], [0, 0, 1, 1])
    assert split == Split(approx(5), approx(12.5), approx(12.5 - 5 / 2), approx(17.5))


def test_votes_by_hand():
    # Wording 0 says A A B and wording 1 says B B B: 2 of 3 pairs differ within the first, 6 of 9 across.
    split = decompose_votes([0, 0, 1, 1, 1, 1], [0, 0, 0, 1, 1, 1])
    assert split == Split(approx(1 / 3), approx(4 / 9), approx(6 / 9 - 1 / 3), approx(7 / 9))


def test_the_corrected_part_keeps_its_sign():
    assert decompose_votes([0, 1, 0, 1], [0, 0, 1, 1]).epistemic_corrected == approx(-0.5)


def test_a_part_that_does_not_exist_is_none():
    assert decompose_votes([], []) == Split()
    assert decompose_votes([0], [0]) == Split()
    assert decompose_votes([0, 1], [0, 0]) == Split(aleatoric=approx(1))
    assert decompose_votes([0, 1], [0, 1]) == Split(epistemic=approx(1))
    assert decompose_entropy([0, 1], [0, 1]) == Split()
    assert wording_p_value([0, 1], [0, 1]) is None
    assert wording_p_value([0, 1], [0, 0]) is None


def test_identical_replies_give_exactly_zero():
    assert decompose([[0.1, 0.7]] * 6, [0, 0, 0, 1, 1, 1]) == Split(0, 0, 0, 0)


def test_entropy_by_hand():
    total = -(0.75 * math.log(0.75) + 0.25 * math.log(0.25))
    within = math.log(2) / 2
    assert decompose_entropy([0, 0, 0, 1], [0, 0, 1, 1]) == Split(
        approx(within), approx(total - within), None, approx(total)
    )


@pytest.mark.parametrize("seed", range(20))
def test_traces_match_the_matrices_and_pairs(seed):
    random = np.random.default_rng(seed)
    wordings = np.repeat(np.arange(4), random.integers(2, 6, 4))
    rows = random.normal(size=(len(wordings), 5))
    blocks = [rows[wordings == wording] for wording in range(4)]
    aleatoric = np.mean([np.trace(np.cov(block.T)) for block in blocks])
    across = [
        ((rows[a] - rows[b]) ** 2).sum() / 2
        for a, b in combinations(range(len(rows)), 2)
        if wordings[a] != wordings[b]
    ]
    order = random.permutation(len(rows))
    split = decompose(rows[order], wordings[order])
    assert split.aleatoric == approx(aleatoric)
    assert split.epistemic == approx(np.trace(np.cov(np.array([block.mean(0) for block in blocks]).T)))
    assert split.epistemic_corrected == approx(np.mean(across) - aleatoric)


@pytest.mark.parametrize("sizes", [(3, 3, 3, 3, 3), (1, 2, 3, 6)])
def test_a_chatbot_that_ignores_wording_shows_none_after_the_correction(sizes):
    random = np.random.default_rng(0)
    wordings = np.repeat(np.arange(len(sizes)), sizes)
    splits = [decompose_votes(random.integers(0, 2, len(wordings)), wordings) for _ in range(1500)]
    assert np.mean([split.epistemic for split in splits]) > 0.15
    assert np.mean([split.epistemic_corrected for split in splits]) == approx(0, abs=0.012)


def test_the_permutation_test_by_hand():
    # 2 of the 20 ways to split three As and three Bs keep them apart.
    assert wording_p_value([0, 0, 0, 1, 1, 1], [0, 0, 0, 1, 1, 1]) == approx(0.1, abs=0.02)
    assert wording_p_value([0] * 6, [0, 0, 0, 1, 1, 1]) == 1


def test_the_permutation_test_keeps_its_level_and_ignores_order():
    random = np.random.default_rng(1)
    wordings = np.repeat(np.arange(5), 3)
    runs = [random.integers(0, 3, 15) for _ in range(300)]
    assert np.mean([wording_p_value(run, wordings) <= 0.05 for run in runs]) <= 0.06
    order = random.permutation(15)
    assert wording_p_value(runs[0][order], 4 - wordings[order]) == wording_p_value(runs[0], wordings)
