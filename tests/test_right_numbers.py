"""Uses of the library that once gave a wrong number, or none."""

from itertools import product

import numpy as np
import pytest
from hypothesis import given, settings
from hypothesis import strategies as st

import lib
from drift_and_regret.exercises import Wrong, check
from drift_and_regret.figures.standin import StandInAxes
from drift_and_regret.figures.trees import draw_tree
from lib.solvers import histories
from lib.solvers.growing import GrowingSet
from tests.conformance.test_learners import refilled


def test_a_refilled_array_changes_no_regret_and_no_fit():
    examples = list(lib.advisers([0.3, 0.4, 0.5], 200))
    H = lib.Experts(3)
    regrets = [lib.regret(H, lib.run(lib.Hedge(H, 1), it)) for it in (examples, refilled(examples))]
    assert regrets[0] == regrets[1]
    points = list(lib.rotation(lib.Sphere(3), 0, 30))
    assert lib.Sphere(3).mistakes(lib.Sphere(3).consistent(refilled(points)), points) == 0
    np.testing.assert_equal(list(lib.noisy(refilled(points), 0)), points)


def test_a_rate_can_be_set_until_experts_have_been_merged():
    learner = lib.AgnosticLearner(lib.KOnes(1), 9)
    learner.eta *= 4
    learner.learn_one(1, 1)
    with pytest.raises(AttributeError, match="eta"):
        learner.eta = 1


def test_noise_on_noise_keeps_the_truth_and_the_target():
    stream = lib.rotation(lib.Thresholds(), 1e-3, 300, noise=0.2)
    twice = lib.noisy(lib.noisy(stream, 0.2, seed=1), 0.2, seed=2)
    assert (twice.true_labels == stream.true_labels).all()
    assert (twice.flipped == (twice.y != stream.true_labels)).all()
    assert lib.run(lib.WindowERM(lib.Thresholds(), 9), twice).error is not None


def test_a_wrapped_learner_of_another_class_has_a_trace():
    learner = lib.DoublingHorizon(lambda _: lib.WindowERM(lib.Intervals(), 20))
    assert lib.run(learner, lib.rotation(lib.Thresholds(), 1e-3, 200)).error is None


def test_a_fit_is_found_with_zeros_on_its_boundary():
    grid = np.array([x for x in product(range(-2, 3), repeat=3) if any(x)])
    rng, H = np.random.default_rng(0), lib.Sphere(3)
    known = [(2, -2, 2), (0, 0, 2), (-2, 2, -2), (-1, 1, -1), (-1, -2, -1), (-1, -1, 2), (2, 0, 0)]
    samples = [(np.array([*known, (-1, 2, -1)]), (1, 2, 1))]
    samples += [(rng.choice(grid, 25), rng.choice(grid)) for _ in range(500)]
    for xs, w in samples:
        examples = list(zip(xs, xs @ w > 0, strict=True))
        assert H.mistakes(H.consistent(examples), examples) == 0


@pytest.mark.parametrize("t", [1_700_000_000_000_000_000, 10**30, -(2**60)])
def test_intervals_are_exact_on_large_integers(t):
    H, examples = lib.Intervals(), [(t, 0), (t + 1, 1), (t + 2, 0)]
    assert H.mistakes(H.consistent(examples), examples) == 0


@pytest.mark.parametrize("horizon", [None, 1200])
def test_a_game_that_cannot_last_says_so_early(horizon):
    stream = lib.rotation(lib.Sphere(2), 0, 128, noise=0.2)
    with pytest.warns(RuntimeWarning, match=r"near round 1,\d00"):
        lib.run(lib.AgnosticLearner(lib.MarginCircle(0.5), horizon), stream)


@pytest.mark.parametrize("dim", [2, 3, 8])
@pytest.mark.parametrize("kind", [lib.Logistic, lib.PassiveAggressive])
def test_a_linear_learner_has_its_error_on_a_sphere(kind, dim):
    stream, learner = lib.rotation(lib.Sphere(dim), 3e-3, 201), kind(dim)
    lib.run(learner, stream, rounds=200)
    sample = lib.Sphere(dim).draw(np.random.default_rng(0), 5000)
    said = np.array([learner.predict_one(x) for x in sample])
    errors = lib.run(kind(dim), stream).error
    assert errors[0] == pytest.approx(0.5)
    assert errors[200] == pytest.approx(
        np.mean(said != (sample @ stream.targets[200] > 0)), abs=0.02
    )


def test_a_row_of_rivers_names_the_line_that_converts_it():
    with pytest.raises(TypeError, match=r"\(\(list\(x.values\(\)\), y\) for x, y in stream\)"):
        lib.run(lib.Tracker(2), [({0: 1.0, 1: 2.0}, True)])


def test_random_queries_knows_its_seed():
    assert lib.RandomQueries(lib.Thresholds(), 1e-3, seed=5).seed == 5


def test_a_judge_need_give_no_reason():
    class Strict:
        def judge(answer):
            raise Wrong

    verdict = check(Strict, 1, quiet=True)
    assert not verdict and verdict.broken


def test_a_deep_tree_can_be_drawn_whole():
    draw_tree(ax := StandInAxes(), lib.shattered_tree(lib.grid_thresholds(127)), levels=7)
    assert len({mark.style["text"] for mark in ax.panel.marks if mark.kind == "text"}) == 127


@settings(derandomize=True, max_examples=100, deadline=None)
@given(st.lists(st.tuples(st.integers(0, 30), st.integers(-4, 4))))
def test_sets_that_grow_from_one_another_are_the_frozensets_that_they_stand_for(steps):
    pairs = [(GrowingSet(), frozenset())]
    for which, x in steps:
        ours, plain = pairs[which % len(pairs)]
        if x not in plain:
            pairs.append((ours.plus(x), plain | {x}))
    for (one, plain), (other, its) in product(pairs, repeat=2):
        assert {x for x in range(-4, 5) if x in one} == set(one) == plain
        assert (one == other) == (plain == its) and (plain != its or hash(one) == hash(other))


class MyIntervals(lib.HypothesisClass):
    known_vcdim = 2
    label, candidates = lib.Intervals.label, lib.Intervals.candidates


@pytest.mark.parametrize("noise", [0, 0.05])
def test_a_search_among_few_examples_finds_the_windows_that_a_full_one_does(monkeypatch, noise):
    def windows():
        stream = lib.rotation(lib.Intervals(), 2e-3, 150, noise=noise)
        return lib.run(lib.AdaptiveWindow(MyIntervals(), K=0.3), stream, watch="window").window

    quick = windows()
    monkeypatch.setattr(histories, "_SHORT", 10**9)
    assert quick.max() > 40 and (quick == windows()).all()
