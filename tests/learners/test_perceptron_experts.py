"""Corollary 6, by Perceptron experts and by a cover, against the Perceptron itself."""

import math

import numpy as np
import pytest

from lib import (
    Hedge,
    Perceptron,
    PerceptronExperts,
    SeparatedStream,
    Sphere,
    SphereCover,
    hinge_loss,
    margin_loss,
    run,
)
from lib.bounds.agnostic import agnostic_mistake_bound, log_expert_count
from lib.bounds.margins import cover_bound, hinge_bound, novikoff_bound, separator_bound
from lib.bounds.noise import noise_bound, noise_rate
from lib.classes.cover import cover_size
from lib.streams.margins import periodic_outlier
from lib.streams.noise import noisy
from tests.margin_twins import flip_sets, perceptron_answers, slow_hedge

either_way = pytest.mark.parametrize("prune", [False, True])


def flipped_stream(dim, mu, rounds, seed):
    """Return a stream with 10% flips, and the margin mistakes of its target."""
    clean = SeparatedStream(dim, mu, rounds, seed=seed)
    stream = noisy(clean, 0.1, seed=seed)
    return stream, int(margin_loss(clean.X @ clean.target, stream.y, mu).sum())


@either_way
@pytest.mark.parametrize("eta", [0.4, math.inf])
def test_the_probabilities_match_a_list_of_experts(prune, eta):
    rng = np.random.default_rng(0)
    for _ in range(60):
        dim, horizon = int(rng.integers(1, 5)), int(rng.integers(1, 9))
        mu, most = [(1, 1), (0.625, 2), (0.5, 4), (0.25, 16)][rng.integers(4)]
        xs = (rng.integers(-2, 3, size=(horizon, dim)) / 4).tolist()  # exact, and full of ties
        ys = rng.integers(2, size=horizon).tolist()
        stream = list(zip(xs, ys, strict=True))
        advice = [perceptron_answers(f, stream, mu, prune) for f in flip_sets(most, horizon)]
        trace = run(PerceptronExperts(dim, mu, horizon, eta, prune=prune), stream)
        assert trace.p == pytest.approx(slow_hedge(advice, ys, eta), abs=1e-12)


@either_way
@pytest.mark.parametrize("seed", range(6))
def test_both_parts_of_corollary_6_hold(prune, seed):
    stream, best = flipped_stream(2 + seed, 0.55, 60, seed)
    learner = PerceptronExperts(2 + seed, 0.55, 60, prune=prune)
    assert run(learner, stream).mistakes.sum() <= best + separator_bound(0.55, 60)
    assert learner.fewest_mistakes <= best
    small = PerceptronExperts.for_small_loss(2 + seed, 0.55, 60, best, prune=prune)
    assert run(small, stream).mistakes.sum() <= agnostic_mistake_bound(3, 60, best)


def test_pruning_keeps_the_expert_whose_every_inequality_is_tight():
    stream = [(x, 1) for x in np.eye(9)] * 2  # w = (1/3, ..., 1/3) needs all nine flips
    learner = PerceptronExperts(9, 1 / 3, 18, prune=True)
    run(learner, stream)
    assert learner.fewest_mistakes == 0


def test_pruning_can_drop_every_expert_that_gives_the_true_labels():
    """So the proof of the bound under noise covers only the learner that does not prune."""
    observed = [((1.0,), 0), ((1.0,), 1)]  # the target says 1 twice; the first label is flipped
    for prune in (False, True):
        advice = [perceptron_answers(flips, observed, 1, prune) for flips in flip_sets(1, 2)]
        assert ([1, 1] in advice) != prune


def test_the_noisy_form_holds_for_both_learners():
    clean, eta, found = SeparatedStream(2, 0.75, 150), noise_rate(0.1), []
    for seed in range(8):
        learners = PerceptronExperts(2, 0.75, 150, eta), Hedge(SphereCover(2, 0.75), eta)
        stream = noisy(clean, 0.1, seed=seed)
        found.append([run(learner, stream).true_mistakes.sum() for learner in learners])
    experts, cover = np.mean(found, axis=0)
    assert experts <= noise_bound(log_expert_count(1, 150), 0.1)
    assert cover <= noise_bound(math.log(cover_size(2, 0.75)), 0.1)


