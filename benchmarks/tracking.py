"""Chapter 1's claims, with more seeds and decades than the chapter can afford."""

import math
from collections.abc import Callable
from functools import partial
from typing import Any

import numpy as np

from benchmarks.report import row, seconds
from drift_and_regret.experiments import fit_slope, sweep
from lib import Basic, Circle, DriftingStream, Thresholds, WindowERM, rotation, run, walk
from lib.bounds.tracking import basic_bayes_error, basic_bayes_rate
from lib.lower_bounds.basic import BasicBayes, basic_adversary

DRIFTS = [1e-2, 1e-3, 1e-4, 1e-5]
BLOCKS = [1, 2, 4, 8, 16, 32, 64]


def main() -> None:
    for H in (Thresholds(), Circle()):
        worst = max(_error(H, rotation, D, round(D**-0.5), 0, 200) / math.sqrt(D) for D in DRIFTS)
        row(f"{H}: error / √Δ at m = 1/√Δ, worst Δ", f"{worst:.2f}", "0.8", worst <= 0.8)
    for motion, wanted, within in ((rotation, 0.5, 0.04), (walk, 0.67, 0.05)):
        fit = fit_slope(DRIFTS, [_least_error(motion, drift) for drift in DRIFTS])
        met = abs(fit.slope - wanted) <= within
        row(f"best-window slope, {motion.__name__}", str(fit), f"{wanted} ± {within}", met)

    for drift in (1e-3, 1e-4, 1e-5):
        errors = sweep(partial(_basic_error, drift), BLOCKS, seeds=2, progress=False).mean(axis=1)
        fit = fit_slope(BLOCKS, errors)
        ratios = errors / np.sqrt(np.multiply(BLOCKS, drift))
        met = abs(fit.slope - 0.5) <= 0.1
        row(f"BASIC: slope in d at m = √(d/Δ), Δ = {drift:g}", str(fit), "0.5 ± 0.1", met)
        row("  its error / √(dΔ)", f"{ratios.min():.2f} to {ratios.max():.2f}")

    trips = run(BasicBayes(8, 0.005, 20), basic_adversary(8, 0.005, 20, rounds=100_000))
    rate = float(np.asarray(trips.error).mean()) / basic_bayes_rate(8, 0.005, 20)
    met = abs(rate - 1) <= 0.05
    row("BASIC: Bayes rate over many trips / closed form", f"{rate:.3f}", "1 ± 0.05", met)

    games = (run(BasicBayes(8, 0.005), basic_adversary(8, 0.005, 28, seed=s)) for s in range(5000))
    bayes = np.mean([np.asarray(game.error)[-1] for game in games]) / basic_bayes_error(
        8, 0.005, 28
    )
    row(
        "BASIC: simulated Bayes error / closed form",
        f"{bayes:.3f}",
        "1 ± 0.05",
        bool(abs(bayes - 1) <= 0.05),
    )

    examples = list(rotation(Thresholds(), 1e-4, 3000))
    sliding = seconds(lambda: run(WindowERM(Thresholds(), 100), examples))
    afresh = seconds(lambda: [Thresholds().erm(examples[max(0, t - 100) : t]) for t in range(3000)])
    row("window of 100: speed over refitting in each round", f"{afresh / sliding:.0f} times")


def _error(
    H: Any,
    motion: Callable[..., DriftingStream],
    drift: float,
    window: int,
    seed: int,
    windows: int = 30,
) -> float:
    stream = motion(H, drift, max(4000, windows * window), seed=seed)
    return float(np.asarray(run(WindowERM(H, window), stream).error)[window:].mean())


def _basic_error(drift: float, n: int, seed: int) -> float:
    return _error(Basic(n), rotation, drift, round(math.sqrt(n / drift)), seed, 10)


def _least_error(motion: Callable[..., DriftingStream], drift: float) -> float:
    """Lengthen the window by a factor of √2 until the error has clearly turned upwards."""
    errors = [math.inf]
    while errors[-1] <= 1.15 * min(errors):
        window = round(2 ** (2 + len(errors) / 2))
        measure = partial(_error, Circle(), motion, drift)
        errors.append(float(sweep(measure, [window], seeds=2, progress=False).mean()))
    return min(errors)
