"""The classical Perceptron (chapter 4)."""

import math
from operator import mul

import numpy as np

from lib import checks
from lib.arrays import frozen
from lib.base import Label, Learner, fixed
from lib.instances import Vector, vector


@fixed("dim")
class Perceptron(Learner):
    """Predict 1[w . x > 0]. After a mistake, add x to w if its label is 1, and subtract it if 0.

    The weights start at zero, and a tie predicts 0.

    Args:
        dim: The length of an instance, which may be any finite vector, even zero.

    Attributes:
        weights: The vector w. It is never rescaled.
        hypothesis: The same vector, or `None` while it is zero and so has no direction.
            A trace's `error` is NaN in those rounds.

    >>> from lib import run
    >>> learner = Perceptron(2)
    >>> run(learner, [((2, 1), 1), ((1, 3), 0), ((1, 0), 1)]).mistakes.tolist()
    [1.0, 1.0, 0.0]
    >>> learner.weights.tolist()
    [1.0, -2.0]
    """

    def __init__(self, dim: int) -> None:
        self.dim = checks.dimension(dim)
        self.weights = frozen(np.zeros(self.dim))

    def predict_one(self, x: object) -> Label:
        return self._label(vector("x", x, self.dim))

    def learn_one(self, x: object, y: Label | None) -> None:
        x = vector("x", x, self.dim)
        y = checks.label(y)
        if self._label(x) != y:
            self.weights = frozen(self.weights + (2 * y - 1) * x)
            self.hypothesis = self.weights if self.weights.any() else None

    def _label(self, x: Vector) -> Label:
        score = float(np.vdot(self.weights, x))
        squares = float(np.vdot(x, x)) * float(np.vdot(self.weights, self.weights))
        if 1e-200 < 1e-18 * squares < score * score:  # far from a tie
            return int(score > 0)
        # Python's own products, unlike a fused multiply-add, give the same ties on every machine.
        score = sum(map(mul, self.weights.tolist(), x.tolist()))
        if not math.isfinite(score):
            raise ValueError(f"x must be small enough that w . x is finite, not {checks.show(x)}")
        return int(score > 0)
