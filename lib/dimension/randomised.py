"""The randomised Littlestone dimension: the mistakes of the best coin-tosser (chapter 12)."""

import math
from collections.abc import Iterator

import numpy as np

from lib import checks
from lib.arrays import Array
from lib.bounds.experts import small_loss_bound
from lib.classes.catalogue import all_functions
from lib.classes.experts import Experts
from lib.classes.finite import FiniteClass, check_table
from lib.dimension.budget import Budget, Exhausted, SearchTooLarge

BUDGET = 3_000_000
_STORE_STEPS = 8  # steps for storing a state, so that the budget limits memory too


def randomised_ldim(
    hypotheses: FiniteClass | Experts, /, mistakes: int = 0, *, budget: int = BUDGET
) -> float:
    """Return the fewest expected mistakes that any learner can guarantee. It is -1 if empty.

    This is half the greatest mean depth of a shattered tree, exact up to a float's rounding.

    Args:
        hypotheses: The class H: a table, or up to 12 `Experts`.
        mistakes: Some hypothesis is promised to make at most this many, k.
        budget: The most steps to take. A step tries one instance on one state, and counts
            once for each 1,024 of |H| (k + 1).

    Raises:
        SearchTooLarge: If the budget runs out. It carries bounds that need no search.

    >>> from lib import grid_thresholds
    >>> [randomised_ldim(grid_thresholds(7), k) for k in range(3)]
    [1.5, 2.984375, 4.380859375]
    """
    game = SolvedGame(hypotheses, mistakes, budget)
    return game.values[game.start]


class SolvedGame:
    """The value of every state that play can reach.

    A state is an integer made of k + 1 layers of |H| bits. Layer j holds the hypotheses
    that may still make j or more mistakes.
    """

    def __init__(self, hypotheses: FiniteClass | Experts, mistakes: int, budget: int) -> None:
        if isinstance(hypotheses, Experts):
            columns = all_functions(checks.integer("the number of experts", len(hypotheses), 1, 12))
            answers = columns.matrix
        else:
            check_table(hypotheses, "a FiniteClass or Experts")
            answers = hypotheses.matrix.T
        self.width = len(hypotheses)
        self.layers = checks.integer("mistakes", mistakes) + 1
        checks.size("mistakes", self.layers - 1)
        bits = self.width * self.layers
        price = len(answers) + _STORE_STEPS
        try:
            Budget(budget, bits).spend(price * self.layers)  # there is a state for each layer
            self.start = (1 << bits) - 1
            self.values = {0: -1.0}
            cuts = {min(ones, self.start ^ ones) for ones in map(self.mask, answers)}
            self._solve(
                [(cut, self.start ^ cut) for cut in sorted(cuts)], Budget(budget, bits), price
            )
        except Exhausted:
            upper = math.ceil(small_loss_bound(math.log(max(self.width, 1)), mistakes))
            raise SearchTooLarge("the randomised dimension", mistakes, upper, budget) from None

    def mask(self, chosen: Array) -> int:
        """Return the state that has the chosen hypotheses in every layer."""
        packed = np.packbits(np.tile(chosen, self.layers), bitorder="little")
        return int.from_bytes(packed.tobytes(), "little")

    def after(self, state: int, answers: Array) -> tuple[int, int]:
        """Return the states after the labels 0 and 1. Whoever is wrong drops by a layer."""
        ones = self.mask(answers)
        dropped = state >> self.width
        return state & ~ones | dropped, state & ones | dropped

    def _solve(self, sides: list[tuple[int, int]], budget: Budget, price: int) -> None:
        values = self.values

        def evaluate(state: int) -> Iterator[int]:
            """Store the state's value, first yielding each unsolved state that it needs."""
            budget.spend(price)
            best = 0.0
            dropped = state >> self.width
            for one, other in sides:
                left, right = state & one | dropped, state & other | dropped
                if unanimous := state in (left, right):
                    left = right = dropped
                if left not in values:
                    yield left
                if right not in values:
                    yield right
                value = (1 + unanimous + values[left] + values[right]) / 2
                if value > best:
                    best = value
            values[state] = best

        # A game can last longer than Python's limit on recursion.
        stack = [evaluate(self.start)] if self.start else []
        while stack:
            if (needed := next(stack[-1], None)) is None:
                stack.pop()
            else:
                stack.append(evaluate(needed))
