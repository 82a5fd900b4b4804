"""Arrows on the cube of all labellings, few of which leave any one near the class (chapter 11)."""

from functools import lru_cache
from typing import NamedTuple

import numpy as np
from numpy.typing import ArrayLike

from lib import checks
from lib.arrays import Flags, Whole, frozen

MAX_POSITIONS = 15


class Cube(NamedTuple):
    """An orientation of the cube. Vertex v gives position i the label `v >> i & 1`.

    Args:
        distance: For each vertex, its Hamming distance rho from the class.
        allowance: For each k, the VC dimension d_k of the vertices within distance k.
        leaves: For each vertex and position, whether that edge's arrow leaves the vertex.
    """

    distance: Whole
    allowance: Whole
    leaves: Flags


def orient_cube(labellings: ArrayLike) -> Cube:
    """Orient every edge so that at most d_k arrows leave a vertex at distance k from the class.

    Arrows start by pointing towards the class, or to the label 0 where both ends are equally
    far from it. Paths are then reversed until no vertex has too many.

    Args:
        labellings: A row of zeros and ones for each labelling, of at most 15 positions.

    >>> cube = orient_cube([[0, 0], [0, 1], [1, 1]])
    >>> cube.distance.tolist(), cube.allowance.tolist(), cube.leaves.sum(axis=1).tolist()
    ([0, 1, 0, 0], [1, 2, 2], [0, 2, 1, 1])
    """
    table = checks.labels(labellings, "labellings", ndim=2)
    if table.size == 0:
        raise ValueError(f"labellings must be rows of 0s and 1s, not {checks.show(labellings)}")
    n = checks.integer("the length of the labellings", table.shape[1], 1, MAX_POSITIONS)
    return oriented(n, frozenset((table @ 2 ** np.arange(n)).tolist()))


@lru_cache(maxsize=64)
def oriented(n: int, members: frozenset[int]) -> Cube:
    """Do `orient_cube` for checked vertices. The arrays are shared, and so are read-only."""
    bits = 1 << np.arange(n)
    vertices = np.arange(2**n)[:, None]
    across, ones = vertices ^ bits, vertices & bits > 0
    distance = np.full(2**n, n, dtype=np.int64)
    distance[list(members)] = 0
    for neighbours in across.T:
        distance = np.minimum(distance, distance[neighbours] + 1)
    radius = _shattering_radii(distance, n)
    sizes = ones.sum(axis=1)
    allowance = np.array([sizes[radius <= k].max() for k in range(n + 1)], dtype=np.int64)
    leaves = distance[across] < distance[:, None] + ones
    masks = _repair((leaves @ bits).tolist(), (allowance[distance] - leaves.sum(axis=1)).tolist())
    return Cube(frozen(distance), frozen(allowance), frozen(np.array(masks)[:, None] & bits > 0))


def _shattering_radii(distance: Whole, n: int) -> Whole:
    """For each set of positions, find the least k at which the vertices within k shatter it."""
    table = distance.astype(np.int8)
    for i in range(n):  # give each position a third label, "either", with the lesser distance
        table = table.reshape(-1, 2, 3**i)
        table = np.concatenate([table, np.minimum(table[:, :1], table[:, 1:])], axis=1)
    for i in range(n):  # a position is outside the set, or inside it with its worse label
        table = table.reshape(2**i, 3, -1)
        table = np.stack([table[:, 2], np.maximum(table[:, 0], table[:, 1])], axis=1)
    return table.ravel().astype(np.int64)


def _repair(masks: list[int], spare: list[int]) -> list[int]:
    """Reverse paths until `spare` is nowhere negative. A mask has a bit for each arrow out."""
    for start in range(len(masks)):
        while spare[start] < 0:
            queue, came_by = [start], {start: 0}
            for v in queue:  # the weighted density lemma says that this search succeeds
                if spare[v] > 0:
                    break
                rest = masks[v]
                while rest:
                    bit = rest & -rest
                    rest ^= bit
                    if v ^ bit not in came_by:
                        came_by[v ^ bit] = bit
                        queue.append(v ^ bit)
            spare[start] += 1
            spare[v] -= 1
            while bit := came_by[v]:
                masks[v] ^= bit
                v ^= bit
                masks[v] ^= bit
    return masks
