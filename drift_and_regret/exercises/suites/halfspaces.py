"""Chapter 4: the modified Perceptron, asking only inside a band of random width."""

from collections.abc import Iterator

import numpy as np
from numpy.typing import ArrayLike

from drift_and_regret.exercises.trial import Bound, Trial
from lib.arrays import Floats
from lib.classes.sphere import Sphere
from lib.game import Trace
from lib.randomness import generator
from lib.streams.drift import rotation

ANSWER = "RandomBand"
_WATCH = ("hypothesis",)
# The dimension, the first error and b.
_RESTING = ((4, 0.5, 0.3), (4, 0.1, 0.2), (6, 0.3, 0.1), (4, 0.95, 0.6), (100, 0.4, 0.05))
# The dimension, b, the height of every instance, and the rounds.
_PROBES = (
    (5, 1e-4, 9.9e-5, 100),
    (4, 0.5, 0.75, 600),
    (30, 1e-4, 4e-4, 600),
    (200, 0.01, 0.15, 1000),
    (4, 0.004, 0.8, 7000),
)
# Bernstein's and Chernoff's exponent. In a given round, luck goes further with chance below e⁻¹⁵.
_SURPRISE = 15


def trials() -> Iterator[Trial]:
    for seed, (dim, error, band) in enumerate(_RESTING):
        stream = rotation(Sphere(dim), 0, 200, seed=seed)
        given = _given(dim, error, band)
        bounds = [_never_hurts(stream.targets[0]), *_the_rule(*given)]
        yield Trial(_story(dim, error, 0, band), [stream], bounds, given, _WATCH)
    for dim, band, height, rounds in _PROBES:
        start, examples = _at_height(dim, height, rounds)
        story = f"instances with |w·x| = {height} in {dim} dimensions, and b = {band}"
        yield Trial(story, [examples], _the_rule(start, band), (start, band), _WATCH)
    for dim, drift, band, rounds in ((4, 0.01, 0.01, 2000), (12, 0.002, 0.1, 2000)):
        stream = rotation(Sphere(dim), drift, rounds)
        given = _given(dim, 0.5, band)
        yield Trial(_story(dim, 0.5, drift, band), [stream], _the_rule(*given), given, _WATCH)
    for dim, error, drift, band, rounds in ((4, 0.9, 0, 0.03, 800), (5, 0, 5e-4, 0.1, 600)):
        streams = [rotation(Sphere(dim), drift, rounds, seed=seed) for seed in range(8)]
        bounds = [_few_labels(dim, band), _few_mistakes(dim, error, drift, band)]
        yield Trial(_story(dim, error, drift, band), streams, bounds, _given(dim, error, band))


def _at_height(dim: int, height: float, rounds: int) -> tuple[Floats, list[tuple[Floats, int]]]:
    """Return a vector, and examples that it gets right, all equally far from its boundary."""
    rng = generator(dim, "heights")
    (w,), x = Sphere(dim).draw(rng, 1), Sphere(dim).draw(rng, rounds)
    x -= np.outer(x @ w, w)
    x *= (1 - height**2) ** 0.5 / np.linalg.norm(x, axis=1, keepdims=True)
    y = rng.integers(2, size=rounds)
    return w, list(zip(x + np.outer((2 * y - 1) * height, w), y.tolist(), strict=True))


def _the_rule(start: Floats, band: float) -> list[Bound]:
    """The learner's definition. Its bounds follow, even at horizons too long for a check."""
    return [_asks_inside(band), *_asks_by_chance(band), _predicts(), _reflects(start)]


def _vectors(trace: Trace) -> Floats:
    w = np.asarray(trace.hypothesis, dtype=np.float64)
    with np.errstate(all="ignore"):
        return np.asarray(w / np.linalg.norm(w, axis=1, keepdims=True))


def _heights(trace: Trace) -> Floats:
    return np.asarray((_vectors(trace) * np.array(trace.x)).sum(axis=1))


def _predicts() -> Bound:
    def sides(trace: Trace) -> tuple[ArrayLike, ArrayLike]:
        return np.abs(trace.p - (_heights(trace) > 0)), np.zeros(len(trace))

    statement = "The learner predicts 1 just when w·x > 0, where w is self.hypothesis."
    return Bound(statement, "departure", sides, shrinks=True)


