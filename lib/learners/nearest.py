"""The nearest neighbour among the latest examples (chapter 10)."""

import numpy as np

from lib import checks
from lib.arrays import Floats
from lib.base import Label, fixed
from lib.solvers.scaling import Scaled


@fixed("window")
class NearestNeighbour(Scaled):
    """Copy the label of the nearest of the latest examples, or say 0 if there is none.

    It can follow a boundary of any shape, but columns that do not matter lead it astray. Each row
    is standardised as it arrives, and distance is Euclidean.

    Args:
        dim: The number of columns. An instance is a row of that many finite numbers.
        window: How many examples it keeps.

    >>> from lib import run
    >>> exclusive_or = [((0, 0), 0), ((0, 1), 1), ((1, 0), 1), ((1, 1), 0)]
    >>> run(NearestNeighbour(2), exclusive_or * 5).mistakes[8:].sum().item()
    0.0
    """

    def __init__(self, dim: int, *, window: int = 256) -> None:
        super().__init__(dim)
        self.window = checks.integer("window", window, 1)
        checks.size("dim columns in the window", self.dim * self.window // 4)
        self._points = np.zeros((self.window, self.dim))
        self._half_squares = np.full(self.window, np.inf)  # an empty place is infinitely far away
        self._labels = [0] * self.window
        self._oldest = 0

    def answer(self, z: Floats) -> Label:
        # |p - z|^2 / 2 is |p|^2 / 2 - p . z, plus a term that is the same for every point p.
        return self._labels[int((self._half_squares - self._points.dot(z)).argmin())]

    def update(self, z: Floats, y: Label) -> None:
        i = self._oldest
        self._points[i] = z
        self._half_squares[i] = z.dot(z) / 2
        self._labels[i] = y
        self._oldest = (i + 1) % self.window
