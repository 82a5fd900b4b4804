"""Our learners as River's classifiers. This file needs River; reach it through `to_river`."""

import copy
from collections.abc import Hashable, Iterable, Iterator, Sequence
from typing import Any, Self

from river import base

from drift_and_regret.tables.river_learner import distinct
from lib import Learner, Logistic, checks


class RiverClassifier(base.Classifier):
    """What `to_river` returns. It always answers, so River scores every round, as `run` does."""

    def __init__(
        self,
        learner: Learner,
        features: Sequence[Hashable] | str | None = None,
        labels: Sequence[Hashable] = (False, True),
        sparse: bool = False,
    ) -> None:
        checks.offers("learner", learner, "wants_label", "a Learner")
        if features is not None and not isinstance(features, str):
            features = distinct("features", features)
        self.learner = learner
        self.features = features
        self.labels = distinct("labels", labels)
        if len(self.labels) != 2 or None in self.labels:
            raise ValueError(f"labels must be a value for 0 and one for 1, not {labels!r}")
        self.sparse = checks.flag("sparse", sparse)
        self._width = _width(learner) if sparse and features is None else 0
        self._untaught = copy.deepcopy(learner)
        self._words: list[Any] = list(self.labels)
        self._keys: list[Hashable] = []

    def __repr__(self) -> str:
        settings = f"features={self.features!r}, labels={self.labels!r}, sparse={self.sparse}"
        return f"to_river({type(self.learner).__name__}, {settings})"

    @classmethod
    def _unit_test_params(cls) -> Iterator[dict[str, Any]]:
        yield {"learner": Logistic(9)}

    def _unit_test_skips(self) -> set[str]:
        """Three of River's checks leave features out, which is an error unless `sparse` is set."""
        kinds = () if self.sparse else ("emerging", "disappearing", "radically_disappearing")
        return {f"check_{kind}_features" for kind in kinds}

    def clone(
        self, new_params: dict[str, Any] | None = None, include_attributes: bool = False
    ) -> Self:
        """Start again from the learner as it was wrapped, as River's drift wrappers expect."""
        learner = self.learner if include_attributes else self._untaught
        settings: dict[str, Any] = self._get_params() | {"learner": learner} | (new_params or {})
        return type(self)(**copy.deepcopy(settings))

    def predict_proba_one(self, x: dict[Any, Any], **kwargs: Any) -> dict[Any, float]:
        chances = self.learner.predict_proba_one(self._instance(x))
        return {word: chances[label] for label, word in enumerate(self._words)}

    def predict_one(self, x: dict[Any, Any], **kwargs: Any) -> Any:
        return self._words[self.learner.predict_one(self._instance(x))]

    def learn_one(self, x: dict[Any, Any], y: Any) -> None:
        if y not in self.labels:
            raise ValueError(
                f"y must be {self.labels[0]!r} or {self.labels[1]!r}, not {checks.show(y)}; name "
                "other labels with to_river(learner, labels=(the one for 0, the one for 1))"
            )
        instance = self._instance(x)
        label = self.labels.index(y)
        self.learner.learn_one(instance, label if self.learner.wants_label(instance) else None)
        self._words[label] = y  # 1 equals True, but the caller should get back the one they use
        if self.features is None:
            self._keys = self._columns(x)

    def _instance(self, x: dict[Any, Any]) -> Any:
        checks.offers("x", x, "keys", "a dict of features")
        bare = isinstance(self.features, str)
        keys = [self.features] if bare else self.features or self._columns(x)
        if not self.sparse and (absent := [key for key in keys if key not in x]):
            raise ValueError(
                f"x must have the feature {absent[0]!r}, but is {checks.show(x)}; to count an "
                "absent feature as 0, use to_river(learner, sparse=True)"
            )
        values = [x.get(key, 0) for key in keys]
        return values[0] if bare else values + [0] * (self._width - len(values))

    def _columns(self, x: dict[Any, Any]) -> list[Hashable]:
        """Return the keys learned so far, followed by those that are new in x."""
        new = _in_order(set(x.keys()).difference(self._keys))
        if self.sparse and len(self._keys) + len(new) > self._width:
            raise ValueError(
                f"x has the new feature {new[-1]!r}, but the learner's {self._width} columns are "
                "taken; give it a larger dim, or choose columns with features=[...]"
            )
        if not self.sparse and 0 < len(self._keys) < len(x):
            raise ValueError(
                f"x has the new feature {new[0]!r}; choose columns with features=[...], or let "
                "features come and go with to_river(learner, sparse=True)"
            )
        return self._keys + new


def _width(learner: Learner) -> int:
    """Return the length of the learner's rows, which it or its class calls `dim`."""
    for holder in (learner, getattr(learner, "hypotheses", learner)):
        if hasattr(holder, "dim"):
            return int(holder.dim)
    raise ValueError(
        f"sparse=True needs features=[...] here, since {type(learner).__name__} has no dim to say "
        "how many columns it takes"
    )


def _in_order(keys: Iterable[Any]) -> list[Hashable]:
    """Sort the keys, so that the order in which a dict lists them never matters."""
    return sorted(keys, key=lambda key: (type(key).__name__, key))
