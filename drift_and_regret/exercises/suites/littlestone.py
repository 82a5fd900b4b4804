"""Chapter 5: an optimal learner for intervals, on too many points to list them."""

from collections.abc import Iterable, Iterator, Sequence
from dataclasses import dataclass
from functools import partial
from itertools import product
from typing import Any

import numpy as np
from numpy.typing import ArrayLike

from drift_and_regret.exercises.trial import Bound, Trial
from lib.base import Label
from lib.game import Trace
from lib.randomness import generator

ANSWER = "FindEnds"

# A run of even length has two middle points, and a miscount may show at only one of them.
_MIDDLES = (0.5 - 1e-9, 0.5 + 1e-9)


def trials() -> Iterator[Trial]:
    for j in (2, 3, 4, 5, 7, 10, 14, 20):
        n, bounds = 2**j - 2, [_at_most(2 * j - 2)]
        for habit, stream in (*_adversaries(n, 4 * j), *_fixed_targets(n)):
            yield Trial(f"{habit}, with n = {n:,}", [stream], bounds, (n,))
    for j in (3, 4):
        n = 2**j - 2
        story = f"an adversary that tries both middles of each run, with n = {n}"
        for places in product(_MIDDLES, repeat=2 * j - 1):
            yield Trial(story, [IntervalAdversary(n, places)], [_at_most(2 * j - 2)], (n,))
    for j, place in product((3, 12), _MIDDLES):
        n = 2**j - 2
        story = f"an adversary that bisects, stalls and then asks again, with n = {n:,}"
        stream = IntervalAdversary(n, [place] * 4 * j, stall=1200)
        yield Trial(story, [stream], [_at_most(2 * j - 2)], (n,))


def _adversaries(n: int, rounds: int) -> Iterator[tuple[str, Iterable[tuple[int, Any]]]]:
    for habit, places in _plans(rounds):
        yield f"an adversary that {habit}", IntervalAdversary(n, places)
    for seed, (first, later) in enumerate([*product(_MIDDLES, repeat=2)] * 2):
        stream = IntervalAdversary(n, [first] + [later] * rounds, asides=1 + seed // 4, seed=seed)
        yield "an adversary that bisects, and slips in points whose labels are known", stream
    for seed, first in enumerate((0.0, 0.25, 0.5, 0.75, 1.0)):
        stream = IntervalAdversary(n, [first] + [0.5] * rounds, zeros=1 + seed % 2)
        yield "an adversary that opens with the label 0", stream


def _plans(rounds: int) -> Iterator[tuple[str, list[float]]]:
    for first, later in product(_MIDDLES, repeat=2):
        yield "bisects", [first] + [later] * rounds
    for edge in (0.0, 1.0):
        yield "creeps along", [0.5] + [edge] * rounds
        yield "starts at one end", [edge] * rounds
    for place in (0.3, 0.42, 0.48, 0.52, 0.58, 0.7):
        yield "cuts unevenly", [0.5] + [place] * rounds
    for places in generator(rounds, "places").random((6, rounds)).tolist():
        yield "asks at random", places


def _fixed_targets(n: int) -> Iterator[tuple[str, Iterable[tuple[int, Any]]]]:
    rng = generator(n, "orders")
    points = np.unique(np.linspace(0, n - 1, 100).round()).astype(int).tolist()
    shuffled = [x for _ in range(2) for x in rng.permutation(points).tolist()]
    yield "a target that never says 1", [(x, 0) for x in shuffled]
    for a, b in ((3 * n // 10, 7 * n // 10), (0, n - 1), (0, 0), (n - 1, n - 1)):
        for order, xs in (("shuffled", shuffled), ("there and back", points + points[::-1])):
            yield f"the target [{a}, {b}] and points {order}", [(x, int(a <= x <= b)) for x in xs]


@dataclass(frozen=True)
class IntervalAdversary:
    """Contradict the learner on points whose labels are still open, and then ask them all again.

    Attributes:
        n: The instances are 0 to n - 1.
        places: For each question, how far along the longest open run to ask, from 0 to 1.
            Once there has been a 1, it is measured outwards from there.
        asides: How many points of known label to slip in after each question.
        seed: Chooses those points.
        zeros: How many of the first questions get the label 0, whatever the learner says.
        stall: How often to repeat a point of each label before asking them all again.
    """

    n: int
    places: Sequence[float]
    asides: int = 0
    seed: int = 0
    zeros: int = 0
    stall: int = 0

    def __iter__(self) -> Iterator[tuple[int, Any]]:
        runs = [range(self.n)]
        rng = generator(self.seed, "asides")
        labels: dict[int, Label] = {}
        ones: list[int] = []

        def known(x: int) -> tuple[int, Label]:
            return x, int(bool(ones) and min(ones) <= x <= max(ones))

        for t, place in enumerate(self.places):
            if not (run := max(runs, key=len)):
                break
            ordered = run[::-1] if ones and run.start < ones[0] else run
            x = ordered[min(int(place * len(run)), len(run) - 1)]
            labels[x] = 0
            yield x, 0 if t < self.zeros else partial(_contradict, labels, x)
            runs.remove(run)
            below, above = range(run.start, x), range(x + 1, run.stop)
            if ones:
                inner, outer = (above, below) if x < ones[0] else (below, above)
                runs.append(outer if labels[x] else inner)
            else:
                runs = [below, above] if labels[x] else [*runs, below, above]
            if labels[x]:
                ones.append(x)
            yield from map(known, self._settled(runs, [*labels], rng))
        for x in {y: x for x, y in labels.items()}.values():
            yield from [known(x)] * self.stall
            if self.stall:
                yield from map(known, labels)
        yield from map(known, (*labels, 0, self.n - 1))

    def _settled(
        self, runs: Sequence[range], asked: Sequence[int], rng: np.random.Generator
    ) -> list[int]:
        """Choose among the points in no open run: old ones, their neighbours, and any others."""
        if not self.asides:
            return []
        near = [x + step for x in (0, self.n - 1, *asked) for step in (-1, 0, 1)]
        pool = near + rng.integers(self.n, size=len(near)).tolist()
        pool = [x for x in pool if 0 <= x < self.n and not any(x in run for run in runs)]
        return [pool[i] for i in rng.integers(len(pool), size=self.asides)]


def _contradict(labels: dict[int, Label], x: int, p: float) -> Label:
    labels[x] = int(p <= 0.5)
    return labels[x]


def _at_most(dimension: int) -> Bound:
    def sides(trace: Trace) -> tuple[ArrayLike, ArrayLike]:
        return trace.mistakes.cumsum(), np.full(len(trace), float(dimension))

    statement = "On n = 2ʲ − 2 points, the mistakes are at most Ldim = 2j − 2."
    return Bound(statement, "mistakes", sides, shrinks=True)
