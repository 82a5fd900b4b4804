import math
from functools import partial

import numpy as np
import pytest

from lib import run
from lib.bounds.agnostic import log_expert_count
from lib.bounds.noise import divergence, noise_bound, noise_floor
from lib.lower_bounds.hidden import (
    HiddenPointBayes,
    bayes_answers,
    bayes_mistakes,
    hidden_points,
    horizon_floor,
    sweeps_needed,
)
from tests.noise_twins import expected_true_mistakes, least_true_mistakes


@pytest.mark.parametrize(
    ("n", "k", "xs", "targets"),
    [
        (3, 1, [0, 1, 2] * 3, [{0}, {1}, {2}]),
        (2, 2, [0, 1, 0, 1, 2, 3, 2, 3], [{0, 2}, {0, 3}, {1, 2}, {1, 3}]),
    ],
)
def test_no_learner_beats_the_bayes_learner(n, k, xs, targets):
    truths = [[int(x in target) for x in xs] for target in targets]
    make = partial(HiddenPointBayes, n, 0.2, k=k)
    found = [expected_true_mistakes(make, xs, truth, [0.2] * len(xs)) for truth in truths]
    assert np.mean(found) == pytest.approx(least_true_mistakes(truths, 0.2))


@pytest.mark.parametrize("noise", [1e-9, 0.1, 0.25, 1 / 3])
@pytest.mark.parametrize("n", [2, 4, 13])
def test_the_quick_answers_are_the_learners(n, noise):
    for seed in range(8):
        stream = hidden_points(n, noise, k=2, seed=seed)
        trace = run(HiddenPointBayes(n, noise, k=2), stream)
        quick = [bayes_answers(block, noise) for block in stream.y.reshape(2, -1, n)]
        assert np.array_equal(np.ravel(quick), trace.p)
        assert bayes_mistakes(n, noise, k=2, seed=seed) == trace.true_mistakes.sum()


def test_each_block_hides_one_point_uniformly_and_independently():
    pairs, flips = np.zeros((2, 2)), 0
    for seed in range(800):
        stream = hidden_points(2, 0.25, k=2, sweeps=3, seed=seed)
        first, second = np.unique(stream.X[stream.true_labels == 1])
        pairs[first, second - 2] += 1
        flips += stream.flipped.mean() / 800
    assert np.abs(pairs - 200).max() < 50
    assert flips == pytest.approx(0.25, abs=0.02)


@pytest.mark.parametrize("noise", [0.01, 0.25, 0.49])
@pytest.mark.parametrize("n", [2, 5, 100, 10**6])
def test_the_sweeps_are_enough_for_lemma_16(n, noise):
    floor = noise_floor(n, noise, 2 * sweeps_needed(n, noise))
    assert math.log(n / 4) <= floor * divergence(noise) <= math.log(n)


def test_the_bayes_learner_pays_the_floor_and_little_more():
    mean = np.mean([bayes_mistakes(256, 0.25, seed=seed) for seed in range(400)])
    floor = noise_floor(256, 0.25, 2 * sweeps_needed(256, 0.25))
    assert floor <= mean <= 1.5 * floor


@pytest.mark.parametrize("k", [1, 3, 20])
@pytest.mark.parametrize("share", [2, 10, 10**3, 10**6])
def test_both_bounds_are_of_order_k_log_t_over_k(k, share):
    unit = k * math.log(share)
    upper = noise_bound(log_expert_count(k, k * share), 0.25)
    assert 0.2 * unit <= horizon_floor(k, k * share, 0.25) <= upper <= 15 * unit


def test_theorem_18_cannot_have_k_log_t():
    """At T = 2k the upper bound is a constant times k, so its ratio to k ln T falls to 0."""
    for k in (4, 32, 256):
        assert noise_bound(log_expert_count(k, 2 * k), 0.1) <= 2.5 * math.log(4) * k + 1e-9
    assert noise_bound(log_expert_count(256, 512), 0.1) < 256 * math.log(512) / divergence(0.1)


@pytest.mark.parametrize(
    ("make", "words"),
    [
        (lambda: hidden_points(1, 0.1), "n must be"),
        (lambda: hidden_points(4, 0), r"noise must be a number in \(0, 0.5\)"),
        (lambda: hidden_points(4, 0.1, sweeps=0), "sweeps must be"),
        (lambda: hidden_points(1000, 0.499), "at most 10,000,000 rounds"),
        (lambda: horizon_floor(5, 9, 0.1), "horizon must be a whole number from 10"),
        (lambda: bayes_answers([[0, 2]], 0.1), r"labels\[0\]\[1\] must be"),
        (lambda: HiddenPointBayes(4, 0.1).posterior(1), "block must be"),
    ],
)
def test_bad_arguments_are_named(make, words):
    with pytest.raises(ValueError, match=words):
        make()
