"""The protocol that every learner in `lib` keeps."""

import copy
import importlib
import inspect
import pickle
import pkgutil
import random
from pathlib import Path

import numpy as np
import pytest

import lib
from lib import Learner, run

CASES = [
    case
    for path in sorted(Path(__file__).parent.glob("cases_*.py"))
    for case in importlib.import_module(f"tests.conformance.{path.stem}").CASES
]
each_case = pytest.mark.parametrize("case", CASES, ids=lambda case: case.name)


def subclasses(parent):
    return {found for child in parent.__subclasses__() for found in {child, *subclasses(child)}}


def teach(learner, x, y):
    learner.learn_one(x, y if learner.wants_label(x) else None)


def predictions(learner, examples):
    return run(learner, examples).p.tolist()


def test_every_learner_has_a_case():
    for module in pkgutil.walk_packages(lib.__path__, "lib."):
        importlib.import_module(module.name)
    learners = {
        found
        for found in subclasses(Learner)
        if found.__module__.startswith(("lib.", "drift_and_regret."))
        and hasattr(importlib.import_module(found.__module__), found.__name__)  # not a doctest's
        and not inspect.isabstract(found)
        and not found.__name__.startswith("_")
    }
    assert learners == {type(case.make(0)) for case in CASES}


@each_case
def test_answers_have_the_right_form_from_the_first_round(case):
    learner = case.make(0)
    for x, y in case.examples:
        chances = learner.predict_proba_one(x)
        assert set(chances) == {0, 1}
        assert 0 <= chances[1] <= 1
        assert chances[0] + chances[1] == pytest.approx(1)
        answer = learner.predict_one(x)
        assert type(answer) is int
        assert chances[answer] > 0
        assert type(learner.wants_label(x)) is bool
        teach(learner, x, y)


@each_case
def test_predicting_and_asking_never_change_what_is_learned(case):
    expected, chatty, silent = predictions(case.make(0), case.examples), case.make(0), case.make(0)
    others = [x for x, _ in reversed(case.examples)]
    for t, (x, y) in enumerate(case.examples):
        assert copy.deepcopy(silent).predict_proba_one(x)[1] == expected[t]
        assert chatty.predict_proba_one(x)[1] == expected[t]
        for probe in (x, others[t]):
            chatty.predict_one(probe)
            chatty.wants_label(probe)
        # Both are given every label, so an active learner must ignore those it did not ask for.
        chatty.learn_one(x, y)
        silent.learn_one(x, y)


@each_case
def test_a_hypothesis_never_changes_once_it_is_handed_out(case):
    learner, handed = case.make(0), []
    for x, y in case.examples:
        handed.append((learner.hypothesis, copy.deepcopy(learner.hypothesis)))
        teach(learner, x, y)
    for original, snapshot in handed:
        np.testing.assert_equal(original, snapshot)
        assert not isinstance(original, list | dict | set)
        assert not (isinstance(original, np.ndarray) and original.flags.writeable)


@each_case
def test_a_seed_fixes_the_answers_and_global_randomness_is_untouched(case):
    def answers(seed):
        learner, found = case.make(seed), []
        for x, y in case.examples:
            found.append(learner.predict_one(x))
            teach(learner, x, y)
        return found

    def global_state():
        return pickle.dumps((random.getstate(), np.random.get_state()))  # noqa: NPY002

    before = global_state()
    assert answers(3) == answers(3)
    assert global_state() == before
    p = np.array(predictions(case.make(0), case.examples))
    if np.minimum(p, 1 - p).sum() > 2:
        assert any(answers(seed) != answers(0) for seed in range(1, 5))


@each_case
def test_a_pickled_learner_carries_on_identically(case):
    learner, half = case.make(0), len(case.examples) // 2
    run(learner, case.examples[:half])
    learner.predict_one(case.examples[half][0])
    twin = pickle.loads(pickle.dumps(learner))
    for x, y in case.examples[half:]:
        assert twin.predict_proba_one(x) == learner.predict_proba_one(x)
        assert twin.predict_one(x) == learner.predict_one(x)
        teach(twin, x, y)
        teach(learner, x, y)