def _reflects(start: Floats) -> Bound:
    def sides(trace: Trace) -> tuple[ArrayLike, ArrayLike]:
        w, heights = _vectors(trace), _heights(trace)
        erred = trace.queried & ((heights > 0) != trace.y)
        due = w - 2 * (erred * heights)[:, None] * np.array(trace.x)
        return np.linalg.norm(w - np.vstack([start, due[:-1]]), axis=1), np.zeros(len(trace))

    statement = (
        "The vector begins at start, is reflected after a label that shows a mistake, "
        "and otherwise stays."
    )
    return Bound(statement, "distance off", sides, shrinks=True)


def _luck(variance: Floats) -> Floats:
    """How far a sum of terms in [0, 1] may pass its mean, by Bernstein's inequality."""
    return np.asarray(_SURPRISE / 3 + np.sqrt(_SURPRISE**2 / 9 + 2 * _SURPRISE * variance))


def _asks_by_chance(band: float) -> list[Bound]:
    def counts(trace: Trace) -> tuple[Floats, Floats, Floats]:
        chance = band / np.maximum(np.abs(_heights(trace)), band)
        outside = chance < 1
        variance = (chance * (1 - chance)).cumsum()
        return (trace.queried * outside).cumsum(), (chance * outside).cumsum(), variance

    def too_many(trace: Trace) -> tuple[ArrayLike, ArrayLike]:
        asked, mean, variance = counts(trace)
        return asked, mean + _luck(variance)

    def too_few(trace: Trace) -> tuple[ArrayLike, ArrayLike]:
        asked, mean, _ = counts(trace)
        return mean - asked, np.sqrt(2 * _SURPRISE * mean)

    statement = "Beyond b, the learner asks {} often than a fresh width b/U would, up to luck."
    return [
        Bound(statement.format("no more"), "asked beyond b", too_many),
        Bound(statement.format("no less"), "shortfall", too_few),
    ]


def _given(dim: int, error: float, band: float) -> tuple[Floats, float]:
    return Sphere(dim).travel(np.array([error]))[0], band


def _story(dim: int, error: float, drift: float, band: float) -> str:
    motion = f"that turns {drift} a round" if drift else "at rest"
    return f"a target {motion} in {dim} dimensions, with a start of error {error} and b = {band}"


def _never_hurts(target: Floats) -> Bound:
    def sides(trace: Trace) -> tuple[ArrayLike, ArrayLike]:
        sphere = Sphere(len(target))
        error = sphere.distances(sphere.stack(trace.hypothesis, "they"), target[None])
        return error, np.append(1, error[:-1])

    return Bound("While the target rests, the error never grows.", "error", sides, shrinks=True)


def _asks_inside(band: float) -> Bound:
    def sides(trace: Trace) -> tuple[ArrayLike, ArrayLike]:
        return (np.abs(_heights(trace)) < band) & ~trace.queried, np.zeros(len(trace))

    statement = "The band is never narrower than b, so the learner skips no label with |w·x| < b."
    return Bound(statement, "skipped", sides, shrinks=True)


def _few_labels(dim: int, band: float) -> Bound:
    def sides(trace: Trace) -> tuple[ArrayLike, ArrayLike]:
        t = np.arange(1.0, len(trace) + 1)
        mass = 0.8 * band * dim**0.5
        # Each stream's learner may draw the same widths, so the mean keeps their luck.
        return trace.queried.cumsum(), t * mass * (1 - np.log(mass)) + _luck(2 * mass * t)

    statement = "In T rounds the labels are at most β(1 + ln(1/β))T, up to luck; β = 0.8 b√d."
    return Bound(statement, "labels", sides)


def _few_mistakes(dim: int, error: float, drift: float, band: float) -> Bound:
    def sides(trace: Trace) -> tuple[ArrayLike, ArrayLike]:
        t = np.arange(1.0, len(trace) + 1)
        distance = error + drift * (t - 1)
        allowed = np.sqrt(2 * dim * distance * t) + 4 * np.pi * dim**0.5 * distance / band
        return trace.mistakes.cumsum(), allowed

    statement = (
        "In T rounds the expected mistakes are at most √(2dDT) + 4πD√d/b, "
        "where D is the first error plus the total drift."
    )
    return Bound(statement, "mistakes", sides)
