"""Intervals of the real line (chapter 1)."""

import math
from collections.abc import Sequence
from typing import Any, TypeAlias

import numpy as np

from lib import checks
from lib.arrays import Array, Flags, Floats, column
from lib.base import Label
from lib.classes.base import HypothesisClass
from lib.classes.constrained import Limit
from lib.classes.thresholds import Thresholds, bounce
from lib.instances import scalar
from lib.solvers.search import savings_below, signs

Interval: TypeAlias = tuple[float, float]

_EMPTY = math.inf, -math.inf
_AT_ONCE = 200_000  # numbers compared in one step of the search


class Intervals(HypothesisClass[float, Interval]):
    """The classifiers 1[low <= x <= high]. A hypothesis is (low, high), whose ends may be infinite.

    An instance is a number. ERM puts each end midway between two instances, and its
    empty interval is (inf, -inf). Drifting streams draw instances uniformly from [0, 1].

    >>> Intervals().erm([(1, 0), (2, 1), (3, 0), (4, 1), (5, 1), (6, 0)])
    (1.5, 5.5)
    """

    known_vcdim = 2
    known_ldim = math.inf

    def instance(self, x: object) -> Any:
        value = scalar(x)
        return float(value) if abs(value) <= 2**53 and float(value) == value else value

    def label(self, hypothesis: Interval, x: float) -> Label:
        return int(hypothesis[0] <= x <= hypothesis[1])

    def candidates(self, xs: Sequence[float]) -> list[Interval]:
        return [_EMPTY, *((a, b) for a in xs for b in xs if a <= b)]

    def constrained_erm(
        self, examples: Sequence[tuple[float, Label]], limits: Sequence[Limit]
    ) -> Interval | None:
        # The interval from cell i to cell j makes below[i] - below[j] more mistakes than none.
        saved, room = signs(examples, limits)
        edges, below = savings_below(column([x for x, _ in examples]), saved)
        # Most cells cannot be an end at all, even if each limit could choose the other end.
        least = below - np.maximum.accumulate(below[::-1])[::-1]
        starts = np.flatnonzero((least <= room).all(axis=1))
        starts = starts[least[starts, 0].argsort(kind="stable")]
        ends = np.flatnonzero((np.minimum.accumulate(below) - below <= room).all(axis=1))
        best = None
        step = 1 + _AT_ONCE // (len(ends) * len(limits) + 1)
        for first in range(0, len(starts), step):
            some = starts[first : first + step]
            if least[some[0], 0] > room[0]:
                break
            more = below[some, None] - below[ends]
            i, j = ((more <= room).all(axis=2) & (some[:, None] <= ends)).nonzero()
            if len(i):
                k = more[i, j, 0].argmin()
                best, room[0] = (some[i[k]], ends[j[k]]), more[i[k], j[k], 0] - 1
        if best is None or best[0] == best[1]:
            return best and _EMPTY
        start, end = best
        inside = Thresholds().inside
        return inside(edges[start], edges[start + 1]), -inside(-edges[end + 1], -edges[end])

    def draw(self, rng: np.random.Generator, count: int) -> Floats:
        return rng.random(count)

    def stack(self, hypotheses: Any, name: str) -> Floats:
        found = checks.array(name, hypotheses, ndim=2, finite=False)
        if found.shape[1] != 2:
            raise ValueError(f"{name} must be pairs (low, high), not {checks.show(hypotheses)}")
        return found

    def labels(self, hypotheses: Array, instances: Array) -> Flags:
        return np.asarray((hypotheses[:, 0] <= instances) & (instances <= hypotheses[:, 1]))

    def distances(self, these: Array, those: Array) -> Floats:
        (a, b), (c, d) = these.clip(0, 1).T, those.clip(0, 1).T
        shared = (np.minimum(b, d) - np.maximum(a, c)).clip(0)
        return np.asarray((b - a).clip(0) + (d - c).clip(0) - 2 * shared)

    def travel(self, distances: Floats) -> Floats:
        """Start at (1/4, 3/4), and slide without changing length, bouncing at 0 and 1."""
        return bounce(0.5 + distances)[:, None] / 2 + (0, 0.5)
