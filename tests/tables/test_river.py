import pickle
import random
import subprocess
import sys

import numpy as np
import pytest
from river import base, checks, drift, evaluate, linear_model, metrics, preprocessing, tree

from drift_and_regret.tables import from_river, to_river
from lib import (
    DriftingActive,
    Logistic,
    RepeatLast,
    Stumps,
    Thresholds,
    Tracker,
    WindowERM,
    grid_thresholds,
    rotation,
    run,
    seattle_dry_days,
)

NAMES = ["temp_max", "temp_min", "wind"]
ROWS = list(seattle_dry_days(readings=True))[6:306]  # the first label is 1, and the next are 0


def as_dicts(words=(False, True)):
    """Each dict lists its keys in a new order."""
    shuffle = random.Random(0).sample
    return [
        (dict(shuffle(list(zip(NAMES, x.tolist(), strict=True)), 3)), words[y]) for x, y in ROWS
    ]


def score(dataset, model):
    """Return River's count of mistakes, and of the rounds that it scored."""
    counts = evaluate.progressive_val_score(dataset, model, metrics.Accuracy()).cm
    return counts.total_weight - counts.total_true_positives, counts.total_weight


@pytest.mark.parametrize("make", [RepeatLast, lambda: WindowERM(Stumps(3), 8), lambda: Logistic(3)])
@pytest.mark.parametrize("words", [(False, True), (0, 1), (-1, 1), ("wet", "dry"), (1, 0)])
def test_river_counts_the_same_mistakes_in_any_vocabulary(make, words):
    model = to_river(make(), labels=words)
    assert isinstance(model, base.Classifier)
    assert score(as_dicts(words), model) == (run(make(), ROWS).mistakes.sum(), len(ROWS))


@pytest.mark.parametrize("words", [(False, True), (0, 1)])
def test_by_default_it_answers_with_the_caller_s_own_type(words):
    model = to_river(RepeatLast())
    for word in words:
        model.learn_one({"a": 0}, word)
        assert model.predict_one({"a": 0}) is word


def test_a_randomised_learner_s_probabilities_reach_river_s_metrics():
    found = evaluate.progressive_val_score(as_dicts(), to_river(Tracker(3)), metrics.LogLoss())
    p_right = 1 - run(Tracker(3), ROWS).mistakes
    assert found.get() == pytest.approx(-np.log(p_right.clip(1e-15)).mean(), rel=1e-3)


def test_features_choose_and_order_the_columns():
    learner = WindowERM(Stumps(2), 9)
    model = to_river(learner, features=["z", "a"])
    model.learn_one({"a": 0, "note": "text", "z": 1}, 0)
    model.learn_one({"a": 0, "z": 3}, 1)
    assert learner.hypothesis == (0, 2.0, 1)


def test_one_name_passes_a_bare_value():
    stream = [(3, 1), (1, 0), (2, 1), (0, 0)]
    model = to_river(WindowERM(grid_thresholds(5), 3), features="i")
    expected = run(WindowERM(grid_thresholds(5), 3), stream).mistakes.sum()
    assert score([({"i": x}, y) for x, y in stream], model) == (expected, 4)


def test_an_active_learner_makes_the_same_mistakes():
    stream = rotation(Thresholds(), 1e-3, 300)
    model = to_river(DriftingActive(Thresholds(), 1e-3))
    expected = run(DriftingActive(Thresholds(), 1e-3), stream).mistakes.sum()
    assert score([({"x": x}, y) for x, y in stream], model) == (expected, 300)


def test_a_clone_starts_afresh_and_a_pickle_carries_on():
    model = to_river(RepeatLast(), labels=("no", "yes"))
    model.learn_one({"a": 1}, "yes")
    assert model.clone().predict_one({"a": 1}) == "no"
    assert pickle.loads(pickle.dumps(model)).predict_one({"a": 1}) == "yes"
    assert "RepeatLast" in repr(model)


def test_it_works_inside_river_s_pipelines_and_wrappers():
    model = preprocessing.StandardScaler() | to_river(Logistic(3))
    wrapped = drift.DriftRetrainingClassifier(model, drift.ADWIN(), train_in_background=False)
    assert score(as_dicts(), wrapped)[0] < 0.4 * len(ROWS)


