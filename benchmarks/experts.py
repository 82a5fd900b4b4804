"""Hedge against River's exponentially weighted average, and the figures of chapter 6."""

import importlib
from functools import partial
from typing import Any

import numpy as np

from benchmarks.report import row, seconds
from lib import Experts, FiniteClass, Hedge, advisers, grid_thresholds, minimax_regret, run

EXPERTS, ROUNDS, ETA = 1000, 400, 0.1


class Adviser:
    """The cheapest model that River's ensemble accepts: it reads its advice and learns nothing."""

    def __init__(self, index: int) -> None:
        self.index = index

    def predict_one(self, x: dict[int, int]) -> int:
        return x[self.index]

    def learn_one(self, x: dict[int, int], y: int) -> None:
        pass


def speed() -> None:
    """Time a prediction and an update. Each side gets its own form of input, made beforehand."""
    what = f"Hedge against River's EWARegressor, {EXPERTS:,} experts"
    target = "at least 40 times"
    try:
        ensemble = importlib.import_module("river.ensemble")
    except ModuleNotFoundError:
        row(what, "not measured, since River is not installed", target)
        return
    stream = advisers(np.linspace(0.3, 0.5, EXPERTS), ROUNDS)
    arrays = list(stream)
    dicts = [(dict(enumerate(x.tolist())), y) for x, y in arrays]

    def ours() -> list[float]:
        learner = Hedge(Experts(EXPERTS), ETA)
        found = []
        for x, y in arrays:
            found.append(learner.predict_proba_one(x)[1])
            learner.learn_one(x, y)
        return found

    def theirs() -> list[float]:
        # On zeros and ones, River's squared loss counts mistakes.
        model: Any = ensemble.EWARegressor(list(map(Adviser, range(EXPERTS))), learning_rate=ETA)
        found = []
        for x, y in dicts:
            found.append(model.predict_one(x))
            model.learn_one(x, y)
        return found

    # River normalises its weights at its first update, so its first prediction is not a mean.
    gap = np.abs(np.subtract(ours(), theirs()))[1:].max()
    row("Largest gap between their predictions after round 1", f"{gap:.0e}", "1e-9", gap <= 1e-9)
    # Taking turns exposes both sides to the same changes in the machine's load.
    turns = [(seconds(ours, 1), seconds(theirs, 1)) for _ in range(10)]
    fast, slow = np.min(turns, axis=0) / ROUNDS * 1e6
    measured = f"{slow / fast:.0f} times ({fast:.0f} µs a round against {slow:.0f} µs)"
    row(what, measured, target, slow >= 40 * fast)


def main() -> None:
    speed()
    switch = [((0, 1), int(t >= 1000)) for t in range(10_000)]
    mistakes = run(Hedge(Experts(2), 5), switch).mistakes.sum()
    what = "Hedge at eta = 5 on 1,000 zeros, then 9,000 ones"
    row(what, f"{mistakes:,.2f} mistakes", "about 1,001", abs(mistakes - 1001) < 0.5)
    for name, hypotheses, horizon, expected in (
        ("two experts", Experts(2), 10, 1.230469),
        ("two experts", Experts(2), 100, 3.979462),
        ("three singletons", FiniteClass(np.eye(3)), 10, 1.672852),
        ("thresholds on three points", grid_thresholds(3), 20, 2.793180),
    ):
        solve = partial(minimax_regret, hypotheses, horizon)
        value = solve()
        measured = f"{value:.6f} in {seconds(solve):.3f} s"
        met = abs(value - expected) <= 1e-6
        row(f"Minimax regret of {name}, T = {horizon}", measured, f"{expected:.6f}", met)


if __name__ == "__main__":
    main()
