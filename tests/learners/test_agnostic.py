import math
from functools import partial
from itertools import combinations, product

import numpy as np
import pytest

from lib import (
    DoublingHorizon,
    DoublingMistakes,
    FiniteClass,
    Hedge,
    KOnes,
    SearchTooLarge,
    Thresholds,
    grid_intervals,
    grid_thresholds,
    k_ones,
    ldim,
    regret,
    run,
)
from lib.bounds.agnostic import agnostic_bound, agnostic_mistake_bound, expert_count
from lib.bounds.experts import DOUBLING_FACTOR, horizon_bound
from lib.classes.bitsets import BitsetClass
from lib.learners.agnostic import AgnosticLearner, ListedAgnostic
from lib.pools import states
from lib.pools.symmetric import subset_weights

RATES = [None, 0, 0.7, 40, 1e18, 1e300, math.inf]
CONSTANTS = FiniteClass([[0], [1]])
both_versions = pytest.mark.parametrize("kind", [AgnosticLearner, ListedAgnostic])


def only_on_flips(space, side, flipped):
    return side if flipped else space


def follow(space, side, flipped):
    """Algorithm 3's rule under another name, which sends KOnes to the general pool."""
    return side


def random_stream(rng, instances, rounds):
    pairs = rng.integers(instances, size=rounds), rng.integers(2, size=rounds)
    return list(zip(*(column.tolist() for column in pairs), strict=True))


def noisy_stream(rng, instances, rounds, target, noise):
    xs = rng.integers(instances, size=rounds).tolist()
    return [(x, int(target(x) ^ (rng.random() < noise))) for x in xs]


def assert_alike(one, other, stream):
    first, second = (run(each, stream, watch=["fewest_mistakes"]) for each in (one, other))
    np.testing.assert_allclose(first.p, second.p, rtol=0, atol=1e-10)
    assert first.fewest_mistakes.tolist() == second.fewest_mistakes.tolist()


def assert_merging_changes_nothing(hypotheses, stream, eta, spare=0, **options):
    arguments = hypotheses, len(stream) + spare, eta
    merged, listed = AgnosticLearner(*arguments, **options), ListedAgnostic(*arguments, **options)
    assert_alike(merged, listed, stream)


@both_versions
def test_the_case_worked_by_hand(kind):
    stream = [(7, 1), (7, 1), (3, 0), (7, 1)]
    trace = run(kind(KOnes(1), 4, math.log(2)), stream)
    assert trace.p == pytest.approx([1 / 5, 1 / 2, 1 / 9, 10 / 17])


@pytest.mark.parametrize("eta", RATES)
def test_merging_changes_nothing_on_random_finite_classes(eta):
    rng = np.random.default_rng(RATES.index(eta))
    for _ in range(30):
        columns = int(rng.integers(1, 7))
        hypotheses = FiniteClass(rng.integers(2, size=(rng.integers(1, 14), columns)))
        stream = random_stream(rng, columns, rng.integers(1, 9))
        assert_merging_changes_nothing(hypotheses, stream, eta, int(rng.integers(2)))


@pytest.mark.parametrize("eta", RATES)
def test_merging_changes_nothing_on_the_integers(eta):
    rng = np.random.default_rng(RATES.index(eta))
    for k in [0, 1, 2, 3, 4] * 3:
        stream = random_stream(rng, rng.integers(1, 8), rng.integers(1, 9))
        assert_merging_changes_nothing(KOnes(k), stream, eta, int(rng.integers(2)))


def test_a_version_space_can_serve_as_the_class():
    rng = np.random.default_rng(0)
    for hypotheses in [KOnes(3).split(0)[1].split(1)[0], grid_intervals(5).split(2)[1]] * 5:
        assert_merging_changes_nothing(hypotheses, random_stream(rng, 5, 9), 0.7)


@pytest.mark.parametrize("eta", [None, 5, math.inf])
def test_the_polynomials_agree_with_the_states_in_a_long_game(eta):
    stream = noisy_stream(np.random.default_rng(0), 9, 600, lambda x: x < 4, 0.2)
    quick, general = (AgnosticLearner(KOnes(3), 600, eta, rule=rule) for rule in (None, follow))
    assert_alike(quick, general, stream)
    assert len(quick.pool) == 4 + 3
    assert len(general.pool) == expert_count(3, 9) + 3


