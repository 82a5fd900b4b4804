import pickle

import numpy as np
import pytest

from drift_and_regret.tables import compare
from lib import (
    FixedShare,
    RecordedStream,
    Stumps,
    Thresholds,
    Tracker,
    WindowERM,
    bursts,
    run,
    seattle_dry_days,
)
from lib.instances import row
from lib.learners.tracker import standard_pool
from lib.solvers.stump_windows import StumpWindows

RNG = np.random.default_rng(0)
X = RNG.uniform(-1, 1, (300, 3))
TABLE = RecordedStream(X, X[:, 1] > 0.2)


def test_it_is_fixed_share_over_the_standard_pool():
    tracker, twin = Tracker(3), FixedShare(standard_pool(3).values())
    stream = RecordedStream(X.round(1), X[:, 0] * X[:, 2] < X[:, 1])
    assert np.array_equal(run(tracker, stream).p, run(twin, stream).p)
    for expert, alone in zip(tracker.experts, twin.experts, strict=True):
        assert [expert.predict_one(x) for x in X[:20]] == [alone.predict_one(x) for x in X[:20]]
        for member in ("hypothesis", "window", "weights"):
            np.testing.assert_equal(getattr(expert, member, None), getattr(alone, member, None))


@pytest.mark.parametrize("dim", [1, 2, 5])
@pytest.mark.parametrize("levels", [2, 7, 10**6])
def test_the_shared_windows_choose_window_erm_s_stumps_ties_included(dim, levels):
    rng, lengths = np.random.default_rng(dim), (1, 2, 5, 16, 130)
    shared, twins = StumpWindows(dim, lengths), [WindowERM(Stumps(dim), m) for m in lengths]
    for t, x in enumerate(rng.integers(levels, size=(500, dim))):
        y = int((x[t // 170 % dim] >= levels / 2) ^ (t > 250) ^ (rng.random() < 0.2 * (t > 140)))
        shared.add(row(x, dim), y)
        for twin in twins:
            twin.learn_one(x, y)
        assert shared.stumps == [twin.hypothesis for twin in twins]


def test_a_shared_window_refuses_to_learn_alone():
    with pytest.raises(TypeError, match="standard_pool"):
        Tracker(1).experts[0].learn_one(0.5, 1)


def test_it_follows_a_slowly_turning_exclusive_or():
    points = np.random.default_rng(1).uniform(-1, 1, (3000, 2))
    turned = (points @ [1, 1j]) * np.exp(1j * np.linspace(0, np.pi / 2, 3000))
    rates = compare(RecordedStream(points, turned.real * turned.imag > 0)).rates
    assert rates.pop("nearest neighbour") <= rates.pop("tracker") < 0.1
    assert min(rates.values()) > 0.35


def test_a_wild_value_costs_it_less_than_a_point():
    table = np.random.default_rng(2).normal(size=(1000, 2))
    labels = table.sum(axis=1) > 0
    clean = run(Tracker(2), RecordedStream(table, labels)).mistakes.mean()
    for t, wild in [(0, -9999), (1, 1.7e308), (4, 99), (20, -9999), (300, -1.7e308)]:
        spoilt = table.copy()
        spoilt[t, 0] = wild
        assert run(Tracker(2), RecordedStream(spoilt, labels)).mistakes.mean() < clean + 0.01


def test_a_row_changed_in_place_is_read_afresh():
    tracker, x = Tracker(3), np.array([0, 0.9, 0])
    run(tracker, TABLE, rounds=100)
    assert tracker.predict_proba_one(x)[1] > 0.9
    x[1] = -0.9
    assert tracker.predict_proba_one(x)[1] < 0.1


@pytest.mark.parametrize(
    "columns",
    [X * [1e-300, 1.7e308, 1], np.c_[np.zeros((300, 4)), X], np.c_[RNG.random((300, 200)), X]],
    ids=["extreme scales", "constant columns", "many columns"],
)
def test_it_finds_the_one_useful_column(columns):
    trace = run(Tracker(columns.shape[1]), RecordedStream(columns, TABLE.y))
    assert trace.mistakes[150:].mean() < 0.05


@pytest.mark.parametrize("label", [0, 1])
def test_one_sided_labels_cost_almost_nothing(label):
    assert run(Tracker(3), RecordedStream(X, [label] * 300)).mistakes.sum() < 2


def test_its_memory_is_bounded():
    tracker, sizes = Tracker(1), []
    for _ in range(3):
        run(tracker, zip(RNG.random(400), RNG.integers(2, size=400), strict=True))
        sizes.append(len(pickle.dumps(tracker)))
    assert sizes[2] < 1.05 * sizes[0]


def test_it_beats_every_fixed_window_on_bursts():
    stream = bursts(Thresholds(), 10_000, drift=0.004)  # each burst ends back at 1/2
    fixed = [run(WindowERM(Thresholds(), m), stream) for m in (16, 24, 32, 48, 64, 128, 512)]
    assert run(Tracker(1), stream).mistakes.sum() < min(each.mistakes.sum() for each in fixed)


@pytest.mark.parametrize("readings", [False, True])
def test_it_stays_near_its_best_expert_on_dry_days(readings):
    result = compare(seattle_dry_days(readings=readings))
    assert result.rates["tracker"] <= result.rates[result.best] + 0.015


def test_a_comparison_scores_each_learner_as_a_run_of_its_own_would():
    reports = []
    result = compare(TABLE, rounds=130, progress=reports.append)
    assert reports == result.rounds.tolist() and reports[-1] == 130
    for name, learner in {"tracker": Tracker(3), **standard_pool(3)}.items():
        expected = run(learner, TABLE, rounds=130).mistakes.cumsum()[result.rounds - 1]
        assert result.mistakes[name] == pytest.approx(expected)
    assert sum(result.weights.values()) == pytest.approx(np.ones(100))


def test_a_comparison_needs_a_table_with_something_in_it():
    with pytest.raises(TypeError, match="stream must be a table"):
        compare([(1, 0)])
    with pytest.raises(ValueError, match="a row and a feature"):
        compare(RecordedStream(np.zeros((3, 0)), [0, 1, 0]))
