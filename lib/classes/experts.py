"""Experts whose advice arrives with each round (chapter 6)."""

import numpy as np

from lib import checks
from lib.arrays import Array, Flags
from lib.base import Label
from lib.classes.enumerated import EnumeratedClass


class Experts(EnumeratedClass[tuple[int, ...], int]):
    """n experts. An instance is a 0/1 vector of advice, and hypothesis i is its i-th entry.

    Nothing ties one round's advice to the next, so an expert may be a fixed rule,
    another learner or a person. ERM takes the first of the best.

    Args:
        n: The number of experts.

    >>> Experts(3).erm([((0, 1, 1), 1), ((0, 1, 0), 0)])
    2
    """

    def __init__(self, n: int) -> None:
        self.n = checks.integer("n", n, 1)
        # Advice can spell out the bits of each index, so both dimensions are floor(log2 n).
        self.known_vcdim = self.known_ldim = self.n.bit_length() - 1

    def __len__(self) -> int:
        return self.n

    def __repr__(self) -> str:
        return f"Experts({self.n})"

    def instance(self, x: object) -> tuple[int, ...]:
        return tuple(self.answers(x).astype(int).tolist())

    def label(self, hypothesis: int, x: tuple[int, ...]) -> Label:
        return x[hypothesis]

    def answers(self, x: object) -> Flags:
        """Check the advice, and return it as a new array."""
        try:
            found = np.asarray(x)
        except ValueError:  # rows of different lengths
            found = np.empty(0)
        if found.shape != (self.n,) or found.dtype.kind not in "biuf":
            shown = checks.show(x)
            raise ValueError(f"x must be a 0 or 1 from each of {self.n} experts, not {shown}")
        ones: Flags = found == 1
        if np.count_nonzero(ones) != np.count_nonzero(found):
            i = np.flatnonzero(found != ones)[0]
            raise ValueError(f"x must hold only 0 and 1, but x[{i}] is {found[i]}")
        return ones

    def _tie(self, winners: Array) -> int:
        return int(winners[0])
