"""Chapter 8: the learner that always gives the likelier true label."""

from collections.abc import Iterator

import numpy as np
from numpy.typing import ArrayLike

from drift_and_regret.exercises.trial import Bound, Trial
from lib import FiniteClass, grid_intervals, grid_thresholds, k_ones
from lib.game import Trace
from lib.randomness import generator

ANSWER = "Bayes"
_TIE = 1e-6


def trials() -> Iterator[Trial]:
    yield guessing("grid_intervals(8)", grid_intervals(8), 0.25, 60)
    yield guessing("grid_thresholds(15)", grid_thresholds(15), 0.4, 150)
    yield guessing("k_ones(6, 2)", k_ones(6, 2), 0.02, 60)
    yield guessing("grid_intervals(20)", grid_intervals(20), 0.48, 400)
    yield guessing("k_ones(40, 1)", k_ones(40, 1), 0.1, 300)
    yield guessing("grid_thresholds(3)", grid_thresholds(3), 0.3, 1500)


def guessing(name: str, hypotheses: FiniteClass, noise: float, rounds: int, seed: int = 0) -> Trial:
    """Any labels can arise under noise, and fair coins keep the learner in the most doubt."""
    rng = generator(seed, "flips")
    table = hypotheses.matrix
    points, labels = (rng.integers(top, size=rounds).tolist() for top in (table.shape[1], 2))

    def sides(trace: Trace) -> tuple[ArrayLike, ArrayLike]:
        says = table[:, trace.x]
        chances = np.log(np.where(says == trace.y, 1 - noise, noise))
        before = chances.cumsum(axis=1) - chances
        odds = np.exp(before - before.max(axis=0))
        lead = (odds * (2.0 * says - 1)).sum(axis=0) / odds.sum(axis=0)
        return np.where(abs(lead) < _TIE, 0, abs(trace.p - (lead > 0))).cumsum(), 0

    statement = "Given the labels so far, the learner never gives the less likely true label."
    bound = Bound(statement, "unlikely answers", sides, shrinks=True)
    story = f"random examples for {name}, with noise = {noise}"
    return Trial(story, [list(zip(points, labels, strict=True))], [bound], (hypotheses, noise))
