"""Tracking a halfspace in polynomial time (chapter 4)."""

from lib import checks
from lib.base import Label, Learner, fixed
from lib.instances import direction
from lib.learners.abl import ABL
from lib.learners.abl_stages import PRACTICAL, ABLSchedule, Constants
from lib.learners.modified_perceptron import ModifiedPerceptron


@fixed("dim", "schedule")
class DriftingHalfspaces(Learner):
    """Run ABL on batch after batch, and predict with the result of the batch before.

    This is the algorithm of Theorem 3 of the drift paper. Its default constants are
    practical ones, which the theorem does not cover.

    Args:
        dim: The dimension d. An instance is a unit vector; any other non-zero vector
            stands for its direction.
        drift: The drift rate Delta. With the defaults, `dim * drift` must be below 0.0068.
        delta: The chance of failure that a batch is planned for.
        constants: The `Constants` of the schedule; by default `PRACTICAL`.
        active: Ask only for the labels that ABL uses. The passive learner asks for all of
            them, and makes the same predictions.
        last_stage: Predict with the vector of the last stage. `False` takes the one before,
            as the paper's step 8 does.

    Attributes:
        schedule: The plan of a batch, whose length M is `schedule.rounds`.
        batch: The run of ABL that is under way.
        last_batch: The run that gave the current hypothesis, or `None` in the first batch.

    >>> from lib import Sphere, rotation, run
    >>> learner = DriftingHalfspaces(5, 1e-5)
    >>> trace = run(learner, rotation(Sphere(5), 1e-5, 3000))
    >>> bool(trace.error[learner.schedule.rounds :].mean() < 0.02), bool(trace.queried.mean() < 0.3)
    (True, True)
    """

    def __init__(
        self,
        dim: int,
        drift: float,
        *,
        delta: float = 0.1,
        constants: Constants = PRACTICAL,
        active: bool = True,
        last_stage: bool = True,
    ) -> None:
        self.schedule = ABLSchedule(dim, drift, delta=delta, constants=constants)
        self.dim = self.schedule.dim
        self.active = checks.flag("active", active)
        self.last_stage = checks.flag("last_stage", last_stage)
        # Start with any unit vector.
        self.hypothesis = ModifiedPerceptron(dim).hypothesis
        self.batch = ABL(self.schedule, start=self.hypothesis)
        self.last_batch: ABL | None = None

    def predict_one(self, x: object) -> Label:
        return int(self.hypothesis.dot(direction("x", x, self.dim)) > 0)

    def wants_label(self, x: object) -> bool:
        return self.batch.wants_label(x) or not self.active

    def learn_one(self, x: object, y: Label | None) -> None:
        if y is not None or not self.active:
            checks.label(y)
        # For a batch of M rounds, go on predicting with the old vector while ABL runs.
        self.batch.learn_one(x, y)
        if self.batch.done:
            # Then take its result, and start the next batch from there.
            self.hypothesis = self.batch.vectors[-1 if self.last_stage else -2]
            self.last_batch = self.batch
            self.batch = ABL(self.schedule, start=self.hypothesis)
