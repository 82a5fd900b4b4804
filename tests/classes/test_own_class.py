"""What a class gets from two methods, and what it gets from `split`."""

import math
from dataclasses import dataclass, field

import numpy as np
import pytest

import lib
from lib.classes.constrained import Limit
from tests.own_classes import Drawn, Multiples, MyIntervals

EXAMPLES = list(lib.rotation(lib.Intervals(), 3e-3, 60, noise=0.1))
LEARNERS = {
    "window": lambda H: lib.WindowERM(H, None),
    "subsampled": lambda H: lib.SubsampledWindow(H, 60),
    "adaptive": lambda H: lib.AdaptiveWindow(H, K=2),
    "active": lambda H: lib.DriftingActive(H, 1e-3),
}


@pytest.mark.parametrize("make", LEARNERS.values(), ids=LEARNERS)
def test_a_search_past_the_budget_names_the_method_and_loses_nothing(make):
    H = MyIntervals()
    H.search_budget = 2000
    learner, refused = make(H), 0
    for example in EXAMPLES + EXAMPLES:
        try:
            learner.learn_one(*example)
        except ValueError as error:
            assert "2,000 steps" in str(error) and "override its constrained_erm" in str(error)
            refused, H.search_budget = refused + 1, 10**8
            learner.learn_one(*example)
    unhindered = make(MyIntervals())
    lib.run(unhindered, EXAMPLES + EXAMPLES)
    assert (refused, learner.hypothesis) == (1, unhindered.hypothesis)


def test_too_many_candidates_are_foreseen_and_never_listed():
    sizes = []

    class Watched(MyIntervals):
        def candidates(self, xs):
            sizes.append(len(xs))
            return super().candidates(xs)

    with pytest.raises(ValueError, match="constrained_erm"):
        Watched().erm(lib.rotation(lib.Intervals(), 0, 20_000))
    assert max(sizes) < 1500


def test_one_override_serves_all_four_learners():
    class Fast(MyIntervals):
        candidates = None
        constrained_erm = lib.Intervals.constrained_erm

    for make in LEARNERS.values():
        ours, theirs = (lib.run(make(H), EXAMPLES) for H in (lib.Intervals(), Fast()))
        assert np.array_equal(ours.p, theirs.p)


def test_a_limit_binds_on_its_own_stretch():
    examples = [(1, 1), (1, 1), (5, 1), (3, 0), (3, 0)]
    for H in (MyIntervals(), lib.Intervals()):
        free, bound = (
            H.constrained_erm(examples, [Limit(0, 5, 5), Limit(2, 5, n)]) for n in (1, 0)
        )
        assert (H.mistakes(free, examples), H.mistakes(bound, examples)) == (1, 2)
        assert H.constrained_erm(examples, [Limit(0, 5, 1), Limit(2, 5, 0)]) is None


def test_without_distances_errors_are_estimated_and_the_trace_says_so():
    targets = [(0.2 + t / 500, 0.6) for t in range(100)]
    rough, exact = (lib.DriftingStream(H, targets) for H in (Drawn(), lib.Intervals()))
    one, other = (lib.run(lib.WindowERM(lib.Intervals(), 20), s) for s in (rough, exact))
    assert (one.error_estimated, other.error_estimated) == (True, False)
    assert ("estimated" in repr(one), "estimated" in repr(other)) == (True, False)
    assert 0 < np.abs(one.error - other.error).max() < 4 * 0.5 / math.sqrt(2000)


class OnlyATally(lib.HypothesisClass):
    """Two constants, with a tally and no candidates."""

    def instance(self, x):
        return x

    def label(self, hypothesis, x):
        return hypothesis

    def tally(self):
        return Votes()


class Votes(list):
    def add(self, x, y):
        self.append(y)

    def remove(self, x, y):
        super().remove(y)

    def best(self):
        return int(2 * sum(self) > len(self))


@pytest.mark.parametrize("learner", [lib.WindowERM, lib.SubsampledWindow])
def test_a_class_with_only_a_tally_has_the_window_learners(learner):
    trace = lib.run(learner(OnlyATally(), 1), [("a", y) for y in (1, 1, 0, 0, 1)])
    assert trace.p.tolist() == [0, 1, 1, 0, 0]
    assert lib.regret(OnlyATally(), trace) == 3 - 2


def test_such_a_class_is_told_what_the_other_learners_need():
    for make in (lib.AdaptiveWindow, lambda H: lib.DriftingActive(H, 1e-3)):
        with pytest.raises(TypeError, match=r"candidates\(xs\)"):
            make(OnlyATally())


class Plain:
    """At most one point is positive. It extends nothing, and equals only itself."""

    def __init__(self, point=None, out=frozenset(), known_ldim=1):
        self.point, self.out, self.known_ldim = point, out, known_ldim

    def split(self, x):
        empty = type(self)(known_ldim=-1)
        if self.known_ldim < 1 or x in self.out:
            return (empty, self) if x == self.point else (self, empty)
        return type(self)(out={*self.out, x}), type(self)(x, known_ldim=0)


@dataclass
class Unhashable(Plain):
    point: object = None
    out: set = field(default_factory=set)
    known_ldim: int = 1


class Traveller(Multiples):
    def travel(self):
        return "abroad"


@pytest.mark.parametrize("H", [Multiples(), Plain(), Unhashable(), Traveller()], ids=type)
def test_an_infinite_class_with_split_plays_as_its_built_in_twin(H):
    rng = np.random.default_rng(0)
    xs = rng.integers(6, size=40).tolist()
    clean = [(x, int(x == 3)) for x in xs]
    assert lib.ldim(H) == 1
    assert lib.run(lib.SOA(H), clean).mistakes.sum() == 1
    messy = [(x, int(rng.random() < 0.4)) for x in xs]
    theirs, ours = (lib.run(lib.AgnosticLearner(each, 40), messy).p for each in (H, lib.KOnes(1)))
    assert theirs == pytest.approx(ours)


@pytest.mark.parametrize("make", [lib.SOA, lambda H: lib.AgnosticLearner(H, 5)])
@pytest.mark.parametrize("stated", [None, math.inf])
def test_a_class_that_states_no_finite_dimension_is_refused_when_the_learner_is_made(make, stated):
    with pytest.raises((TypeError, ValueError), match="known_ldim"):
        make(Multiples(known_ldim=stated))
