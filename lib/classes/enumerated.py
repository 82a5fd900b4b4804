"""Finite classes, which answer every question by keeping a number for each hypothesis."""

from abc import abstractmethod
from collections import Counter
from collections.abc import Sequence
from dataclasses import dataclass, field
from functools import cached_property
from typing import Any

import numpy as np

from lib import checks
from lib.arrays import Array, Flags, immutable
from lib.base import Label
from lib.classes.base import Example, HypothesisClass, check_not_empty
from lib.classes.constrained import H, X
from lib.classes.version_spaces import VersionSpace
from lib.solvers.histories import MistakeTable


class EnumeratedClass(HypothesisClass[X, H]):
    """A class with a length and `answers`. Unless it says otherwise, a hypothesis is an index."""

    @abstractmethod
    def __len__(self) -> int: ...

    @abstractmethod
    def answers(self, x: object) -> Flags:
        """Check x, and return whether each hypothesis says 1 on it."""

    def member(self, index: int) -> Any:
        """Return the hypothesis in a given place."""
        return index

    def label(self, hypothesis: Any, x: X) -> Label:
        return int(self.answers(x)[hypothesis])

    def losses(self, x: object, y: Label) -> Array:
        """Return what regret charges each hypothesis for one example."""
        return np.asarray(self.answers(x) != bool(y))

    def fewest_mistakes(self, examples: Sequence[Example]) -> int:
        start = np.zeros(size(self), np.int64)
        return int(sum((self.losses(x, y) for x, y in examples), start).min())

    def candidates(self, xs: Sequence[X]) -> list[H]:
        return [self.member(index) for index in range(size(self))]

    def tally(self) -> Any:
        return _Counts(self)

    def history(self) -> Any:
        size(self)  # refuses a class that is empty or too large
        return MistakeTable(self)

    def version_space(self) -> VersionSpace:
        return RowSpace(self, tuple(range(size(self))))

    def _tie(self, winners: Array) -> int:
        """Choose among equally good places, which are in order."""
        return int(winners[len(winners) // 2])


def size(hypotheses: Any) -> int:
    """Require a class that lists its answers and is not empty, and count its hypotheses."""
    for method in ("__len__", "answers"):
        checks.offers("the class", hypotheses, method, "a finite class such as a FiniteClass")
    check_not_empty(hypotheses)
    return checks.size("the class's hypotheses", len(hypotheses))


class _Counts:
    def __init__(self, hypotheses: EnumeratedClass[Any, Any]) -> None:
        self._class = hypotheses
        self._mistakes = np.zeros(size(hypotheses), dtype=np.int64)
        self._members: dict[int, Any] = {}  # so that a long run holds one copy of each

    def add(self, x: Any, y: Label) -> None:
        self._mistakes += self._class.answers(x) != bool(y)

    def remove(self, x: Any, y: Label) -> None:
        self._mistakes -= self._class.answers(x) != bool(y)

    def best(self) -> Any:
        index = self._class._tie(np.flatnonzero(self._mistakes == self._mistakes.min()))
        if index not in self._members:
            self._members[index] = self._class.member(index)
        return self._members[index]


@dataclass(frozen=True)
class RowSpace(VersionSpace):
    """A version space of a finite class. `rows` has the places of its members, in order."""

    hypotheses: EnumeratedClass[Any, Any] = field(compare=False)
    rows: tuple[int, ...]

    def __contains__(self, hypothesis: Any) -> bool:
        return immutable(hypothesis) in map(self.hypotheses.member, self.rows)

    def disagrees(self, x: Any) -> bool:
        return 0 < int(np.count_nonzero(self.hypotheses.answers(x)[self._rows])) < len(self.rows)

    def _prune(self, examples: list[tuple[Any, Label]], slack: float) -> tuple[Any, VersionSpace]:
        rows = self._rows
        mistakes = np.zeros(len(self.rows), dtype=np.int64)
        for (x, y), times in Counter(examples).items():
            mistakes[self.hypotheses.answers(x)[rows] != bool(y)] += times
        excess = mistakes - mistakes.min()
        best = self.hypotheses.member(self.hypotheses._tie(rows[excess == 0]))
        return best, RowSpace(self.hypotheses, tuple(rows[excess <= slack].tolist()))

    @cached_property
    def _rows(self) -> Array:
        return np.array(self.rows, dtype=np.intp)
