"""Chapter 1: a predictor that errs on at most d of any instances, when each is hidden in turn."""

from collections.abc import Callable, Iterator, Sequence
from itertools import product
from typing import Any

import numpy as np

from drift_and_regret.exercises.trial import Wrong
from lib import FiniteClass, checks, grid_intervals, grid_thresholds, parities, vcdim
from lib.randomness import generator

ANSWER = "one_inclusion"
Case = tuple[str, FiniteClass, Sequence[int]]


def judge(predictor: object) -> str:
    return examine(predictor, list(_cases()))


def _cases() -> Iterator[Case]:
    yield "thresholds on 3 points", grid_thresholds(3), range(3)
    yield "thresholds on 3 points", grid_thresholds(3), [1]
    yield "intervals on 6 points", grid_intervals(6), range(6)
    yield "thresholds on 40 points", grid_thresholds(40), [3, 11, 12, 25, 38]
    yield "intervals on 12 points", grid_intervals(12), [0, 2, 5, 7, 11]
    yield "parities of 2 bits", parities(2), [1, 2]
    for seed, (n, radius) in enumerate(((4, 1), (5, 1), (16, 1), (5, 2), (6, 2), (7, 2), (5, 3))):
        yield *ball(n, radius, seed), range(n)
    for seed, n in enumerate((6, 6, 8, 8, 8, 8, 10, 10, 20)):
        yield *chain(n, seed), range(n)
    yield *ball(8, 1, 7), [1, 2, 4, 5, 7]
    yield *ball(4, 4, 8), range(4)


def ball(n: int, radius: int, seed: int) -> tuple[str, FiniteClass]:
    """Return a class of VC dimension `radius`, whose graph leaves little choice of arrows."""
    rng = generator(seed, "centre")
    rows = np.zeros((1, n), dtype=bool)
    for _ in range(radius):
        grown = [row | one for row, one in product(rows, np.eye(n, dtype=bool))]
        rows = np.unique([*rows, *grown], axis=0)
    centre = rng.permutation(n) % 2
    name = f"the labellings that differ from {_word(centre)} in at most {radius} of its places"
    return name, FiniteClass(rng.permutation(rows) ^ centre)


def chain(n: int, seed: int) -> tuple[str, FiniteClass]:
    """Return thresholds in disguise. Their graph is one path, so a choice of arrow reaches far."""
    rng = generator(seed, "chain")
    order, start = rng.permutation(n), rng.permutation(n) % 2
    name = f"{_word(start)} and what it becomes as places {order.tolist()} are flipped in turn"
    return name, FiniteClass((order.argsort() < np.arange(n + 1)[:, None]) ^ start)


def examine(predictor: object, cases: Sequence[Case]) -> str:
    """Hide each instance of each case in turn, under every target."""
    if not callable(predictor):
        raise Wrong(f"The answer must be a function, not {checks.show(predictor)}.")
    targets = sum(_leave_one_out(predictor, *case) for case in cases)
    return (
        f"On {len(cases)} sets of instances, under {targets} labellings in all, your predictor "
        "never missed more than d of a set, and it was right whenever there was no doubt."
    )


def _leave_one_out(
    predictor: Callable[..., Any], name: str, hypotheses: FiniteClass, points: Sequence[int]
) -> int:
    rng = generator(len(points), "order")
    d = vcdim(hypotheses)
    labellings = dict.fromkeys(map(tuple, hypotheses.matrix[:, list(points)].tolist()))
    for labels in labellings:
        target = dict(zip(points, labels, strict=True))
        missed = []
        case = f"The class is {name}, and the target labels {list(points)} as {_word(labels)}."
        for place, x in enumerate(points):
            known = {z: target[z] for z in rng.permutation(points).tolist() if z != x}
            said = predictor(hypotheses, known, x)
            if not (np.isscalar(said) and said in (0, 1)):
                raise Wrong(f"A prediction must be 0 or 1, not {checks.show(said)}.")
            if said != target[x]:
                missed.append(x)
                if (*labels[:place], 1 - labels[place], *labels[place + 1 :]) not in labellings:
                    raise Wrong(f"{case} The others leave no doubt about {x}, but you missed it.")
        if len(missed) > d:
            raise Wrong(f"{case} Hiding each in turn, you missed {missed}: more than d = {d}.")
    return len(labellings)


def _word(labels: Any) -> str:
    return "".join(map(str, labels))
