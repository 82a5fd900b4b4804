"""One batch of the method of Awasthi, Balcan and Long, as the drift paper adapts it (chapter 4)."""

from numpy.typing import ArrayLike

from lib import checks
from lib.arrays import frozen
from lib.base import Label
from lib.instances import Vector, direction
from lib.learners.abl_stages import ABLSchedule, Stage
from lib.learners.hinge import HingeFit, Lens, minimise_hinge
from lib.learners.modified_perceptron import ModifiedPerceptron


class ABL:
    """Find a rough direction, then refine it in ever narrower bands. Feed it a round at a time.

    It is a subroutine and makes no predictions; `DriftingHalfspaces` is the learner.

    Args:
        schedule: The lengths and widths of the stages.
        start: Where the modified Perceptron starts.

    Attributes:
        vectors: The unit vectors w_0, w_1, ... of the stages that have ended.
        fits: The solution of step 6 for each of w_1, w_2, ..., or `None` where no
            instance fell in the band, so that the previous vector was kept.

    >>> from lib import Sphere, rotation
    >>> batch = ABL(ABLSchedule(5, 1e-4))
    >>> for x, y in rotation(Sphere(5), 1e-4, batch.schedule.rounds):
    ...     batch.learn_one(x, y if batch.wants_label(x) else None)
    >>> batch.done, len(batch.vectors), max(fit.gap for fit in batch.fits) <= 0.05
    (True, 3, True)
    """

    def __init__(self, schedule: ABLSchedule, /, *, start: ArrayLike | None = None) -> None:
        checks.offers("schedule", schedule, "stages", "an ABLSchedule")
        self.schedule = schedule
        self.vectors: list[Vector] = []
        self.fits: list[HingeFit | None] = []
        self._perceptron = ModifiedPerceptron(schedule.dim, start=start)
        self._sample: list[tuple[Vector, Label]] = []  # W_k
        self._rounds = 0  # of the current stage

    @property
    def done(self) -> bool:
        """Whether the last stage has ended."""
        return len(self.vectors) > len(self.schedule.stages)

    def wants_label(self, x: object) -> bool:
        """Ask for every label in the warm-up, and after that only inside the band."""
        unit = direction("x", x, self.schedule.dim)
        return not self.done and (not self.vectors or self._in_band(unit))

    def learn_one(self, x: object, y: Label | None) -> None:
        """Play one round. A label that was not wanted is not looked at."""
        if self.done:
            raise RuntimeError(f"the batch ended after {self.schedule.rounds} rounds")
        # Warm-up: m_0 rounds of the modified Perceptron give w_0.
        if not self.vectors:
            self._perceptron.learn_one(x, y)
            self._rounds += 1
            if self._rounds == self.schedule.warm_up:
                self._end_stage(self._perceptron.hypothesis)
            return
        # Collect: for m_k rounds, keep the examples in the band around w_(k-1).
        w = self.vectors[-1]
        unit = direction("x", x, self.schedule.dim)
        stage = self._stage
        new = [(unit, checks.label(y))] if self._in_band(unit) else []
        if self._rounds + 1 < stage.rounds:
            self._sample += new
            self._rounds += 1
            return
        # Fit: v_k has nearly the least hinge loss on them, within r_k of w_(k-1).
        fit = None
        if sample := self._sample + new:
            X, labels = zip(*sample, strict=True)
            lens = Lens(w, stage.radius)
            fit = minimise_hinge(X, labels, lens, stage.margin, tolerance=self.schedule.tolerance)
        self.fits.append(fit)
        # Rescale: w_k is the direction of v_k.
        self._end_stage(w if fit is None else frozen(direction("v", fit.vector, len(w))))

    @property
    def _stage(self) -> Stage:
        return self.schedule.stages[len(self.fits)]

    def _in_band(self, x: Vector) -> bool:
        return bool(abs(self.vectors[-1].dot(x)) <= self._stage.band)

    def _end_stage(self, w: Vector) -> None:
        self.vectors.append(w)
        self._sample = []
        self._rounds = 0
