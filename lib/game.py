"""The one loop that every experiment uses (chapter 1)."""

import copy
from collections.abc import Iterable, Sequence
from dataclasses import dataclass, field, fields
from itertools import islice
from typing import Any

import numpy as np

from lib import checks
from lib.arrays import Array, Flags, Floats, Whole, column, snapshot
from lib.base import Learner
from lib.classes.base import HypothesisClass
from lib.instances import Affine


@dataclass(frozen=True, eq=False, repr=False)
class Trace:
    """The record of a run. Entry i of each array belongs to round i + 1.

    Attributes:
        x: The instances, as a list.
        p: The learner's probability of answering 1.
        y: The labels, including those that the learner did not ask for.
        mistakes: The expected mistake, abs(p - y).
        queried: Whether the learner asked for the label.
        error: The probability that the learner's hypothesis disagrees with the
            round's target. `None` unless the stream knows its target and distribution
            and can measure the learner's hypotheses; NaN in a round where there is none.
        true_mistakes: abs(p - the label before noise), or `None` if that is unknown.
        watched: The learner's watched attributes, which are also attributes of the trace.
        error_estimated: Whether `error` was estimated on a sample. Otherwise it is exact.
    """

    x: list[Any]
    p: Floats
    y: Whole
    mistakes: Floats
    queried: Flags
    error: Floats | None
    true_mistakes: Floats | None
    watched: dict[str, Array] = field(default_factory=dict)
    error_estimated: bool = False

    def columns(self) -> dict[str, Array]:
        """Return the record as flat arrays of one length, ready for `pandas.DataFrame`.

        A vector, such as an instance x in the plane, becomes the columns `x_0`, `x_1` and so on.
        """
        table = {"round": np.arange(1, len(self) + 1), "x": column(self.x)}
        for name in ("p", "y", "mistakes", "queried", "error", "true_mistakes"):
            if getattr(self, name) is not None:
                table[name] = getattr(self, name)
        return {
            "_".join([name, *map(str, place)]): values[:, *place]
            for name, values in (table | self.watched).items()
            for place in np.ndindex(values.shape[1:])
        }

    def __getattr__(self, name: str) -> Array:
        watched: dict[str, Array] = self.__dict__.get("watched", {})
        if name not in watched:
            raise AttributeError(f"the trace has no {name!r}; pass watch=[{name!r}] to run")
        return watched[name]

    def __len__(self) -> int:
        return len(self.p)

    def __repr__(self) -> str:
        note = ", errors estimated" if self.error_estimated else ""
        return f"<Trace: {len(self)} rounds, {self.mistakes.sum():.6g} mistakes{note}>"


def run(
    learner: Learner,
    stream: Iterable[tuple[Any, Any]],
    *,
    rounds: int | None = None,
    watch: Iterable[str] = (),
) -> Trace:
    """Play the learner against the stream, and record what happens.

    Args:
        learner: It learns as it plays, so use a new one for each run.
        stream: Pairs `(x, y)`. An adversary gives, in place of `y`, a function of the
            learner's p. A stream that knows its target has `true_labels`, and one that
            also knows its distribution has `errors(hypotheses)`.
        rounds: Stop after this many rounds, if the stream lasts that long.
        watch: Attributes of the learner to record just before each prediction.

    >>> from lib import Thresholds, WindowERM
    >>> trace = run(WindowERM(Thresholds(), 2), [(1, 0), (5, 1), (4, 1)], watch=["hypothesis"])
    >>> trace.mistakes.tolist(), trace.hypothesis.tolist()
    ([0.0, 1.0, 0.0], [inf, inf, 3.0])
    """
    checks.offers("learner", learner, "wants_label", "a Learner (from_river wraps River's)")
    if rounds is not None:
        rounds = checks.integer("rounds", rounds)
    try:
        examples = islice(stream, rounds)
    except TypeError:
        raise TypeError(f"stream must yield (x, y) pairs, not {checks.show(stream)}") from None
    watched: dict[str, list[Any]] = {name: [] for name in _names(learner, watch)}
    scored = hasattr(stream, "errors")
    xs, ps, ys, queried, hypotheses = [], [], [], [], []

    for t, example in enumerate(examples, start=1):
        try:
            x, y = _pair(example)
            if scored:
                hypotheses.append(learner.hypothesis)
            for name, values in watched.items():
                values.append(copy.copy(getattr(learner, name)))
            p = learner.predict_proba_one(x)[1]
            if not 0 <= p <= 1:
                raise ValueError(f"the learner's prediction must lie in [0, 1], not {p}")
            y = checks.label(y(p) if callable(y) else y)
            asked = learner.wants_label(x)
            learner.learn_one(x, y if asked else None)
        except Exception as error:
            error.add_note(f"This happened in round {t} of the run.")
            raise
        xs.append(x)
        ps.append(p)
        ys.append(y)
        queried.append(asked)

    p_all, y_all = np.array(ps, dtype=np.float64), np.array(ys, dtype=np.int64)
    truth = getattr(stream, "true_labels", None)
    errors = _errors(stream, learner, hypotheses, xs, p_all)
    return Trace(
        x=xs,
        p=p_all,
        y=y_all,
        mistakes=np.abs(p_all - y_all),
        queried=np.array(queried, dtype=bool),
        error=errors,
        true_mistakes=None if truth is None else np.abs(p_all - np.asarray(truth)[: len(ps)]),
        watched={name: column(values) for name, values in watched.items()},
        error_estimated=errors is not None and getattr(stream, "estimated", False),
    )


def _pair(example: Any) -> tuple[Any, Any]:
    try:
        x, y = example
    except (TypeError, ValueError):
        raise TypeError(f"stream must yield (x, y) pairs, not {checks.show(example)}") from None
    return snapshot(x), y


def _names(learner: Learner, watch: Iterable[str]) -> list[str]:
    names = [watch] if isinstance(watch, str) else list(watch)
    for name in names:
        if name in {own.name for own in fields(Trace)}:
            raise ValueError(f"watch cannot name {name!r}, which the trace uses itself")
        if not hasattr(learner, name):
            raise ValueError(f"watch names {name!r}, which {type(learner).__name__} does not have")
    return names


def _errors(
    stream: Any, learner: Learner, hypotheses: Sequence[object], xs: Sequence[object], p: Floats
) -> Floats | None:
    missing = np.array([h is None for h in hypotheses], dtype=bool)
    if missing.all():
        return None
    filler = hypotheses[int(missing.argmin())]
    filled = [filler if h is None else h for h in hypotheses]
    own, theirs = (getattr(each, "hypotheses", None) for each in (learner, stream))
    if isinstance(filler, Affine) and not hasattr(theirs, "affine_distances"):
        return None
    if isinstance(own, HypothesisClass) and theirs is not None and type(own) is not type(theirs):
        # Another class's hypotheses can be measured only if they mean the same to both.
        try:
            said = theirs.labels(theirs.stack(filled, "hypotheses"), column(xs))
        except (AttributeError, LookupError, TypeError, ValueError):
            return None
        if (said != p)[~missing].any():
            return None
    return np.where(missing, np.nan, stream.errors(filled))
