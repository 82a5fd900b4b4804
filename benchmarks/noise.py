"""Bounded noise: the closed form, Theorem 15's bound, and the search for hidden points."""

import math
from functools import partial

import numpy as np

from benchmarks.report import row, seconds
from drift_and_regret.experiments import sweep
from lib import (
    AgnosticLearner,
    Experts,
    Hedge,
    KOnes,
    grid_thresholds,
    run,
)
from lib.bounds.agnostic import log_expert_count
from lib.bounds.noise import (
    constant_experts_mistakes,
    divergence,
    noise_bound,
    noise_constant,
    noise_rate,
)
from lib.lower_bounds.hidden import HiddenPointBayes, bayes_mistakes, hidden_points, horizon_floor
from lib.streams.noise import noisy

NOISES = [step / 20 for step in range(10)]


def closed_form(rounds: int = 150) -> None:
    """Hedge's answer depends only on the number of flips so far, so average over that."""
    gap = 0.0
    for noise in NOISES:
        total = 0.0
        for flips in range(rounds):
            labels = [1] * flips + [0] * (rounds - flips)
            p = run(Hedge(Experts(2), noise_rate(noise)), [((0, 1), y) for y in labels]).p
            for t in range(flips, rounds):
                total += math.comb(t, flips) * noise**flips * (1 - noise) ** (t - flips) * p[t]
        gap = max(gap, abs(total - constant_experts_mistakes(noise, rounds)))
    what = f"Two constant experts against the closed form, T = {rounds}, gamma from 0 to 0.45"
    row(what, f"{gap:.1e}", "1e-9", gap <= 1e-9)


def on_thresholds(noise: float, seed: int) -> float:
    grid = grid_thresholds(15)
    clean = list(enumerate(grid[seed % 16])) * math.ceil(5 * noise_constant(noise))
    wrong = run(Hedge(grid, noise_rate(noise)), noisy(clean, noise, seed=seed)).true_mistakes
    assert wrong is not None
    return float(wrong.sum())


def under_the_bound() -> None:
    table = sweep(on_thresholds, NOISES, seeds=48, progress=False)
    for noise, found in zip(NOISES, table, strict=True):
        bound = noise_bound(math.log(16), noise)
        error = found.std(ddof=1) / math.sqrt(len(found))
        what = f"Mean true mistakes on 16 thresholds, gamma = {noise:g}"
        row(
            what, f"{found.mean():.2f} ± {error:.2f}", f"at most {bound:.2f}", found.mean() <= bound
        )


def search(n: int, seed: int, *, noise: float) -> int:
    return bayes_mistakes(n, noise, seed=seed)


def slopes(seeds: int = 300) -> None:
    sizes = [16, 64, 256, 1024, 4096]
    for noise in (0.1, 0.25, 0.4):
        table = sweep(partial(search, noise=noise), sizes, seeds=seeds, progress=False)
        each = np.polyfit(np.log(sizes), table, 1)[0]
        aim = 1 / divergence(noise)
        row(
            f"The Bayes learner's slope in ln n, gamma = {noise}",
            f"{each.mean():.2f} ± {each.std(ddof=1) / math.sqrt(seeds):.2f}",
            f"within 25% of 1/KL = {aim:.2f}",
            abs(each.mean() / aim - 1) <= 0.25,
        )


def sandwich(k: int, n: int, noise: float = 0.1) -> None:
    streams = [hidden_points(n, noise, k=k, seed=seed) for seed in range(8)]
    horizon = len(streams[0])
    traces = [run(AgnosticLearner(KOnes(k), horizon, noise_rate(noise)), s) for s in streams]
    ours = np.mean([t.true_mistakes.sum() for t in traces if t.true_mistakes is not None])
    best = np.mean([bayes_mistakes(n, noise, k=k, seed=seed) for seed in range(200)])
    middle = k * math.log(horizon / k) / divergence(noise)
    low, high = horizon_floor(k, horizon, noise), noise_bound(log_expert_count(k, horizon), noise)
    row(
        f"k = {k}, T = {horizon:,}, gamma = {noise}: Bayes; k ln(T/k)/KL; Algorithm 4",
        f"{best:.1f}; {middle:.1f}; {ours:.1f}",
        f"between {low:.1f} and {high:.1f}",
        all(low <= value <= high for value in (best, middle, ours)),
    )


def main() -> None:
    closed_form()
    under_the_bound()
    slopes()
    for k, n in ((1, 16), (1, 256), (4, 16), (4, 256)):
        sandwich(k, n)
    slow = seconds(lambda: run(HiddenPointBayes(1024, 0.25), hidden_points(1024, 0.25)))
    quick = seconds(lambda: bayes_mistakes(1024, 0.25))
    row(
        "Whole sweeps at once against round by round, n = 1,024", f"{slow / quick:.0f} times faster"
    )
