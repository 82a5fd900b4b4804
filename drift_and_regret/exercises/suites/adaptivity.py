"""Chapter 2: the adaptive window that forgives nothing, for intervals."""

from collections.abc import Iterator, Sequence

import numpy as np
from numpy.typing import ArrayLike

from drift_and_regret.exercises.trial import Bound, Trial
from lib.arrays import Flags, Floats
from lib.game import Trace
from lib.randomness import generator
from lib.streams.recorded import RecordedStream

ANSWER = "LookBack"
Interval = tuple[float, float]

_WATCH = ("low", "high")
_ROUTES = (  # no target is shorter than 1/4
    ((0.1, 0.4), (0.6, 0.9)),
    ((0.1, 0.9), (0.35, 0.65), (0.0, 0.5)),
    ((0.5, 0.8), (0.2, 0.6), (0.55, 1.0)),
)


def trials() -> Iterator[Trial]:
    for stay, laps in ((6, 2), (15, 2), (40, 2), (120, 1)):
        for seed, route in enumerate(_ROUTES):
            yield sequence(_story(route, stay), _stream(route * laps, stay, 10 * stay + seed))
    for seed, (start, width) in enumerate(((0, 1), (0, 0.01), (0.99, 0.01), (0.5, 1e-7))):
        rng = generator(seed, "instances")
        stream = RecordedStream(start + width * rng.random(150), rng.random(150) < 0.5)
        yield sequence("a target that may jump in every round", stream)
    yield recovery(_ROUTES[2], 120, range(8))
    for wait, label, mirrored in ((40, 0, True), (150, 1, False), (300, 1, True), (1050, 0, False)):
        yield long_wait(wait, label, mirrored)


def sequence(story: str, stream: RecordedStream) -> Trial:
    """Part 1, which holds whatever the examples are."""
    return Trial(story, [stream], [_FITS, _HONEST], (), _WATCH)


def recovery(route: Sequence[Interval], stay: int, seeds: range) -> Trial:
    """Part 2."""
    streams = [_stream(route, stay, seed) for seed in seeds]
    return Trial(_story(route, stay), streams, [_recovers(stay)])


def long_wait(wait: int, label: int, mirrored: bool) -> Trial:
    """The oldest examples still matter, after many that teach nothing."""
    idle = (0.2 if label else 0.93) + 0.05 * generator(wait, "instances").random(wait)
    xs = np.array([0.9, 0.35, *idle, 0.5, 0.1, 0.7])
    stream = RecordedStream(1 - xs if mirrored else xs, [1, 1, *[label] * wait, 0, 1, 0])
    return sequence(f"a target that jumps once, and {wait:,} instances close together", stream)


def _stream(route: Sequence[Interval], stay: int, seed: int) -> RecordedStream:
    low, high = np.repeat(route, stay, axis=0).T
    xs = generator(seed, "instances").random(len(low))
    return RecordedStream(xs, (low <= xs) & (xs <= high))


def _story(route: Sequence[Interval], stay: int) -> str:
    names = ", ".join(f"[{low:g}, {high:g}]" for low, high in route)
    return f"a target that spends {stay} rounds at each of {names} in turn"


def _ends(trace: Trace) -> tuple[Floats, Floats]:
    """An end that is None becomes NaN, so that its interval holds nothing."""
    return trace.low.astype(np.float64), trace.high.astype(np.float64)


def _has_a_gap(xs: Floats, ones: Flags) -> bool:
    """Say whether a 0 lies between two 1s, which is when no interval fits."""
    return bool(ones.any() and (~ones & (xs[ones].min() <= xs) & (xs <= xs[ones].max())).any())


def _misfits(trace: Trace) -> tuple[ArrayLike, ArrayLike]:
    xs = np.array(trace.x)
    ones = trace.y == 1
    first = 0
    counts = []
    for t, (low, high) in enumerate(zip(*_ends(trace), strict=True)):
        while _has_a_gap(xs[first:t], ones[first:t]):
            first += 1
        inside = (low <= xs[first:t]) & (xs[first:t] <= high)
        counts.append(np.count_nonzero(inside != ones[first:t]))
    return counts, np.zeros(len(trace))


def _strays(trace: Trace) -> tuple[ArrayLike, ArrayLike]:
    xs, (low, high) = np.array(trace.x), _ends(trace)
    on_an_end = (xs == low) | (xs == high)
    return (trace.p != ((low < xs) & (xs < high))) & ~on_an_end, np.zeros(len(trace))


_FITS = Bound(
    "If some interval fits all of the last m examples, then yours fits them too.",
    "misfits",
    _misfits,
    shrinks=True,
)
_HONEST = Bound(
    "The learner answers 1 between self.low and self.high, and 0 elsewhere.",
    "departures",
    _strays,
    shrinks=True,
)


def _recovers(stay: int) -> Bound:
    def sides(trace: Trace) -> tuple[ArrayLike, ArrayLike]:
        t = np.arange(1.0, len(trace) + 1)
        return trace.mistakes.cumsum(), np.ceil(t / stay) * (8 + 4 * np.log(t))

    statement = "In T rounds with J jumps, the expected mistakes are at most (J + 1)(8 + 4 ln T)."
    return Bound(statement, "mistakes", sides)
