"""Halfspaces through the origin of the plane (chapter 1)."""

import math
from typing import Any, TypeAlias

import numpy as np

from lib import checks
from lib.arrays import Array, Flags, Floats
from lib.base import Label
from lib.classes.sphere import Sphere
from lib.solvers.cells import OrderedClass

Pair: TypeAlias = tuple[float, float]

# Angles are kept in half-turns, to 40 binary places. Sums and midpoints are then exact,
# and every cell is wide enough to hold a floating-point unit vector.
_RESOLUTION = 2.0**40


class Circle(OrderedClass[Pair, Pair]):
    """The classifiers 1[w . x > 0] in the plane. A hypothesis is the unit vector w.

    An instance is a non-zero vector of length 2, and only its direction matters. On the
    boundary line itself, the ray clockwise from w has label 1 and the other has label 0,
    so that x and -x always disagree. Drifting streams draw uniformly from the unit circle.

    >>> w = Circle().erm([((1, 0), 1), ((0, 1), 1), ((-1, -1), 0)])
    >>> round(w[0], 4), round(w[1], 4)
    (0.7071, 0.7071)
    """

    known_vcdim = 2
    known_ldim = math.inf
    period = 2.0  # the parameter is the angle of w, in half-turns

    def instance(self, x: Any) -> Pair:
        row = x.tolist() if isinstance(x, np.ndarray) else x
        try:
            first, second = row
            finite = math.isfinite(first) and math.isfinite(second)
        except (TypeError, ValueError):
            finite = None
        if finite is None or not isinstance(row, (list, tuple)):
            raise TypeError(f"x must be a vector of 2 numbers, not {checks.show(x)}")
        if not finite or first == second == 0:
            raise ValueError(f"x must be finite and not zero, not {checks.show(x)}")
        return float(first), float(second)

    def label(self, hypothesis: Pair, x: Pair) -> Label:
        product = hypothesis[0] * x[0] + hypothesis[1] * x[1]
        if abs(product) > 1e-9 * (abs(x[0]) + abs(x[1])) > 0:
            return int(product > 0)
        # Too close to call by the product: use the same angles as the cells do.
        return int((_angle(x, _RESOLUTION) - _angle(hypothesis, 2 * _RESOLUTION) + 0.5) % 2 < 1)

    def cuts(self, x: Pair) -> tuple[tuple[float, Label], ...]:
        angle = _angle(x, _RESOLUTION)
        return ((angle - 0.5) % 2, 1), ((angle + 0.5) % 2, 0)

    def inside(self, low: float, high: float) -> Pair:
        angle = math.pi * (low + high) / 2 if math.isfinite(low) else 0.0
        return math.cos(angle), math.sin(angle)

    def parameter(self, hypothesis: Pair) -> float:
        return math.atan2(hypothesis[1], hypothesis[0]) / math.pi % 2 or 2.0

    def draw(self, rng: np.random.Generator, count: int) -> Floats:
        return self.travel(2 * rng.random(count))

    def stack(self, hypotheses: Any, name: str) -> Floats:
        return Sphere(2).stack(hypotheses, name)

    def labels(self, hypotheses: Array, instances: Array) -> Flags:
        return np.asarray((hypotheses * instances).sum(axis=1) > 0)

    def distances(self, these: Array, those: Array) -> Floats:
        cross = these[:, 0] * those[:, 1] - these[:, 1] * those[:, 0]
        return np.asarray(np.arctan2(np.abs(cross), (these * those).sum(axis=1)) / np.pi)

    def travel(self, distances: Floats) -> Floats:
        """Start at (1, 0) and turn anticlockwise; a distance of 1 is half a turn."""
        return np.column_stack([np.cos(np.pi * distances), np.sin(np.pi * distances)])


def _angle(x: Pair, resolution: float) -> float:
    """Return the angle of x in half-turns, exactly 1 away from that of -x."""
    if (x[1], x[0]) < (0, 0):
        return _angle((-x[0], -x[1]), resolution) + 1
    return round(math.atan2(abs(x[1]), x[0]) / math.pi * resolution) / resolution
