"""Thresholds on the real line (chapter 1)."""

import math
from typing import Any

import numpy as np

from lib import checks
from lib.arrays import Array, Flags, Floats
from lib.base import Label
from lib.instances import scalar
from lib.solvers.cells import OrderedClass


class Thresholds(OrderedClass[float, float]):
    """The classifiers 1[x >= a]. A hypothesis is the number a, which may be infinite.

    An instance is a number, or a row of length 1. ERM returns the midpoint of the
    middle one of the best cells. Drifting streams draw instances uniformly from [0, 1].

    >>> Thresholds().erm([(1, 0), (2, 0), (3, 1), (4, 0), (5, 1), (6, 1), (0, 0)])
    4.5
    """

    known_vcdim = 1
    known_ldim = math.inf

    def instance(self, x: object) -> Any:
        return scalar(x)

    def label(self, hypothesis: float, x: float) -> Label:
        return int(x >= hypothesis)

    def cuts(self, x: float) -> tuple[tuple[float, Label], ...]:
        return ((x, 0),)

    def inside(self, low: float, high: float) -> float:
        if high == math.inf:
            return math.inf
        if low == -math.inf:
            return -math.inf
        return midpoint(low, high)

    def draw(self, rng: np.random.Generator, count: int) -> Floats:
        return rng.random(count)

    def stack(self, hypotheses: Any, name: str) -> Floats:
        try:
            found = np.array(hypotheses, dtype=np.float64)
        except (TypeError, ValueError):
            found = None
        if found is None or found.ndim != 1 or np.isnan(found).any():
            raise TypeError(f"{name} must be thresholds (numbers), not {checks.show(hypotheses)}")
        return found

    def labels(self, hypotheses: Array, instances: Array) -> Flags:
        return instances >= hypotheses

    def distances(self, these: Array, those: Array) -> Floats:
        return np.asarray(np.abs(these.clip(0, 1) - those.clip(0, 1)))

    def travel(self, distances: Floats) -> Floats:
        """Start at 1/2, and bounce at 0 and 1."""
        return bounce(0.5 + distances)


def midpoint(low: float, high: float) -> float:
    """Return the middle of `low < x <= high`. Neighbouring floats have nothing between them."""
    middle = low / 2 + high / 2
    return middle if low < middle <= high else high


def bounce(positions: Floats) -> Floats:
    """Fold the real line into [0, 1], as a ball bounces between two walls.

    >>> bounce(np.array([0.5, 1.25, -0.25])).tolist()
    [0.5, 0.75, 0.25]
    """
    return 1 - np.abs(positions % 2 - 1)
