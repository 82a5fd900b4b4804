"""The pool for H_k on all the integers, whose version spaces are too many to list.

An expert whose version space is not empty is known by the set A of instances that it flipped on
first sight, and it says 1 exactly on A. An instance's *score* is its 1s less its 0s, and adding
it to A saves that many mistakes. So the sets of each size weigh, together, an elementary
symmetric polynomial in the numbers exp(eta * score). With no horizon, the prior divides each
of those numbers by the round in which its instance first came.
"""

import math
from collections import Counter
from collections.abc import Mapping
from typing import Any

import numpy as np

from lib.arrays import Flags, Floats, Whole
from lib.base import Label
from lib.pools.groups import Branches, Groups, branch, regroup
from lib.weights import log_discount


def subset_weights(score_counts: Mapping[int, int], most: int, eta: float) -> tuple[Whole, Floats]:
    """Add up exp(eta * total score) over the sets of each size, from 0 to at most `most`.

    `score_counts` maps each score to the number of instances that have it. The sum for size j is
    exp(eta * best[j] + logs[j]), where best[j] is the highest total. Nothing is subtracted
    and nothing large is exponentiated, so any eta is safe.

    >>> best, logs = subset_weights({1: 1, 0: 2}, 2, np.log(3))
    >>> (3.0**best * np.exp(logs)).round(6).tolist()  # 1; 3 + 1 + 1; 3 + 3 + 1
    [1.0, 5.0, 7.0]
    """
    order = sorted(score_counts, reverse=True)
    scores, counts = np.array((order, [score_counts[score] for score in order]), np.int64)
    # In the browser, `repeat` refuses counts of 64 bits.
    top = scores.repeat(np.minimum(counts, most).astype(np.intp))[:most]
    # Take a set's members from the highest score down. Its i-th then scores at most top[i].
    shortfall = log_discount(np.maximum(top[:, None] - scores, 0), eta)
    taken = np.arange(len(top))[:, None]
    log_choose = np.full(shortfall.shape, -np.inf)
    np.log((counts - taken) / (taken + 1), out=log_choose, where=counts > taken)
    log_choose = np.add.accumulate(log_choose)
    # table[j, g] covers the sets of size j that use only the g highest scores.
    table = np.full((len(top) + 1, len(scores) + 1), -np.inf)
    table[0] = 0
    for j in range(len(top)):
        # Row i of `ways` takes its last i + 1 members from the column's score.
        ways = table[j::-1, :-1] + log_choose[: j + 1]
        ways += np.add.accumulate(shortfall[j::-1])
        np.logaddexp.accumulate(np.logaddexp.reduce(ways), out=table[j + 1, 1:])
    return np.concatenate(([0], top.cumsum())), table[:, -1]


