"""Exact ERM against brute force. Small grids make repeated points and ties common."""

import math
from fractions import Fraction
from itertools import product

import numpy as np
import pytest
from hypothesis import given
from hypothesis import strategies as st

from lib import Basic, Circle, FiniteClass, Thresholds, grid_thresholds

labels = st.integers(0, 1)
numbers = st.integers(-3, 3) | st.floats(allow_nan=False, allow_infinity=False)
lattice = st.tuples(st.integers(-3, 3), st.integers(-3, 3)).filter(any)


def samples(instances):
    return st.lists(st.tuples(instances, labels), max_size=14)


@given(samples(numbers))
def test_thresholds(sample):
    def mistakes(a):
        return sum((x >= a) != y for x, y in sample)

    fewest = min(map(mistakes, [math.inf, *(x for x, _ in sample)]))
    assert mistakes(Thresholds().erm(sample)) == fewest


@given(samples(lattice), st.sampled_from([1, 0.1, 1e-200, 1e200]))
def test_the_circle_with_repeated_parallel_and_opposite_points(sample, scale):
    def mistakes(w):
        return sum((w[0] * x[0] + w[1] * x[1] > 0) != y for x, y in sample)

    # Lattice directions are over 4 degrees apart, so these visit every cell.
    angles = np.radians(np.arange(0.3, 360))
    best = Circle().erm([(np.multiply(x, scale), y) for x, y in sample])
    assert math.hypot(*best) == pytest.approx(1)
    assert mistakes(best) == min(map(mistakes, zip(np.cos(angles), np.sin(angles), strict=True)))


@given(samples(st.floats(-4, 4).map(lambda angle: (math.cos(angle), math.sin(angle)))))
def test_the_circle_finds_cells_of_any_width(sample):
    H = Circle()
    on_a_boundary = [(sign * b, -sign * a) for (a, b), _ in sample for sign in (1, -1)]
    rival = min((H.mistakes(w, sample) for w in on_a_boundary), default=0)
    assert H.mistakes(H.erm(sample), sample) <= rival


@given(samples(st.integers(0, 8).map(lambda k: k / 8)))
def test_basic(sample):
    def mistakes(a):
        return sum(any(i / 2 <= x < (i + a[i]) / 2 for i in (0, 1)) != y for x, y in sample)

    best = Basic(2).erm(sample)
    assert all(0 <= end <= 1 for end in best)
    assert mistakes(best) == min(map(mistakes, product(np.linspace(0, 1, 9), repeat=2)))


@given(st.lists(st.tuples(*[labels] * 4), min_size=1), samples(st.integers(0, 3)))
def test_finite_classes(rows, sample):
    def mistakes(row):
        return sum(row[x] != y for x, y in sample)

    H = FiniteClass(rows)
    assert list(H) == list(dict.fromkeys(rows))
    assert H.erm(sample) in rows
    assert mistakes(H.erm(sample)) == min(map(mistakes, rows))
    assert (H.consistent(sample) is None) == (min(map(mistakes, rows)) > 0)


@pytest.mark.parametrize(
    ("sample", "expected"),
    [
        ([], math.inf),
        ([(1, 0)], math.inf),
        ([(1, 1)], -math.inf),
        ([(0, 0), (2, 1), (4, 0), (6, 1), (8, 0), (10, 1)], 5),
        ([(1.0, 0), (math.nextafter(1, 2), 1)], math.nextafter(1, 2)),
        ([(Fraction(1), 0), (1 + Fraction(1, 2**80), 1)], 1 + Fraction(1, 2**81)),
    ],
)
def test_ties_go_to_the_midpoint_of_the_middle_cell(sample, expected):
    assert Thresholds().erm(sample) == expected


def test_opposite_points_disagree_even_on_the_boundary():
    assert [Circle().predict((1, 0), x) for x in [(0, -1), (0, 1)]] == [1, 0]


@pytest.mark.parametrize("x", [2.5, [2.5], (2.5,), np.array([2.5]), np.float32(2.5)])
def test_a_threshold_takes_a_number_or_a_row(x):
    assert [Thresholds().predict(a, x) for a in (2.5, 2.6)] == [1, 0]


def test_a_split_sorts_the_rows_by_their_answer():
    zeros, ones = grid_thresholds(2).split(0)
    assert (list(zeros), list(ones)) == ([(0, 1), (0, 0)], [(1, 1)])
    assert len(ones.split(0)[0]) == 0


@pytest.mark.parametrize("matrix", [[[0, 2]], [[0, 1], [1]], [0, 1], [["0"]], [[math.nan]], None])
def test_a_bad_matrix_is_named(matrix):
    with pytest.raises((TypeError, ValueError), match=r"^matrix(\[0\]\[1\])? must"):
        FiniteClass(matrix)


def test_a_class_cannot_be_changed_from_outside():
    table = np.array([[0, 1]], dtype=np.int8)
    H = FiniteClass(table)
    table[0, 0] = 1
    assert list(H) == [(0, 1)]
    with pytest.raises(ValueError, match="read-only"):
        H.matrix[0, 0] = 1
