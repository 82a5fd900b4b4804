"""Halfspaces through the origin in any dimension (chapter 4)."""

import math
from collections.abc import Iterable, Sequence
from typing import Any

import numpy as np

from lib import checks
from lib.arrays import Array, Flags, Floats, snapshot
from lib.base import Label
from lib.classes.base import Example, HypothesisClass
from lib.instances import Affine, Vector, direction
from lib.solvers.separation import separate

_TIE = 1e-13  # a smaller score, for unit vectors, is on the boundary
_RADII = 100


class Sphere(HypothesisClass[tuple[float, ...], Vector]):
    """The classifiers 1[w . x > 0] in `dim` dimensions, with x uniform on the unit sphere.

    Minimising mistakes is NP-hard here, so the class has no `candidates`, and `WindowERM` refuses
    it. Finding a halfspace with no mistake is easy, so `consistent` and `SubsampledWindow` work.

    Args:
        dim: The dimension d of the space, which is also the VC dimension.

    >>> from lib import rotation
    >>> stream = rotation(Sphere(5), 0.25, 3)
    >>> stream.X.shape, stream.errors([(1, 0, 0, 0, 0)] * 3).round(9).tolist()
    ((3, 5), [0.0, 0.25, 0.5])
    """

    known_ldim = math.inf  # it holds the circle, on which an adversary can bisect for ever

    def __init__(self, dim: int) -> None:
        self.dim = self.known_vcdim = checks.dimension(dim, 2)

    def instance(self, x: object) -> tuple[float, ...]:
        return tuple(direction("x", x, self.dim).tolist())

    def label(self, hypothesis: Vector, x: tuple[float, ...]) -> Label:
        score = np.dot(hypothesis, x)  # x was scaled, so a score of 0 may have rounded upwards
        return int(score > 0 and score > _TIE * np.abs(hypothesis).max())

    def consistent(self, examples: Iterable[Example]) -> Vector | None:
        """Return the unit vector that fits the examples with the widest margin, or `None`.

        An answer never errs on the examples. Through rounding, a fit whose margin is positive but
        below about 1e-10 may be missed.

        >>> Sphere(2).consistent([((1, 0), 1), ((0, 1), 0)]).round(3).tolist()
        [0.707, -0.707]
        >>> print(Sphere(2).consistent([((1, 0), 1), ((0, 1), 1), ((1, 1), 0)]))
        None
        """
        examples = [(snapshot(x), y) for x, y in examples]
        if not examples:
            return np.eye(1, self.dim).ravel()
        ones = np.array([checks.label(y) for _, y in examples], dtype=bool)
        rows = _unit_rows(self.stack([x for x, _ in examples], "the instances"))
        rows[~ones] *= -1
        w = separate(rows, ones)
        if w is None or (rows @ w).min() > 2 * _TIE:
            return w
        # Some instance is on the boundary, where only `label` itself can say how it rounds.
        return next((v for v in (w, w.round(12)) if self.mistakes(v, examples) == 0), None)

    def draw(self, rng: np.random.Generator, count: int) -> Floats:
        # A Gaussian vector favours no direction.
        return _unit_rows(rng.standard_normal((count, self.dim)))

    def stack(self, hypotheses: Any, name: str) -> Floats:
        found = checks.array(name, hypotheses, ndim=2)
        if found.shape[1] != self.dim or not found.any(axis=1).all():
            shown = checks.show(hypotheses)
            raise ValueError(f"{name} must be non-zero vectors of length {self.dim}, not {shown}")
        return found

    def labels(self, hypotheses: Array, instances: Array) -> Flags:
        return np.asarray((_unit_rows(hypotheses) * instances).sum(axis=1) > _TIE)

    def distances(self, these: Array, those: Array) -> Floats:
        """Return the angle between each pair, over pi."""
        u, v = _unit_rows(these), _unit_rows(those)
        # The arccosine of u . v would round every angle below 1e-8 to nothing.
        half = np.arctan2(np.linalg.norm(u - v, axis=1), np.linalg.norm(u + v, axis=1))
        return np.asarray(2 * half / np.pi)

    def affine_distances(self, rules: Sequence[Affine], targets: Array) -> Floats:
        """Return the chance that each rule with an intercept differs from its target, to 0.005."""
        weights = np.array([rule.weights for rule in rules])
        lengths = np.linalg.norm(weights, axis=1)
        weights[lengths == 0] = 1  # a constant rule has any direction
        apart = np.pi * self.distances(weights, targets)[:, None]
        # In the plane of the two vectors, x has a uniform angle, and these equally likely radii.
        shares = (np.arange(_RADII) + 0.5) / _RADII
        radii = np.sqrt(1 - shares ** (2 / (self.dim - 2))) if self.dim > 2 else np.ones(1)
        reach = np.maximum(lengths[:, None] * radii, 1e-300)
        offsets = np.array([[1e-299 - rule.intercept] for rule in rules])
        half = np.arccos(offsets.clip(-reach, reach) / reach)  # of the arc on which a rule says 1
        shared = sum(
            (np.minimum(centre + half, np.pi / 2) - np.maximum(centre - half, -np.pi / 2)).clip(0)
            for centre in (apart, apart - 2 * np.pi)
        )
        return np.asarray((2 * half + np.pi - 2 * shared).mean(axis=1) / (2 * np.pi))

    def travel(self, distances: Floats) -> Floats:
        """Start on the first axis and turn towards the second; a distance of 1 is half a turn."""
        route = np.zeros((len(distances), self.dim))
        route[:, 0], route[:, 1] = np.cos(np.pi * distances), np.sin(np.pi * distances)
        return route

    def __repr__(self) -> str:
        return f"Sphere({self.dim})"


def _unit_rows(rows: Array) -> Floats:
    scaled = rows / np.abs(rows).max(axis=1, keepdims=True)  # so that no square overflows
    return np.asarray(scaled / np.linalg.norm(scaled, axis=1, keepdims=True))
