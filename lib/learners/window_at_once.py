"""Window ERM's hypotheses for a whole recorded stream at once (chapter 1).

They depend only on the examples, so a figure that replays a year need not go round by round.
"""

from typing import Any

import numpy as np
from numpy.typing import ArrayLike

from lib import checks
from lib.arrays import Array, Floats, Whole
from lib.solvers.cells import OrderedClass

_BLOCK = 192  # rounds in one table; a longer block has more cuts, and a shorter one more overhead


def window_hypotheses(
    hypotheses: OrderedClass[Any, Any], /, X: ArrayLike, y: ArrayLike, window: int
) -> Floats:
    """Return the hypothesis with which `WindowERM` predicts each round, several times sooner.

    Args:
        hypotheses: `Thresholds()` or `Circle()`.
        X: The instances, which are taken as floats.
        y: Their labels.
        window: The length m.

    >>> from lib import Thresholds
    >>> window_hypotheses(Thresholds(), [1, 5, 4, 2], [0, 1, 1, 0], 2).tolist()
    [inf, inf, 3.0, -inf]
    """
    checks.offers("the class", hypotheses, "cuts", "Thresholds() or Circle()")
    xs = np.array(X, ndmin=1).tolist()
    labels = checks.labels(y)
    if len(xs) != len(labels):
        raise ValueError(f"X and y must be equally long, not {len(xs)} and {len(labels)}")
    window = min(checks.integer("window", window, 1), len(xs))
    flat = [part for x in xs for cut in hypotheses.cuts(hypotheses.instance(x)) for part in cut]
    cuts, above = np.array(flat, float).reshape(len(xs), -1 if xs else 0, 2).transpose(2, 0, 1)
    changes = np.where(above == labels[:, None], -1, 1)

    found: list[Any] = []
    for start in range(0, len(xs), _BLOCK):
        first = max(0, start - window)
        stop = min(start + _BLOCK, len(xs))
        # Example i counts from round i + 1 until it is `window` rounds old.
        stays = np.arange(first - start, stop - start)[:, None] + [[[1]], [[window + 1]]]
        part = cuts[first:stop], changes[first:stop], stays.clip(0, stop - start)
        found += map(hypotheses.inside, *_best_cells(*part, hypotheses.period))
    return np.array(found, dtype=np.float64)


def _best_cells(
    cuts: Floats, changes: Whole, stays: Whole, period: float | None
) -> tuple[list[float], list[float]]:
    """Return the low and high ends of the cell that `CellTally.best` chooses in each round.

    Each table has a row for each round, and a column for the cell just above each edge.
    """
    values, ranks = np.unique(cuts.ravel(), return_inverse=True)
    edges = np.append(-np.inf, values)
    rounds = np.arange(stays.max())
    joins, leaves = (stays * len(edges) + ranks.reshape(cuts.shape) + 1).reshape(2, -1)

    def totals(amounts: Array) -> Array:
        table = np.zeros((len(rounds) + 1, len(edges)), np.int32)
        np.add.at(table.ravel(), joins, amounts)
        np.subtract.at(table.ravel(), leaves, amounts)
        return table[:-1].cumsum(axis=0, dtype=np.int32)

    excess = totals(changes.ravel().astype(np.int32)).cumsum(axis=1, dtype=np.int32)
    present = totals(np.ones(cuts.size, np.int32)) > 0  # the edges of that round's own window
    present[:, 0] = True
    best = present & (excess == excess.min(axis=1, keepdims=True))
    last = len(values) - present[:, ::-1].argmax(axis=1)
    if period:  # the last cell is the first one again
        best[rounds, last] = last == 0

    rows, columns = np.divmod(np.flatnonzero(best), len(edges))
    ties = np.bincount(rows)
    low = columns[ties.cumsum() - ties + ties // 2]
    high = (present & (np.arange(len(edges)) > low[:, None])).argmax(axis=1)
    lows = np.where(low == 0, edges[last] - period, edges[low]) if period else edges[low]
    return lows.tolist(), np.where(low == last, np.inf, edges[high]).tolist()