@pytest.mark.parametrize("dim", [1, 2, 3, 4])
@pytest.mark.parametrize("mu", [1, 0.5, 0.3])
def test_a_cover_comes_within_mu_of_every_direction(dim, mu):
    cover = SphereCover(dim, mu)
    rng = np.random.default_rng(dim)
    # Whole numbers include the corners and edges of the cube, which lie between cells.
    w = np.vstack((rng.standard_normal((1500, dim)), rng.choice([-2, -1, 1, 2], (200, dim))))
    w /= np.linalg.norm(w, axis=1, keepdims=True)
    assert len(cover) == cover_size(dim, mu)
    assert np.linalg.norm(cover.directions, axis=1) == pytest.approx(1)
    assert 2 - 2 * (w @ cover.directions.T).max(axis=1).min() < mu**2


@pytest.mark.parametrize("dim", [2, 3, 4])
def test_the_cover_keeps_up_with_the_margin_mistakes(dim):
    stream, best = flipped_stream(dim, 0.3, 500, dim)
    learner = Hedge.for_horizon(SphereCover(dim, 0.3), 500)
    assert run(learner, stream).mistakes.sum() <= best + cover_bound(dim, 0.3, 500)
    assert learner.fewest_mistakes <= best


def test_the_perceptron_obeys_novikoff_and_the_hinge_bound():
    for seed in range(10):
        clean = SeparatedStream(2 + seed, 0.25, 200, seed=seed)
        assert run(Perceptron(2 + seed), clean).mistakes.sum() <= novikoff_bound(0.25)
        stream = noisy(clean, 0.1, seed=seed)
        hinge = hinge_loss(clean.X @ clean.target, stream.y, 0.25).sum()
        assert run(Perceptron(2 + seed), stream).mistakes.sum() <= hinge_bound(0.25, hinge)


def test_the_periodic_stream_defeats_the_perceptron_but_not_the_cover():
    stream = periodic_outlier(2000)
    assert margin_loss(stream.X[:, 0], stream.y, 0.25).sum() == 400
    assert hinge_loss(stream.X[:, 0], stream.y, 0.25).sum() == 2000
    assert run(Perceptron(2), stream).mistakes.sum() == 1996
    assert run(Hedge.for_horizon(SphereCover(2, 0.5), 2000), stream).mistakes.sum() <= 1996 / 4


def test_a_separated_stream_is_the_uniform_sphere_without_a_band():
    stream = SeparatedStream(6, 0.4, 20_000)
    scores = stream.X @ stream.target
    uniform = np.abs(Sphere(6).draw(np.random.default_rng(0), 60_000)[:, 0])
    quartiles = np.quantile(uniform[uniform >= 0.4], [0, 0.25, 0.5, 0.75])
    assert np.quantile(abs(scores), [0, 0.25, 0.5, 0.75]) == pytest.approx(quartiles, abs=0.01)
    assert np.array_equal(scores > 0, stream.y)


def test_a_round_that_needs_too_much_room_leaves_the_learner_as_it_was():
    learner = PerceptronExperts(2, 0.5, 9, prune=True, limit=12)
    run(learner, [((1, 0), 1)] * 2)
    before = learner.predict_proba_one((1, 0))
    with pytest.raises(ValueError, match="4 Perceptrons, but limit has room for 3"):
        learner.learn_one((1, 0), 1)
    assert (learner.rounds, learner.predict_proba_one((1, 0))) == (2, before)


@pytest.mark.parametrize(
    ("call", "words"),
    [
        (lambda: PerceptronExperts(10, 0.5, 500), r"10\^9.4 Perceptrons.*prune=True"),
        (lambda: PerceptronExperts(2, 0.01, 10_000), r"10\^3010.3 Perceptrons"),
        (lambda: SphereCover(10, 0.5), r"10\^8.9 directions"),
        (lambda: SphereCover(1000, 0.01), "more than the limit"),
        (lambda: PerceptronExperts(2, 0, 5), "mu must"),
        (lambda: PerceptronExperts(2, 1.5, 5), "mu must"),
        (lambda: PerceptronExperts(2, 1, 5, prune="no"), "prune must"),
        (lambda: SphereCover(0, 0.5), "dim must"),
        (lambda: SeparatedStream(2, 1, 5), "mu must"),
        (lambda: PerceptronExperts(2, 1, 5).predict_one((3, 4)), "unit disc.*length 5"),
        (lambda: run(PerceptronExperts(1, 1, 1), [((1,), 1)] * 2), "past the horizon"),
    ],
)
def test_what_cannot_be_done_is_refused_with_a_reason(call, words):
    with pytest.raises((ValueError, TypeError), match=words):
        call()
