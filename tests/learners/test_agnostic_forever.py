"""`AgnosticLearner` with no horizon, against a twin that lists its experts."""

import math
from fractions import Fraction
from itertools import combinations, product

import numpy as np
import pytest

from lib import (
    AgnosticLearner,
    FiniteClass,
    FlipExpert,
    KOnes,
    ListedAgnostic,
    MarginClass,
    grid_thresholds,
    ldim,
    run,
)
from lib.bounds.agnostic import forever_bound, forever_rate, log_prior_bound
from lib.pools.states import StatePool
from tests.learners.test_agnostic import (
    CONSTANTS,
    RATES,
    assert_alike,
    follow,
    noisy_stream,
    random_stream,
)


def flip_sets(d, rounds):
    return [F for size in range(d + 1) for F in combinations(range(1, rounds + 1), size)]


def prior(flips, d, rounds):
    chance = Fraction(1)
    for t in range(1, rounds + 1):
        if sum(s < t for s in flips) < d:
            chance *= Fraction(1 if t in flips else t, t + 1)
    return chance


def listed(hypotheses, stream, eta):
    """The probabilities of Hedge over every set of flips, each starting from its prior."""
    d, ps = ldim(hypotheses), []
    sets = flip_sets(d, len(stream))
    priors = np.array([float(prior(F, d, len(stream))) for F in sets])
    answers = np.array([run(FlipExpert(hypotheses, F), stream).p for F in sets])
    wrong = answers != [y for _, y in stream]
    for t in range(len(stream)):
        end = 2 ** math.ceil(math.log2(t + 1))
        rate = math.sqrt(8 * (d + 1) * math.log(end + 1) / end) if eta is None else eta
        mistakes = wrong[:, :t].sum(axis=1)
        weights = priors * math.exp(-rate) ** (mistakes - mistakes.min())
        ps.append(np.average(answers[:, t], weights=weights))
    return ps


def assert_matches_the_list(hypotheses, stream, eta):
    merged = run(AgnosticLearner(hypotheses, eta=eta), stream).p
    np.testing.assert_allclose(merged, listed(hypotheses, stream, eta), rtol=0, atol=1e-10)


class Budgeted:
    """A reader's class, which cannot be hashed: at most k ones, on any instances."""

    __hash__ = None

    def __init__(self, k, known=()):
        self.known_ldim, self.known = k, dict(known)

    def split(self, x):
        if x in self.known or self.known_ldim <= 0:
            return (Budgeted(-1), self) if self.known.get(x) else (self, Budgeted(-1))
        return tuple(Budgeted(self.known_ldim - y, {**self.known, x: y}) for y in (0, 1))

    def __bool__(self):
        return self.known_ldim >= 0


def test_the_case_worked_by_hand():
    trace = run(AgnosticLearner(KOnes(1), eta=math.log(2)), [(7, 1), (7, 1), (3, 0)])
    assert trace.p == pytest.approx([1 / 2, 7 / 9, 1 / 32])


@pytest.mark.parametrize("eta", RATES)
def test_it_matches_the_list_on_every_kind_of_class(eta):
    rng = np.random.default_rng(RATES.index(eta))
    for k in [0, 1, 2, 3] * 2:
        for hypotheses in (
            FiniteClass(rng.integers(2, size=(3 * k + 1, 5))),
            MarginClass(rng.choice([-1, -0.2, 0.2, 1], size=(4 * k + 1, 5)), 0.5),
            KOnes(k),
            KOnes(k + 1).split(0)[1].split(1)[0],
            Budgeted(k),
        ):
            assert_matches_the_list(hypotheses, random_stream(rng, 5, rng.integers(1, 10)), eta)


def test_it_matches_the_list_through_many_changes_of_rate():
    for hypotheses in (CONSTANTS, KOnes(1)):
        assert_matches_the_list(hypotheses, random_stream(np.random.default_rng(0), 1, 70), None)


@pytest.mark.parametrize("eta", [None, 5, math.inf])
def test_the_polynomials_agree_with_the_states_in_a_long_game(eta):
    stream = noisy_stream(np.random.default_rng(0), 9, 400, lambda x: x < 4, 0.2)
    assert_alike(*(AgnosticLearner(KOnes(3), eta=eta, rule=r) for r in (None, follow)), stream)


def test_the_priors_add_up_to_one_and_none_is_too_small():
    for d, rounds in product(range(5), range(1, 9)):
        priors = [prior(F, d, rounds) for F in flip_sets(d, rounds)]
        assert sum(priors) == 1
        assert min(priors) >= Fraction(1, (rounds + 1) * rounds**d)
        assert -math.log(min(priors)) <= log_prior_bound(d, rounds)


@pytest.mark.parametrize("d", [0, 1, 7])
def test_the_rates_fall_and_give_the_bound(d):
    ts = range(1, 2100)
    rates = np.array([forever_rate(d, t) for t in ts])
    assert np.all(np.diff(rates) <= 0)
    proved = [log_prior_bound(d, t) for t in ts] / rates + rates.cumsum() / 8
    assert np.all(proved <= [forever_bound(d, t) for t in ts])


@pytest.mark.parametrize("noise", [0, 0.1, 0.5, "contrary"])
@pytest.mark.parametrize("hypotheses", [CONSTANTS, grid_thresholds(7), KOnes(2)])
def test_the_bound_holds_in_every_round(hypotheses, noise):
    learner, rng, lost = AgnosticLearner(hypotheses), np.random.default_rng(0), 0
    for t in range(1, 601):
        x = 0 if hypotheses is CONSTANTS else int(rng.integers(7))
        p = learner.predict_proba_one(x)[1]
        y = int(p < 0.5 if noise == "contrary" else (x >= 5) ^ (rng.random() < noise))
        learner.learn_one(x, y)
        lost += abs(p - y)
        # The best expert is at least as good as the best hypothesis.
        assert lost - learner.fewest_mistakes <= forever_bound(learner.dimension, t)


def test_the_bound_holds_in_every_round_against_margin_mistakes():
    rng = np.random.default_rng(0)
    scores = rng.choice([-1, -0.2, 0.2, 1], size=(12, 6), p=[0.45, 0.05, 0.05, 0.45])
    xs, ys = np.transpose(noisy_stream(rng, 6, 600, lambda x: scores[0, x] > 0, 0.05))
    learner = AgnosticLearner(MarginClass(scores, 0.5))
    own = run(learner, zip(xs, ys, strict=True)).mistakes.cumsum()
    best = (scores[:, xs] * (2 * ys - 1) < 0.5).cumsum(axis=1).min(axis=0)
    assert np.all(own - best <= [forever_bound(learner.dimension, t) for t in range(1, 601)])


@pytest.mark.parametrize(("eta", "most"), [(None, 3), (1, 1)])
def test_no_round_costs_more_than_three_steps_of_a_small_pool(monkeypatch, eta, most):
    sizes, advance = [], StatePool.advance
    monkeypatch.setattr(StatePool, "advance", lambda *a: (sizes.append(len(a[0])), advance(*a)))
    learner = AgnosticLearner(grid_thresholds(7), eta=eta)
    for x, y in random_stream(np.random.default_rng(0), 7, 300):
        sizes.clear()
        learner.learn_one(x, y)
        assert 1 <= len(sizes) <= most
        assert max(sizes) <= 8 + 3


def test_what_needs_a_horizon_says_so():
    with pytest.raises(TypeError, match="horizon"):
        ListedAgnostic(CONSTANTS)
    with pytest.raises(TypeError, match="horizon"):
        AgnosticLearner.for_small_loss(CONSTANTS, None, 3)