@each_case
def test_bad_input_is_named_and_leaves_the_learner_as_it_was(case):
    learner, found = case.make(0), []
    for x, y in case.examples:
        for bad in (2, -1, 0.5, "1", float("nan"), *([None] if learner.wants_label(x) else [])):
            with pytest.raises((ValueError, TypeError), match=r"\by\b"):
                learner.learn_one(x, bad)
        for bad in case.bad_instances:
            for method in (learner.predict_one, learner.predict_proba_one):
                with pytest.raises((ValueError, TypeError), match=r"\bx\b"):
                    method(bad)
            with pytest.raises((ValueError, TypeError), match=r"\bx\b"):
                learner.learn_one(bad, y)
        found.append(learner.predict_proba_one(x)[1])
        teach(learner, x, y)
    assert found == predictions(case.make(0), case.examples)


def other_values(value):
    if isinstance(value, bool):
        return [not value]
    if isinstance(value, int):
        return [value + 1, 2 * value + 3]
    return [value / 4, min(4 * value, 0.9)] if isinstance(value, float) else []


@each_case
def test_a_setting_takes_effect_whole_or_cannot_be_set(case, monkeypatch):
    kind, calls = type(case.make(0)), []
    with monkeypatch.context() as patch:
        usual = kind.__init__
        signature = inspect.signature(usual)
        patch.setattr(kind, "__init__", lambda *a, **k: (calls.append((a, k)), usual(*a, **k))[1])
        learner = case.make(0)
    arguments, keywords = copy.deepcopy(calls[-1])
    for name in list(signature.parameters)[1:]:
        if name == "hypotheses" and hasattr(learner, name):
            with pytest.raises(AttributeError):
                learner.hypotheses = lib.Experts(3)
        for value in other_values(getattr(learner, name, None)):
            given = signature.bind(*copy.deepcopy(arguments), **keywords)
            changed = kind(*copy.deepcopy(given.args[1:]), **given.kwargs)
            try:
                setattr(changed, name, value)
            except AttributeError:
                continue
            given.arguments[name] = value
            assert answers_of(changed, case) == answers_of(
                kind(*given.args[1:], **given.kwargs), case
            )


def answers_of(learner, case):
    found = []
    for x, y in case.examples:
        found.append((learner.predict_proba_one(x), learner.predict_one(x), learner.wants_label(x)))
        teach(learner, x, y)
    return found


def refilled(examples):
    """Yield each row in one array, as a reader of a large file might."""
    buffer = None
    for x, y in examples:
        if np.ndim(x) == 1:
            buffer = np.array(x) if buffer is None else buffer
            buffer[:] = x
        yield x if buffer is None else buffer, y


@each_case
def test_a_stream_that_refills_one_array_gives_the_same_trace(case):
    examples = [(np.array(x, float) if np.ndim(x) == 1 else x, y) for x, y in case.examples]
    kept, fresh = run(case.make(0), refilled(examples)), run(case.make(0), examples)
    np.testing.assert_equal((kept.x, kept.p), (fresh.x, fresh.p))
    by_hand = case.make(0)
    for (x, y), p in zip(refilled(examples), fresh.p, strict=True):
        assert by_hand.predict_proba_one(x)[1] == p
        teach(by_hand, x, y)


@each_case
def test_a_wrapper_that_is_to_do_nothing_changes_nothing(case):
    plain = run(case.make(0), case.examples)
    np.testing.assert_equal(run(case.make(0), lib.noisy(case.examples, 0)).p, plain.p)
    assert predictions(lib.FixedShare([case.make(0)]), case.examples) == pytest.approx(plain.p)
    learner = case.make(0)
    doubled = run(lib.DoublingHorizon(lambda _: learner), case.examples)
    np.testing.assert_equal((doubled.p, doubled.queried), (plain.p, plain.queried))