@pytest.mark.parametrize(
    ("x", "y", "words"),
    [
        ({"a": 1}, "UP", "labels="),
        ({"b": 1}, 0, "feature 'a'"),
        ({}, 0, "feature 'a'.*sparse=True"),
        ({"a": 1, "b": 1}, 0, "new feature"),
    ],
)
def test_a_strange_example_is_refused_and_not_learned(x, y, words):
    model = to_river(RepeatLast())
    model.learn_one({"a": 1}, 1)
    with pytest.raises(ValueError, match=words):
        model.learn_one(x, y)
    assert model.predict_one({"a": 1}) == 1


@pytest.mark.parametrize(("sparse", "skips"), [(False, 3), (True, 0)])
def test_it_passes_river_s_own_checks(sparse, skips):
    model = to_river(Logistic(9), sparse=sparse)
    checks.check_estimator(model)
    skipped = [c for c in checks.yield_checks(model) if c.__name__ in model._unit_test_skips()]
    assert len({check.__name__ for check in skipped}) == skips
    for check in skipped:
        with pytest.raises(ValueError, match="x must"):
            check(model.clone())


@pytest.mark.parametrize("drop_zeros", [False, True])
@pytest.mark.parametrize("make", [lambda: Logistic(5), lambda: WindowERM(Stumps(5), 20)])
def test_a_one_hot_pipeline_plays_as_the_full_table_would(make, drop_zeros):
    colours = ["red", "blue", "green", *random.Random(0).choices(["red", "blue", "green"], k=97)]
    table = [([c == "red", c == "blue", c == "green", 0, 0], c == "blue") for c in colours]
    model = preprocessing.OneHotEncoder(drop_zeros=drop_zeros) | to_river(make(), sparse=True)
    mistakes, _ = score([({"colour": c}, c == "blue") for c in colours], model)
    assert mistakes == run(make(), table).mistakes.sum() < 10


def test_named_features_that_are_absent_count_as_zero():
    learner = WindowERM(Stumps(2), 9)
    model = to_river(learner, features=["z", "a"], sparse=True)
    model.learn_one({"z": 1}, 0)
    model.learn_one({"z": 1, "a": 6, "note": "text"}, 1)
    assert learner.hypothesis == (1, 3.0, 1)


def test_only_learning_takes_a_free_column_and_the_last_is_defended():
    model = to_river(Logistic(2), sparse=True)
    model.learn_one({"a": 1}, 1)
    model.predict_one({"b": 1})
    model.learn_one({"c": 1}, 1)
    with pytest.raises(ValueError, match=r"'b'.*2 columns.*larger dim"):
        model.learn_one({"b": 1}, 1)
    with pytest.raises(ValueError, match="needs features"):
        to_river(RepeatLast(), sparse=True)


@pytest.mark.parametrize("labels", ["ab", (1, True), (0, 1, 2), (None, 1), {0, 1}])
def test_bad_labels_are_named(labels):
    with pytest.raises(ValueError, match="labels must"):
        to_river(RepeatLast(), labels=labels)


@pytest.mark.parametrize(
    ("model", "skipped"),
    [
        (preprocessing.StandardScaler() | linear_model.PAClassifier(), []),
        (preprocessing.StandardScaler() | linear_model.LogisticRegression(), []),
        (tree.HoeffdingAdaptiveTreeClassifier(seed=0), [0]),
    ],
)
def test_run_counts_the_same_mistakes_for_river_s_classifiers(model, skipped):
    learner = from_river(model.clone(), features=NAMES)
    scored = np.delete(run(learner, ROWS).mistakes, learner.skipped)
    assert learner.skipped == skipped
    dataset = [(dict(zip(NAMES, x.tolist(), strict=True)), bool(y)) for x, y in ROWS]
    assert score(dataset, model.clone()) == (scored.sum(), len(scored))


def test_without_river_the_library_imports_and_says_what_to_install():
    code = (
        "import sys; sys.modules['river'] = None; "
        "import lib, drift_and_regret.tables as tables; tables.to_river(lib.RepeatLast())"
    )
    result = subprocess.run([sys.executable, "-c", code], capture_output=True, text=True)
    assert "pip install 'drift-and-regret[river]'" in result.stderr.splitlines()[-1]
