"""Chapter 8: a teacher whose two kinds of error have different rates."""

import math
from collections.abc import Iterator, Sequence

import numpy as np
from numpy.typing import ArrayLike

from drift_and_regret.exercises.trial import Bound, Trial
from lib.arrays import Whole
from lib.game import Trace
from lib.lower_bounds.decoys import decoys
from lib.randomness import generator
from lib.streams.noise import NoisyStream

ANSWER = "Lopsided"
_DRAWS = range(8)

# A flip this rare cannot move a mean, so one stream without any stands for them all.
RARE = 1e-9


def trials() -> Iterator[Trial]:
    for label in (1, 0):
        for n, rate, rounds in ((2, 1e-4, 200), (2, 0.3, 30), (1000, 0.8, 100), (30, 0.98, 600)):
            yield outvoted(n, label, rate, rounds)

    for up, down, sweeps in ((0.02, 0.6, 40), (0.6, 0.02, 40), (0.2, 0.6, 120), (0.6, 0.2, 120)):
        for target in (1, 0):
            story = f"the two constants, with the target {target}"
            yield sweeping(story, np.array([[0], [1]]), target, up, down, sweeps)

    thresholds = np.triu(np.ones((8, 7), dtype=int))
    for target, up, down, sweeps in ((5, 0.001, 0.01, 6), (3, 0.1, 0.5, 30)):
        story = f"the 8 thresholds on 7 points, with the target 1[x ≥ {target}]"
        yield sweeping(story, thresholds, target, up, down, sweeps)

    yield _after_a_pause()
    yield even_decoys(100, 0.25, 260)
    for label in (1, 0):
        yield lopsided_decoys(500, label, 0.3)


def outvoted(n: int, label: int, rate: float, rounds: int) -> Trial:
    """The target alone says `label`, which a rival's label is flipped to at `rate`.

    The bound is nearly an equality here, so it catches any learner that is too slow.
    """
    table = np.full((n, 1), 1 - label)
    table[n // 2] = label
    stream = NoisyStream([0] * rounds, [label] * rounds, [0] * rounds)
    story = f"one instance, on which the target alone of {n:,} hypotheses says {label}"
    return _trial(story, [stream], table, *_rates(label, rate))


def sweeping(story: str, table: Whole, target: int, up: float, down: float, sweeps: int) -> Trial:
    points = np.tile(np.arange(table.shape[1]), sweeps)
    truth = table[target, points]
    draws = (generator(seed, "flips").random(len(points)) for seed in _DRAWS)
    streams = [NoisyStream(points, truth, draw < np.where(truth, down, up)) for draw in draws]
    return _trial(story, streams, table, up, down)


def _after_a_pause() -> Trial:
    """Only the flips in the pause are left to chance, and those say nothing about the target."""
    points = np.r_[[0] * 15, [1] * 2400, [0] * 15]
    flipped = (points == 1) & (generator(0, "flips").random(len(points)) < 0.5)
    story = (
        "two hypotheses that differ on instance 0, and a long run of instance 1, in which a short "
        "memory fades and weights that are never rescaled underflow"
    )
    stream = NoisyStream(points, points == 0, flipped)
    return _trial(story, [stream], np.array([[0, 0], [1, 0]]), 0.5, RARE)


def even_decoys(n: int, noise: float, rounds: int) -> Trial:
    games = (decoys(n, noise, finale=rounds, seed=seed) for seed in _DRAWS)
    streams = [NoisyStream(g.X[:rounds], g.true_labels[:rounds], g.flipped[:rounds]) for g in games]
    story = f"{n - 1} decoys before the target's point"
    return _trial(story, streams, np.eye(n, dtype=int), noise, noise)


def lopsided_decoys(n: int, label: int, rate: float, draws: Sequence[int] = _DRAWS) -> Trial:
    """Each hypothesis says `label` on one point. A decoy stays until its label is not flipped.

    Weights that follow Bayes' rule make of the order of (ln n)^2 true mistakes here.
    """
    stays = [generator(seed, "flips").geometric(1 - rate, n - 1) for seed in draws]
    rounds = max(int(each.sum()) for each in stays)
    streams = []
    for each in stays:
        points = np.repeat(np.arange(n), [*each, rounds - each.sum()])
        flipped = np.r_[points[:-1] == points[1:], False] & (points < n - 1)
        streams.append(NoisyStream(points, (points == n - 1) == label, flipped))
    story = f"{n - 1} decoys, each shown until it gets its true label {1 - label}"
    return _trial(story, streams, (np.eye(n) == label).astype(int), *_rates(label, rate))


def _rates(label: int, rate: float) -> tuple[float, float]:
    """Return `up` and `down` for a teacher who flips to `label` at `rate`, and hardly ever back."""
    return (rate, RARE) if label else (RARE, rate)


def _trial(story: str, streams: list[NoisyStream], table: Whole, up: float, down: float) -> Trial:
    b = math.sqrt(up * (1 - down)) + math.sqrt(down * (1 - up))

    def sides(trace: Trace) -> tuple[ArrayLike, ArrayLike]:
        return np.cumsum(np.asarray(trace.true_mistakes)), math.log(len(table)) / (1 - b)

    statement = "However long the game, the expected true mistakes are at most (ln N)/(1 − b)."
    bounds = [Bound(statement, "true mistakes", sides)]
    return Trial(f"{story}, at up = {up} and down = {down}", streams, bounds, (table, up, down))
