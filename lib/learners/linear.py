"""Linear learners for raw tables: they scale the columns and fit an intercept (chapter 10)."""

import math
from abc import abstractmethod

import numpy as np

from lib import checks
from lib.arrays import Floats
from lib.base import Label
from lib.instances import Affine
from lib.solvers.scaling import Scaled

# A score that should be exactly 0 must not be decided by one machine's rounding.
_TIE = 1e-12


class ScaledLinear(Scaled):
    """Predict 1[w . z + b > 0], where z is x with each column standardised by the rows so far.

    After the label, (w, b) moves along (z, 1), forwards for a 1 and backwards for a 0. A subclass
    says how far.

    Attributes:
        weights: The vector w.
        intercept: The number b.
    """

    def __init__(self, dim: int) -> None:
        super().__init__(dim)
        self.weights = np.zeros(self.dim)
        self.intercept = 0.0

    @property
    def hypothesis(self) -> Affine:
        """The rule in the columns' own units, but for the next row's small effect on the scale."""
        return self.scale.unscaled(self.weights, self.intercept)

    @abstractmethod
    def stride(self, margin: float, z: Floats) -> float:
        """Say how far to move. `margin` is the score, signed to be positive if it was right."""

    def answer(self, z: Floats) -> Label:
        return int(self.weights.dot(z) + self.intercept > _TIE)

    def update(self, z: Floats, y: Label) -> None:
        sign = 2 * y - 1
        score = float(self.weights.dot(z)) + self.intercept
        if move := sign * self.stride(sign * score, z):
            self.weights = self.weights + move * z
            self.intercept += move


class PassiveAggressive(ScaledLinear):
    """Move just far enough to give the example a margin of 1, but never further than `cap`.

    This is PA-I of Crammer, Dekel, Keshet, Shalev-Shwartz and Singer (2006). It
    standardises each column as it goes, and fits an intercept.

    Args:
        dim: The number of columns. An instance is a row of that many finite numbers.
        cap: The longest step, their C.

    >>> from lib import run
    >>> run(PassiveAggressive(1), [(1000, 0), (3000, 1)] * 3).mistakes.tolist()
    [0.0, 1.0, 0.0, 0.0, 0.0, 0.0]
    """

    def __init__(self, dim: int, *, cap: float = 1.0) -> None:
        super().__init__(dim)
        self.cap = checks.number("cap", cap, 0, math.inf, "(]")

    def stride(self, margin: float, z: Floats) -> float:
        return min(self.cap, (1 - margin) / (float(z.dot(z)) + 1)) if margin < 1 else 0.0


class Logistic(ScaledLinear):
    """Take a gradient step of size `step` on the logistic loss, ln(1 + exp(-margin)).

    It answers with the likelier label, so its p is 0 or 1, not the fitted probability. It
    standardises each column as it goes, and fits an intercept.

    Args:
        dim: The number of columns. An instance is a row of that many finite numbers.
        step: The size of the gradient step.

    >>> learner = Logistic(1, step=0.1)
    >>> learner.learn_one(1000, 1)
    >>> learner.intercept
    0.05
    """

    def __init__(self, dim: int, *, step: float = 0.1) -> None:
        super().__init__(dim)
        self.step = checks.number("step", step, 0, 1e6, "(]")

    def stride(self, margin: float, z: Floats) -> float:
        # This is step / (1 + e^margin), in a form that cannot overflow.
        return self.step * (1 - math.tanh(margin / 2)) / 2
