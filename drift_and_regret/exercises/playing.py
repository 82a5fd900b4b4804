"""Running a reader's learner, which may print, raise or scribble on what it is given."""

import copy
import io
from collections.abc import Callable, Iterable
from contextlib import redirect_stdout
from dataclasses import dataclass, field
from typing import Any

import numpy as np

from drift_and_regret.exercises.trial import Trial
from lib import checks
from lib.base import Label, Learner
from lib.game import Trace, run

Maker = Callable[..., Learner]

_MOST_PRINTED = 2000  # characters; the end of a run is the part worth keeping


@dataclass
class Record:
    """What one learner was shown, and what it printed. A round cut short has no label."""

    trial: Trial
    sequence: list[tuple[Any, Label | None]] = field(default_factory=list)
    printed: str = ""


under_way: list[Record] = []  # so that the page can say which round did not end


class Crash(Exception):
    """The learner raised `error`, or broke the rules of the game."""

    def __init__(self, error: Exception, record: Record) -> None:
        self.error = error
        self.record = record


def play(
    make: Maker, trial: Trial, stream: Iterable[tuple[Any, Any]], rounds: int | None = None
) -> tuple[Trace, Record]:
    """Play a new learner against one stream."""
    record = Record(trial)
    under_way.append(record)
    try:
        with redirect_stdout(_Tail(record)):
            learner = make(*map(_private, trial.arguments))
            checks.offers("what you gave to check", learner, "wants_label", "a subclass of Learner")
            for name in trial.watch:
                if not hasattr(learner, name) or (
                    name == "hypothesis" and learner.hypothesis is None
                ):
                    raise AttributeError(f"the check needs your learner to set self.{name}")
            watched: Any = _Watched(learner, record)
            return run(watched, stream, rounds=rounds, watch=trial.watch), record
    except Exception as error:
        raise Crash(error, record) from None
    finally:
        under_way.pop()


class _Watched:
    """Stands between the game and the learner, and notes each round as it happens."""

    def __init__(self, learner: Learner, record: Record) -> None:
        self._learner = learner
        self._sequence = record.sequence

    def __getattr__(self, name: str) -> Any:
        return _private(getattr(self._learner, name))

    def predict_proba_one(self, x: Any) -> dict[Label, float]:
        self._sequence.append((x, None))
        answer: Any = self._learner.predict_proba_one(_private(x))
        if not (isinstance(answer, dict) and 1 in answer):
            raise TypeError(
                f"predict_proba_one must return {{0: 1 - p, 1: p}}, not {checks.show(answer)}"
            )
        p = answer[1]
        if isinstance(p, float | bool | np.bool_) and -1e-9 < p < 1 + 1e-9:
            p = min(max(float(p), 0.0), 1.0)  # a sum of weights may round past 1
        p = checks.number("the probability of answering 1", p, 0, 1)
        if abs(answer.get(0, 1 - p) + p - 1) > 1e-6:
            raise ValueError(
                f"the two probabilities must add up to 1, unlike {checks.show(answer)}"
            )
        return {1: p}

    def wants_label(self, x: Any) -> bool:
        return bool(self._learner.wants_label(_private(x)))

    def learn_one(self, x: Any, y: Label | None) -> None:
        self._sequence[-1] = (x, y)
        self._learner.learn_one(_private(x), y)


class _Tail(io.TextIOBase):
    def __init__(self, record: Record) -> None:
        self._record = record

    def write(self, text: str) -> int:
        kept = self._record.printed + text
        self._record.printed = kept if len(kept) <= _MOST_PRINTED else "…" + kept[-_MOST_PRINTED:]
        return len(text)


def _private(value: Any) -> Any:
    return copy.deepcopy(value) if isinstance(value, np.ndarray | list | dict | set) else value
