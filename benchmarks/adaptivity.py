"""The adaptive window: error against fixed windows, its growth in time and in d, and speed."""

from typing import Any

import numpy as np

from benchmarks.report import row, seconds
from drift_and_regret.experiments import fit_slope
from lib import (
    AdaptiveWindow,
    Basic,
    Circle,
    DriftingStream,
    Intervals,
    Learner,
    WindowERM,
    bursts,
    decay,
    jumps,
    rotation,
    run,
    vcdim,
)
from lib.bounds.adaptivity import allowance

CIRCLE = Circle()
ROUNDS = 20_000
SEEDS = (1, 2, 3)  # the chapter chooses K on seed 0
LENGTHS = [round(2 ** (power / 2)) for power in range(4, 25)]


def main() -> None:
    _against_fixed_windows()
    _growth()
    _richer_classes()
    _speed()


def _against_fixed_windows() -> None:
    contests = (
        ("rotation at 1e-3", 2.2, [rotation(CIRCLE, 1e-3, ROUNDS, seed=s) for s in SEEDS[:2]]),
        ("rotation at 1e-4", 2.2, [rotation(CIRCLE, 1e-4, ROUNDS, seed=s) for s in SEEDS[:2]]),
        ("jumps", 0.3, [jumps(CIRCLE, ROUNDS, seed=s) for s in SEEDS[:2]]),
        ("bursts", 0.5, [bursts(CIRCLE, ROUNDS, seed=s) for s in SEEDS[:2]]),
        ("decay", 1.6, [decay(CIRCLE, ROUNDS, seed=s) for s in SEEDS[:2]]),
    )
    for name, target, streams in contests:
        ratios = [_error(AdaptiveWindow(CIRCLE), s) / _best_fixed(s) for s in streams]
        shown = " and ".join(f"{ratio:.2f}" for ratio in ratios)
        what = f"{name}: error over the best fixed window's, two seeds"
        row(what, shown, f"at most {target}", max(ratios) <= target)


def _error(learner: Learner, stream: DriftingStream) -> float:
    return float(np.asarray(run(learner, stream).error).mean())


def _best_fixed(stream: DriftingStream) -> float:
    """Walk down the valley of error against length, from 64, to its floor."""
    errors: dict[int, float] = {}
    best = LENGTHS.index(64)
    while untried := {i for i in (best - 1, best, best + 1) if i not in errors}:
        errors |= {i: _error(WindowERM(CIRCLE, LENGTHS[i]), stream) for i in untried}
        best = min(errors, key=errors.__getitem__)
    return errors[best]


def _growth() -> None:
    marks = np.geomspace(200, ROUNDS, 9).round().astype(int)
    for name, drift, power, target in (
        ("1e-3", 1e-3, 0, 1),
        ("0.03/sqrt(t)", 0.03, 0.5, 0.75),
        ("0.5/t", 0.5, 1, 0.55),
    ):
        streams = (decay(CIRCLE, ROUNDS, drift=drift, power=power, seed=s) for s in SEEDS)
        errors = np.array([run(AdaptiveWindow(CIRCLE), stream).error for stream in streams])
        fit = fit_slope(marks, errors.cumsum(axis=1).mean(axis=0)[marks - 1])
        met = abs(fit.slope - target) <= 0.1
        row(f"exponent of cumulative error, drift {name}", str(fit), f"{target} ± 0.1", met)


def _richer_classes(drift: float = 0.002) -> None:
    classes: list[Any] = [Intervals(), Basic(1), Basic(2), Basic(4), Basic(8)]
    for hypotheses in classes:
        streams = (rotation(hypotheses, drift, 900, seed=s) for s in SEEDS)
        errors = np.array([run(AdaptiveWindow(hypotheses), stream).error for stream in streams])
        ratio = errors[:, 200:].mean() / (vcdim(hypotheses) * drift) ** 0.5
        row(f"error over sqrt(d drift), {hypotheses!r}, drift {drift:g}", f"{ratio:.2f}")


def _literal_window(stream: DriftingStream, seen: int) -> int:
    """Score every cell on every window, as the definition says, in whole-array operations."""
    points, labels = stream.X[:seen][::-1], stream.y[:seen][::-1]
    angles = np.arctan2(points[:, 1], points[:, 0]) / np.pi
    cuts = np.sort(np.concatenate([angles - 0.5, angles + 0.5]) % 2)
    cells = CIRCLE.travel((cuts + np.append(cuts[1:], cuts[0] + 2)) / 2)
    mistakes = ((cells @ points.T > 0) != labels).cumsum(axis=1)
    scores = np.maximum.accumulate(mistakes / allowance(np.arange(1, seen + 1), d=2), axis=1)
    return int((scores.min(axis=0) < 0.15).sum())


def _speed() -> None:
    stream = rotation(CIRCLE, 1e-3, 1000)
    sampled = range(25, 1000, 50)
    windows = run(AdaptiveWindow(CIRCLE), stream, watch="window").window
    if any(windows[seen] != _literal_window(stream, seen) for seen in sampled):
        raise AssertionError("the literal scan and the library chose different windows")
    fast = _round(stream)
    slow = seconds(lambda: [_literal_window(stream, seen) for seen in sampled]) / len(sampled)
    last = seconds(lambda: _literal_window(stream, 999))
    for what, took in (("round 1,000", last), ("the mean of rounds 1 to 1,000", slow)):
        shown = f"{took / fast:.0f} times ({fast * 1e6:.0f} µs against {took * 1e3:.1f} ms)"
        row(f"speed over the literal scan, {what}", shown, "at least 100", took >= 100 * fast)
    short, long = (_round(rotation(CIRCLE, 0, rounds)) for rounds in (10_000, 100_000))
    shown = f"{long / short:.2f} ({long * 1e6:.0f} µs against {short * 1e6:.0f} µs)"
    row(
        "a round at T = 100,000 over one at 10,000, no drift", shown, "at most 2", long <= 2 * short
    )


def _round(stream: DriftingStream) -> float:
    """Return the mean time of a round, with any replays of the past included."""
    return seconds(lambda: run(AdaptiveWindow(CIRCLE), stream), repeats=2) / len(stream)
