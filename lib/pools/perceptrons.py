"""The machinery behind `PerceptronExperts`: every Perceptron so far, in arrays (chapter 9).

A *past* is a choice of flips among the rounds played, as in `groups`. Each has its own
Perceptron, so pasts cannot be merged. They are stored by their number of flips.
"""

from typing import NamedTuple

import numpy as np

from lib.arrays import Flags, Floats, Whole
from lib.base import Label
from lib.instances import ROUNDING, Vector
from lib.pools.groups import Branches, Groups, branch


class Pasts(NamedTuple):
    """For each past, along the last axis: its weights v, their squared length, its mistakes."""

    vectors: Floats
    squares: Floats
    mistakes: Whole


class Level:
    """The pasts with one number of flips, in arrays that have room to grow."""

    def __init__(self, pasts: Pasts) -> None:
        self._store = pasts
        self.size = len(pasts.squares)

    @property
    def pasts(self) -> Pasts:
        vectors, squares, mistakes = self._store
        return Pasts(vectors[:, : self.size], squares[: self.size], mistakes[: self.size])

    def extend(self, new: Pasts) -> None:
        end = self.size + len(new.squares)
        if end > len(self._store.squares):
            old = self.pasts
            room = end + end // 2
            vectors = np.empty((len(old.vectors), room))
            self._store = Pasts(vectors, np.empty(room), np.empty(room, np.int64))
            self._write(0, old)
        self._write(self.size, new)
        self.size = end

    def _write(self, start: int, pasts: Pasts) -> None:
        for store, values in zip(self._store, pasts, strict=True):
            store[..., start : start + len(pasts.squares)] = values


class PerceptronPool:
    """Every past with at most `flips` flips. A method that raises leaves the pool as it was.

    >>> pool = PerceptronPool(2, 0.5, flips=4, prune=False, most=100)
    >>> for x in np.eye(2):
    ...     pool.advance(x, 1)
    >>> [level.pasts.vectors.T.tolist() for level in pool.levels]
    [[[0.0, 0.0]], [[1.0, 0.0], [0.0, 1.0]], [[1.0, 1.0]]]
    """

    def __init__(self, dim: int, mu: float, *, flips: int, prune: bool, most: int) -> None:
        self.mu = mu
        self.flips = flips
        self.prune = prune
        self.most = most
        self.levels = [Level(Pasts(np.zeros((dim, 1)), np.zeros(1), np.zeros(1, np.int64)))]
        self._last: tuple[bytes, list[Vector]] | None = None

    def __len__(self) -> int:
        return sum(level.size for level in self.levels)

    @property
    def fewest_mistakes(self) -> int:
        return min(int(level.pasts.mistakes.min()) for level in self.levels)

    def branches(self, x: Vector) -> Branches:
        """Count the pasts that share their flips, mistakes and guess, and let them branch."""
        left, keys, counts = [], [], []
        for used, (level, scores) in enumerate(zip(self.levels, self._scores(x), strict=True)):
            tally = np.bincount((2 * level.pasts.mistakes + (scores > ROUNDING)).astype(np.intp))
            keys.append(tally.nonzero()[0])
            counts.append(tally[keys[-1]])
            left.append(np.full(len(keys[-1]), self.flips - used))
        mistakes, guesses = np.divmod(np.concatenate(keys), 2)
        groups = Groups(np.concatenate(left), mistakes, np.log(np.concatenate(counts)))
        return branch(groups, guesses == 1)

    def advance(self, x: Vector, y: Label) -> None:
        """Charge every past for following its guess, and add the pasts that flip now."""
        scores = self._scores(x)
        wrong = [(each > ROUNDING) != bool(y) for each in scores]
        able = range(min(len(self.levels), self.flips))
        born = [self._flip(used, x, y, scores[used], wrong[used]) for used in able]
        size = len(self) + sum(len(pasts.squares) for pasts in born)
        if size > self.most:
            raise ValueError(
                f"this round would leave {size:,} Perceptrons, but limit has room for "
                f"{self.most:,}; use a larger mu or fewer rounds, raise limit, or in low "
                "dimension run Hedge over a SphereCover"
            )
        for level, erred in zip(self.levels, wrong, strict=True):
            level.pasts.mistakes[:] += erred
        for used, pasts in enumerate(born, start=1):
            if used < len(self.levels):
                self.levels[used].extend(pasts)
            elif len(pasts.squares):
                self.levels.append(Level(pasts))
        self._last = None

    def _flip(self, used: int, x: Vector, y: Label, scores: Vector, wrong: Flags) -> Pasts:
        """Return what one level's pasts become by flipping, without those that are pruned."""
        vectors, squares, mistakes = self.levels[used].pasts
        chosen = wrong.nonzero()[0] if self.prune else np.arange(len(scores))
        signs = np.where(wrong[chosen], 2.0 * y - 1, 1 - 2.0 * y)
        squares = squares[chosen] + 2 * signs * scores[chosen] + x @ x
        if self.prune:
            long = (squares >= ((used + 1) * self.mu) ** 2 * (1 - 1000 * ROUNDING)).nonzero()[0]
            chosen, signs, squares = chosen[long], signs[long], squares[long]
        moved = vectors[:, chosen] + np.outer(x, signs)
        return Pasts(moved, squares, mistakes[chosen] + ~wrong[chosen])

    def _scores(self, x: Vector) -> list[Vector]:
        if self._last is None or self._last[0] != x.tobytes():
            self._last = x.tobytes(), [x @ level.pasts.vectors for level in self.levels]
        return self._last[1]
