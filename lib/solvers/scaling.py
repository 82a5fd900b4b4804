"""Running standardisation of a table's columns, safe at any scale and from wild values."""

import math
from abc import abstractmethod
from typing import NamedTuple

import numpy as np

from lib import checks
from lib.arrays import Flags, Floats, Whole, frozen
from lib.base import Label, Learner, fixed
from lib.instances import Affine, features

_WILD = 10  # a value is far beyond this many deviations
_STREAK = 5  # after this many different far values in a row, it is the column that has moved
_MIN_ROWS = 8  # no value is called wild before there are this many rows
_REMEMBERED = 16  # distinct values in each column


class _Reading(NamedTuple):
    """A row, its standard form, and the state that counting it would leave."""

    x: Floats
    z: Floats
    mean: Floats
    spread: Floats
    streak: Whole | int


class Scale:
    """Each column's mean and standard deviation so far, which a wild value does not spoil.

    A value over ten deviations from the mean is wild, unless it continues a streak of different
    such values. It is read, and counted, as lying one deviation away. That test needs a deviation
    that is not spoilt already, so a column also remembers its first sixteen distinct values, and
    judges them all again as each arrives and whenever the rows double. Without wild values, this
    is plain standardisation.

    Everything is stored halved, which keeps the difference of any two finite floats finite.

    >>> scale = Scale(1)
    >>> for x in [-9999, 1, 3, 1, 3, 1, 3, 1, 3]:
    ...     scale.add(np.array([x]))
    >>> [round(scale.standardise(np.array([x])).item()) for x in (1, 2, 3)]
    [-1, 0, 1]
    """

    def __init__(self, dim: int) -> None:
        self._rows = 0
        self._mean = np.zeros(dim)
        self._spread = np.zeros(dim)
        self._values = np.full((_REMEMBERED, dim), math.inf)
        self._counts = np.zeros((_REMEMBERED, dim))
        self._open = dim  # the number of columns with room to remember another value
        # Ten times the usual distance from the median, among values that differ from it. Nothing
        # nearer is wild, so a column that is nearly always 0 keeps its rare values.
        self._reach = np.full(dim, math.inf)
        self._last = np.zeros(dim)
        self._streak: Whole | int = 0
        self._seen: _Reading | None = None

    def standardise(self, x: Floats) -> Floats:
        """Return x's distance from the mean in deviations, as if x had been counted.

        A column that has never varied gives 0.
        """
        return self._read(x).z

    def unscaled(self, weights: Floats, intercept: float) -> Affine:
        """Return a rule on standardised rows as one on raw rows, by the scale as it stands."""
        each = weights / np.where(self._spread > 1e-150, self._spread, math.inf)
        return Affine(frozen(each / 2), intercept - float(np.vdot(each, self._mean)))

    def add(self, x: Floats) -> None:
        """Count x."""
        _, _, self._mean, self._spread, self._streak = self._read(x)
        self._rows = self._rows + 1
        self._last = x
        self._seen = None
        if self._open:
            self._remember(x / 2)

    def _read(self, x: Floats) -> _Reading:
        """Learning reuses the reading that its prediction made."""
        if self._seen is not None and (self._seen.x is x or (self._seen.x == x).all()):
            return self._seen
        n = self._rows + 1
        gap = x / 2 - self._mean
        streak: Whole | int = 0
        if np.count_nonzero(far := (size := np.abs(gap)) > self._reach):
            far &= size / _WILD > self._spread
            if np.count_nonzero(far):
                streak = (self._streak + (x != self._last)) * far
                gap = np.where(far & (streak <= _STREAK), np.copysign(self._spread, gap), gap)
        step = gap / n
        # Welford's update of the variance, with hypot in place of squares that might overflow.
        spread = np.hypot(self._spread * math.sqrt((n - 1) / n), step * math.sqrt(n - 1))
        z = (gap - step) / np.maximum(spread, 1e-307)
        self._seen = _Reading(x, z, self._mean + step, spread, streak)
        return self._seen

    def _remember(self, half: Floats) -> None:
        same = self._values == half
        self._counts += same
        arrived = np.count_nonzero(same) < self._open
        if arrived:
            new = (self._counts[-1] == 0) & ~same.any(axis=0)
            slots = np.count_nonzero(self._counts[:, new], axis=0)
            self._values[slots, new] = half[new]
            self._counts[slots, new] = 1
        if self._rows >= _MIN_ROWS and (arrived or self._rows.bit_count() == 1):
            self._recompute(~np.isnan(self._values[0]) & (self._counts[1] > 0))
            full = self._counts[-1] > 0
            self._values[:, full] = math.nan  # which equals nothing
            self._open = int(np.count_nonzero(~full))

    def _recompute(self, columns: Flags) -> None:
        """Compute the mean and deviation afresh, without the values far from the median."""
        values, counts = self._values[:, columns], self._counts[:, columns]
        median = _median(values, counts)
        gaps = values - median
        usual = _median(np.abs(gaps), counts * (gaps != 0))
        tame = np.abs(gaps) / _WILD <= usual
        units = np.where(tame, gaps, 0) / usual
        weights = counts * tame
        mean = np.average(units, axis=0, weights=weights)
        variance = np.average((units - mean) ** 2, axis=0, weights=weights)
        self._mean[columns] = median + usual * mean
        self._spread[columns] = usual * np.sqrt(variance)
        with np.errstate(over="ignore"):
            self._reach[columns] = _WILD * usual


def _median(values: Floats, counts: Floats) -> Floats:
    """Return each column's lower median, where each value is repeated as `counts` says."""
    order = values.argsort(axis=0)
    each = np.arange(values.shape[1])
    so_far = counts[order, each].cumsum(axis=0)
    return np.asarray(values[order[(2 * so_far >= so_far[-1]).argmax(axis=0), each], each])


@fixed("dim")
class Scaled(Learner):
    """A learner that sees z, which is x with each column standardised by the rows so far.

    The units and the origin of a column make no difference. A subclass writes `answer` and
    `update`.
    """

    def __init__(self, dim: int) -> None:
        self.dim = checks.dimension(dim)
        checks.size("dim columns of remembered values", self.dim * _REMEMBERED // 4)
        self.scale = Scale(self.dim)

    @abstractmethod
    def answer(self, z: Floats) -> Label:
        """Predict the label of a standardised row."""

    @abstractmethod
    def update(self, z: Floats, y: Label) -> None:
        """Learn the label of a standardised row."""

    def predict_one(self, x: object) -> Label:
        return self.answer(self.scale.standardise(features(x, self.dim)))

    def learn_one(self, x: object, y: Label | None) -> None:
        y = checks.label(y)
        x = features(x, self.dim)
        self.update(self.scale.standardise(x), y)
        self.scale.add(x)
