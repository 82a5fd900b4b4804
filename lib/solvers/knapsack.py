"""`constrained_erm` for a class whose hypotheses are made of independent choices."""

from collections.abc import Sequence
from typing import Any

import numpy as np

from lib.arrays import Whole
from lib.solvers.search import too_slow


def choose(hypotheses: Any, menus: Sequence[Whole], room: Whole) -> list[int] | None:
    """Take a row of each menu, so that their sum is within `room` and least in its first entry.

    It adds a menu at a time, and drops each sum that is nowhere lower than some other.

    >>> from lib import Basic
    >>> menus = [np.array([[0, 2], [1, 0]]), np.array([[0, 1], [2, 0]])]
    >>> choose(Basic(2), menus, np.array([9, 3])), choose(Basic(2), menus, np.array([9, 1]))
    ([0, 0], [1, 0])
    """
    floors = [menu.min(axis=0) for menu in menus]
    room = room - sum(floors)
    steps = hypotheses.search_budget

    def frontier(costs: Whole) -> Whole:
        nonlocal steps
        left = np.flatnonzero((costs <= room).all(axis=1))
        kept = []
        if len(left) <= 1:
            return left
        left = left[costs[left].sum(axis=1).argsort(kind="stable")]
        while len(left) and (steps := steps - len(left)) >= 0:
            kept.append(left[0])
            left = left[(costs[left] < costs[left[0]]).any(axis=1)]
        return np.array(kept, dtype=np.intp)

    if (room < 0).any():
        return None
    sums = np.zeros((1, len(room)), np.int64)
    trail = []
    for menu, floor in zip(menus, floors, strict=True):
        rows = frontier(menu - floor)
        if (steps := steps - sums.size * len(rows)) >= 0:
            sums = (sums[:, None] + (menu[rows] - floor)).reshape(-1, len(room))
        kept = frontier(sums)
        if steps < 0:
            raise too_slow(hypotheses, sum(map(len, menus)) - len(menus))
        if not len(kept):
            return None
        sums = sums[kept]
        trail.append((kept // len(rows), rows[kept % len(rows)]))
    i = sums[:, 0].argmin()
    chosen = []
    for earlier, rows in reversed(trail):
        chosen.append(int(rows[i]))
        i = earlier[i]
    return chosen[::-1]
