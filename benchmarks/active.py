"""DriftingActive's error and labels, its baseline, and the disagreement coefficients."""

from itertools import combinations, islice
from typing import Any

import numpy as np

from benchmarks.report import row, seconds
from lib import Circle, FiniteClass, Thresholds, Trace, WindowERM, grid_thresholds, rotation, run
from lib.bounds.active import sphere_coefficient
from lib.dimension.disagreement import (
    disagreement_coefficient,
    sphere_flip_distances,
    steepest_ratio,
    tabulate,
)
from lib.learners.active import DriftingActive
from lib.randomness import generator
from lib.streams.drift import drifting

SEEDS = range(5)


def main() -> None:
    for hypotheses in (Thresholds(), Circle()):
        defaults(hypotheses)
    coefficients()
    for drift in (1e-4, 1e-6, 1e-8):
        baseline(drift)
    for drift in (1e-4, 1e-5):
        without_slack(drift)
    stream = rotation(Circle(), 1e-6, 2**15)
    active = seconds(lambda: run(DriftingActive(Circle(), 1e-6), stream))
    passive = seconds(lambda: run(WindowERM(Circle(), 1000), stream))
    row("Time of DriftingActive over window ERM (circle, drift 1e-6)", f"{active / passive:.2f}")


def defaults(hypotheses: Any, drift: float = 1e-6, batches: int = 40) -> None:
    errors, shares, kept = [], [], []
    for seed in SEEDS:
        learner = DriftingActive(hypotheses, drift)
        length = learner.schedule.batch
        stream = rotation(hypotheses, drift, batches * length, seed=seed)
        examples = iter(stream)
        for targets in np.split(stream.targets, batches):
            trace = run(learner, islice(examples, length), watch=["hypothesis"])
            errors.append(hypotheses.distances(trace.hypothesis, targets).mean())
            shares.append(trace.queried.mean())
            kept.append(targets[0] in learner.last_batch[-1])
    where = f"{hypotheses}, drift {drift:g}, {len(kept)} batches"
    error, share = float(np.mean(errors)), float(np.mean(shares))
    spread = np.std(errors) / len(errors) ** 0.5
    row(f"Error: {where}", f"{error:.5f} ± {spread:.5f}", "at most 0.0055", error <= 0.0055)
    row(f"Labels: {where}", f"{share:.1%}", "at most 16%", share <= 0.16)
    survival = sum(kept) / len(kept)
    row(f"First target kept: {where}", f"{survival:.1%}", "at least 99%", survival >= 0.99)


def coefficients(r0: float = 0.01) -> None:
    turns = np.arange(400) / 200
    circle = tabulate(Circle(), Circle().travel(turns), Circle().travel(turns + 1 / 400))
    ends = [(0, 0), *combinations(range(41), 2)]
    intervals = FiniteClass([[a <= x < b for x in range(40)] for a, b in ends])
    found = [
        ("thresholds, 400 points", disagreement_coefficient(grid_thresholds(400), r0), 2.0),
        ("circle, 400 points", disagreement_coefficient(circle, r0), 2.0),
        ("intervals, 40 points, r0 = 0.05", disagreement_coefficient(intervals, 0.05), 20.0),
    ]
    for dim in (2, 3, 10, 50):
        measured = steepest_ratio(sphere_flip_distances(dim), r0)
        found.append((f"sphere, d = {dim}", measured, sphere_coefficient(dim)))
    for name, measured, known in found:
        close = abs(measured / known - 1) <= 0.03
        row(f"Disagreement coefficient: {name}", f"{measured:.3f}", f"{known:.3f} ± 3%", close)


def baseline(drift: float) -> None:
    """Compare settled errors, once every learner has a full window or a batch behind it."""
    batch = DriftingActive(Circle(), drift).schedule.batch
    errors = []
    for seed in SEEDS:
        stream = rotation(Circle(), drift, max(5 * batch, 20_480), seed=seed)
        plain, carried = (
            run(DriftingActive(Circle(), drift, carry=carry), stream) for carry in (False, True)
        )
        random = random_error(drift, plain.queried.mean(), seed)
        errors.append([settled(plain, batch), settled(carried, batch), random])
    first, second, rival = np.mean(errors, axis=0)
    what = f"Error over that of random queries (circle, drift {drift:g}): plain, carry"
    row(what, f"{first / rival:.2f}, {second / rival:.2f}")


def without_slack(drift: float) -> None:
    found = []
    for seed in SEEDS:
        learner = DriftingActive(Circle(), drift, patience=0)
        trace = run(learner, rotation(Circle(), drift, 2**15, seed=seed))
        share = trace.queried.mean()
        error = settled(trace, learner.schedule.batch)
        found.append([share, error, random_error(drift, share, seed)])
    share, error, rival = np.mean(found, axis=0)
    what = f"Patience 0 (circle, drift {drift:g}): labels, error, error of random queries"
    row(what, f"{share:.1%}, {error:.4f}, {rival:.4f}")


def random_error(drift: float, share: float, seed: int) -> float:
    # Random queries learn only when they ask, and those rounds are a fair sample of all.
    window = round((share / drift) ** 0.5)
    gaps = generator(seed, "gaps").geometric(share, 31 * window)
    trace = run(WindowERM(Circle(), window), drifting(Circle(), drift * gaps, seed=seed))
    return settled(trace, window)


def settled(trace: Trace, warm_up: int) -> float:
    assert trace.error is not None
    return float(trace.error[warm_up:].mean())