def test_subset_weights_add_up_every_subset():
    scores, eta = [3, 3, 1, 0, 0, 0, -2], 0.4
    best, logs = subset_weights({s: scores.count(s) for s in scores}, 9, eta)
    sums = [sum(math.exp(eta * sum(A)) for A in combinations(scores, j)) for j in range(8)]
    assert np.exp(eta * best + logs) == pytest.approx(sums)


@pytest.mark.parametrize("eta", [None, math.inf])
def test_another_rule_merges_exactly_though_its_version_spaces_overlap(eta):
    rng = np.random.default_rng(0)
    for _ in range(25):
        values = rng.integers(-1, 2, size=(14, 5))
        hypotheses = BitsetClass(values, values < 0, values > 0)
        assert_merging_changes_nothing(
            hypotheses, random_stream(rng, 5, 8), eta, rule=only_on_flips
        )
    assert_merging_changes_nothing(KOnes(2), random_stream(rng, 4, 8), eta, rule=only_on_flips)


def test_a_class_that_abstains_gets_the_repaired_rule():
    class Cautious(FiniteClass):
        abstains = True

    table, stream = grid_thresholds(3).matrix, random_stream(np.random.default_rng(0), 3, 9)
    registered = run(AgnosticLearner(Cautious(table), 9), stream).p
    told = run(AgnosticLearner(FiniteClass(table), 9, rule=only_on_flips), stream).p
    usual = run(AgnosticLearner(FiniteClass(table), 9), stream).p
    assert registered.tolist() == told.tolist() != usual.tolist()


def test_the_version_spaces_partition_the_class():
    hypotheses = grid_intervals(8)
    learner = AgnosticLearner(hypotheses, 10**18)
    for x, y in random_stream(np.random.default_rng(0), 8, 40):
        learner.learn_one(x, y)
        rows = sorted(row for space, _ in learner.pool.states for row in space.rows)
        assert rows == list(range(len(hypotheses)))
        assert len(learner.pool) <= len(hypotheses) + ldim(hypotheses)


def test_forgetting_the_remembered_moves_changes_nothing(monkeypatch):
    stream = random_stream(np.random.default_rng(0), 7, 50)
    expected = run(AgnosticLearner(grid_thresholds(7), 50), stream).p
    monkeypatch.setattr(states, "_MOST_MOVES", 1)
    assert run(AgnosticLearner(grid_thresholds(7), 50), stream).p.tolist() == expected.tolist()


def test_more_experts_than_a_float_can_count():
    learner = AgnosticLearner(KOnes(30), 10**15)
    assert learner.expert_count > 10**400
    # An expert flips in a given round with probability about k/T.
    assert run(learner, [(1, 1), (2, 0), (1, 1)]).p[0] == pytest.approx(30e-15, rel=1e-9, abs=0)


@pytest.mark.parametrize("hypotheses", [CONSTANTS, KOnes(1)])
def test_an_expert_that_falls_far_behind_can_recover(hypotheses):
    stream = [(0, int(t >= 300)) for t in range(1000)]
    # Its weight falls to exp(-1500), which a float would round to 0 for good.
    assert run(AgnosticLearner(hypotheses, 1000, 5), stream).p[610:].min() > 0.999


@pytest.mark.parametrize("hypotheses", [grid_thresholds(3), KOnes(1)])
def test_theorems_1_and_2_hold_on_every_short_sequence(hypotheses):
    d = ldim(hypotheses)
    for horizon in (1, 2, 3):
        for stream in product(product(range(3), (0, 1)), repeat=horizon):
            best = hypotheses.mistakes(hypotheses.erm(stream), stream)
            trace = run(AgnosticLearner(hypotheses, horizon), stream)
            assert trace.mistakes.sum() - best <= agnostic_bound(d, horizon)
            trace = run(AgnosticLearner.for_small_loss(hypotheses, horizon, best), stream)
            assert trace.mistakes.sum() <= agnostic_mistake_bound(d, horizon, best)


@pytest.mark.parametrize("noise", [0, 0.05, 0.5])
@pytest.mark.parametrize("hypotheses", [grid_thresholds(15), KOnes(3)])
def test_theorems_1_and_2_hold_in_long_games(hypotheses, noise):
    stream = noisy_stream(np.random.default_rng(0), 15, 800, lambda x: x >= 12, noise)
    d, best = ldim(hypotheses), hypotheses.mistakes(hypotheses.erm(stream), stream)
    learner = AgnosticLearner(hypotheses, 800)
    assert regret(hypotheses, run(learner, stream)) <= agnostic_bound(d, 800)
    assert learner.fewest_mistakes <= best
    trace = run(AgnosticLearner.for_small_loss(hypotheses, 800, best), stream)
    assert trace.mistakes.sum() <= agnostic_mistake_bound(d, 800, best)


