"""What Halving and SOA share: a version space that each example narrows (chapter 5)."""

from abc import abstractmethod
from typing import Any

from lib import checks
from lib.base import Label, Learner
from lib.classes.base import check_splittable, is_empty


class NotRealizable(ValueError):
    """No hypothesis in the class fits all the examples so far. `SOA` and `Halving` raise it."""


class VersionSpaceLearner(Learner):
    """A learner that keeps the hypotheses that have never erred. A subclass adds the vote.

    Attributes:
        version_space: Those hypotheses, as a class.
    """

    def __init__(self, hypotheses: Any, /) -> None:
        check_splittable(hypotheses)
        self.version_space = hypotheses

    @abstractmethod
    def predict_one(self, x: object) -> Label:
        """Return an answer, 0 or 1."""

    def learn_one(self, x: object, y: Label | None) -> None:
        """End the round; or raise `NotRealizable`, and stay as before, if nothing would fit."""
        survivors = self.version_space.split(x)[checks.label(y)]
        if is_empty(survivors):
            raise NotRealizable(
                f"no hypothesis fits x = {checks.show(x)}, y = {y} and the earlier examples too. "
                f"{type(self).__name__} needs a stream that some hypothesis labels perfectly; "
                "for any other, use AgnosticLearner (chapter 7)"
            )
        self.version_space = survivors
