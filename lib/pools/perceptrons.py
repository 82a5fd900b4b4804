"""The machinery behind `PerceptronExperts`: every Perceptron so far, in arrays (chapter 9).

A *past* is a choice of flips among the rounds played, as in `groups`. Each has its own
Perceptron, so pasts cannot be merged.
"""

import numpy as np

from lib.base import Label
from lib.instances import ROUNDING, Vector
from lib.pools.groups import Branches, Groups, branch


class PerceptronPool:
    """Every past with at most `flips` flips. A method that raises leaves the pool as it was.

    Attributes:
        vectors: A column for each past, with its weights v; and then spare columns, to grow into.

    >>> pool = PerceptronPool(2, 0.5, flips=4, prune=False, most=100)
    >>> for x in np.eye(2):
    ...     pool.advance(x, 1)
    >>> pool.vectors.T[: len(pool)].tolist()
    [[0.0, 0.0], [1.0, 0.0], [0.0, 1.0], [1.0, 1.0]]
    """

    def __init__(self, dim: int, mu: float, *, flips: int, prune: bool, most: int) -> None:
        self.mu = mu
        self.flips = flips
        self.prune = prune
        self.most = most
        self.vectors = np.zeros((dim, 1))
        self._squares = np.zeros(1)  # the squared length of each v
        self._mistakes = np.zeros(1, np.int32)
        self._used = np.zeros(1, np.int32)  # flips

    def __len__(self) -> int:
        return len(self._mistakes)

    @property
    def fewest_mistakes(self) -> int:
        return int(self._mistakes.min())

    def branches(self, x: Vector) -> Branches:
        """Count the pasts that share their flips, mistakes and guess, and let them branch."""
        says_one = x @ self.vectors[:, : len(self)] > ROUNDING
        width = self._mistakes.max() + 1
        counts = np.bincount(2 * (self._used * width + self._mistakes) + says_one)
        keys = counts.nonzero()[0]
        used, mistakes = np.divmod(keys // 2, width)
        return branch(Groups(self.flips - used, mistakes, np.log(counts[keys])), keys % 2 == 1)

    def advance(self, x: Vector, y: Label) -> None:
        """Charge every past for following its guess, and add the pasts that flip now."""
        scores = x @ self.vectors[:, : len(self)]
        wrong = (scores > ROUNDING) != bool(y)
        able = self._used < self.flips
        chosen = np.flatnonzero(able & wrong if self.prune else able)
        signs = np.where(wrong[chosen], 2.0 * y - 1, 1 - 2.0 * y)
        squares = self._squares[chosen] + 2 * signs * scores[chosen] + x @ x
        if self.prune:
            long = squares >= ((self._used[chosen] + 1) * self.mu) ** 2 * (1 - 1000 * ROUNDING)
            chosen, signs, squares = chosen[long], signs[long], squares[long]
        size = len(self) + len(chosen)
        if size > self.most:
            raise ValueError(
                f"this round would leave {size:,} Perceptrons, but limit has room for "
                f"{self.most:,}; use a larger mu or fewer rounds, raise limit, or in low "
                "dimension run Hedge over a SphereCover"
            )
        if size > self.vectors.shape[1]:
            self.vectors = np.pad(self.vectors, ((0, 0), (0, size // 2)))
        self.vectors[:, len(self) : size] = self.vectors[:, chosen] + np.outer(x, signs)
        self._squares = np.append(self._squares, squares)
        self._used = np.append(self._used, self._used[chosen] + 1)
        self._mistakes = np.append(self._mistakes + wrong, self._mistakes[chosen] + ~wrong[chosen])
