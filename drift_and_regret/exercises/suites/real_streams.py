"""Chapter 10: Fixed Share for a threshold that creeps, one place at a time."""

import math
from collections.abc import Iterator, Sequence
from typing import Any

import numpy as np
from numpy.typing import ArrayLike, NDArray

from drift_and_regret.exercises.trial import Bound, Trial
from lib.game import Trace
from lib.streams.advice import contrarian
from lib.streams.seattle import seattle_temperatures

ANSWER = "Creeper"


def trials() -> Iterator[Trial]:
    # An instance that equals a threshold, or lies past the last, tests what each expert says.
    for n, x, y in ((10, 0, 1), (10, 8, 0), (2, 0, 0), (1, 0, 1), (10, 50, 1)):
        yield repeated(n, x, y, 100, eta=1, share=0.02)
    yield repeated(2000, 0, 1, 200, eta=0.05, share=1e-6)
    yield repeated(5000, 4998, 0, 40, eta=1, share=1e-3)

    # At a high rate, all the weight that is shared is soon lost to a mistake.
    for n, place, share in ((3, 1, 0.1), (50, 25, 0.01)):
        yield creeping(n, place, 0, 1, 400, eta=8, share=share)

    for step in (1, -1):
        yield creeping(1000, 400, step, 24, 360, eta=1, share=0.02)
        yield creeping(40, 20, step, 2, 38, eta=20, share=0.6)
        yield creeping(20, 10, step, 60, 540, eta=0.5, share=1e-3)

    for way in (1, -1):
        yield running(200, way, eta=400, share=0.99)

    yield doubt_then_truth(2, 300, eta=1, share=1e-4)
    yield doubt_then_truth(10, 400, eta=0.2, share=0.002)
    yield doubt_then_truth(2, 1500, eta=0.05, share=1e-6)

    year = seattle_temperatures()
    may = slice(120 * 24, 151 * 24)
    degrees = year.X[may].ravel().round().astype(int).tolist()
    stream = list(zip(degrees, year.y[may].tolist(), strict=True))
    yield _trial("Seattle's hours in May, to the nearest degree", stream, 80, eta=0.5, share=0.01)

    for first, then in (((0, 1), (98, 0)), ((98, 0), (0, 1))):
        story = "a jump from end to end, after the far end's plain weights would underflow to 0"
        yield _trial(story, [first] * 40 + [then] * 1000, 100, eta=20, share=1e-6)


def repeated(n: int, x: int, y: int, rounds: int, *, eta: float, share: float) -> Trial:
    return _trial(f"the label {y} at x = {x}, again and again", [(x, y)] * rounds, n, eta, share)


def creeping(
    n: int, start: int, step: int, every: int, rounds: int, *, eta: float, share: float
) -> Trial:
    places = (start + step * (t // every) for t in range(rounds))
    stream = [(a - t % 2, 1 - t % 2) for t, a in enumerate(places)]
    motion = f"moves {'up' if step > 0 else 'down'} from {start}, a place every {every} rounds"
    story = f"examples beside a threshold that {motion if step else f'stays at {start}'}"
    return _trial(story, stream, n, eta, share)


def running(n: int, way: int, *, eta: float, share: float) -> Trial:
    """The first example leaves one end's expert, and each later one rules out the leader."""
    stream = [(0, 1), *((x, 0) for x in range(n - 1))]
    if way < 0:
        stream = [(n - 2 - x, 1 - y) for x, y in stream]
    story = f"a threshold that moves {'up' if way > 0 else 'down'} a place in every round"
    return _trial(story, stream, n, eta, share)


def doubt_then_truth(n: int, rounds: int, *, eta: float, share: float) -> Trial:
    """Nearly attain the first bound: its term in eta first, and then its term in 1/eta."""
    last = min(rounds // 2, round((math.log(n) + 4) / eta))
    stream = [*contrarian([n // 2 - 1] * (rounds - last)), *[(0, 1)] * last]
    story = "an adversary who gives the label that you are less likely to say, and then expert 0's"
    return _trial(story, stream, n, eta, share)


def _trial(
    story: str, stream: Sequence[tuple[int, Any]], n: int, eta: float, share: float
) -> Trial:
    def sides(trace: Trace) -> tuple[ArrayLike, ArrayLike]:
        wrong = (np.array(trace.x)[:, None] >= np.arange(n)) != trace.y[:, None]
        price = cheapest_creeps(wrong, eta, share)
        rounds = np.arange(1, len(trace) + 1)
        allowed = np.minimum(price / eta + eta * rounds / 8, price / -math.expm1(-eta))
        return trace.mistakes.cumsum(), allowed

    statement = (
        "For every creeping plan, the expected mistakes are at most M + C′/η + ηT/8, "
        "and at most (ηM + C′)/(1 − exp(−η))."
    )
    bounds = [Bound(statement, "mistakes", sides, shrinks=True)]
    story += f", with n = {n}, eta = {eta} and share = {share}"
    return Trial(story, [stream], bounds, (n, eta, share))


def cheapest_creeps(wrong: NDArray[np.bool_], eta: float, share: float) -> NDArray[np.float64]:
    """Return the least eta M + C' of any creeping plan, after each round.

    `wrong` has a row for each round and a column for each expert.
    """
    rounds, n = wrong.shape
    stay, step = -math.log1p(-share), math.log(2 / share)
    ending_at = np.full(n, math.log(n))
    least = np.empty(rounds)
    for t, mistakes in enumerate(wrong):
        ending_at += eta * mistakes
        least[t] = ending_at.min()
        stepped = ending_at + step
        ending_at += stay
        ending_at[1:] = np.minimum(ending_at[1:], stepped[:-1])
        ending_at[:-1] = np.minimum(ending_at[:-1], stepped[1:])
    return least
