"""The Perceptron that reflects (chapter 4)."""

from typing import Any

import numpy as np

from lib import checks
from lib.arrays import frozen
from lib.base import Label, Learner, fixed
from lib.instances import direction


@fixed("dim")
class ModifiedPerceptron(Learner):
    """Predict 1[w . x > 0]. After a mistake, reflect w: subtract 2 (w . x) x.

    The vector keeps length 1, and a correct label never moves it away from the target. An
    instance exactly on the boundary is predicted 0, and its reflection changes nothing.

    Args:
        dim: The dimension d. An instance is a unit vector; any other non-zero vector
            stands for its direction.
        start: The first w. The default is the last axis, at right angles to where the
            library's streams start their target.

    >>> learner = ModifiedPerceptron(2)
    >>> learner.learn_one((-0.8, 0.6), 0)
    >>> learner.hypothesis.round(9).tolist()
    [0.96, 0.28]
    """

    def __init__(self, dim: int, *, start: Any = None) -> None:
        self.dim = checks.dimension(dim)
        if start is None:
            start = np.arange(self.dim) == self.dim - 1
        self.hypothesis = frozen(direction("start", start, self.dim))

    def predict_one(self, x: object) -> Label:
        return int(self.hypothesis.dot(direction("x", x, self.dim)) > 0)

    def learn_one(self, x: object, y: Label | None) -> None:
        x = direction("x", x, self.dim)
        y = checks.label(y)
        score = self.hypothesis.dot(x)
        if int(score > 0) != y:
            self.hypothesis = frozen(self.hypothesis - 2 * score * x)