def test_algorithm_4_alone_misses_the_bound_with_the_size_of_the_class():
    stream, promised = [(0, 1)] * 100, horizon_bound(math.log(2), 100)
    assert regret(CONSTANTS, run(AgnosticLearner(CONSTANTS, 100), stream)) > promised
    assert regret(CONSTANTS, run(Hedge.for_horizon(CONSTANTS, 100), stream)) < promised


def test_algorithm_4_beats_hedge_on_a_domain_larger_than_the_horizon():
    singletons, stream = k_ones(1000, 1), [(0, 1)] * 100
    agnostic = regret(singletons, run(AgnosticLearner(singletons, 100), stream))
    assert agnostic < regret(singletons, run(Hedge.for_horizon(singletons, 100), stream))


def test_the_list_of_experts_must_start_at_no_flips():
    learner = ListedAgnostic(CONSTANTS, 5)
    run(learner, [(0, 0)] * 5)
    mistakes = zip(learner.experts, learner.hedge.expert_mistakes, strict=True)
    assert [expert.flips for expert, count in mistakes if count == 0] == [frozenset()]


@both_versions
def test_a_round_past_the_horizon_says_how_to_play_on(kind):
    learner = kind(CONSTANTS, 2)
    run(learner, [(0, 1)] * 2)
    for step in (learner.predict_one, partial(learner.learn_one, y=1)):
        with pytest.raises(ValueError, match=r"round 3 is past the horizon of 2.*Learner\(H\)"):
            step(0)


def test_both_doubling_wrappers_accept_it():
    stream = noisy_stream(np.random.default_rng(0), 5, 300, lambda x: x == 2, 0.1)
    trace = run(DoublingHorizon(partial(AgnosticLearner, KOnes(1))), stream)
    assert regret(KOnes(1), trace) <= DOUBLING_FACTOR * agnostic_bound(1, 300)
    learner = DoublingMistakes(partial(AgnosticLearner.for_small_loss, KOnes(1), 300))
    run(learner, stream)
    assert 1 < learner.guess <= KOnes(1).mistakes((2,), stream) + 1


def test_too_many_experts_or_groups_are_refused():
    with pytest.raises(ValueError, match=r"10\^27\.4 experts.*limit.*AgnosticLearner"):
        ListedAgnostic(grid_thresholds(255), 10_000)
    learner = AgnosticLearner(grid_thresholds(7), 9, limit=2)
    learner.learn_one(3, 1)
    before = learner.predict_proba_one(5)
    with pytest.raises(ValueError, match="4 groups of experts, more than the limit of 2"):
        learner.learn_one(1, 1)
    assert (learner.rounds, learner.predict_proba_one(5)) == (1, before)
    with pytest.raises(SearchTooLarge):
        AgnosticLearner(grid_intervals(20), 5, budget=1)


@both_versions
@pytest.mark.parametrize(
    ("arguments", "options", "named"),
    [
        ((Thresholds(), 5), {}, "finite Littlestone dimension"),
        ((KOnes, 5), {}, "not a type"),
        ((KOnes(0).split(1)[1], 5), {}, "empty"),
        ((CONSTANTS, 0), {}, "horizon"),
        ((CONSTANTS, 2.5), {}, "horizon"),
        ((CONSTANTS, 5, -1), {}, "eta|best"),
        ((CONSTANTS, 5, math.nan), {}, "eta|best"),
        ((CONSTANTS, 5), {"rule": "flip"}, "rule"),
        ((CONSTANTS, 5), {"limit": 0}, "limit"),
        ((CONSTANTS, 5), {"budget": 0}, "budget"),
        ((CONSTANTS, 5), {"seed": -1}, "seed"),
    ],
)
def test_bad_arguments_are_named(kind, arguments, options, named):
    with pytest.raises((ValueError, TypeError), match=named):
        kind(*arguments, **options)
    with pytest.raises((ValueError, TypeError), match=named):
        kind.for_small_loss(*(*arguments, 1)[:3], **options)
