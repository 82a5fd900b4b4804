"""Step 6 of ABL: minimise the hinge loss near a unit vector, with a certificate (chapter 4)."""

import math
from dataclasses import dataclass
from typing import Any

import numpy as np
from numpy.typing import ArrayLike

from lib import checks
from lib.arrays import Floats
from lib.instances import Vector, direction


def hinge(margins: ArrayLike, tau: float) -> Floats:
    """Return the hinge loss max(0, 1 - margin / tau) of each margin.

    Args:
        margins: Scores, signed to be positive where they are right.
        tau: The margin at which the loss reaches zero.

    >>> hinge([-0.5, 0, 0.25, 2], 0.5).tolist()
    [2.0, 1.0, 0.5, 0.0]
    """
    tau = checks.number("tau", tau, 0, math.inf, "()")
    return np.asarray(np.maximum(0, 1 - np.asarray(margins, dtype=np.float64) / tau))


class Lens:
    """The vectors of length at most 1 that lie within `radius` of the unit vector `centre`.

    Args:
        centre: A non-zero vector, which stands for its direction.
        radius: Below 1, which keeps the zero vector out.

    >>> lens = Lens([1, 0], 0.5)
    >>> lens.nearest(np.array([3.0, 0.0])).tolist(), lens.furthest(np.array([-1.0, 0.0])).tolist()
    ([1.0, 0.0], [0.5, 0.0])
    """

    def __init__(self, centre: ArrayLike, radius: float) -> None:
        self.centre = direction("centre", centre, len(checks.array("centre", centre)))
        self.radius = checks.number("radius", radius, 0, 1, "()")

    def nearest(self, point: Vector) -> Vector:
        """Return the point of the lens that is nearest to `point`."""
        offset = point - self.centre
        in_small = self.centre + offset * (self.radius / max(self.radius, _length(offset)))
        return self._choose(in_small, point / max(1, _length(point)), point)

    def furthest(self, heading: Vector) -> Vector:
        """Return a point v of the lens at which `heading . v` is greatest."""
        length = _length(heading)
        if length == 0:
            return self.centre
        unit = heading / length
        return self._choose(self.centre + self.radius * unit, unit, unit)

    def _choose(self, in_small: Vector, in_unit: Vector, towards: Vector) -> Vector:
        """Take one ball's answer if it lies in the other. If neither does, take the rim's."""
        if _length(in_small) <= 1:
            return in_small
        if _length(in_unit - self.centre) <= self.radius:
            return in_unit
        sideways = towards - towards.dot(self.centre) * self.centre
        height = 1 - self.radius**2 / 2
        width = self.radius * math.sqrt(1 - self.radius**2 / 4)
        return np.asarray(height * self.centre + width * sideways / _length(sideways))


@dataclass(frozen=True, eq=False)
class HingeFit:
    """A vector, and the proof that it is nearly the best.

    Attributes:
        vector: The point v of the lens.
        loss: Its mean hinge loss.
        floor: No point of the lens has a mean loss below this.
        weights: The number in [0, 1] for each example from which `floor` follows.
        steps: How many gradient steps were taken.
    """

    vector: Vector
    loss: float
    floor: float
    weights: Floats
    steps: int

    @property
    def gap(self) -> float:
        """The duality gap: the most by which `loss` can exceed the minimum."""
        return self.loss - self.floor


def minimise_hinge(
    X: Any, y: Any, lens: Lens, tau: float, *, tolerance: float = 0.05, max_steps: int = 200_000
) -> HingeFit:
    """Find a point of the lens whose mean hinge loss is within `tolerance` of the least.

    The method is accelerated projected gradient descent on a hinge whose corner is
    rounded. For any weight in [0, 1], max(0, z) >= weight * z. So the slopes of the rounded
    hinge give a linear function below the true loss, and its minimum over the lens, which
    has a closed form, is a floor. The search stops when loss and floor are close enough.

    Args:
        X: The instances, one a row.
        y: Their labels, 0 or 1.
        lens: Where to search.
        tau: The margin at which the loss reaches zero.
        tolerance: The largest duality gap to accept; kappa in step 6.
        max_steps: Raise `RuntimeError` if so many steps do not close the gap.

    Returns:
        The `vector` and its `loss`, a `floor` under every point's loss, and the `gap` between them.

    >>> fit = minimise_hinge([[0, 1]], [1], Lens([1, 0], 0.5), tau=1, tolerance=1e-6)
    >>> fit.vector.round(3).tolist(), round(fit.loss, 3), round(fit.floor, 3)
    ([0.875, 0.484], 0.516, 0.516)
    """
    checks.offers("lens", lens, "furthest", "a Lens")
    tau = checks.number("tau", tau, 0, math.inf, "()")
    tolerance = checks.number("tolerance", tolerance, 0, math.inf, "()")
    max_steps = checks.integer("max_steps", max_steps, 1)
    rows = _signed_rows(X, y, len(lens.centre)) / tau
    count = len(rows)
    curvature = float(np.linalg.eigvalsh(rows.T @ rows)[-1]) / count
    v = ahead = lens.centre
    rounding, run_up = 1.0, 0  # the width of the rounded corner; steps since momentum was reset

    for step in range(max_steps + 1):
        shortfall = 1 - rows @ v
        weights = _slopes(shortfall, rounding)
        pull = weights @ rows / count
        loss = float(np.maximum(shortfall, 0).sum()) / count
        floor = float(weights.sum() / count - pull.dot(lens.furthest(pull)))
        if loss - floor <= tolerance:
            return HingeFit(v, loss, floor, weights, step)
        if loss - weights.dot(shortfall) / count > (loss - floor) / 2:
            # Most of the gap is due to the rounding, so sharpen the corner.
            rounding = rounding / 2
            ahead = v
            run_up = 0
        pull = _slopes(1 - rows @ ahead, rounding) @ rows / count
        previous = v
        v = lens.nearest(ahead + pull * (rounding / curvature))
        ahead = v + run_up / (run_up + 3) * (v - previous)
        run_up += 1
    raise RuntimeError(
        f"the duality gap is still {loss - floor:.3g} after {max_steps} steps; "
        f"allow a tolerance above {tolerance:g}"
    )


def _signed_rows(X: Any, y: Any, dim: int) -> Floats:
    """Check the examples, and turn round each instance whose label is 0."""
    rows = checks.array("X", X, ndim=2)
    labels = checks.labels(y)
    if len(labels) == 0 or rows.shape != (len(labels), dim):
        raise ValueError(
            f"X must have a row of length {dim} for each label in y, and at least one row, "
            f"but its shape is {rows.shape} and there are {len(labels)} labels"
        )
    return rows * (2 * labels - 1)[:, None]


def _slopes(shortfall: Floats, rounding: float) -> Floats:
    return np.asarray(np.minimum(np.maximum(shortfall / rounding, 0), 1))


def _length(v: Vector) -> float:
    return math.sqrt(v.dot(v))
