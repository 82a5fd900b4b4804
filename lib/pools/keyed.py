"""What pools of flip experts share when they list their groups, and merge them by a key."""

import numpy as np

from lib.arrays import Whole
from lib.base import Label
from lib.pools.groups import Branches, Groups, regroup


class KeyedPool:
    """A pool that starts as one group with `flips` left, and keeps at most `limit` groups."""

    _remedy = "a smaller class"

    def __init__(self, flips: int, eta: float, forever: bool, limit: int) -> None:
        self._eta = eta
        self._limit = limit
        self._t = 1 if forever else None  # the coming round, which only the prior needs
        self.groups = Groups(np.array([flips]), np.zeros(1, np.int64), np.zeros(1))

    def __len__(self) -> int:
        return len(self.groups.mistakes)

    @property
    def fewest_mistakes(self) -> int:
        return int(self.groups.mistakes.min())

    def _merge(self, branches: Branches, y: Label, keys: Whole) -> Whole:
        """End the round, unless it leaves too many groups. Return the key of each group."""
        present, groups = regroup(branches, y, keys, self._eta)
        if len(present) > self._limit:
            raise ValueError(
                f"this round would leave {len(present):,} groups of experts, more than the limit "
                f"of {self._limit:,}; use {self._remedy} or fewer rounds, or raise limit"
            )
        self.groups = groups
        if self._t is not None:
            self._t += 1
        return present
