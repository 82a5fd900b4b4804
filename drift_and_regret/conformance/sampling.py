"""Random samples for the tests of a class, and the error that a failed test raises."""

from collections.abc import Iterable, Sequence
from itertools import islice
from typing import Any, TypeAlias

import numpy as np

from lib import checks
from lib.arrays import Flags
from lib.classes.base import Example
from lib.randomness import generator
from lib.solvers.search import all_candidates

Class: TypeAlias = Any  # each test uses the parts of the contract that it was chosen for

_POOL = 1000


class Nonconforming(AssertionError):
    """A class has failed a test of `check_class` (chapter 1)."""


def require(holds: object, failure: str) -> None:
    if not holds:
        raise Nonconforming(failure)


class Sampler:
    """Draws a class's instances, and streams of them."""

    def __init__(
        self, hypotheses: Class, instances: Iterable[Any] | None, members: Iterable[Any], seed: int
    ) -> None:
        self.rng = generator(seed, "conformance")
        self._class = hypotheses
        if instances is None:
            wanted = "able to draw(rng, count), unless you give some instances"
            checks.offers("the class", hypotheses, "draw", wanted)
            instances = hypotheses.draw(self.rng, _POOL)
        self._pool = [hypotheses.instance(x) for x in islice(instances, _POOL)]
        if not self._pool:
            raise ValueError("instances must hold at least one instance, but it is empty")
        self.members = list(members)

    def pick(self, items: Sequence[Any], count: int) -> list[Any]:
        return [items[i] for i in self.rng.integers(len(items), size=count)]

    def instances(self, count: int) -> list[Any]:
        """Half of the time, draw from only a few, so that there are repeats."""
        few = self.rng.random() < 0.5
        return self.pick(self.pick(self._pool, 5) if few else self._pool, count)

    def table(self, hypotheses: Sequence[Any], xs: Sequence[Any]) -> Flags:
        """Return the labels that each hypothesis gives each instance."""
        labels = [[self._class.label(h, x) for x in xs] for h in hypotheses]
        if others := {label for row in labels for label in row} - {0, 1}:
            raise Nonconforming(f"label must return 0 or 1, but it returned {others.pop()!r}")
        return np.array(labels, dtype=bool).reshape(len(hypotheses), len(xs))

    def stream(self, rounds: int) -> tuple[list[Example], Flags]:
        """Return a stream whose target jumps once, and each labelling's mistakes on it."""
        xs = self.instances(rounds)
        table = np.unique(self.table(all_candidates(self._class, xs), xs), axis=0)
        first, second = self.pick(list(table), 2)
        labels = np.where(np.arange(rounds) < self.rng.integers(rounds), first, second)
        labels ^= self.rng.random(rounds) < self.rng.choice([0, 0.1, 0.5])
        return list(zip(xs, labels.astype(int).tolist(), strict=True)), table != labels
