"""Chapter 6: the minimax learner for the two constant experts."""

from collections.abc import Iterable, Iterator
from itertools import product
from typing import Any

import numpy as np
from numpy.typing import ArrayLike

from drift_and_regret.exercises.trial import Bound, Trial
from lib.game import Trace
from lib.lower_bounds.blocks import block_regret
from lib.randomness import generator
from lib.streams.advice import less_likely

ANSWER = "Perfect"


def trials() -> Iterator[Trial]:
    for horizon in range(1, 6):
        for labels in product((0, 1), repeat=horizon):
            yield _trial("one of all the sequences of its length", labels, horizon)
    for horizon in (10, 25, 100):
        yield _trial("the contrarian", [less_likely] * horizon, horizon)
        for label in (0, 1):
            yield _trial(f"labels that are all {label}", [label] * horizon, horizon)
        for tosses in generator(horizon, "labels").integers(2, size=(6, horizon)).tolist():
            yield _trial("coin tosses", tosses, horizon)


def _trial(story: str, labels: Iterable[Any], horizon: int) -> Trial:
    def sides(trace: Trace) -> tuple[ArrayLike, ArrayLike]:
        t = np.arange(1, len(trace) + 1)
        ones = trace.y.cumsum()
        regret = trace.mistakes.cumsum() - np.minimum(ones, t - ones)
        # One block of coin tosses forces exactly the value of the game.
        return regret, np.where(t == horizon, block_regret(1, horizon), np.inf)

    bound = Bound("After round T, the regret is at most the minimax regret.", "regret", sides)
    return Trial(
        f"{story}, with T = {horizon}", [[((0, 1), y) for y in labels]], [bound], (horizon,)
    )
