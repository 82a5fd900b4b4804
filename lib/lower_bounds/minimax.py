"""The exact value of the regret game for a tiny class, by dynamic programming (chapter 6).

A position lists how far each hypothesis is behind the leader. If the labels 0 and 1 lead to
positions worth v0 and v1, then the learner's best p makes the adversary indifferent, and
the round is worth (1 + v0 + v1)/2. The adversary picks the instance that makes this largest.
"""

from itertools import product
from typing import Any

import numpy as np

from lib import checks
from lib.arrays import Array
from lib.classes.enumerated import size
from lib.classes.experts import Experts
from lib.classes.finite import check_table


def minimax_regret(hypotheses: Any, /, horizon: int, *, budget: int = 20_000_000) -> float:
    """Return the least expected regret that any learner can guarantee over `horizon` rounds.

    Args:
        hypotheses: A `FiniteClass`, or `Experts(n)`.
        horizon: The number of rounds, T.
        budget: The most mistake counts to compute. The work grows about as T to the power
            of the number of hypotheses, and a game that needs more raises `ValueError`.

    >>> from lib import FiniteClass
    >>> minimax_regret(FiniteClass([[0], [1]]), 3)
    0.75
    """
    n = size(hypotheses)
    horizon, budget = checks.integer("horizon", horizon), checks.integer("budget", budget, 1)
    too_large = ValueError(
        f"{n} hypotheses at horizon {horizon} need more than the budget of {budget:,} mistake "
        "counts; shorten the horizon, use a smaller class or raise budget"
    )
    if n == 1 or horizon == 0:
        return 0.0
    if isinstance(hypotheses, Experts):
        if n * 2**n > budget:
            raise too_large
        table = np.array(list(product((0, 1), repeat=n))).T
    else:
        check_table(hypotheses, "a FiniteClass or Experts(n)")
        table = np.asarray(hypotheses.matrix)
    # An instance and its complement offer the same two moves, so only one is kept.
    says, _ = _distinct((table != table[0]).T.astype(np.int32))
    moves = np.stack([says, 1 - says], axis=1)  # instance, label, hypothesis

    positions = np.zeros((1, n), dtype=np.int32)
    rounds = []
    for left in reversed(range(horizon)):
        budget -= len(positions) * moves.size
        if budget < 0:
            raise too_large
        after = positions[:, None, None, :] + moves
        leader = after.min(axis=-1, keepdims=True)
        # A hypothesis `left` or more behind can never overtake, so the exact gap is irrelevant.
        positions, index = _distinct(np.minimum(after - leader, min(left, 2**30)).reshape(-1, n))
        rounds.append((index.reshape(after.shape[:-1]), leader[..., 0]))

    values = np.zeros(len(positions))
    for index, leader in reversed(rounds):
        values = (0.5 + (values[index] - leader).mean(axis=-1)).max(axis=-1)
    return float(values[0])


def _distinct(rows: Array) -> tuple[Array, Array]:
    """Return the different rows, and where each of the given rows is among them."""
    rows = np.ascontiguousarray(rows)
    # Comparing each row as one string of bytes is several times faster than unique(axis=0).
    keys = rows.view(f"V{rows.shape[1] * rows.itemsize}").ravel()
    _, first, index = np.unique(keys, return_index=True, return_inverse=True)
    return rows[first], index
