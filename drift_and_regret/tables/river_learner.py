"""River's classifiers in our game (chapter 10). This file does not need River."""

from collections.abc import Hashable, Sequence
from typing import Any

from lib import checks
from lib.base import Label, Learner
from lib.instances import row


def from_river(model: Any, /, *, features: Sequence[Hashable] | None = None) -> "RiverLearner":
    """Wrap one of River's classifiers or pipelines as a `Learner`, for `run` or a pool.

    It is scored by its `predict_one`, and is taught the labels `False` and `True`.

    Args:
        model: It learns as the wrapper does.
        features: A name for each entry of a row; by default 0, 1, 2, ... An instance that is
            already a dict is passed on as it is.

    Returns:
        A learner that answers 0 where the model predicts `None`, and lists those rounds, counted
        from 0, in `skipped`.

    >>> from river import dummy
    >>> from lib import run
    >>> learner = from_river(dummy.NoChangeClassifier())
    >>> run(learner, [([5], 1), ([6], 1), ([7], 0)]).mistakes.tolist(), learner.skipped
    ([1.0, 0.0, 1.0], [0])
    """
    return RiverLearner(model, features)


class RiverLearner(Learner):
    """What `from_river` returns.

    Attributes:
        skipped: The rounds, counted from 0, in which the model predicted `None`. River leaves
            those out of its score. Our game has no passing, so there the answer is 0.
    """

    def __init__(self, model: Any, features: Sequence[Hashable] | None = None) -> None:
        for method in ("learn_one", "predict_one"):
            checks.offers("model", model, method, "a River classifier")
        self.model = model
        self.features = None if features is None else distinct("features", features)
        self.skipped: list[int] = []
        self._rounds = 0

    def predict_one(self, x: Any) -> Label:
        answer = self.model.predict_one(self._named(x))
        return 0 if answer is None else checks.label(answer, "the model's prediction")

    def learn_one(self, x: Any, y: Label | None) -> None:
        named = self._named(x)
        y = checks.label(y)
        silent = self.model.predict_one(named) is None
        self.model.learn_one(named, bool(y))
        if silent:
            self.skipped.append(self._rounds)
        self._rounds += 1

    def _named(self, x: Any) -> dict[Hashable, Any]:
        if hasattr(x, "keys"):
            return dict(x)
        names = self.features or range(len(x) if hasattr(x, "__len__") else 1)
        return dict(zip(names, row(x, len(names)), strict=True))


def distinct(name: str, values: Any) -> tuple[Hashable, ...]:
    """Check a list of one or more different keys or labels."""
    try:
        found = () if isinstance(values, str | set) else tuple(values)
        if found and len(set(found)) == len(found):
            return found
    except TypeError:
        pass
    raise ValueError(f"{name} must be a list of different values, not {checks.show(values)}")
