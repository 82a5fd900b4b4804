"""Chapter 3: an active learner for thresholds that needs neither epochs nor slack."""

from collections.abc import Iterator

import numpy as np
from numpy.typing import ArrayLike

from drift_and_regret.exercises.trial import Bound, Trial
from lib.arrays import Floats
from lib.classes.thresholds import Thresholds
from lib.game import Trace
from lib.randomness import generator
from lib.streams.drift import DriftingStream
from lib.streams.recorded import RecordedStream

ANSWER = "Funnel"
_EVENTS = {"labels": "queried", "mistakes": "mistakes"}  # what is counted, and where a trace has it


def trials() -> Iterator[Trial]:
    for seed, (start, drift, batch, rounds) in enumerate(
        (
            (0.3, 0, 30, 307),
            (0.85, 0, 12, 125),
            (0.1, 0.02, 5, 52),
            (0.9, -0.02, 7, 73),
            (0.2, 0.002, 22, 225),
            (0.6, 0, 1, 20),
            (0.4, 0, 2, 301),
            (0.001, 0, 40, 130),
            (0.999, 0, 40, 130),
        )
    ):
        targets = (start + drift * np.arange(rounds)).clip(0, 1)
        xs = generator(seed, "instances").random(rounds)
        yield sequence(_story(start, drift, batch), xs, targets, batch)
    for target, batch in ((0.0, 9), (1.0, 9), (0.37, 25), (0.62, 300), (0.45, 1500)):
        rounds = max(2 * batch + 10, 100)
        rng = generator(batch, "instances")
        # In each batch the instances close in on the target, though not steadily.
        scales = 10.0 ** (-8 * (np.arange(rounds) % batch) / batch * rng.random(rounds))
        xs = target + scales * (rng.random(rounds) - target)
        story = f"{_story(target, 0, batch)} and instances that crowd around it"
        yield sequence(story, xs, np.full(rounds, target), batch)
    xs = np.array([1e-7, 0.3, 1 - 1e-7, 0.6, 2e-7, 0.7, 1 - 2e-7, 0.4])
    yield sequence(_story(0.5, 0, 2), xs, np.full(8, 0.5), 2)
    yield totals(0.05, 4e-4, 50, 1500, range(8))
    yield totals(0.6, -2.5e-5, 200, 1000, range(8))


def sequence(story: str, xs: Floats, targets: Floats, batch: int) -> Trial:
    """Part 1, which holds whatever the instances and the targets are."""
    promise = [_only_in_doubt(name, targets, batch) for name in _EVENTS]
    bounds = [_restarts(batch), *promise, _asks_in_doubt(batch)]
    return Trial(story, [RecordedStream(xs, xs >= targets)], bounds, (batch,))


def totals(start: float, drift: float, batch: int, rounds: int, seeds: range) -> Trial:
    """Part 2."""
    targets = start + drift * np.arange(rounds)
    streams = [DriftingStream(Thresholds(), targets, seed=seed) for seed in seeds]
    bounds = [_few(name, abs(drift), batch) for name in _EVENTS]
    return Trial(_story(start, drift, batch), streams, bounds, (batch,))


def _story(start: float, drift: float, batch: int) -> str:
    way = "rises" if drift > 0 else "falls"
    pace = np.format_float_positional(abs(drift))
    motion = f"that {way} from {start} by {pace} a round" if drift else f"fixed at {start}"
    return f"a target {motion}, with M = {batch}"


def _restarts(batch: int) -> Bound:
    def sides(trace: Trace) -> tuple[ArrayLike, ArrayLike]:
        opening = np.arange(len(trace)) % batch == 0
        return opening & ~trace.queried, np.zeros(len(trace))

    statement = (
        "The learner begins each batch anew, so it asks in rounds 1, M + 1, 2M + 1 and so on."
    )
    return Bound(statement, "skipped", sides, shrinks=True)


def _asks_in_doubt(batch: int) -> Bound:
    def sides(trace: Trace) -> tuple[ArrayLike, ArrayLike]:
        xs = np.array(trace.x)
        in_doubt = []
        for t, x in enumerate(xs):
            earlier = slice(t - t % batch, t)
            settles = np.where(trace.y[earlier], xs[earlier] <= x, xs[earlier] >= x)
            in_doubt.append(not (settles & trace.queried[earlier]).any())
        return trace.queried != in_doubt, np.zeros(len(trace))

    statement = "The learner asks about x exactly when its labels from this batch leave x in doubt."
    return Bound(statement, "wrong choices", sides, shrinks=True)


def _only_in_doubt(name: str, targets: Floats, batch: int) -> Bound:
    def sides(trace: Trace) -> tuple[ArrayLike, ArrayLike]:
        xs = np.array(trace.x)
        in_doubt = []
        for t, x in enumerate(xs):
            first = t - t % batch
            seen, visited = xs[first:t], targets[first : t + 1]
            between = (x < seen) & (seen < visited.min()) | (visited.max() < seen) & (seen < x)
            in_doubt.append(not between.any())
        return getattr(trace, _EVENTS[name]), in_doubt

    statement = (
        f"The learner never {'asks about' if name == 'labels' else 'errs on'} x if an earlier "
        "instance of this batch lies between x and all of the batch's targets so far."
    )
    # Leaving out a round would shift a moving target against its instances.
    return Bound(statement, f"{name} this round", sides, shrinks=bool(np.ptp(targets) == 0))


def _few(name: str, drift: float, batch: int) -> Bound:
    def sides(trace: Trace) -> tuple[ArrayLike, ArrayLike]:
        batches = np.arange(len(trace)) // batch + 1
        each = 2 + 2 * np.log(batch) + drift * batch**2 / 2
        return getattr(trace, _EVENTS[name]).cumsum(), batches * each

    statement = f"The expected {name} are at most 2 + 2 ln M + ΔM²/2 for each batch begun."
    return Bound(statement, name, sides)