class SymmetricPool:
    """The experts of `KOnes(k)`. A round costs about k^2 steps for each different score.

    If it plays `forever`, a round also costs about k steps for each different instance.

    Attributes:
        scores: The score of each instance seen, unless the class has already fixed its label.
        lost: The experts with an empty version space, in a group for each count of flips left.
    """

    def __init__(self, hypotheses: Any, eta: float, forever: bool) -> None:
        self._instance = hypotheses.instance
        self._ones = hypotheses.ones
        self._fixed = hypotheses.ones | hypotheses.zeros
        self._k: int = hypotheses.known_ldim  # the ones yet to be found
        self._eta = eta
        self._t = 1 if forever else None  # the coming round, which only the prior needs
        self._firsts: dict[int, int] = {}  # the round in which each scored instance first came
        self.scores: dict[int, int] = {}
        self.lost = Groups(np.zeros(0, np.int64), np.zeros(0, np.int64), np.zeros(0))
        self._score_counts: Counter[int] = Counter()
        self._baseline = 0  # the mistakes of the expert that never flips
        self._last: tuple[int, Branches, Flags] | None = None

    def __len__(self) -> int:
        return min(len(self.scores), self._k) + 1 + len(self.lost.mistakes)

    @property
    def fewest_mistakes(self) -> int:
        sets = self._sets(self._score_counts)
        return int(np.concatenate((sets.mistakes, self.lost.mistakes)).min())

    def branches(self, x: object) -> Branches:
        return self._round(self._instance(x))[0]

    def advance(self, x: object, y: Label) -> None:
        x = self._instance(x)
        branches, lost = self._round(x)
        if lost.any():
            gone = Branches._make(column[lost] for column in branches)
            _, self.lost = regroup(gone, y, gone.flips_left, self._eta)
        self._baseline += y != (x in self._ones)
        if x not in self._fixed:
            self._score_counts = self._without(x)
            score = self.scores[x] = self.scores.get(x, 0) + 2 * y - 1
            self._score_counts[score] += 1
        if self._t is not None:
            if x in self.scores:
                self._firsts.setdefault(x, self._t)
            self._t += 1
        self._last = None

    def _round(self, x: int) -> tuple[Branches, Flags]:
        """Return the branches on x, and which of them have an empty version space afterwards."""
        if self._last is None or self._last[0] != x:
            others = self._sets(self._without(x))
            parts = [(others, x in self._ones)]
            if x in self.scores:  # any set with room for x is also present with x in it
                left, mistakes, logs = others
                k = self._k
                parts.append((Groups(left[:k] - 1, mistakes[:k] - self.scores[x], logs[:k]), True))
            if self._t is not None:
                parts = self._under_prior(parts, x, self._t)
            parts.append((self.lost, False))
            groups = Groups._make(map(np.concatenate, zip(*(p for p, _ in parts), strict=True)))
            guesses = np.array([guess for part, guess in parts for _ in range(len(part.mistakes))])
            follow = np.arange(len(guesses)) >= len(guesses) - len(self.lost.mistakes)
            # A flip empties the version space, unless the label of x was still open.
            flip = follow[groups.flips_left > 0] | (x in self.scores or x in self._fixed)
            self._last = x, branch(groups, guesses, self._t), np.concatenate((follow, flip))
        return self._last[1:]

    def _under_prior(
        self, parts: list[tuple[Groups, bool]], x: int, t: int
    ) -> list[tuple[Groups, bool]]:
        """Weigh again the sets without x and those with it, each by its prior before round t.

        That is 1/(last + 1) over the product of its members' first rounds, where `last` is the
        last round in which it had a flip left.
        """
        # From this rate up, all the sets that trail in a group hold under exp(-40) of its weight.
        eta = min(self._eta, 40 + (self._k + 1) * math.log(t))
        n = len(self.scores)
        firsts = np.fromiter(self._firsts.values(), float, n)
        factors = eta * np.fromiter(self.scores.values(), float, n) - np.log(firsts)
        place = int(firsts.searchsorted(self._firsts.get(x, t)))
        # sums[i, m] covers the sets of one size among the first m instances; row 1 has x in it.
        sums = np.full((len(parts), n + 1), -np.inf)
        sums[0] = 0
        totals = [sums[:, -1] - (math.log(t) if self._k else 0)]
        for size in range(1, min(self._k, n) + 1):
            ending = sums[:, :-1] + factors  # by the set's last member
            if place < n:
                ending[:, place] = -np.inf, ending[0, place]
            if size == self._k:
                ending -= np.log1p(firsts)
            sums[:, 0] = -np.inf
            sums[:, 1:] = np.logaddexp.accumulate(ending, axis=1)
            totals.append(sums[:, -1] - (math.log(t) if size < self._k else 0))
        weighed = []
        for row, ((left, mistakes, _), guess) in zip(np.transpose(totals), parts, strict=True):
            logs = row[self._k - left] - eta * (self._baseline - mistakes)
            weighed.append((Groups(left, mistakes, logs), guess))
        return weighed

    def _sets(self, score_counts: Mapping[int, int]) -> Groups:
        """Group by size all the sets A that can be made from the instances that are counted."""
        best, logs = subset_weights(score_counts, self._k, self._eta)
        return Groups(self._k - np.arange(len(best)), self._baseline - best, logs)

    def _without(self, x: int) -> Counter[int]:
        return self._score_counts - Counter([self.scores[x]] if x in self.scores else [])
